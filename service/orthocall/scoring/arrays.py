"""Turns entries into the engine's arrays. Names become numbers, and vendor calls are left behind."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from orthocall.engine.records import ENTRY, NONE, WELL, Population, Record, Records, Role
from orthocall.schemas.assay import Reference
from orthocall.schemas.batch import Plate
from orthocall.scoring.settings import EntrySettings, key_of
from orthocall.scoring.signals import plotted_signals

_ROLES = {role.name.lower(): role.value for role in Role}
_POPULATIONS = {kind.name.lower(): kind.value for kind in Population}
_ABSENT_PARENT = -2  # named, but on no plate


class EngineInput(NamedTuple):
    wells: Records
    entries: Records
    samples: list[str]  # by number


def to_arrays(
    plates: Sequence[Plate], settings: Sequence[EntrySettings], references: Sequence[Reference | None]
) -> EngineInput:
    sent = list(chain.from_iterable(plate["wells"] for plate in plates))
    wells, entries = np.zeros(len(sent), WELL), np.zeros(len(plates), ENTRY)
    sizes = [len(plate["wells"]) for plate in plates]
    entries["stop"] = np.cumsum(sizes)
    entries["start"] = entries["stop"] - sizes

    wells["x"], wells["y"] = plotted_signals(sent, entries["start"].tolist())
    wells["role"] = np.frombuffer(bytes([_ROLES[well.get("role", "sample")] for well in sent]), np.int8)
    numbers: dict[str | None, int] = defaultdict(count().__next__, {None: NONE, "": NONE})
    wells["sample"] = [numbers[well.get("sample")] for well in sent]
    wells["expected_dosage"] = NONE
    for position in np.flatnonzero(wells["role"] == Role.CONTROL).tolist():
        expected = sent[position].get("expected_dosage")
        wells["expected_dosage"][position] = NONE if expected is None else expected

    entries["ploidy"] = [setting.ploidy for setting in settings]
    entries["population"] = [_POPULATIONS[setting.population["kind"]] for setting in settings]
    for side, field in enumerate(("first_parent", "second_parent")):
        parents = (setting.population.get("parents") for setting in settings)
        entries[field] = [numbers.get(names[side], _ABSENT_PARENT) if names else NONE for names in parents]
    # Reads after more cycles lie elsewhere, and an assay whose name was made up is like no other.
    entries["assay"] = number_labels(
        [
            (key_of(plate, setting) or n, plate.get("read"))
            for n, (plate, setting) in enumerate(zip(plates, settings, strict=True))
        ]
    )
    entries["instrument"] = number_labels(
        [(plate.get("instrument"), setting.ploidy) for plate, setting in zip(plates, settings, strict=True)]
    )
    for index, reference in enumerate(references):
        if reference:
            _remember(entries[index], reference)
    return EngineInput(wells, entries, [name for name in numbers if name])


def number_labels(labels: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return [numbers[label] for label in labels]


def _remember(entry: Record, reference: Reference) -> None:
    layout, origin = entry["reference"], (reference["origin"]["x"], reference["origin"]["y"])
    layout["origin"], layout["centres"] = origin, np.nan
    for genotype in reference["genotypes"]:
        if genotype["dosage"] <= entry["ploidy"] and (genotype["x"] or genotype["y"]):
            layout["centres"][genotype["dosage"]] = origin[0] + genotype["x"], origin[1] + genotype["y"]
            layout["wells"][genotype["dosage"]] = genotype["wells"]
    entry["variation"] = min(genotype["variation"] for genotype in reference["genotypes"])
