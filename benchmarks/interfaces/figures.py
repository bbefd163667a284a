"""Taking times, and printing how they grow."""

import os
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from benchmarks.interfaces.memory import family

# Ten times the wells may take twelve times the time or the memory, which allows for noise.
MOST_GROWTH = 12
MOST_TURNS, ENOUGH_MILLISECONDS = 7, 400


class Task(NamedTuple):
    name: str
    work: Callable
    prepare: Callable = tuple
    """Called before each turn, and not timed. It returns the work's arguments."""


def cpu_seconds(pid=None):
    """Of this process, the children that it has waited for, and its living descendants."""
    total = 0 if pid else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    pid = pid or os.getpid()
    with suppress(OSError):  # It has ended.
        total += time.clock_gettime(~pid << 3 | 2)  # Linux's id for a process's CPU clock.
    return total + sum(map(cpu_seconds, family(pid)[1:]))


clock = time.perf_counter


def milliseconds(work, *arguments):
    start = clock()
    work(*arguments)
    return (clock() - start) * 1000


def median_milliseconds(work, prepare=tuple):
    """Slow work is timed once."""
    turns = []
    while len(turns) < MOST_TURNS and sum(turns) < ENOUGH_MILLISECONDS:
        turns.append(milliseconds(work, *prepare()))
    return statistics.median(turns)


def print_growth(studies, tasks, take_peak=lambda: 0):
    """`tasks(study)` yields Tasks. `take_peak` gives the most bytes that a process held since it was last called."""
    rows = defaultdict(list)
    for study in studies:
        for name, work, prepare in tasks(study):
            take_peak()
            rows[name].append((median_milliseconds(work, prepare), take_peak() >> 20))
    print(f"{'ms, by wells':40}", *(f"{study.wells:9,}" for study in studies), "  growth", "  MB, usual and tenfold")
    for name, costs in rows.items():
        (usual, usual_memory), (tenfold, memory) = costs[-2:]
        grows_too_fast = tenfold > MOST_GROWTH * usual or memory > MOST_GROWTH * usual_memory
        times = (f"{took:9,.{took < 10:d}f}" for took, _ in costs)
        peaks = f"{usual_memory:6,}{memory:6,}" if memory else ""
        print(f"{name:40}", *times, f"{tenfold / usual:8.1f}", peaks + "  MISS" * grows_too_fast, flush=True)
