"""Tables with several rows for a well, one a cycle or one a dye, brought to a row a well."""

import re
from collections.abc import Mapping, Sequence

from orthocall.formats.readers.dyes import choose_dyes
from orthocall.formats.readers.frame import Frame, check_name, listed, quoted
from orthocall.schemas.wells import well_key


def keep_last_cycle(frame: Frame) -> None:
    """A well whose rows stop early is a failed read: an earlier cycle cannot be compared with the rest."""
    if frame.is_constant("cycle") and frame.is_constant("stage"):
        return
    if not frame.has("well") and not frame.has("sample"):
        raise frame.error(0, "the table has several cycles, but no well or sample to tell which rows belong together.")
    dyes, places = frame["dye"], frame["well"] if frame.has("well") else frame["sample"]
    entries = [_by_well(rows, places, dyes) for rows in frame.groups("plate_id", "assay", "read")]
    if sum(map(len, entries)) == len(frame):
        return  # It is some other kind of cycle, such as one of selection.
    times = list(zip(frame.convert("stage", _count), frame.convert("cycle", _count), strict=True))
    kept: list[int] = []
    early: list[int] = []
    ends = set()
    for wells in entries:
        lasts = [max(map(times.__getitem__, rows)) for rows in wells]
        ends.add(end := max(lasts))
        for rows, last in zip(wells, lasts, strict=True):
            final = [row for row in rows if times[row] == last]
            kept += final
            early += final if last < end else []
    for row in early:
        frame["x"][row] = None
    frame.note_rows(sorted(early), "not read at the last cycle")
    names = [f"cycle {cycle}" + f" of stage {stage}" * bool(stage) for stage, cycle in sorted(ends)]
    frame.notes.append(f"The table has a row for each cycle. Only the last was scored: {listed(names, len(names))}.")
    frame.keep(sorted(kept))


def _by_well(rows: Sequence[int], places: list[str], dyes: list[str]) -> list[list[int]]:
    wells: dict[tuple[str, str], list[int]] = {}
    for row in rows:
        wells.setdefault((places[row], dyes[row]), []).append(row)
    return list(wells.values())


def _count(text: str) -> int:
    if match := re.fullmatch(r"([0-9]{,6})(?:[.,]0+)?", text):
        return int(match[1] or 0)
    raise ValueError("is not a whole number.")


def spread_dyes(frame: Frame, named: Mapping[str, str]) -> dict[str, str]:
    """The frame's `x` holds every dye's signal. Returns the dye that became each of x, y and rox."""
    titles = [title for title in frame.distinct("dye") if title]
    if not titles or not frame.has("well"):
        raise frame.error(0, "a table with a row for each dye needs each row's well and dye.")
    chosen = choose_dyes(titles, named)
    if unused := [title for title in titles if title not in chosen.values()]:
        frame.notes.append(f"The signals for {quoted(unused)} were not read.")
    dyes, assays, signals = frame["dye"], frame["assay"], frame["x"]
    targets = [{assay for assay, dye in zip(assays, dyes, strict=True) if dye == chosen[axis]} for axis in "xy"]
    # CFX gives each dye a target of its own, which is then an allele and no assay.
    names_assays = not targets[0].isdisjoint(targets[1])
    places = frame["plate_id"], frame["read"], frame.convert("well", well_key), assays if names_assays else dyes
    wells: dict[object, dict[str, int]] = {}
    for row, place in enumerate(zip(*places, strict=True)):
        if dyes[row] in chosen.values():
            first = wells.setdefault(place if names_assays else place[:3], {}).setdefault(dyes[row], row)
            if first != row:
                problem = f"well {frame['well'][row]!r} already has a {dyes[row]} signal, on {frame.place(first)}."
                raise frame.error(row, f"{problem} Tell them apart with a plate, assay, read or cycle column.")
    found = {field: [rows.get(title) for rows in wells.values()] for field, title in chosen.items()}
    frame.keep([min(rows.values()) for rows in wells.values()])
    for field, rows in found.items():
        frame[field] = [None if row is None else signals[row] for row in rows]
    if not names_assays:
        _tell_assays_by_targets(frame, *(["" if row is None else assays[row] for row in found[axis]] for axis in "xy"))
    return chosen


def _tell_assays_by_targets(frame: Frame, x_targets: list[str], y_targets: list[str]) -> None:
    frame.columns.pop("assay", None)
    if len(set(x_targets) - {""}) > 1 or len(set(y_targets) - {""}) > 1:
        frame["loading"] = [f"{x}/{y}" for x, y in zip(x_targets, y_targets, strict=True)]
        frame["loading"] = frame.convert("loading", check_name)
