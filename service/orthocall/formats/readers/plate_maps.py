"""Plate maps, which say what is in each well: a list with a row a well, or grids drawn like the plate."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.readers.frame import Frame, check_name, quoted
from orthocall.formats.readers.grids import MAP_FIELDS, ROW_LETTERS, grid_columns, map_field
from orthocall.formats.readers.headings import find_columns, index_headings
from orthocall.formats.readers.layouts import PLAIN
from orthocall.formats.readers.roles import parse_role
from orthocall.formats.readers.sheets import Sheet, filled_rows, line_error, read_sheets
from orthocall.schemas.wells import well_key

MAX_MAP_BYTES = 16 * 2**20


class Place(NamedTuple):
    """What a row of the map is about. A blank plate or assay stands for every one."""

    plate: str
    well: str
    assay: str = ""
    # In a list with no wells.
    sample: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


PlateMap = dict[Place, dict[str, str]]
# Line, place, field and value.
_Assignment = tuple[int, Place, str, str]


def read_plate_map(data: bytes) -> PlateMap:
    if len(data) > MAX_MAP_BYTES:
        raise TooLargeError(f"The plate map is larger than {MAX_MAP_BYTES // 2**20} MB.")
    wells: PlateMap = {}
    try:
        for sheet in read_sheets(data):
            for line, place, field, value in _assignments(sheet):
                _assign(
                    wells.setdefault(place._replace(well=well_key(place.well)), {}), sheet, line, place, field, value
                )
    except InputError as error:
        raise type(error)(f"In the plate map: {error}", error.faults) from None
    if not wells:
        raise InputError(
            "The plate map is neither a list (a `well` column, with `sample`, `assay` or `role`)"
            " nor a grid (columns headed 1, 2, 3, and rows that start A, B, C)."
        )
    return wells


def apply_plate_map(frame: Frame, wells: PlateMap) -> None:
    columns = {field: frame.columns.setdefault(field, frame[field]) for field in MAP_FIELDS}
    places = list(zip(frame["plate_id"], frame.convert("well", well_key), strict=True))
    wells = _settle_assays(frame, places, wells)
    _check_shared_samples(frame, places, wells)
    named_by_file = frame["sample"].copy()
    used = set()
    # From the general to the particular, and samples last, since the wells' rows may have named them.
    kinds = sorted({(bool(place.sample), bool(place.assay), bool(place.plate)) for place in wells})
    for by_sample, by_assay, by_plate in kinds:
        for row, (plate, well) in enumerate(places):
            assay, sample = columns["assay"][row] * by_assay, columns["sample"][row] * by_sample
            key = Place(plate * by_plate, well * (not by_sample), assay, sample)
            for field, value in wells.get(key, {}).items():
                used.add(key)
                _put(frame, columns[field], row, field, value)
    if not used:
        raise InputError(
            f"No well of the plate map ({quoted(map(str, wells))}) is in the file,"
            f" whose plates are {quoted(frame['plate_id'])} and whose wells are {quoted(frame['well'])}."
        )
    if absent := [str(place) for place in wells if place not in used]:
        frame.notes.append(f"The plate map has wells that the file lacks: {quoted(absent)}.")
    renamed = [row for row, name in enumerate(named_by_file) if name not in ("", frame["sample"][row])]
    frame.note_rows(renamed, "given another sample by the plate map than by the file")
    if names_samples(wells):
        unnamed = [row for row, name in enumerate(frame["sample"]) if not (name or frame["role"][row])]
        frame.note_rows(unnamed, "given no sample by the file or the plate map")
    if any("assay" in fields and not place.assay for place, fields in wells.items()):
        unassigned = [row for row, assay in enumerate(frame["assay"]) if not assay]
        frame.leave_out(unassigned, "as neither the file nor the plate map gives an assay")


def names_samples(wells: PlateMap) -> bool:
    return any("sample" in fields for fields in wells.values())


def _settle_assays(frame: Frame, places: list[tuple[str, str]], wells: PlateMap) -> PlateMap:
    """A row's assay picks among those that the file has in that well. If it is none of them, the well is given it."""
    in_file = {Place(plate, well, assay) for (plate, well), assay in zip(places, frame["assay"], strict=True)}
    in_file |= {place._replace(plate="") for place in in_file}
    picking = {place[:2] for place in wells if place.assay and place in in_file}
    settled: PlateMap = {}
    for place, fields in wells.items():
        key = place if place.sample or place[:2] in picking else place._replace(assay="")
        for field, value in fields.items():
            if settled.setdefault(key, {}).setdefault(field, value) != value:
                raise InputError(
                    f"In the plate map: well {key} is given a second {field}. Add a `plate` column to a list of"
                    f" several plates. A row for each assay needs the file's assays: {quoted(frame['assay'])}."
                )
    return settled


