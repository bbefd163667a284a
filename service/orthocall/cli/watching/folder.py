"""Finding the files of a folder that are new and whole.

It looks again and again, since a network share gives no notice of changes, and never compares a file's times with this
machine's clock.
"""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from orthocall.cli.watching.notices import NOTICE_ENDING
from orthocall.cli.watching.writers import LOCK_ENDINGS, is_being_written
from orthocall.schemas.validation import MAX_BODY_BYTES

NEVER_EXPORTS = (
    *(".*", "~*", "*~", "$recycle.bin", "system volume information", "thumbs.db", "desktop.ini"),
    *(f"*{ending}" for ending in (NOTICE_ENDING, *LOCK_ENDINGS)),
    *(f"*.{ending}" for ending in ("tmp", "temp", "part", "partial", "filepart", "crdownload", "swp", "bak", "lnk")),
)
# How many times as long a file must lie still if it is text that stops within a line, or a program has it open.
PATIENCE_WITHIN_A_LINE = 3
PATIENCE_WHILE_OPEN = 60


class WholeFile(NamedTuple):
    name: str
    """Its path within the folder."""
    stamp: str
    """Its size and times. They change when it is written."""
    data: bytes
    """Cut short if it is past the limit."""


@dataclass
class _Sighting:
    stamp: str
    checksum: int | None = None
    since: float = 0
    still_spells: int = 0


@dataclass
class Folder:
    path: Path
    settle_seconds: float
    patterns: Sequence[str] = ()
    ignored: Sequence[str] = ()
    not_before: float | None = None
    own_files: Sequence[str] = ()
    unsettled: dict[str, _Sighting] = field(default_factory=dict, init=False)

    def whole_files(self, known: Mapping[str, str], complain: Callable[[str, OSError], None]) -> Iterator[WholeFile]:
        """One look, oldest first. `known` has the stamps of files to leave. Raises OSError if the folder is away."""
        stamps = {
            name: stamp
            for name, status in sorted(self._walk("", complain), key=lambda file: (file[1].st_mtime, file[0]))
            if known.get(name) != (stamp := f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
        }
        earlier, self.unsettled = self.unsettled, {}
        for name, stamp in stamps.items():
            if name not in earlier or earlier[name].stamp != stamp:
                self.unsettled[name] = _Sighting(stamp)
                continue
            try:
                data = self._read_if_settled(self.path / name, earlier[name])
            except OSError as error:
                complain(name, error)
                data = None
            if data is None:
                self.unsettled[name] = earlier[name]
            else:
                yield WholeFile(name, stamp, data)

    def _read_if_settled(self, path: Path, seen: _Sighting) -> bytes | None:
        """The bytes themselves must lie still: a share caches sizes and times, and a copy may set them first."""
        if seen.checksum is not None and time.monotonic() - seen.since < self.settle_seconds:
            return None
        with path.open("rb") as file:
            data = file.read(MAX_BODY_BYTES + 1)
        if (checksum := crc32(data)) != seen.checksum:
            seen.checksum, seen.since, seen.still_spells = checksum, time.monotonic(), 0
            return None
        seen.since = time.monotonic()
        needed = PATIENCE_WHILE_OPEN if is_being_written(path) else PATIENCE_WITHIN_A_LINE if _is_cut(data) else 1
        seen.still_spells += 1
        return data if seen.still_spells >= needed else None

    def _walk(self, prefix: str, complain: Callable[[str, OSError], None]) -> Iterator[tuple[str, os.stat_result]]:
        with os.scandir(self.path / prefix) as listing:
            entries = list(listing)
        for entry in entries:
            name = prefix + entry.name
            if _matches(entry.name, NEVER_EXPORTS) or _matches(name, self.ignored):
                continue
            try:
                if entry.is_dir(follow_symlinks=False):
                    yield from self._walk(f"{name}/", complain)
                elif entry.is_file(follow_symlinks=False) and self._is_wanted(name, entry.stat()):
                    yield name, entry.stat()
            except FileNotFoundError:  # It was renamed or removed just now.
                continue
            except OSError as error:
                complain(name, error)

    def _is_wanted(self, name: str, status: os.stat_result) -> bool:
        is_recent = self.not_before is None or status.st_mtime >= self.not_before
        return is_recent and _matches(name, self.patterns or ["*"]) and name not in self.own_files


def _matches(name: str, patterns: Sequence[str]) -> bool:
    """By its path within the folder or by its own name, in any letter case."""
    return bool(patterns) and any(map(_any_of(*patterns).match, (name, name.rpartition("/")[2])))


@cache
def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(translate(pattern.replace("\\", "/")) for pattern in patterns), re.IGNORECASE)


def _is_cut(data: bytes) -> bool:
    is_workbook = data.startswith((b"PK", b"\xd0\xcf"))
    return not is_workbook and not data[-2:].rstrip(b"\0").endswith((b"\n", b"\r", b"}"))
