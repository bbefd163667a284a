"""Where each well sits on the plate."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

# Past this a well would be too small to see.
MAX_WELLS = 6144
LONGEST_LABEL = 10

_PLATES = [(8, 12), (16, 24), (32, 48)]
_ROW_NAMES = [*ascii_uppercase, *(f"A{letter}" for letter in "ABCDEF")]
_WELL_NAME = re.compile(r"([A-Z]|A[A-F]) ?0*([1-9][0-9]?)")


class Grid(NamedTuple):
    places: list[tuple[int, int]]  # each well's row and column
    row_labels: list[str]
    columns: int
    is_plate: bool  # otherwise the wells are only in order of name


def arrange_wells(names: Sequence[str]) -> Grid | None:
    """On the smallest standard plate that has them all, or else in order of name. None if there are too many."""
    return None if len(names) > MAX_WELLS else _on_plate(names) or _in_order(names)


def _on_plate(names: Sequence[str]) -> Grid | None:
    matches = (_WELL_NAME.fullmatch(name.upper()) for name in names)
    places = [(_ROW_NAMES.index(match[1]), int(match[2]) - 1) for match in matches if match]
    if len(set(places)) < len(names):
        return None
    used_rows, used_columns = map(set, zip(*places, strict=True))
    if len(used_rows) == 1 and max(used_rows) >= 16:  # S1, S2, S3 are a numbering, and not row S.
        return None
    for rows, columns in _PLATES:
        if max(used_rows) < rows and max(used_columns) < columns:
            return Grid(places, _ROW_NAMES[:rows], columns, is_plate=True)
    return None


def _in_order(names: Sequence[str]) -> Grid:
    columns = next((columns for rows, columns in _PLATES if len(names) <= rows * columns), 96)
    ordered = sorted(names, key=lambda name: re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name))
    places = {name: divmod(rank, columns) for rank, name in enumerate(ordered)}
    labels = [name if len(name) <= LONGEST_LABEL else "…" + name[1 - LONGEST_LABEL :] for name in ordered[::columns]]
    return Grid([places[name] for name in names], labels, columns, is_plate=False)
