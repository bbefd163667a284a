"""An instrument's export to a batch."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from orthocall.errors import InputError
from orthocall.formats.readers import names
from orthocall.formats.readers.entries import build_entries
from orthocall.formats.readers.finder import TableFinder
from orthocall.formats.readers.frame import Frame, quoted
from orthocall.formats.readers.grids import GridFinder
from orthocall.formats.readers.labels import frame_of
from orthocall.formats.readers.options import ReadOptions
from orthocall.formats.readers.other_files import describe_suffix
from orthocall.formats.readers.plate_maps import apply_plate_map, names_samples, read_plate_map
from orthocall.formats.readers.roles import apply_patterns, note_likely_blanks
from orthocall.formats.readers.sheets import read_sheets
from orthocall.formats.readers.table import Table
from orthocall.schemas.batch import Batch
from orthocall.schemas.validation import validate_batch

MAX_NOTES = 30


class Reading(NamedTuple):
    batch: Batch
    layout: str
    # Sentences for the user: what was made up, assumed or left out.
    notes: list[str]


def read_export(data: bytes, file_name: str = "", options: ReadOptions | None = None) -> Reading:
    """The layout is recognised from the content. The file's name stands in for a missing plate name."""
    path = PureWindowsPath(file_name)
    options = options or ReadOptions()
    try:
        tables, unread = _find_tables(data, options.columns)
    except InputError as error:
        run_file = describe_suffix(path.suffix)
        if not path.name or (error.faults and not run_file):
            raise
        raise type(error)(f"{path.name[:200]}: {run_file or error}") from None
    layout = ", ".join(dict.fromkeys(table.header.layout.name for table in tables))
    frame = _join(tables, path.stem.strip()[:100] or "plate", options)
    frame.notes += unread
    _apply_options(frame, options, tables)
    batch = check_all_but_wells({"plates": build_entries(frame)})
    notes = list(dict.fromkeys(frame.notes))
    if len(notes) > MAX_NOTES:
        half = MAX_NOTES // 2
        notes = [*notes[:half], f"{len(notes) - MAX_NOTES:,} more notes are not shown.", *notes[-half:]]
    return Reading(batch, layout, notes)


def check_all_but_wells(batch: Mapping[str, Any]) -> Batch:
    """For a batch whose wells are already checked, as a reader does by columns in a fraction of the time."""
    checked = validate_batch({**batch, "plates": [entry | {"wells": entry["wells"][:1]} for entry in batch["plates"]]})
    return {**checked, "plates": batch["plates"]}


def _find_tables(data: bytes, columns: Mapping[str, str]) -> tuple[list[Table], list[str]]:
    """The tables that have wells, and notes on what else the file holds."""
    finder, grids = TableFinder(columns), GridFinder(columns)
    for sheet in read_sheets(data):
        finder.read(grids.without_grids(sheet))
    tables = [table for table in finder.tables if table.lines]
    if grids.outweigh(tables):
        return [table for table in grids.tables() if table.lines], grids.notes()
    if tables:
        return tables, finder.notes()
    second = TableFinder(columns, last_resort=True)
    for sheet in read_sheets(data):
        second.read(sheet)
    if tables := [table for table in second.tables if table.lines]:
        return tables, second.notes()
    raise finder.refusal()


def _join(tables: list[Table], stem: str, options: ReadOptions) -> Frame:
    """All the tables as one frame. A table with no plate name is a plate of its own, unless it carries on the last."""
    notes: list[str] = []
    frames = [frame_of(table, options, notes) for table in tables]
    plates = 0
    wells: set[str] = set()
    for index, (table, frame) in enumerate(zip(tables, frames, strict=True)):
        if not frame.has("plate_id"):
            carries_on = wells and table.preamble is tables[index - 1].preamble and wells.isdisjoint(frame["well"])
            if not carries_on:
                plates, wells = plates + 1, set()
            if len(tables) > 1:
                wells.update(frame["well"])
            name = stem if plates == 1 else f"{stem} {plates}"
            frame.fill("plate_id", name)
            frame.made_up.add(("plate_id", name))
        names.make_up_wells(frame)
    for frame in frames[1:]:
        frames[0].extend(frame)
    return frames[0]


def _apply_options(frame: Frame, options: ReadOptions, tables: list[Table]) -> None:
    _set_aside_unused_wells(frame)
    numbered = any(field == "well" for field, _ in frame.made_up)
    names.give_name(frame, "plate_id", options.plate_id)
    if numbered and options.plate_id:
        frame.made_up.add(("well", options.plate_id))
    names.give_name(frame, "assay", options.assay)
    plate_map = {} if options.plate_map is None else read_plate_map(options.plate_map)
    if plate_map:
        if numbered and any(place.well for place in plate_map):
            raise InputError("A plate map needs the wells' names, and the file gives none.")
        apply_plate_map(frame, plate_map)
    apply_patterns(frame, options.roles)
    if "sample" not in options.columns and not names_samples(plate_map):
        _note_unnamed_samples(frame, tables)
        names.forget_default_samples(frame, filter(None, {table.header.layout.numbered_samples for table in tables}))
    note_likely_blanks(frame)
    if options.instrument:
        frame["instrument"] = [options.instrument] * len(frame)
    if options.dyes:
        if len(dyes := [dye.strip() for dye in options.dyes[:200].split(",") if dye.strip()]) != 2:
            raise InputError("Give the dyes of x and of y with a comma between them, as FAM,HEX.")
        frame.fill("dye_x", dyes[0])
        frame.fill("dye_y", dyes[1])
    if options.read is not None:
        frame.fill("read", str(options.read))
    names.make_up_assays(frame)
    names.name_inlets(frame)
    names.report_made_up(frame, given={options.plate_id, options.assay})


def _note_unnamed_samples(frame: Frame, tables: list[Table]) -> None:
    headers = [table.header for table in tables if "sample" not in table.header.columns]
    unused = [cell for one in headers for n, cell in enumerate(one.cells) if cell and n not in one.columns.values()]
    if unused and "" in frame["sample"]:
        frame.notes.append(
            f"No column is known to hold the samples' names. These were not read: {quoted(unused, most=20)}."
            f" If one holds them, name it, as sample={unused[0][:60]}."
        )


def _set_aside_unused_wells(frame: Frame) -> None:
    """A well with no signal is a failed read if anything says that it was used."""
    if all(frame["x"]) and all(frame["y"]):
        return
    x, y, samples, assays = frame["x"], frame["y"], frame["sample"], frame["assay"]
    unread = [row for row in range(len(frame)) if x[row] is None or y[row] is None]
    if len(unread) == len(frame):
        raise frame.error(0, "this well has no signals, and nor has any other. Export the plate after it is analysed.")
    used = {row for row in unread if samples[row] or assays[row] or x[row] is not None or y[row] is not None}
    frame.note_rows(sorted(used), "kept as a failed read, for want of a signal")
    frame.leave_out([row for row in unread if row not in used], "as unused, with no sample, assay or signal")
