"""A batch's wells by sample: how each did, and which replicates disagree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from orthocall.engine.records import NONE, Floats, Integers, Records, Role, entry_of_each_well
from orthocall.schemas.result import BatchQc, PlateSummary, ReplicateConflict, SampleQc
from orthocall.scoring.arrays import EngineInput
from orthocall.scoring.markers import Marker, MarkerIndex
from orthocall.scoring.replicates import CALL, Calls, Shows, State, cells_of_samples, merge_replicates


class SampleWells(NamedTuple):
    """A batch's named sample wells on its current reads, in order of marker, and in each marker's dye order."""

    wells: Calls
    marker_of_well: Integers
    markers: list[Marker]
    origins: Floats  # shape (entries, 2); NaN for a plate that failed
    names: list[str]
    has_unnamed: bool

    def by_marker(self, is_chosen: Records | slice = np.s_[:]) -> list[tuple[Marker, Calls]]:
        numbers, starts = np.unique(self.marker_of_well[is_chosen], return_index=True)
        parts = np.split(self.wells[is_chosen], starts)[1:]
        return [(self.markers[number], part) for number, part in zip(numbers.tolist(), parts, strict=True)]


def gather_wells(arrays: EngineInput, calls: Records, plates: Sequence[PlateSummary]) -> SampleWells:
    sent, entries, names = arrays
    index, entry = MarkerIndex({}), entry_of_each_well(entries)
    places = [index.place("", plate) for plate in plates]
    marker = np.array([marker.number for marker, _ in places])[entry]
    is_counted = (sent["role"] == Role.SAMPLE) & np.array([plate["current_read"] for plate in plates])[entry]
    kept = np.flatnonzero(is_counted & (sent["sample"] != NONE))
    kept = kept[marker[kept].argsort(kind="stable")]
    entry, dosage, x, y = entry[kept], calls["dosage"][kept], sent["x"][kept], sent["y"][kept]
    is_mirrored, ploidy = np.array([mirrored for _, mirrored in places])[entry], entries["ploidy"][entry]

    wells = np.zeros(len(kept), CALL)
    wells["sample"], wells["entry"], wells["ploidy"] = sent["sample"][kept], entry, ploidy
    wells["confidence"], wells["shows"] = calls["confidence"][kept], (dosage != NONE) * Shows.GENOTYPE.value
    wells["dosage"] = (dosage != NONE) * np.where(is_mirrored, ploidy - dosage, dosage)
    wells["x"], wells["y"] = np.where(is_mirrored, y, x), np.where(is_mirrored, x, y)
    origins = np.full((len(plates), 2), np.nan)
    for row, plate, (_, mirrored) in zip(origins, plates, places, strict=True):
        if plate["origin"] and plate["status"] != "fail":
            row[:] = (plate["origin"]["x"], plate["origin"]["y"])[:: -1 if mirrored else 1]
    return SampleWells(wells, marker[kept], index.markers, origins, names, len(kept) < is_counted.sum())


def batch_qc(gathered: SampleWells) -> BatchQc:
    wells, names = gathered.wells, gathered.names
    sample, is_called = wells["sample"], wells["shows"] == Shows.GENOTYPE.value
    is_mixed = (wells["dosage"] > 0) & (wells["dosage"] < wells["ploidy"])
    tries, called, mixed = (np.bincount(sample[part], minlength=len(names)) for part in (..., is_called, is_mixed))
    samples: list[SampleQc] = [
        {"sample": name, "wells": tried, "call_rate": hits / tried, "heterozygosity": both / hits if hits else None}
        for name, tried, hits, both in sorted(zip(names, tries.tolist(), called.tolist(), mixed.tolist(), strict=True))
        if tried
    ]
    return {"samples": samples, "replicate_conflicts": _conflicts(gathered, is_called)}


def _conflicts(gathered: SampleWells, is_called: Records) -> list[ReplicateConflict]:
    """As an export of unreleased calls would find them. Dosages count the Y allele of the assay's first entry."""
    names, sample = gathered.names, gathered.wells["sample"]
    _, pair = np.unique(gathered.marker_of_well * len(names) + sample, return_inverse=True)
    conflicts: list[ReplicateConflict] = []
    for marker, wells in gathered.by_marker(is_called & (np.bincount(pair, is_called)[pair] > 1)):
        cells = merge_replicates(wells := wells[wells["sample"].argsort(kind="stable")])
        for disputed in cells["sample"][cells["state"] == State.CONFLICT.value].tolist():
            dosages = sorted(cells_of_samples(wells, disputed, 1)["dosage"].tolist())
            conflicts.append({"sample": names[disputed], "assay": marker.assay, "dosages": dosages})
    return sorted(conflicts, key=lambda conflict: (conflict["sample"], conflict["assay"]))
