"""Where each well sits on the plate, and a drawing of that with the plot's own symbols."""

import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.plots.plot import FONTS, draw_wells, group_wells
from orthocall.schemas.result import PlateResult

# Past this a well would be too small to see.
MAX_WELLS = 6144
GRID_WIDTH = 576
HEADING_HEIGHT = 20
LONGEST_LABEL = 10

_PLATES = [(8, 12), (16, 24), (32, 48)]
_ROW_NAMES = [*ascii_uppercase, *(f"A{letter}" for letter in "ABCDEF")]
_WELL_NAME = re.compile(r"([A-Z]|A[A-F]) ?0*([1-9][0-9]?)")


class Grid(NamedTuple):
    places: list[tuple[int, int]]  # each well's row and column
    row_labels: list[str]
    columns: int
    is_plate: bool  # otherwise the wells are only in order of name

    @property
    def cell(self) -> int:
        return GRID_WIDTH // self.columns

    @property
    def left(self) -> int:
        return 10 + 8 * max(map(len, self.row_labels))

    def centres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        rows, columns = (np.array(self.places).T + 0.5) * self.cell
        return self.left + columns, HEADING_HEIGHT + rows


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


def draw_map(plate: PlateResult, grid: Grid) -> str:
    across, down = grid.centres()
    side = grid.cell - max(grid.cell // 12, 1)
    corners = zip((across - side / 2).tolist(), (down - side / 2).tolist(), strict=True)
    cells = "".join(f"M{x:g} {y:g}h{side}v{side}h-{side}z" for x, y in corners)
    height = len(grid.row_labels) * grid.cell
    parts = [f'<path d="{cells}" fill="#f1f3f5"/>', *_draw_headings(grid)]
    if grid.is_plate:
        bounds = f'x="{grid.left - 2}" y="{HEADING_HEIGHT - 2}" width="{GRID_WIDTH + 4}" height="{height + 4}"'
        parts.append(f'<rect {bounds} rx="4" fill="none" stroke="#bbb"/>')
    parts += draw_wells(group_wells(plate), across, down, 1.2 + grid.cell / 6)
    return (
        f'<svg viewBox="0 0 {grid.left + GRID_WIDTH + 4} {HEADING_HEIGHT + height + 4}" role="img" '
        f'aria-label="Plate map" font-family="{FONTS}" font-size="12" fill="#555">{"".join(parts)}</svg>'
    )


def _draw_headings(grid: Grid) -> Iterator[str]:
    step = math.ceil(18 / grid.cell)
    for row in range(0, len(grid.row_labels), step):
        down = HEADING_HEIGHT + (row + 0.5) * grid.cell + 4
        yield f'<text x="{grid.left - 7}" y="{down:g}" text-anchor="end">{escape(grid.row_labels[row])}</text>'
    for column in range(0, grid.columns if grid.is_plate else 0, step):
        yield f'<text x="{grid.left + (column + 0.5) * grid.cell:g}" y="12" text-anchor="middle">{column + 1}</text>'
