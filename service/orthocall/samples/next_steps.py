"""What to do next: DNA to extract again, markers to run again, and plates to review."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np

from orthocall.samples.matrix import CallMatrix
from orthocall.schemas.sample import Step
from orthocall.scoring.replicates import State, is_gap


def next_steps(matrix: CallMatrix, poor_dna: Mapping[int, str]) -> Iterator[Step]:
    """Each gap is on one list only. `poor_dna` has the samples to extract again, with the evidence."""
    samples, places = list(matrix.samples), list(matrix.places)
    is_poor = np.zeros(len(samples), dtype=bool)
    is_poor[list(poor_dna)] = True
    waits = np.array([entry.waits for entry in matrix.entries], dtype=bool)
    has_failed = ~np.array([entry.worked for entry in matrix.entries], dtype=bool)

    def step(
        action: Literal["extract", "rerun"], sample: int, assay: str | None, reason: str, where: tuple[int, int]
    ) -> Step:
        entry, (well, source_plate, source_well) = matrix.entries[where[0]], places[where[1]]
        return {
            "action": action,
            "sample": samples[sample],
            "assay": assay,
            "reason": reason,
            "source_plate": source_plate,
            "source_well": source_well,
            "plate_id": entry.plate_id,
            "well": well,
            "job": entry.job,
        }

    found: dict[int, tuple[int, int]] = {}
    for marker in matrix.markers if poor_dna else ():
        wells = matrix.wells(marker)
        for sample, entry, place in wells[is_poor[wells["sample"]]][["sample", "entry", "place"]].tolist():
            if sample not in found or (any(places[place][1:]) and not any(places[found[sample][1]][1:])):
                found[sample] = entry, place
    for sample, evidence in poor_dna.items():
        yield step("extract", sample, None, evidence, found[sample])

    for marker, cells in matrix:
        wells = matrix.wells(marker)
        is_covered = is_poor.copy()
        is_covered[wells["sample"][waits[wells["entry"]]]] = True
        gaps = cells[is_gap(cells) & ~is_covered[cells["sample"]]]
        for number in np.unique(gaps["entry"][has_failed[gaps["entry"]]]).tolist():
            yield _plate_step("rerun", matrix, number)
        for sample, state, entry, place in gaps[~has_failed[gaps["entry"]]][
            ["sample", "state", "entry", "place"]
        ].tolist():
            reason = "its replicates disagree" if state == State.CONFLICT else "no call"
            yield step("rerun", sample, marker.name, reason, (entry, place))

    for number in np.flatnonzero(waits).tolist():
        yield _plate_step("review", matrix, number)


def _plate_step(action: Literal["rerun", "review"], matrix: CallMatrix, number: int) -> Step:
    entry = matrix.entries[number]
    return {
        "action": action,
        "sample": None,
        "assay": matrix.markers[entry.marker].name,
        "reason": entry.trouble,
        "source_plate": None,
        "source_well": None,
        "plate_id": entry.plate_id,
        "well": None,
        "job": entry.job,
    }
