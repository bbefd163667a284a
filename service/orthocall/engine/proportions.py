"""The genotype proportions that each kind of population can have."""

import math
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from scipy.special import binom, chdtrc

from orthocall.engine.compiling import leaf
from orthocall.engine.records import DOSAGES, FAMILIES, NONE, Floats, Integers, Population, Record, Records

# One hypothesis: its family, its log prior in that family, each dosage's log share, and any parents' dosages.
PROPORTIONS = np.dtype([("family", "i8"), ("log_weight", "f8"), ("log_shares", "f8", DOSAGES), ("parents", "i8", 2)])
ANY, PREDICTED, INBRED = range(FAMILIES)
# By Population. No population is trusted absolutely, and `none` leaves the batch to show which family it is of.
FAMILY_WEIGHTS = np.array(
    [(0.4, 0.4, 0.2), (0.01, 0.99, 0), (0.02, 0, 0.98), (0.01, 0.99, 0), (0.01, 0.99, 0), (0.001, 0.999, 0)]
)
_FREQUENCIES = (0.003, 0.03, 0.08, 0.15, 0.25, 0.37, 0.5, 0.63, 0.75, 0.85, 0.92, 0.97, 0.997)
_INBREEDING = (0.75, 0.9, 1.0)
_OFF_TYPES = 0.002  # contaminants and selfs, for each dosage
_DOUBLE_REDUCTION = 0.03


class Hypothesis(NamedTuple):
    weight: float
    shares: Floats
    family: int = PREDICTED
    parents: tuple[int, int] = (NONE, NONE)


@cache
def proportion_table(population: int, ploidy: int) -> Records:
    hypotheses = [*_hypotheses(Population(population), ploidy), *_breeders_crosses(ploidy)]
    table = np.zeros(len(hypotheses), PROPORTIONS)
    for row, (weight, shares, family, parents) in enumerate(hypotheses):
        total = sum(other.weight for other in hypotheses if other.family == family)
        padded = np.pad(shares + _OFF_TYPES, (0, DOSAGES - len(shares)), constant_values=1)
        table[row] = family, np.log(weight / total), np.log(padded / padded[: ploidy + 1].sum()), parents
    return table


def _hypotheses(population: Population, ploidy: int) -> list[Hypothesis]:
    half = ploidy // 2
    fixed = [Hypothesis(0.1, _mating(frequency, 1, ploidy)) for frequency in (0, 1)]
    if population == Population.F1:
        # Assays are chosen because they segregate in the cross.
        pairs = [(first, second) for first in range(ploidy + 1) for second in range(ploidy + 1)]
        return [
            Hypothesis(1 if pair[0] % ploidy or pair[1] % ploidy else 0.02, _cross(*pair, ploidy), parents=pair)
            for pair in pairs
        ]
    if population == Population.F2:
        return [Hypothesis(1, _cross(half, ploidy - half, ploidy)), *fixed]
    if population == Population.BACKCROSS:
        crosses = [_cross(half, 0, ploidy), _cross(ploidy - half, ploidy, ploidy)]
        return [*(Hypothesis(0.5, shares) for shares in crosses), *fixed]
    random_mating = [Hypothesis(1, _mating(frequency, 0, ploidy)) for frequency in _FREQUENCIES]
    return random_mating + [
        Hypothesis(1, _mating(frequency, inbreeding, ploidy), INBRED)
        for frequency in _FREQUENCIES[::2]
        for inbreeding in _INBREEDING
    ]


