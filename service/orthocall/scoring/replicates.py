"""The rule that merges replicates by their evidence. A no-call never outvotes a call."""

from bisect import bisect_left
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

SURE = 0.95
"""A call this confident is overruled only as a dropout. A consensus of calls that differ must be as sure."""
_DROPOUT = 0.025  # the chance that a heterozygote shows only one given allele
_FALSE_ALLELE = 0.003  # that a well shows any other wrong genotype


class State(IntEnum):
    """What a well or a merged cell holds. Of several wells, the lowest state speaks for the cell."""

    CALLED = 0
    NOT_RELEASED = 1
    ABSENT = 2
    NO_CALL = 3
    CONFLICT = 4


class Shows(IntEnum):
    """What a well's signal gave, whether or not it is released."""

    NOTHING = 0
    GENOTYPE = 1
    SILENCE = 2
    ABSENCE = 3
    """Silence, in a sample that worked elsewhere in its batch."""


# `sample`, `entry` and `place` index the lists of a CallMatrix. `dosage`, `x` and `y` are in the marker's dye order,
# and `dosage` means something only where the well shows a genotype.
CALL = np.dtype(
    [
        ("x", np.float64),
        ("y", np.float64),
        ("confidence", np.float64),
        ("sample", np.int32),
        ("entry", np.int32),
        ("place", np.int32),
        ("ploidy", np.uint8),
        ("dosage", np.uint8),
        ("state", np.uint8),
        ("shows", np.uint8),
    ],
    align=True,
)
Calls: TypeAlias = NDArray[np.void]


def merge_replicates(wells: Calls) -> Calls:
    """One cell a sample, in sample order, from the wells of one marker.

    A cell is the surest well that has its genotype. Calls at different ploidies conflict: no one genotype is both.
    """
    samples = wells["sample"]
    if (samples[1:] > samples[:-1]).all():
        return wells
    ranked = wells.take(np.lexsort((np.isnan(wells["x"]), -wells["confidence"], wells["state"], samples)))
    starts_cell = np.ones(len(ranked), dtype=bool)
    starts_cell[1:] = ranked["sample"][1:] != ranked["sample"][:-1]
    cells = ranked.compress(starts_cell)
    cell = starts_cell.cumsum() - 1
    is_call = ranked["state"] == State.CALLED.value
    disputed = np.zeros(len(cells), dtype=bool)
    disputed[cell[is_call & (ranked["dosage"] != cells["dosage"][cell])]] = True
    mixes_ploidies = cell[is_call & (ranked["ploidy"] != cells["ploidy"][cell])]
    disputed[mixes_ploidies] = False
    for ploidy in np.unique(cells["ploidy"][disputed]).tolist():
        chosen = disputed & (cells["ploidy"] == ploidy)
        cells[chosen] = _weigh_calls(ranked[is_call & chosen[cell]], ploidy)
    cells["state"][mixes_ploidies] = State.CONFLICT
    # Silence beside a signal is a dropout, unless most of the wells are silent.
    silent, calls = (np.bincount(cell, part) for part in (ranked["state"] == State.ABSENT.value, is_call))
    cells["state"][(silent > calls) & (calls > 0)] = State.CONFLICT
    return cells


def _weigh_calls(calls: Calls, ploidy: int) -> Calls:
    """The cells of calls that disagree, which come by sample, with the surest first."""
    _, starts, cell = np.unique(calls["sample"], return_index=True, return_inverse=True)
    dosages, dosage = np.arange(ploidy + 1), calls["dosage"].astype(np.int64)
    is_homozygous = dosages % ploidy == 0
    # The chance of what a well holds (columns), given the sample's genotype (rows).
    slips = np.where(~is_homozygous[:, None] & is_homozygous, _DROPOUT, _FALSE_ALLELE) * (1 - np.eye(ploidy + 1))
    holds = slips + np.diag(1 - slips.sum(axis=1))
    # What a call lacks in confidence goes to its neighbours.
    is_manual = np.isnan(calls["confidence"])
    confidence = np.where(is_manual, 1, calls["confidence"])[:, None]
    apart = np.abs(dosage[:, None] - dosages)
    reads_as = confidence * (apart == 0) + (1 - confidence) * (apart == 1) / (apart == 1).sum(axis=1, keepdims=True)
    log_chances = np.add.reduceat(np.log(reads_as @ holds.T), starts)
    best = log_chances.argmax(axis=1)
    chance = 1 / np.exp(log_chances - log_chances.max(axis=1, keepdims=True)).sum(axis=1)

    supports = dosage == best[cell]
    supporting = np.bincount(cell, supports)
    is_dropout = is_homozygous[dosage] & (~is_homozygous[best] & (supporting > 1))[cell] & ~is_manual
    stands = ~supports & (confidence[:, 0] >= SURE) & ~is_dropout
    is_settled = (chance >= SURE) & (supporting > 0) & (np.bincount(cell, stands) == 0)
    cells = calls[np.lexsort((~supports, cell))[starts]]
    cells["confidence"] = np.minimum(cells["confidence"], chance.round(4))
    cells["state"][~is_settled] = State.CONFLICT
    return cells


def is_gap(cells: Calls) -> NDArray[np.bool_]:
    """Which cells still have no answer."""
    return np.asarray((cells["state"] != State.CALLED.value) & (cells["state"] != State.ABSENT.value))


def cells_of_samples(cells: Calls, first: int, count: int) -> Calls:
    """Those merged cells whose sample is one of `count`, from `first`."""
    start, stop = (bisect_left(cells["sample"], sample) for sample in (first, first + count))
    return cells[start:stop]
