"""Recognising a layout from its header row."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from orthocall.errors import InputError
from orthocall.formats.readers.dyes import field_of
from orthocall.formats.readers.frame import quoted
from orthocall.formats.readers.headings import (
    bare_key,
    choice_keys,
    find_columns,
    heading_key,
    index_headings,
    name_key,
)
from orthocall.formats.readers.layouts import DYES, LAST_RESORTS, LAYOUTS, NOT_WELLS, PLAIN, Layout, Lookup

# Fields that an export may leave blank in its first choice of column, and give in its second.
_WITH_SPARES = ("plate_id", "well", "assay")
_CQ = re.compile(r"(?<![a-z])c[qtp](?![a-z])", re.IGNORECASE)
_NORMALISED = re.compile(r"norm|rox|\brn\b", re.IGNORECASE)


class Header(NamedTuple):
    layout: Layout
    cells: Sequence[str]
    columns: dict[str, int]
    # Up to the last heading, without padding.
    width: int


Lookups = list[tuple[Lookup, dict[str, int]]]


class HeaderMatcher:
    """Knows the layouts, and the columns that the user has named."""

    def __init__(self, named: Mapping[str, str], last_resort: bool = False) -> None:
        self._named = {"plate_id" if field == "plate" else field: heading for field, heading in named.items()}
        fields = [*PLAIN.columns, "dye", "signal"]
        if unknown := [field for field in self._named if field not in fields]:
            raise InputError(f"{unknown[0]!r} is not a field. A column can be one of: {', '.join(fields)}.")
        self._layouts = LAST_RESORTS if last_resort else (*LAYOUTS, PLAIN)
        self._not_wells = () if last_resort or "x" in named else NOT_WELLS
        self._lookups = [lookup for layout in self._layouts for lookup in layout.lookups]
        # Every header has one of these, so no other row needs a closer look.
        anchors = [layout.columns.get("x") or layout.marks[0] for layout in self._layouts]
        anchors += [lookup.columns[lookup.by[0]] for lookup in self._lookups]
        keys = [*chain(*map(choice_keys, anchors)), *(name_key(named.get(field, "x")) for field in ("x", "signal"))]
        self._anchors = {key.partition("#")[0] for key in keys}

    def match(self, cells: Sequence[str]) -> Header | Lookups | None:
        words = [cell for cell in cells if cell and (self._named or not cell[0].isdigit())]
        bare = [bare_key(word) for word in words if word[-1] in ")]"]
        if self._anchors.isdisjoint(chain(bare, map(heading_key, words))):
            return None
        headings = index_headings(cells)
        for layout in () if any(_has_all(headings, marks) for marks in self._not_wells) else self._layouts:
            if _has_all(headings, layout.marks) and (columns := self._columns(layout, cells, headings)):
                return Header(layout, cells, columns, max(column for column, cell in enumerate(cells, 1) if cell))
        return [
            (lookup, {field: headings[name_key(name)] for field, name in lookup.columns.items()})
            for lookup in self._lookups
            if _has_all(headings, lookup.columns.values())
        ] or None

    def _dye_columns(self, cells: Sequence[str], headings: Mapping[str, int]) -> dict[str, int] | None:
        """Here the user's x, y and rox name dyes. Until the rows are brought together, x holds every dye's signal."""
        columns: dict[str, int | None] = dict(_layout_columns(DYES, cells, headings))
        for field, heading in self._named.items():
            if field not in ("x", "y", "rox"):
                columns["x" if field == "signal" else field] = headings.get(name_key(heading))
        found = {field: column for field, column in columns.items() if column is not None}
        return found | {"y": found["x"]} if {"x", "dye"} <= found.keys() else None

    def _columns(self, layout: Layout, cells: Sequence[str], headings: Mapping[str, int]) -> dict[str, int] | None:
        if layout is DYES:
            return self._dye_columns(cells, headings)
        if not layout.is_plain and "x" in layout.columns and not find_columns(headings, layout.columns["x"]):
            return None
        own = _layout_columns(layout, cells, headings)
        if not layout.is_plain and not {"x", "y"} <= own.keys():
            return None
        named = {field: headings.get(name_key(heading)) for field, heading in self._named.items() if heading}
        columns = {
            field: column
            for field, column in own.items()
            if field.removeprefix("spare_") not in self._named and (not layout.is_plain or column not in named.values())
        }
        columns |= {field: column for field, column in named.items() if column is not None}
        if not {"x", "y"} <= columns.keys():
            return None
        if "x" not in named and _CQ.search(cells[columns["x"]]):
            return None
        if absent := [self._named[field] for field, column in named.items() if column is None]:
            raise InputError(
                f"No column is headed {absent[0]!r}. The headings are: {quoted(filter(None, cells), most=40)}."
            )
        if columns["x"] == columns["y"]:
            raise InputError(f"x and y are both the column {cells[columns['x']]!r}. Name a column for each.")
        if layout.fixed_axes and (columns["x"] == own["y"] or columns["y"] == own["x"]):
            raise InputError(f"x and y cannot be exchanged in this layout ({layout.name}), which says which is which.")
        if layout.is_plain:
            for axis in (axis for axis in "xy" if axis not in named):
                _refuse_rivals(axis, cells, columns)
            if "rox" not in named and _is_normalised(cells, columns):
                columns.pop("rox", None)
        return columns


def _rivals(axis: str, cells: Sequence[str], columns: Mapping[str, int]) -> list[str]:
    """The headings of unread columns that could be that signal too."""
    keys, used = choice_keys(PLAIN.columns[axis]), columns.values()
    return [cell for column, cell in enumerate(cells) if column not in used and bare_key(cell) in keys]


def _refuse_rivals(axis: str, cells: Sequence[str], columns: Mapping[str, int]) -> None:
    heading = cells[columns[axis]]
    for rival in _rivals(axis, cells, columns):
        if heading_key(rival) == heading_key(heading):
            raise InputError(f"Two columns are headed {heading!r}. Name one, as {axis}={heading}#1 or #2.")
        if heading_key(heading) != axis:
            raise InputError(f"Either {heading!r} or {rival!r} could be {axis}. Name one, as {axis}={heading}.")


def _is_normalised(cells: Sequence[str], columns: Mapping[str, int]) -> bool:
    """X beside the dye's own column has been worked out from it, and must not be divided by ROX twice."""
    heading = cells[columns["x"]]
    return bool(_NORMALISED.search(heading) or (heading_key(heading) == "x" and _rivals("x", cells, columns)))


def _layout_columns(layout: Layout, cells: Sequence[str], headings: Mapping[str, int]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for field, names in layout.columns.items():
        if found := find_columns(headings, names):
            columns[field] = found[0]
            if len(found) > 1 and field in _WITH_SPARES:
                columns[f"spare_{field}"] = found[1]
    if layout.signal_headings:
        filters = {column: re.search(layout.signal_headings, cell) for column, cell in enumerate(cells)}
        signals = [column for _, column in sorted((match[0], column) for column, match in filters.items() if match)]
        columns.update(zip(("x", "y"), signals, strict=False))
    if layout.headed_by_dyes:
        dyes = [(dye, column) for column, cell in enumerate(cells) if (dye := field_of(cell))]
        if sorted(field for field, _ in dyes) in (["x", "y"], ["rox", "x", "y"]):
            columns.pop("rox", None)
            columns.update(dyes)
    return columns


def _has_all(headings: Mapping[str, int], names: Iterable[str]) -> bool:
    return not any(map(headings.keys().isdisjoint, map(choice_keys, names)))
