"""The arrays that the engine takes, passes between its steps, and gives back.

A field of shape (2,) has a value for each dye: x, then y.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Records = NDArray[Any]
Record = Any  # one row of a structured array; kernels read its fields as attributes

DOSAGES = 9  # room for ploidy 8
# A line is named by its dosage, or as one of these.
EXTRA, BLANK = DOSAGES, DOSAGES + 1
NAMES = DOSAGES + 2
FAMILIES = 3  # of genotype proportions: any, those that the population predicts, and inbred
NONE = -1  # no dosage, sample, parent or dye
FEWEST_WELLS = 3


class Role(IntEnum):
    SAMPLE = 0
    CONTROL = 1
    NTC = 2
    EMPTY = 3
    OMIT = 4


class Reason(IntEnum):
    CALLED = 0
    NO_AMPLIFICATION = 1
    OUTLIER = 2
    AMBIGUOUS = 3
    EXTRA_CLUSTER = 4
    FAILED_READ = 5
    FAILED_SAMPLE = 6
    PLATE_FAILED = 7
    NTC = 8
    EMPTY = 9
    OMITTED = 10


class Population(IntEnum):
    NONE = 0
    HARDY_WEINBERG = 1
    INBRED = 2
    F2 = 3
    BACKCROSS = 4
    F1 = 5


class Verdict(IntEnum):
    """Whether a plate has anything to call."""

    AMPLIFIED = 0
    TOO_FEW_WELLS = 1
    NO_SIGNAL = 2
    NOT_AMPLIFIED = 3


class Source(IntEnum):
    """Where an expectation of the layout comes from."""

    INSTRUMENT = 0  # the batch's other assays; with none, what holds for any plate
    ASSAY = 1  # the batch's other plates of this assay
    REFERENCE = 2  # the assay's approved plates


def _record(floats: str = "", integers: str = "", **others: Any) -> np.dtype[Any]:
    fields = [(name, "f8") for name in floats.split()] + [(name, "i8") for name in integers.split()]
    return np.dtype([*fields, *others.items()], align=True)


_BY_DYE = ("f8", 2)
_BY_CLUSTER_AND_DYE = ("f8", (EXTRA + 1, 2))

# x and y are NaN for a failed read. `sample` numbers the sample's name.
WELL = _record("x y", role="i1", expected_dosage="i1", sample="i4")

# Where a plate's clusters are, in units of signal. Centres are NaN for a cluster that it lacks.
LAYOUT = _record(origin=_BY_DYE, unit=_BY_DYE, centres=_BY_CLUSTER_AND_DYE, wells=("f8", EXTRA + 1))

# Wells start:stop. `instrument` and `assay` number the groups of entries that are expected to look alike.
# A reference has no wells where there is none. `variation` is in its clusters' angles, between its plates.
ENTRY = _record(
    "variation", "start stop ploidy population first_parent second_parent instrument assay", reference=LAYOUT
)

# What one source expects of a layout. A dye's unit is its homozygote's signal above the origin, and a cluster's
# shares are its signals in those units. `level` and `gain` are the logs of the units' product and ratio.
# A spread is infinite where nothing is known, and the rest are as in Priors. A source that was learnt from plates in
# doubt is no proof: it can only improve a guess.
EXPECTATION = _record(
    "weight origin_spread level level_spread gain gain_spread odd_share odd_scale dark_blanks extra_chance",
    "is_proof",
    origin=_BY_DYE,
    shares=_BY_CLUSTER_AND_DYE,
    share_spreads=_BY_CLUSTER_AND_DYE,
    families=("f8", FAMILIES),
)

#   evidence      the log probability of the wells, under every naming
#   doubt         the chance that a cluster has another name
#   own_doubt     the same by the plate alone, without its controls or reference
#   rival         what each cluster is named in the likeliest other naming, whose chance is `rival_chance`
#   blank_height  how far the dimmest blanks are from the origin, in units; NaN with none
#   mute_dye      a dye that gives no signal
#   sources       the chance that the layout follows each source
#   families      the likelihood of its proportions under each family
FIT = _record(
    "evidence doubt own_doubt rival_chance blank_height",
    "verdict is_in_doubt mute_dye",
    layout=LAYOUT,
    rival=("i8", EXTRA + 1),
    sources=("f8", len(Source)),
    families=("f8", FAMILIES),
)

# `nearest` is the likeliest dosage, called or not, and `residual` the angle from its line.
# `blank_odds` says how much likelier the well is with no DNA.
CALL = _record("confidence residual blank_odds", dosage="i1", nearest="i1", reason="i1")


def no_fits(count: int) -> Records:
    fits = np.zeros(count, FIT)
    fits["layout"]["centres"], fits["layout"]["unit"], fits["mute_dye"] = np.nan, 1, NONE
    return fits


def no_calls(count: int) -> Records:
    return np.full(count, np.array((0, 0, 1, NONE, NONE, Reason.PLATE_FAILED), CALL))


def entry_of_each_well(entries: Records) -> Integers:
    return np.repeat(np.arange(len(entries)), entries["stop"] - entries["start"])


@dataclass(frozen=True)
class Context:
    """All that scoring entries takes from the rest of their batch."""

    expectations: Records  # EXPECTATION, shape (entries, sources)
    shifts: Floats  # a well: how far its sample's other assays turn it
    is_failed: NDArray[np.bool_]  # a well: its sample has no DNA, by its other assays
    likelier_ploidies: Integers  # an entry: what its batch looks like, or 0 where that is as declared


@dataclass(frozen=True)
class Scores:
    """What a method makes of each entry and well."""

    fits: Records  # FIT
    calls: Records  # CALL
    probabilities: Floats  # shape (wells, dosages), with no rows unless asked for