def _check_shared_samples(frame: Frame, places: list[tuple[str, str]], wells: PlateMap) -> None:
    """A map that names no plate is laid on each, which makes replicates of their wells."""
    shared = {place.well for place, fields in wells.items() if not place.plate and "sample" in fields}
    if not shared or frame.is_constant("plate_id"):
        return
    frame.notes.append("The plate map names no plate, so every plate was given the same samples.")
    first: dict[str, tuple[str, str]] = {}
    for row, ((plate, well), sample) in enumerate(zip(places, frame["sample"], strict=True)):
        if sample and well in shared:
            other_plate, other_sample = first.setdefault(well, (plate, sample))
            if other_plate != plate and other_sample != sample:
                raise frame.error(
                    row,
                    f"well {well} holds {sample!r}, and on plate {other_plate!r} {other_sample!r}, but the plate map"
                    " would make them one sample. Give the map as a list with a `plate` column.",
                )


def _put(frame: Frame, column: list[str], row: int, field: str, value: str) -> None:
    if field == "role" and column[row] == "omit":
        return
    if field == "assay" and column[row] != value:
        # The file's alleles belong to the assay that the file named.
        for name in frame.columns.keys() & {"allele_x", "allele_y"}:
            frame[name][row] = ""
    if field == "sample" and value.upper() == "NTC" and not frame["role"][row]:
        frame["role"][row] = "ntc"
    column[row] = value


def _assign(fields: dict[str, str], sheet: Sheet, line: int, place: Place, field: str, value: str) -> None:
    if not (place.well or place.sample):
        raise line_error(sheet.name, line, "the well has no name.")
    try:
        meant = parse_role(value) if field == "role" else check_name(value)
    except ValueError as problem:
        raise line_error(sheet.name, line, f"{value[:40]!r} {problem}") from None
    if fields.setdefault(field, meant) != meant:
        raise line_error(
            sheet.name,
            line,
            f"{f'well {place.well}' if place.well else repr(place.sample)} is given a second {field}. Add a `plate` or"
            " `assay` column to a list of several, or write `sample`, `assay` or `role` in the corner of each grid.",
        )


def _assignments(sheet: Sheet) -> Iterator[_Assignment]:
    field = map_field([sheet.name]) or "sample"
    grid: dict[int, str] = {}
    listing: dict[str, int] = {}
    for line, cells in filled_rows(sheet):
        filled = [cell for cell in cells if cell]
        if not listing and (numbers := grid_columns(cells)):
            grid, field = numbers, map_field(cells[: min(numbers)]) or field
        elif grid and ROW_LETTERS.fullmatch(letter := cells[min(grid) - 1] if len(cells) >= min(grid) else ""):
            for column, cell in enumerate(cells):
                if cell and column >= min(grid):
                    if column not in grid:
                        raise line_error(sheet.name, line, f"{cell[:40]!r} is under no column number.")
                    yield line, Place("", letter + grid[column]), field, cell
        elif columns := _list_columns(cells):
            listing, grid = columns, {}
        elif listing:
            yield from _listed(line, {name: "".join(cells[column : column + 1]) for name, column in listing.items()})
        elif grid and len(filled) > 1:
            raise line_error(sheet.name, line, "a row of a grid must start with its letter.")
        else:
            field = map_field(filled[:1]) or field


def _listed(line: int, cells: dict[str, str]) -> Iterator[_Assignment]:
    if (dosage := cells.get("expected_dosage")) and cells.get("role", "").lower() in ("", "control"):
        cells["role"] = f"control:{dosage.removesuffix('.0')}"
    place = Place(cells.get("plate_id", ""), "", cells.get("assay", ""))
    if _has_wells(cells):
        place = place._replace(well=cells.get("well") or cells.get("well_row", "") + cells.get("well_column", ""))
        yield from ((line, place, name, cells[name]) for name in MAP_FIELDS if cells.get(name))
    elif cells.get("role"):
        yield line, place._replace(sample=cells["sample"]), "role", cells["role"]


def _list_columns(cells: list[str]) -> dict[str, int]:
    headings = index_headings(cells)
    names = ("plate_id", "well", "well_row", "well_column", "expected_dosage", *MAP_FIELDS)
    columns = {name: found[0] for name in names if (found := find_columns(headings, PLAIN.columns[name]))}
    has_roles = "role" in columns or "expected_dosage" in columns
    is_list = has_roles or columns.keys() & MAP_FIELDS if _has_wells(columns) else has_roles and "sample" in columns
    return columns if is_list else {}


def _has_wells(columns: Mapping[str, object]) -> bool:
    return "well" in columns or {"well_row", "well_column"} <= columns.keys()
