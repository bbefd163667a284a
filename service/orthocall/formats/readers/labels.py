"""One table to a frame: its numbers, and what its layout says about plates, wells and alleles."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from string import ascii_uppercase

from orthocall.formats.readers.dyes import dye_of, field_of
from orthocall.formats.readers.frame import Frame, check_name, tidy_name
from orthocall.formats.readers.header import Header
from orthocall.formats.readers.headings import bare_key, heading_key
from orthocall.formats.readers.layouts import CYCLES, Layout
from orthocall.formats.readers.numbers import read_signals
from orthocall.formats.readers.options import ReadOptions
from orthocall.formats.readers.passive_reference import drop_unusable_rox
from orthocall.formats.readers.reshaping import keep_last_cycle, spread_dyes
from orthocall.formats.readers.roles import read_roles
from orthocall.formats.readers.table import Preamble, Table
from orthocall.schemas.dyes import find_dye
from orthocall.schemas.fields import MAX_NAME_LENGTH

_NUMBERED_WELLS = {str(number + 1): f"{ascii_uppercase[number // 24]}{number % 24 + 1}" for number in range(384)}
_UNNAMED_ALLELE = re.compile(r"allele ?[12xy]|[xy]|vic|fam|hex", re.IGNORECASE)


def frame_of(table: Table, options: ReadOptions, notes: list[str]) -> Frame:
    layout = table.header.layout
    frame = Frame({**table.names, "line": table.lines}, notes)
    if table.sheet.name:
        frame.fill("sheet", table.sheet.name)
    signals = {name: blocks for name, blocks in table.signals.items() if name != "rox" or "".join(blocks).strip()}
    if "dye" in table.header.columns:
        signals = {"x": signals["x"]}
    frame.columns |= read_signals(
        signals, table.other_cells, options.decimal, frame.error, in_workbook=not table.sheet.delimiter
    )
    for name, cells in table.distinct.items():
        if not _are_tidy(list(cells)):
            frame[name] = frame.convert(name, tidy_name)
    _settle_wells(frame, layout)
    keep_last_cycle(frame)
    dyes = spread_dyes(frame, options.columns) if "dye" in table.header.columns else None
    _apply_preamble(frame, layout, table.preamble)
    if layout is CYCLES and frame.has("assay"):
        frame.leave_out([row for row, assay in enumerate(frame["assay"]) if not assay], "as unused, with no assay")
    if "rox" in frame.columns and "rox" not in options.columns:
        drop_unusable_rox(frame)
    _settle_alleles(frame, layout)
    for axis in "xy":
        frame.fill(f"dye_{axis}", dye_of(dyes[axis] if dyes else table.header.cells[table.header.columns[axis]]))
    _note_open_order(frame, table.header, options)
    role_heading = table.header.cells[table.header.columns["role"]] if "role" in table.header.columns else ""
    read_roles(frame, layout, exact=heading_key(role_heading) == "role")
    if layout.calls:
        frame["vendor_call"] = frame.convert("vendor_call", lambda call: layout.calls.get(call.lower(), call))
    frame.notes += _notes_on_rows(dyes, frame) if dyes else _dye_notes(table.header, frame)
    return frame


def _note_open_order(frame: Frame, header: Header, options: ReadOptions) -> None:
    """Alleles that come with no dyes are taken to be FAM's and then HEX's. This file may mean the other way round."""
    for axis, name in zip("xy", () if options.dyes else header.layout.unnamed_dyes or (), strict=False):
        frame.fill(f"dye_{axis}", name)
    x, y = header.columns["x"], header.columns["y"]
    is_stated = "x" in options.columns or "dye_x" in header.columns
    is_confirmed = field_of((options.dyes or "").partition(",")[0]) == field_of(header.cells[x])
    if y < x and find_dye(header.cells[y]) and not (is_stated or (options.dyes and is_confirmed)):
        frame.fill("y_first", "yes")


def _are_tidy(names: list[str]) -> bool:
    text = "".join(names)
    is_short = len(text) <= MAX_NAME_LENGTH or max(map(len, names)) <= MAX_NAME_LENGTH
    return is_short and "'" not in text and "\0" not in text and list(map(str.strip, names)) == names


def _settle_wells(frame: Frame, layout: Layout) -> None:
    for name in ("plate_id", "well", "assay"):
        spare = frame.columns.pop(f"spare_{name}", None)
        if spare and "" in frame[name] and (not layout.is_plain or not frame.has(name)):
            frame[name] = [first or second for first, second in zip(frame[name], spare, strict=True)]
    for name in ("well", "well_column"):
        # A column of whole numbers that has been through a data frame.
        if frame.has(name) and re.fullmatch(r"\d+\.0", frame[name][0]):
            frame[name] = [number.removesuffix(".0") for number in frame[name]]
    if not frame.has("well") and frame.has("well_row") and frame.has("well_column"):
        places = zip(frame["well_row"], frame["well_column"], strict=True)
        frame["well"] = [f"{row}{':' * row.isdigit()}{column}" for row, column in places]
        frame["well"] = frame.convert("well", check_name)
    if not layout.is_plain and frame.has("source_well") and frame["well"] == frame["source_well"]:
        _name_wells_by_source(frame)
    if layout.wells_numbered_by_row:
        _name_numbered_wells(frame)
    if layout.inlet_ends_well:
        frame["loading"] = [well.rpartition("-")[2] for well in frame["well"]]


def _name_wells_by_source(frame: Frame) -> None:
    """A report with no daughter wells has an A01 for each master plate that shares a daughter plate."""
    if len(set(zip(frame["plate_id"], frame["source_plate"], strict=True))) > len(set(frame["plate_id"])):
        frame["well"] = [f"{plate}:{well}" for plate, well in zip(frame["source_plate"], frame["well"], strict=True)]
        frame["well"] = frame.convert("well", check_name)


def _name_numbered_wells(frame: Frame) -> None:
    """Numbers up to 96 stay as they are: they could be on either size of plate."""
    wells = set(frame["well"])
    if wells <= _NUMBERED_WELLS.keys() and any(int(well) > 96 for well in wells):
        frame["well"] = list(map(_NUMBERED_WELLS.__getitem__, frame["well"]))


def _apply_preamble(frame: Frame, layout: Layout, preamble: Preamble) -> None:
    if layout.name not in preamble.labels:
        text = "\n".join(preamble.lines)
        found = {name: _first_label(patterns, text) for name, patterns in layout.labels.items()}
        preamble.labels[layout.name] = {name: value[:MAX_NAME_LENGTH] for name, value in found.items() if value}
    for name, value in preamble.labels[layout.name].items():
        frame.fill(name, value)
    for lookup in layout.lookups:
        for name in lookup.columns:
            if (facts := preamble.facts.get((lookup.by, name))) and "" in frame[name]:
                found_facts = map(facts.get, zip(*(frame[by] for by in lookup.by), strict=True), repeat(""))
                frame[name] = [own or fact for own, fact in zip(frame[name], found_facts, strict=True)]


def _first_label(patterns: Iterable[str], text: str) -> str | None:
    matches = (re.search(pattern, text, re.IGNORECASE | re.MULTILINE) for pattern in patterns)
    values = (match[1].strip() for match in matches if match)
    return next((value for value in values if value.upper() not in ("", "NA", "N/A")), None)


def _settle_alleles(frame: Frame, layout: Layout) -> None:
    if layout.alleles_in_call and not frame.has("allele_x"):
        _take_alleles_from_calls(frame, layout.alleles_in_call)
    for name in ("allele_x", "allele_y"):
        if any(_UNNAMED_ALLELE.fullmatch(allele) or "-" in allele[1:] for allele in frame.distinct(name)):
            pairs = list(zip(frame["assay"], frame[name], strict=True))
            alleles = {pair: _bare_allele(*pair) for pair in set(pairs)}
            frame[name] = list(map(alleles.__getitem__, pairs))


def _bare_allele(assay: str, allele: str) -> str:
    return "" if _UNNAMED_ALLELE.fullmatch(allele) else allele.removeprefix(f"{assay}-" if assay else "")


def _take_alleles_from_calls(frame: Frame, pattern: str) -> None:
    spellings: dict[str, set[tuple[str, ...]]] = {}
    for assay, call in set(zip(frame["assay"], frame["vendor_call"], strict=True)):
        if match := re.fullmatch(pattern, call, re.IGNORECASE):
            spellings.setdefault(assay, set()).add(match.groups())
    alleles = {assay: pairs.pop() for assay, pairs in spellings.items() if len(pairs) == 1}
    for axis, name in enumerate(("allele_x", "allele_y")):
        of_assay = {assay: pair[axis].strip() for assay, pair in alleles.items()}
        frame[name] = list(map(of_assay.get, frame["assay"], repeat("")))


def _notes_on_rows(dyes: Mapping[str, str], frame: Frame) -> Iterator[str]:
    yield f"x is {dyes['x']!r} and y is {dyes['y']!r}."
    if "rox" in frame.columns:
        yield f"x and y are divided by {dyes['rox']!r}."


def _dye_notes(header: Header, frame: Frame) -> Iterator[str]:
    """The registry's alleles go by x and y, so the user has to know which dye each is."""
    if header.layout.fixed_axes and frame.has("allele_x"):
        return
    x, y = (_name_column(header, axis) for axis in "xy")
    if not (re.search(r"\bx\b", x, re.IGNORECASE) and re.search(r"\by\b", y, re.IGNORECASE)):
        yield f"x is the column {x!r} and y is {y!r}."
    if "rox" in frame.columns:
        yield f"x and y are divided by the column {_name_column(header, 'rox')!r}."
    elif header.layout.is_plain and "rox" not in header.columns and "rox" in map(bare_key, header.cells):
        yield "x and y are not divided by the ROX column. If they should be, name it, as rox=ROX."
    if len({bare_key(header.cells[header.columns[axis]]) for axis in "xy"}) == 1 and not field_of(x):
        yield f"Those columns are told apart by position alone. If the dyes are in another order, name them, as x={y}."


def _name_column(header: Header, field: str) -> str:
    """As the user would name it."""
    column = header.columns[field]
    heading = header.cells[column]
    return f"{heading}#{header.cells[: column + 1].count(heading)}" if header.cells.count(heading) > 1 else heading
