"""Processes' resident memory, as Linux reports it."""

import re
from contextlib import suppress
from pathlib import Path


def peak_bytes(pid):
    """Zero once the process has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0


def family(pid):
    """The process and its children."""
    found = [pid]
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # The thread has ended.
            found += map(int, listing.read_text().split())
    return found


def take_largest_peak(pid):
    """Of the process and its children. Their peaks then start afresh."""
    members = family(pid)
    peak = max(map(peak_bytes, members))
    for member in members:
        with suppress(OSError):  # It has ended.
            Path(f"/proc/{member}/clear_refs").write_text("5")
    return peak
