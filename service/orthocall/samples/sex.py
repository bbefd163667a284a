"""Sex, from the markers on the sex chromosomes of an XY or a ZW species."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.samples.profiles import Floats, Integers
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import Calls, State

FEMALE, UNKNOWN, MALE = -1, 0, 1
SEXES = {"F": FEMALE, None: UNKNOWN, "M": MALE}
ONE_COPY_IN = {"x": MALE, "y": MALE, "z": FEMALE, "w": FEMALE}

_SURE_LOG_ODDS = math.log(50)
_STRAY_SIGNAL = 0.005  # on a chromosome that the sample lacks
_DROPOUT = 0.012  # no signal from one that it has
_FALSE_HETEROZYGOTE = 0.01
_LINKAGE = 0.7  # markers of one chromosome are homozygous together, so each counts for less


class SexEvidence(NamedTuple):
    """By sample."""

    log_odds: Floats
    """For male."""
    counts: dict[str, Integers]
    """By chromosome, in the shape (2, samples): markers with signal, or heterozygous; and markers with an answer."""

    @property
    def sex(self) -> NDArray[np.int8]:
        return np.asarray(np.sign(self.log_odds) * (np.abs(self.log_odds) > _SURE_LOG_ODDS), dtype=np.int8)

    def describe(self, sample: int) -> str:
        return ", and ".join(
            f"{'signal' if kind in 'yw' else 'heterozygous'} at {shown} of {asked} {kind.upper()}-linked markers"
            for kind, counts in self.counts.items()
            for shown, asked in [counts[:, sample].tolist()]
            if asked
        )


def infer_sex(markers: Iterable[tuple[Marker, Calls]], samples: int) -> SexEvidence:
    """From every marker's merged cells. The autosomal ones show how inbred each sample is."""
    log_odds, heterozygous, expected = np.zeros(samples), np.ones(samples), np.ones(samples)
    counts: dict[str, Integers] = {}
    two_copy: list[tuple[int, Integers, float]] = []
    for marker, cells in markers:
        kind = marker.inheritance
        is_called = cells["state"] == State.CALLED.value
        if kind in ("y", "w"):
            answered = is_called | (cells["state"] == State.ABSENT.value)
            asked, shown = cells["sample"][answered], is_called[answered]
            log_odds[asked] += ONE_COPY_IN[kind] * np.where(shown, -math.log(_STRAY_SIGNAL), math.log(_DROPOUT))
        elif kind in ("x", "z", "autosomal") and len(calls := cells[is_called & (cells["ploidy"] == 2)]):
            asked, shown = calls["sample"], calls["dosage"] == 1
            allele = float(calls["dosage"].mean()) / 2
            if kind == "autosomal":
                heterozygous[asked] += shown
                expected[asked] += 2 * allele * (1 - allele)
                continue
            log_odds[asked[shown]] += ONE_COPY_IN[kind] * math.log(_FALSE_HETEROZYGOTE / 0.4)
            # If no heterozygote is seen, the stock may be inbred.
            two_copy.append((ONE_COPY_IN[kind], asked[~shown], min(2 * allele * (1 - allele), 4 * shown.mean())))
        else:
            continue
        tally = counts.setdefault(kind, np.zeros((2, samples), np.int64))
        tally[0, asked] += shown
        tally[1, asked] += 1
    outbreeding = np.minimum(heterozygous / expected, 1)
    for sex, homozygous, heterozygosity in two_copy:
        log_odds[homozygous] -= sex * _LINKAGE * np.log1p(-heterozygosity * outbreeding[homozygous])
    return SexEvidence(log_odds, dict(sorted(counts.items(), key=lambda item: item[0] in "xz")))
