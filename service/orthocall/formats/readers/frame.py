"""The wells of a file as columns, each well still knowing its line."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, groupby, islice
from typing import Any, TypeVar

from orthocall.errors import InputError
from orthocall.formats.readers.sheets import line_error, name_line
from orthocall.schemas.fields import MAX_NAME_LENGTH

T = TypeVar("T")
_ESCAPED = re.compile(r"'['\s]*[=+\-@]")


@dataclass
class Frame:
    """A blank is the empty string, and a column that is all blank may be absent. `line` is always there."""

    columns: dict[str, list[Any]]
    notes: list[str]
    # Pairs such as ("assay", name).
    made_up: set[tuple[str, str]] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.columns["line"])

    def __getitem__(self, name: str) -> list[Any]:
        return self.columns.get(name) or [""] * len(self)

    def __setitem__(self, name: str, values: list[Any]) -> None:
        self.columns[name] = values

    def has(self, name: str) -> bool:
        column = self.columns.get(name) or [""]
        return column[0] != "" or column.count("") < len(column)

    def is_constant(self, name: str) -> bool:
        column = self.columns.get(name) or [""]
        return bool(column[0] == column[-1] == column[len(column) // 2]) and column.count(column[0]) == len(column)

    def distinct(self, name: str) -> list[Any]:
        """A column's values, in the order of the file."""
        column = self.columns.get(name) or [""]
        return column[:1] if self.is_constant(name) else list(dict.fromkeys(column))

    def fill(self, name: str, value: str) -> None:
        """Put a value in a column's blanks."""
        self[name] = [cell or value for cell in self[name]] if self.has(name) else [value] * len(self)

    def convert(self, name: str, function: Callable[[str], T]) -> list[T]:
        """Apply a function once to each distinct value. It raises ValueError to say what is wrong with one."""
        column = self[name]
        results = {}
        for value in self.distinct(name):
            try:
                results[value] = function(value)
            except ValueError as problem:
                raise self.error(column.index(value), f"{name} is {value[:40]!r}, which {problem}") from None
        if len(results) == 1:
            return list(results.values()) * len(self)
        return list(map(results.__getitem__, column))

    def extend(self, other: "Frame") -> None:
        for name in other.columns.keys() - self.columns.keys():
            self[name] = [""] * len(self)
        for name, column in self.columns.items():
            column.extend(other.columns.get(name) or [""] * len(other))
        self.made_up |= other.made_up

    def groups(self, *names: str) -> Iterable[Sequence[int]]:
        """The rows that agree in those columns, in the order of the file."""
        columns = [self[name] for name in names if not self.is_constant(name)]
        if not columns:
            return [range(len(self))]
        groups: defaultdict[object, list[int]] = defaultdict(list)
        end = 0
        for key, run in groupby(zip(*columns, strict=True)):
            start, end = end, end + len(list(run))
            groups[key] += range(start, end)
        return groups.values()

    def keep(self, rows: Sequence[int]) -> None:
        """For a table with several rows to a well: `rows` must have one of each well's."""
        self.columns = {name: [column[row] for row in rows] for name, column in self.columns.items()}

    def leave_out(self, rows: Sequence[int], why: str) -> None:
        """The only way to drop wells, so that none goes unreported."""
        if not rows:
            return
        self.note_rows(rows, f"left out, {why}")
        kept = [True] * len(self)
        for row in rows:
            kept[row] = False
        self.columns = {name: list(compress(column, kept)) for name, column in self.columns.items()}

    def note_rows(self, rows: Sequence[int], what: str) -> None:
        if rows:
            count = "1 well was" if len(rows) == 1 else f"{len(rows):,} wells were"
            self.notes.append(f"{count} {what}: {listed(map(self.place, rows), len(rows))}.")

    def place(self, row: int) -> str:
        return name_line(self._sheet(row), self.columns["line"][row])

    def error(self, row: int, problem: str) -> InputError:
        return line_error(self._sheet(row), self.columns["line"][row], problem)

    def _sheet(self, row: int) -> str:
        return str(self.columns["sheet"][row]) if "sheet" in self.columns else ""


def tidy_name(cell: str) -> str:
    return check_name(unescape(cell.strip()))


def unescape(name: str) -> str:
    """Our own exports put an apostrophe before a name that a spreadsheet would run as a formula."""
    return name[1:] if _ESCAPED.match(name) else name


def check_name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH or "\0" in text:
        raise ValueError(f"is longer than {MAX_NAME_LENGTH} characters or holds a NUL.")
    return text


def listed(items: Iterable[str], count: int, most: int = 6) -> str:
    return ", ".join(islice(items, most)) + (f" and {count - most:,} more" if count > most else "")


def quoted(names: Iterable[str], most: int = 6) -> str:
    distinct = dict.fromkeys(names)
    return listed((repr(name[:60]) for name in distinct), len(distinct), most)