def _breeders_crosses(ploidy: int) -> list[Hypothesis]:
    """What plates that follow no population often are: F1s, a few of them selfed, or backcrosses."""
    hybrids = [(1 - selfed) * _cross(0, ploidy, ploidy) + selfed * _mating(0.5, 1, ploidy) for selfed in (0, 0.1)]
    others = [_cross(parent, other, ploidy) for parent in (0, ploidy) for other in (parent, ploidy // 2)]
    return [Hypothesis(1, shares, ANY) for shares in hybrids + others]


def _mating(frequency: float, inbreeding: float, ploidy: int) -> Floats:
    binomial = [comb(ploidy, y) * frequency**y * (1 - frequency) ** (ploidy - y) for y in range(ploidy + 1)]
    shares = (1 - inbreeding) * np.array(binomial, dtype=float)
    shares[[0, ploidy]] += inbreeding * np.array([1 - frequency, frequency])
    return np.asarray(shares)


def _cross(first: int, second: int, ploidy: int) -> Floats:
    """Odd ploidies take the larger gamete from either parent equally often."""
    small, large = ploidy // 2, ploidy - ploidy // 2
    one_way = np.convolve(_gametes(first, ploidy, small), _gametes(second, ploidy, large))
    other_way = np.convolve(_gametes(first, ploidy, large), _gametes(second, ploidy, small))
    return np.asarray((one_way + other_way) / 2, dtype=float)


def _gametes(dosage: int, ploidy: int, size: int) -> Floats:
    """Copies are drawn without replacement, except now and then by double reduction."""
    drawn = np.array([comb(dosage, y) * comb(ploidy - dosage, size - y) for y in range(size + 1)]) / comb(ploidy, size)
    return np.asarray((1 - _DOUBLE_REDUCTION) * drawn + _DOUBLE_REDUCTION * _mating(dosage / ploidy, 0, size))


def tables_for(entries: Records) -> tuple[Records, Integers]:
    """All the hypotheses that a batch needs, and each entry's first and last row, shape (entries, 2)."""
    kinds = list(zip(entries["population"].tolist(), entries["ploidy"].tolist(), strict=True))
    rows, start = {}, 0
    for kind in dict.fromkeys(kinds):
        rows[kind] = start, start + len(proportion_table(*kind))
        start = rows[kind][1]
    tables = [proportion_table(*kind) for kind in rows]
    return tables[0] if len(tables) == 1 else np.concatenate(tables), np.array([rows[kind] for kind in kinds])


@leaf
def weigh_proportions(counts: Floats, parents: Floats, table: Records, priors: Record) -> tuple[float, float, float]:
    """Each family's likelihood of the dosages' `counts`, against that of their own shares.

    `parents`, shape (2, dosages), is the likelihood of each parent's wells under each dosage.
    """
    total, first, second = 1e-9, 0.0, 0.0
    for dosage, count in enumerate(counts):
        total, first, second = total + count, first + parents[0, dosage], second + parents[1, dosage]
    tempering, unrelated = (
        priors.proportion_wells / (priors.proportion_wells + total),
        first * second / len(counts) ** 2,
    )
    # Any proportions at all are under Jeffreys' prior.
    own, free = 0.0, math.lgamma(len(counts) / 2) - math.lgamma(len(counts) / 2 + total * tempering)
    for count in counts:
        if count:
            own += count * math.log(count / total)
            free += math.lgamma(0.5 + count * tempering) - math.log(math.pi) / 2
    crossed = predicted = inbred = 0.0
    for row in table:
        score = -own
        for dosage, count in enumerate(counts):
            score += count * row.log_shares[dosage]
        if score * tempering > -2 * priors.margin:
            agreement = unrelated if row.parents[0] == NONE else parents[0, row.parents[0]] * parents[1, row.parents[1]]
            chance = math.exp(row.log_weight + score * tempering) * agreement
            predicted, inbred = predicted + chance * (row.family == PREDICTED), inbred + chance * (row.family == INBRED)
            crossed += chance * (row.family == ANY)
    free = math.exp(free - own * tempering) * unrelated
    return free + priors.crosses * (crossed - free), predicted, inbred


def test_proportions(counts: Integers, entries: Records) -> Floats:
    """Pearson's p-value against the best-fitting cross, or else against Hardy-Weinberg. NaN where there is no test."""
    p_values, kinds = np.full(len(entries), np.nan), entries["population"] * DOSAGES + entries["ploidy"]
    for population, ploidy in (divmod(kind, DOSAGES) for kind in np.unique(kinds).tolist()):
        chosen = (kinds == population * DOSAGES + ploidy) & counts.any(axis=1)
        seen, dosages = counts[chosen, : ploidy + 1], np.arange(ploidy + 1)
        wells = seen.sum(axis=1, keepdims=True)
        if population >= Population.F2:
            table = proportion_table(population, ploidy)
            log_shares = table["log_shares"][table["family"] == PREDICTED, : ploidy + 1]
            shares = np.exp(log_shares[(seen @ log_shares.T).argmax(axis=1)])
            freedom = np.maximum((shares > 0.02).sum(axis=1) - 1, 1)
        else:
            frequency = (seen @ dosages)[:, None] / (ploidy * wells)
            shares = binom(ploidy, dosages) * frequency**dosages * (1 - frequency) ** (ploidy - dosages)
            freedom = np.full(len(seen), ploidy - 1 or np.nan)
        p_values[chosen] = chdtrc(freedom, ((seen - wells * shares) ** 2 / (wells * shares + 1e-300)).sum(axis=1))
    return p_values
