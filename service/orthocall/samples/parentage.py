"""Whether a sample is the offspring of its named parents, at any ploidy, allowing for genotyping error.

Each parent passes on half its copies, drawn at random. The named cross is weighed against a self of either parent, and
against a stranger in place of either or both. A parent with no call at a marker is a stranger there.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from orthocall.samples.profiles import FAR_ERROR, MISSING, Floats, Genotypes, Integers, Mask, Panel, tolerance

CROSS, SELF_OF_MOTHER, SELF_OF_FATHER, OTHER_FATHER, OTHER_MOTHER, STRANGERS = range(6)
_SURE_LOG_ODDS = math.log(200)
_FITS_LOG_ODDS = math.log(3)
# Linked markers inflate the odds. So it takes far more to exclude a cross whose misfits error could explain.
_EXCLUDING_LOG_ODDS, _OVERWHELMING_LOG_ODDS = math.log(30), math.log(20_000)
_POOR_DNA, _POOR_SHARE = 5, 0.05  # this share of samples have so many times the usual errors


class Trios(NamedTuple):
    """What each trio's genotypes say."""

    log_chances: Floats
    """Of the child's profile under each account, in the shape (accounts, trios)."""
    compared: Integers
    """Markers where the child and a parent have calls."""
    misfits: Integers
    """Of those, how many the named parents cannot explain."""
    informative: Integers
    """Markers at which both parents have calls, and differ."""
    bar: Floats
    """The log odds against the cross that would exclude it."""

    @property
    def best(self) -> Integers:
        """The likeliest account other than the named cross."""
        return np.asarray(self.log_chances[CROSS + 1 :].argmax(axis=0) + 1)

    @property
    def log_odds(self) -> Floats:
        """For the named cross, against the likeliest other account."""
        return np.asarray(self.log_chances[CROSS] - self.log_chances[CROSS + 1 :].max(axis=0))

    @property
    def is_excluded(self) -> Mask:
        return -self.log_odds > self.bar

    @property
    def is_confirmed(self) -> Mask:
        """A self is ruled out, and a stranger fits worse. One parent alone must fit far better than a stranger."""
        over_selves = self.log_chances[CROSS] - self.log_chances[[SELF_OF_MOTHER, SELF_OF_FATHER]].max(axis=0)
        is_pair = np.isfinite(over_selves)
        over_strangers = self.log_odds > np.where(is_pair, _FITS_LOG_ODDS, _SURE_LOG_ODDS / 2)
        return np.asarray(over_strangers & (~is_pair | ((over_selves > _SURE_LOG_ODDS) & (self.informative > 1))))


class MendelErrors(NamedTuple):
    """By marker."""

    offspring: Integers
    errors: Integers
    exposure: Floats
    """The errors to expect for each unit of error rate, since many wrong calls still fit."""


def weigh_trios(panel: Panel, parents: Genotypes, child: Integers, mother: Integers, father: Integers) -> Trios:
    """`child` indexes the panel's samples, and the other two `parents`, whose last column is all missing."""
    totals = np.zeros((len(child), 2, STRANGERS + 1))
    counts = np.zeros((len(child), 3), np.int64)
    expected = np.zeros(len(child))
    for calls, parent_calls, ploidy, error in zip(panel.genotypes, parents, *panel[1:], strict=True):
        case = _case(ploidy, parent_calls[mother], parent_calls[father], calls[child])
        allele = _allele_frequency(calls, ploidy)
        tables = [_accounts(ploidy, allele, rate) for rate in (error, min(_POOR_DNA * error, 0.25))]
        totals += np.stack(tables, axis=1).take(case, axis=0)
        counts += (tallies := _tallies(ploidy).take(case, axis=0))
        expected += error * tallies[:, 0]
    usual, poor = totals.transpose(1, 2, 0)
    log_chances = np.logaddexp(usual + math.log(1 - _POOR_SHARE), poor + math.log(_POOR_SHARE))

    # An account that is the named cross by another name is no rival to it.
    nobody = parents.shape[1] - 1
    is_pair = (mother != nobody) & (father != nobody) & (mother != father)
    log_chances[SELF_OF_MOTHER : SELF_OF_FATHER + 1, ~is_pair] = -np.inf
    log_chances[OTHER_FATHER, father == nobody] = log_chances[OTHER_MOTHER, mother == nobody] = -np.inf
    log_chances[STRANGERS] -= 1  # two wrong parents are rarer than one
    compared, misfits, informative = counts.T
    bar = np.where(misfits > tolerance(expected), _EXCLUDING_LOG_ODDS, _OVERWHELMING_LOG_ODDS)
    # Few genotypes are impossible for polyploid parents, so there the odds alone may have to do.
    bar[misfits == 0] *= 1.5 if (panel.ploidy > 2).any() else np.inf
    return Trios(log_chances, compared, misfits, informative, bar)


