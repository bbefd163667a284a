"""Batch QC: how each sample did, and which replicates disagree."""

from collections.abc import Sequence

import numpy as np

from orthocall.engine.records import NONE, Floats, Integers, Records, Role
from orthocall.schemas.result import BatchQc, PlateSummary, ReplicateConflict, SampleQc
from orthocall.scoring.arrays import EngineInput
from orthocall.scoring.markers import MarkerIndex
from orthocall.scoring.replicates import CALL, State, cells_of_samples, merge_replicates


def batch_qc(arrays: EngineInput, calls: Records, plates: Sequence[PlateSummary]) -> BatchQc:
    wells, entries, names = arrays
    entry = np.repeat(np.arange(len(entries)), entries["stop"] - entries["start"])
    is_current = np.array([plate["current_read"] for plate in plates])
    counted = (wells["role"] == Role.SAMPLE) & (wells["sample"] != NONE) & is_current[entry]
    sample, dosage = wells["sample"].astype(np.int64), calls["dosage"].astype(np.int64)
    tries = np.bincount(sample[counted], minlength=len(names))
    counted &= dosage != NONE
    sample, dosage, entry = sample[counted], dosage[counted], entry[counted]
    ploidy = entries["ploidy"][entry]
    called = np.bincount(sample, minlength=len(names))
    mixed = np.bincount(sample[(dosage > 0) & (dosage < ploidy)], minlength=len(names))
    samples: list[SampleQc] = [
        {"sample": name, "wells": tried, "call_rate": hits / tried, "heterozygosity": both / hits if hits else None}
        for name, tried, hits, both in sorted(zip(names, tries.tolist(), called.tolist(), mixed.tolist(), strict=True))
        if tried
    ]
    conflicts = _conflicts(sample, dosage, entry, calls["confidence"][counted], names, plates)
    return {"samples": samples, "replicate_conflicts": conflicts}


def _conflicts(
    sample: Integers,
    dosage: Integers,
    entry: Integers,
    confidence: Floats,
    names: list[str],
    plates: Sequence[PlateSummary],
) -> list[ReplicateConflict]:
    """As an export of unreleased calls would find them. Dosages count the Y allele of the assay's first entry."""
    index = MarkerIndex({})
    places = [index.place("", plate) for plate in plates]
    marker = np.array([marker.number for marker, _ in places])[entry]
    _, pair, size = np.unique(marker * len(names) + sample, return_inverse=True, return_counts=True)
    kept = np.flatnonzero(size[pair] > 1)
    kept = kept[pair[kept].argsort(kind="stable")]
    wells = np.zeros(len(kept), CALL)
    wells["sample"], wells["entry"], wells["confidence"] = sample[kept], entry[kept], confidence[kept]
    wells["ploidy"] = np.array([plate["ploidy"] for plate in plates])[entry[kept]]
    is_mirrored = np.array([mirrored for _, mirrored in places])[entry[kept]]
    wells["dosage"] = np.where(is_mirrored, wells["ploidy"] - dosage[kept], dosage[kept])
    conflicts: list[ReplicateConflict] = []
    numbers, starts = np.unique(marker[kept], return_index=True)
    for number, of_marker in zip(numbers.tolist(), np.split(wells, starts)[1:], strict=True):
        cells = merge_replicates(of_marker)
        for disputed in cells["sample"][cells["state"] == State.CONFLICT.value].tolist():
            dosages = sorted(cells_of_samples(of_marker, disputed, 1)["dosage"].tolist())
            conflicts.append({"sample": names[disputed], "assay": index.markers[number].assay, "dosages": dosages})
    return sorted(conflicts, key=lambda conflict: (conflict["sample"], conflict["assay"]))
