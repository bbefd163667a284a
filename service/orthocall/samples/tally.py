"""One walk over the matrix, which gathers all that the verdicts rest on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.errors import TooLargeError
from orthocall.samples.matrix import CallMatrix
from orthocall.samples.profiles import MISSING, Floats, Genotypes, Integers, Panel
from orthocall.scoring.replicates import Calls, Shows, State, merge_replicates

MAX_CELLS = 50_000_000
_UNFORESEEN_ERROR = 0.004  # that no confidence shows, such as a drop in the wrong well
_MOST_ERROR = 0.05


class Replicates(NamedTuple):
    """Of the wells that share a sample's name, as (markers, samples). Zero where fewer than two have calls."""

    calls: Integers
    dissenting: Integers
    """From the commonest call."""
    dropouts: Integers
    lowest: Genotypes
    highest: Genotypes


class Tally:
    """Arrays by sample, unless they say otherwise. Call rates count plates that wait, but not those that failed."""

    def __init__(self, matrix: CallMatrix) -> None:
        shape = markers, samples = len(matrix.markers), len(matrix.samples)
        if markers * samples > MAX_CELLS:
            raise TooLargeError(
                f"{samples:,} samples by {markers:,} assays is more than the {MAX_CELLS:,} cells that can be judged "
                "together. Make smaller studies."
            )
        self.tested, self.answered, self.autosomal, self.heterozygous = np.zeros((4, samples), np.int64)
        self.expected_misses = np.zeros(samples)
        self.marker_call_rates = np.full(markers, np.nan)
        self.panel = Panel(np.full(shape, MISSING, np.int8), np.full(markers, 2), np.full(markers, _UNFORESEEN_ERROR))
        """Released calls, with each marker's error as its confidences foretell it."""
        self.replicates = Replicates(*np.zeros((3, *shape), np.int16), *np.zeros((2, *shape), np.int8))
        worked = np.array([entry.worked for entry in matrix.entries], dtype=bool)
        is_mixed = matrix.screening.is_mixed
        for marker in matrix.markers:
            wells = matrix.screening.answers(marker)
            if not len(wells):
                continue
            self._count(marker.number, wells.compress(worked[wells["entry"]]), marker.inheritance == "autosomal")
            ploidy = self.panel.ploidy[marker.number] = np.bincount(wells["ploidy"]).argmax()
            usable = (wells["state"] == State.CALLED.value) & (wells["ploidy"] == ploidy) & ~is_mixed[wells["sample"]]
            self._take_calls(marker.number, wells.compress(usable))

    @property
    def call_rates(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return self.answered / self.tested

    def _count(self, marker: int, wells: Calls, is_autosomal: bool) -> None:
        sample, entry = wells["sample"], wells["entry"]
        has_call = wells["shows"] == Shows.GENOTYPE.value
        has_answer = wells["state"] != State.NO_CALL.value
        tested, answered = np.zeros((2, len(self.tested)), dtype=bool)
        tested[sample] = answered[sample[has_answer]] = True
        self.tested += tested
        self.answered += answered
        if len(wells):
            self.marker_call_rates[marker] = answered.sum() / tested.sum()
            plate = entry - entry[0]
            others_missed = np.bincount(plate, ~has_answer)[plate] - ~has_answer
            # Assigning keeps one well of a sample's several.
            self.expected_misses[sample] += others_missed / np.maximum(np.bincount(plate)[plate] - 1, 1)
        if is_autosomal:
            self.autosomal[sample[has_call]] += 1
            self.heterozygous[sample[has_call]] += (wells["dosage"] % wells["ploidy"] > 0)[has_call]

    def _take_calls(self, marker: int, wells: Calls) -> None:
        if not len(wells):
            return
        cells = merge_replicates(wells)
        self.panel.genotypes[marker, cells["sample"]] = np.where(
            cells["state"] == State.CALLED.value, cells["dosage"].astype(np.int8), MISSING
        )
        self.panel.error[marker] += min(np.nan_to_num(1 - wells["confidence"]).mean(), _MOST_ERROR)
        if len(cells) == len(wells):
            return
        dosages = int(self.panel.ploidy[marker]) + 1
        counts = np.bincount(wells["sample"] * dosages + wells["dosage"], minlength=len(self.tested) * dosages)
        repeated = np.flatnonzero(counts.reshape(-1, dosages).sum(axis=1) > 1)
        counts = counts.reshape(-1, dosages)[repeated].clip(max=1000)
        dissenting = counts.sum(axis=1) - counts.max(axis=1)
        homozygotes = counts[:, 0] + counts[:, -1]
        figures = (
            counts.sum(axis=1),
            dissenting,
            dissenting * (counts.sum(axis=1) - homozygotes == counts.max(axis=1)),
            (counts > 0).argmax(axis=1),
            dosages - 1 - (counts > 0)[:, ::-1].argmax(axis=1),
        )
        tables: tuple[NDArray[Any], ...] = self.replicates
        for table, figure in zip(tables, figures, strict=True):
            table[marker, repeated] = figure