def count_mendel_errors(
    panel: Panel, parents: Genotypes, child: Integers, mother: Integers, father: Integers
) -> MendelErrors:
    rows = np.zeros((len(parents), 3))
    for row, calls, parent_calls, ploidy in zip(rows, panel.genotypes, parents, panel.ploidy, strict=True):
        cases = np.bincount(
            _case(ploidy, parent_calls[mother], parent_calls[father], calls[child]), minlength=(ploidy + 2) ** 3
        )
        compared, misfits, _ = _tallies(ploidy).T
        rate = 0.001
        chances = np.exp(_accounts(ploidy, _allele_frequency(calls, ploidy), rate)[:, CROSS])
        visible = (chances * misfits).reshape(-1, ploidy + 2).sum(axis=1).repeat(ploidy + 2) / rate
        row[:] = cases @ compared, cases @ misfits, cases @ (compared * visible)
    return MendelErrors(rows[:, 0].astype(np.int64), rows[:, 1].astype(np.int64), rows[:, 2])


def _case(ploidy: int, mother: Genotypes, father: Genotypes, child: Genotypes) -> Integers:
    """A trio's row in the tables below, whose axes are the three calls, each starting with MISSING."""
    size = ploidy + 2
    return np.asarray(((mother.astype(np.int64) + 1) * size + father + 1) * size + child + 1)


def _allele_frequency(calls: Genotypes, ploidy: int) -> float:
    """Of a stranger. It is kept from the extremes, since a study may be all one family."""
    called = calls[calls != MISSING]
    return float(np.clip((called.sum() + 1) / (ploidy * len(called) + 2), 0.1, 0.9))


def _accounts(ploidy: int, allele: float, error: float) -> Floats:
    """The log chance of the child's call, in the shape (cases, accounts)."""
    dosages = np.arange(ploidy + 1)
    apart = np.abs(dosages[:, None] - dosages)
    slips = np.where(apart > 1, FAR_ERROR, apart)
    miscall = (1 - error) * np.eye(ploidy + 1) + error * slips / slips.sum(axis=1, keepdims=True)
    stranger = [math.comb(ploidy, copies) * allele**copies * (1 - allele) ** (ploidy - copies) for copies in dosages]
    truth = np.vstack([stranger, miscall])  # of a parent, given its call
    table = np.zeros((ploidy + 2,) * 3)
    table[:, :, 1:] = np.log(truth @ np.tensordot(truth, _offspring(ploidy), 1) @ miscall)
    selves = np.einsum("ppc->pc", table)
    accounts = table, selves[:, None], selves[None], table[:, :1], table[:1], table[:1, :1]
    return np.stack(np.broadcast_arrays(*accounts), axis=-1).reshape(-1, len(accounts))


@cache
def _offspring(ploidy: int) -> Floats:
    """The chance of each dosage, in the shape (mother, father, child). Either parent may give an odd copy."""

    def gamete(dosage: int, size: int) -> list[float]:
        ways = [math.comb(dosage, y) * math.comb(ploidy - dosage, size - y) for y in range(size + 1)]
        return [count / sum(ways) for count in ways]

    dosages, half = range(ploidy + 1), ploidy // 2
    table = np.array([[np.convolve(gamete(m, half), gamete(f, ploidy - half)) for f in dosages] for m in dosages])
    return np.asarray((table + table.transpose(1, 0, 2)) / 2)


@cache
def _tallies(ploidy: int) -> Integers:
    """What each case adds to `compared`, `misfits` and `informative`."""
    mother, father, child = np.indices((ploidy + 2,) * 3).reshape(3, -1)
    could_be = np.vstack([np.ones(ploidy + 1), np.eye(ploidy + 1)])
    possible = (could_be @ np.tensordot(could_be, _offspring(ploidy), 1) @ could_be.T).ravel() > 0
    compared = (child > 0) & (mother + father > 0)
    informative = (child > 0) & (mother > 0) & (father > 0) & (mother != father)
    return np.column_stack([compared, ~possible, informative]).astype(np.int64)
