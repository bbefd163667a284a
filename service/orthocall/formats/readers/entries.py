"""A frame to the entries of a batch."""

import re
from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter, not_
from typing import Any

from orthocall.formats.readers.frame import Frame
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.schemas.genotypes import spelt_ploidy
from orthocall.schemas.wells import well_key

Entry = dict[str, Any]

_KEY = ("plate_id", "assay", "inlet", "read")
_SHARED = ("allele_x", "allele_y", "dye_x", "dye_y", "ploidy", "y_first", "instrument", "read_at")
_WELL_TEXTS = ("vendor_call", "source_plate", "source_well", "alias")
_RANGES = {"read": (0, 1_000_000), "ploidy": (1, MAX_PLOIDY), "expected_dosage": (0, MAX_PLOIDY)}


def build_entries(frame: Frame) -> list[Entry]:
    """In the order of the file."""
    for name in ("plate_id", "well"):
        if not all(frame[name]):
            raise frame.error(frame[name].index(""), f"{name} is blank, though other rows have one. Fill it in.")
    for name in _RANGES:
        if frame.has(name):
            frame[name] = _whole_numbers(frame, name)
    wells = _wells(frame)
    varying = [name for name in _SHARED if not frame.is_constant(name)]
    entries = [_entry(frame, rows, wells, varying) for rows in frame.groups(*_KEY)]
    if any(spelt_ploidy([call]) for call in frame.distinct("vendor_call")):
        _take_ploidies_from_calls(entries, frame.notes)
    return entries


def _take_ploidies_from_calls(entries: list[Entry], notes: list[str]) -> None:
    for entry in entries:
        if "ploidy" not in entry and (ploidy := spelt_ploidy({well.get("vendor_call") for well in entry["wells"]})):
            entry["ploidy"] = ploidy
            notes.append(f"The ploidy is {ploidy} where the file's own calls spell {ploidy} alleles.")


def _whole_numbers(frame: Frame, name: str) -> list[str]:
    low, high = _RANGES[name]

    def tidy(text: str) -> str:
        match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", text)
        if match and low <= int(match[1]) <= high:
            return str(int(match[1]))
        if text.upper() in ("", "NA"):
            return ""
        raise ValueError(f"is not a whole number from {low} to {high}.")

    return frame.convert(name, tidy)


def _wells(frame: Frame) -> list[dict[str, Any]]:
    columns = zip(frame["well"], frame["x"], frame["y"], frame["sample"], strict=True)
    wells = [{"well": well, "x": x, "y": y, "sample": sample} for well, x, y, sample in columns]
    if not all(frame["sample"]):
        for well in compress(wells, map(not_, frame["sample"])):
            del well["sample"]
    for name in filter(frame.has, _WELL_TEXTS):
        for well, text in zip(wells, frame[name], strict=True):
            if text:
                well[name] = text
    roles, dosages = frame["role"], frame["expected_dosage"]
    for row in compress(range(len(frame)), roles):
        role, _, dosage = roles[row].partition(":")
        wells[row]["role"] = role
        if role == "control" and (dosage := dosage or dosages[row]):
            wells[row]["expected_dosage"] = int(dosage)
    for well, rox in zip(wells, frame.columns.get("rox", ()), strict=False):
        if rox != "":
            well["rox"] = rox
    return wells


def _entry(frame: Frame, rows: Sequence[int], wells: list[dict[str, Any]], varying: list[str]) -> Entry:
    labels = {name: frame.columns[name][rows[0]] for name in (*_KEY, *_SHARED) if name in frame.columns}
    pick = _picker(rows)
    labels |= {name: _shared_value(frame, name, rows, pick(frame[name])) for name in varying}
    entry: Entry = {name: int(value) if name in _RANGES else value for name, value in labels.items() if value}
    for pair in ("allele", "dye"):
        x, y = entry.pop(f"{pair}_x", None), entry.pop(f"{pair}_y", None)
        if x and y and x != y:
            entry[f"{pair}s"] = {"x": x, "y": y}
    if "y_first" in entry:
        entry["y_first"] = True
    owners = {"plate_id": entry["plate_id"], "assay": entry["assay"], "well": entry["plate_id"]}
    if made_up := [name for name, owner in owners.items() if (name, owner) in frame.made_up]:
        entry["made_up"] = made_up
    entry["wells"] = pick(wells)
    if len(set(map(well_key, pick(frame["well"])))) < len(rows):
        _refuse_repeated_well(frame, rows)
    return entry


def _picker(rows: Sequence[int]) -> Callable[[list[Any]], list[Any]]:
    """Takes those rows of a column, as a slice if they are evenly spaced, as a plate's and a chip's are."""
    spaced = range(rows[0], rows[-1] + 1, rows[1] - rows[0] if len(rows) > 1 else 1)
    if len(spaced) == len(rows) and (spaced.step == 1 or list(spaced) == rows):
        return itemgetter(slice(spaced.start, spaced.stop, spaced.step))
    return lambda column: list(itemgetter(*rows)(column))


def _shared_value(frame: Frame, name: str, rows: Sequence[int], cells: list[str]) -> str:
    if cells.count(cells[0]) == len(cells):
        return cells[0]
    column, values = frame[name], set(cells) - {""}
    if len(values) > 1:
        first = next(row for row in rows if column[row])
        other = next(row for row in rows if column[row] not in ("", column[first]))
        raise frame.error(
            other, f"{name} is {column[other]!r}, but {frame.place(first)} has {column[first]!r} for the same assay."
        )
    return values.pop()


def _refuse_repeated_well(frame: Frame, rows: Sequence[int]) -> None:
    first: dict[str, int] = {}
    for row in rows:
        well = frame["well"][row]
        if (earlier := first.setdefault(well_key(well), row)) != row:
            raise frame.error(
                row,
                f"well {well!r} of plate {frame['plate_id'][row]!r}, assay {frame['assay'][row]!r}, is already on"
                f" {frame.place(earlier)}. Remove one, or tell them apart with a plate, assay or read column.",
            )
