"""Tubes of one individual or line, which should match."""

from typing import NamedTuple

import numpy as np

from orthocall.samples.profiles import MISSING, Comparison, Floats, Genotypes, Integers, Mask, compare, count_by_group


class Consensus(NamedTuple):
    genotypes: Genotypes
    """A column an individual: its tubes' commonest call."""
    leader: Integers
    """Each individual's tube with the most calls, which breaks ties."""
    tubes: Integers
    """Each individual's tubes that have any call."""
    is_tested: Mask
    """By sample."""


class Agreement(NamedTuple):
    comparison: Comparison
    """Of each tube with its individual's consensus."""
    agreeing: Integers
    """Each individual's tubes that match it."""
    is_settled: Mask
    """By individual: most of its tubes match, so the consensus can speak for it."""


def build_consensus(genotypes: Genotypes, individual: Integers, individuals: int) -> Consensus:
    calls = np.count_nonzero(genotypes != MISSING, axis=0)
    by_merit = np.lexsort((-calls, individual))
    leader = by_merit[np.searchsorted(individual[by_merit], np.arange(individuals))]
    tubes = np.bincount(individual[calls > 0], minlength=individuals)
    consensus = genotypes[:, leader]
    members = np.flatnonzero(tubes[individual] > 1)
    replicated, group = np.unique(individual[members], return_inverse=True)
    for marker, common in zip(genotypes, consensus, strict=True) if len(members) else ():
        dosages = max(int(marker.max()), 0) + 1
        counts = count_by_group(marker[members], group, len(replicated), dosages)
        votes = 2 * counts + (common[replicated, None] == np.arange(dosages))
        common[replicated] = np.where(counts.any(axis=1), votes.argmax(axis=1), MISSING)
    return Consensus(consensus, leader, tubes, calls > 0)


def measure_agreement(genotypes: Genotypes, error: Floats, individual: Integers, consensus: Consensus) -> Agreement:
    comparison = compare(genotypes, consensus.genotypes[:, individual], error)
    agreeing = np.bincount(individual[comparison.agrees & consensus.is_tested], minlength=len(consensus.tubes))
    return Agreement(comparison, agreeing, (2 * agreeing > consensus.tubes) | (consensus.tubes == 0))
