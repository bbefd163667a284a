"""The rule that merges replicates: a no-call never outvotes a call, and calls that disagree become missing."""

from bisect import bisect_left
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray


class State(IntEnum):
    """What a well or a merged cell holds. Of several wells, the lowest state speaks for the cell."""

    CALLED = 0
    NOT_RELEASED = 1
    NO_CALL = 2
    CONFLICT = 3


# `sample`, `entry` and `place` index the lists of a CallMatrix. `dosage`, `x` and `y` are in the marker's dye order,
# and `dosage` means something only in the state CALLED.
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
    ],
    align=True,
)
Calls: TypeAlias = NDArray[np.void]


def merge_replicates(wells: Calls) -> Calls:
    """One cell a sample, in sample order, from the wells of one marker.

    A cell is its surest well. Calls at different ploidies disagree, since no one genotype is both.
    """
    samples = wells["sample"]
    if (samples[1:] > samples[:-1]).all():
        return wells
    ranked = wells.take(np.lexsort((np.isnan(wells["x"]), -wells["confidence"], wells["state"], samples)))
    starts_cell = np.ones(len(ranked), dtype=bool)
    starts_cell[1:] = ranked["sample"][1:] != ranked["sample"][:-1]
    cells = ranked.compress(starts_cell)
    cell = starts_cell.cumsum() - 1
    differs = (ranked["dosage"] != cells["dosage"][cell]) | (ranked["ploidy"] != cells["ploidy"][cell])
    cells["state"][cell[differs & (ranked["state"] == State.CALLED.value)]] = State.CONFLICT
    return cells


def cells_of_samples(cells: Calls, first: int, count: int) -> Calls:
    """Those merged cells whose sample is one of `count`, from `first`."""
    start, stop = (bisect_left(cells["sample"], sample) for sample in (first, first + count))
    return cells[start:stop]
