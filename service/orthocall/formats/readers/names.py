"""Names that the user gives, and names that have to be made up."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, count
from operator import not_

from orthocall.errors import InputError
from orthocall.formats.readers.frame import Frame, quoted
from orthocall.formats.readers.layouts import PLACEHOLDERS
from orthocall.schemas.fields import MAX_NAME_LENGTH
from orthocall.schemas.wells import well_key

_WORDS = {"plate_id": "plate", "assay": "assay"}
_WELL_NAME = "[A-Za-z]{1,2} ?[0-9]{1,2}"
_SEVERAL_ASSAYS = " If a plate holds several assays, give a plate map, or name their column, as assay=Primer."


def give_name(frame: Frame, field: str, name: str | None) -> None:
    """The user's name fills the blanks, or else replaces the file's only one. It never pools two."""
    if not name:
        return
    known = frame.distinct(field)
    if "" in known:
        frame.fill(field, name)
    elif len(known) == 1:
        frame[field] = [name] * len(frame)
    else:
        raise InputError(f"The file has more than one {_WORDS[field]} ({quoted(known)}), so one name cannot be given.")
    frame.made_up.discard((field, name))


def make_up_assays(frame: Frame) -> None:
    """Each plate gets its own, since nothing says that two plates ran the same assay."""
    if all(frame["assay"]):
        return
    plates, loadings, assays = frame["plate_id"], frame["loading"], frame["assay"]
    named = set(compress(plates, assays))
    frame["assay"] = assays
    for row in list(compress(count(), map(not_, assays))):
        plate, loading = plates[row], loadings[row]
        if plate in named and not loading:
            raise frame.error(row, "the assay is blank, though other wells of the plate have one. Fill it in.")
        assays[row] = name = f"{plate[:150]} {loading or 'assay'}"[:MAX_NAME_LENGTH]
        frame.made_up.add(("assay", name))


def make_up_wells(frame: Frame) -> None:
    """Where a table has no wells, number them within each entry."""
    if frame.has("well"):
        return
    numbers: dict[tuple[str, str], count[int]] = {}
    keys = zip(frame["plate_id"], frame["assay"], strict=True)
    frame["well"] = [str(next(numbers.setdefault(key, count(1)))) for key in keys]
    frame.made_up |= {("well", plate) for plate, _ in numbers}


def name_inlets(frame: Frame) -> None:
    """An assay loaded in two inlets of a chip is two entries."""
    if frame.has("loading"):
        loadings = set(zip(frame["plate_id"], frame["assay"], frame["loading"], strict=True))
        shared = {key for key, inlets in Counter(loading[:2] for loading in loadings).items() if inlets > 1}
        if shared:
            rows = zip(frame["plate_id"], frame["assay"], frame["loading"], strict=True)
            frame["inlet"] = [loading if (plate, assay) in shared else "" for plate, assay, loading in rows]


def forget_default_samples(frame: Frame, patterns: Iterable[str]) -> None:
    """Software that is given no names calls each sample after its well, which would merge every plate's A1."""
    samples, wells = frame["sample"], frame["well"]
    default = re.compile("|".join([*patterns, _WELL_NAME]), re.IGNORECASE)
    suspects = set(filter(default.fullmatch, frame.distinct("sample")))
    forgotten: list[int] = []
    for plate in frame.groups("plate_id") if suspects else ():
        named = [row for row in plate if samples[row] in suspects]
        rows = [row for row in named if well_key(samples[row]) in _positions(wells[row])]
        numbered = [row for row in named if not re.fullmatch(_WELL_NAME, samples[row])]
        if len({samples[row] for row in numbered}) == len({wells[row] for row in numbered}):
            rows += numbered
        # A few lines that are really called A1 or B2 may lie in just those wells.
        if len(rows) > max(1, sum(1 for row in plate if samples[row]) / 2):
            forgotten += rows
    if forgotten:
        frame.notes.append(
            f"Samples that are only named after their wells ({quoted(samples[row] for row in forgotten)}) were read as"
            " unnamed, so that they match no other plate's. To keep those names, name their column, as sample=HEADING."
        )
    for row in forgotten:
        samples[row] = ""


def _positions(well: str) -> list[str]:
    """A well that is given by its number may be on either size of plate."""
    if well.isdecimal() and len(well) < 4:
        return [f"{chr(65 + (int(well) - 1) // width)}{(int(well) - 1) % width + 1}" for width in (12, 24)]
    return [well_key(well)]


def report_made_up(frame: Frame, given: set[str | None]) -> None:
    for field, word in _WORDS.items():
        names = frame.distinct(field)
        frame.made_up |= {(field, name) for name in set(names) - given if re.fullmatch(PLACEHOLDERS, name, re.I)}
        if made_up := [name for name in names if (field, name) in frame.made_up]:
            advice = _SEVERAL_ASSAYS if field == "assay" else ""
            frame.notes.append(
                f"The file gives no {word} name for {quoted(made_up)}. A made-up name links nothing to another job."
                + advice * (not frame.has("loading"))
            )
    if any(field == "well" for field, _ in frame.made_up):
        frame.notes.append("The file names no wells, so they were numbered from 1 for each assay.")
