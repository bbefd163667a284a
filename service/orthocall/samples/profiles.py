"""The samples' genotypes as one array, and what counts as two profiles being the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Genotypes = NDArray[np.int8]
"""Dosages in the shape (markers, samples), with MISSING where there is none."""

MISSING = -1
FAR_ERROR = 0.1
"""How often a wrong call is two or more copies out, beside one copy out."""


class Panel(NamedTuple):
    """The markers that a comparison rests on."""

    genotypes: Genotypes
    ploidy: Integers
    error: Floats
    """Each marker's chance that a call is wrong."""

    def only(self, markers: Mask) -> "Panel":
        return Panel(self.genotypes[markers], self.ploidy[markers], self.error[markers])


class Comparison(NamedTuple):
    """Of pairs of profiles."""

    shared: Integers
    differing: Integers
    distance: Integers
    """As `differing`, but two copies apart counts twice, since error seldom does that."""
    expected: Floats
    """The distance that error alone would give."""

    @property
    def agrees(self) -> Mask:
        return self.distance <= tolerance(self.expected)


def tolerance(expected: ArrayLike) -> Floats:
    """The most errors that a sound sample has, where so many are expected. Errors come in clumps, so it is generous."""
    mean = np.asarray(expected, dtype=float)
    return np.asarray(np.floor(1 + 2 * mean + 2 * np.sqrt(mean)))


def compare(first: Genotypes, second: Genotypes, error: Floats) -> Comparison:
    """Column by column. Either may be a single column, to compare with all of the other's."""
    both = (first != MISSING) & (second != MISSING)
    apart = np.minimum(np.abs(first - second), 2) * both
    expected = 2 * np.einsum("m,ms->s", error, both)
    return Comparison(both.sum(axis=0), np.count_nonzero(apart, axis=0), apart.sum(axis=0, dtype=np.int64), expected)


def count_by_group(calls: Genotypes, group: Integers, groups: int, dosages: int) -> Integers:
    """Of one marker's calls, in the shape (groups, dosages)."""
    counts = np.bincount(group * (dosages + 1) + calls + 1, minlength=groups * (dosages + 1))
    return counts.reshape(groups, dosages + 1)[:, 1:]
