"""Tubes of different individuals that have one profile, where chance cannot explain it.

Every pair is screened on 64 markers at once, as bits. A pair that survives is weighed as one DNA against two strangers,
and against two sibs, who match far more often.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from orthocall.engine.compiling import kernel, step
from orthocall.samples.profiles import FAR_ERROR, MISSING, Floats, Genotypes, Integers, Panel, count_by_group, tolerance

Words = NDArray[np.uint64]

MOST_MATCHES = 20  # that are kept for one tube
SIB_LOG_ODDS = math.log(4000)  # a tube with 20 sibs then matches one by chance less than once in 200
_STRANGER_ODDS = 1000  # times the number of strangers
_SIB_SHARING = 0.42, 0.5  # how often sibs have a genotype by descent: outbred, and inbred
_POOR_DNA = 2  # times the usual errors, for a pair to be one DNA still
_NEAR = 3  # markers beyond that, within which a tube is a near miss
_NEAR_SHARE = 0.15  # ordinary sibs differ at twice this share of their markers
_BLOCK = 256


class Match(NamedTuple):
    other: int
    shared: int
    differing: int


def find_duplicates(panel: Panel, individual: Integers, stratum: Integers) -> dict[int, list[Match]]:
    """By sample. Two samples of one `stratum` are weighed by its own genotype frequencies; 0 is no stratum."""
    if not panel.genotypes.size:
        return {}
    frequencies = _frequencies(panel, stratum)
    pooled, dosages = frequencies[0], np.arange(frequencies.shape[2])
    mixed = (pooled * (dosages > 0) * (dosages < panel.ploidy[:, None])).sum(axis=1)
    allele = pooled @ dosages / panel.ploidy
    outbreeding = min(mixed.sum() / (2 * allele * (1 - allele)).sum(), 1)
    sharing = _SIB_SHARING[1] + (_SIB_SHARING[0] - _SIB_SHARING[1]) * outbreeding
    # The log chance of a genotype in a stranger, and in a sib who matches.
    stranger, sib = np.log(frequencies), np.log(sharing + (1 - sharing) * frequencies)

    # A tube whose profile a sib could share by chance needs no search. On a few markers, that is all of them.
    rarity = np.zeros(len(individual))
    for calls, chances in zip(panel.genotypes, sib.min(axis=0), strict=True):
        rarity -= np.append(chances, 0)[calls]
    tubes = np.flatnonzero(rarity > SIB_LOG_ODDS)
    if len(tubes) < 2:
        return {}
    genotypes = np.ascontiguousarray(panel.genotypes[:, tubes].T)
    telling = np.argsort(((pooled**2).sum(axis=1) - 1) * (genotypes != MISSING).mean(axis=0))
    words = _pack(genotypes[:, telling])
    reach = int(tolerance(2 * _POOR_DNA * panel.error[telling[:64]].sum())) + _NEAR
    odds = np.array([math.log(_STRANGER_ODDS * len(individual)), SIB_LOG_ODDS, math.log(1 - sharing)])
    found = np.zeros((len(tubes), MOST_MATCHES, 3), np.int32)
    matches, near = np.zeros((2, len(tubes)), np.int64)
    evidence = genotypes, panel.error, stranger, sib, odds
    _search(words, reach, individual[tubes], stratum[tubes], evidence, found, matches, near)

    # Near misses show relatives so alike that some would match by chance, such as lines from a narrow cross.
    crowded = (near >= 2) & (3 * near >= matches)
    duplicates: dict[int, list[Match]] = {}
    for tube in np.flatnonzero((matches > 0) & ~crowded).tolist():
        rows = found[tube, : matches[tube]].tolist()
        if kept := [Match(int(tubes[other]), *counts) for other, *counts in rows if not crowded[other]]:
            duplicates[int(tubes[tube])] = kept
    return duplicates


def _frequencies(panel: Panel, stratum: Integers) -> Floats:
    """In the shape (strata, markers, dosages). The first stratum is everyone."""
    dosages = int(panel.ploidy.max()) + 1
    counts = np.stack([count_by_group(calls, stratum, stratum.max() + 1, dosages) for calls in panel.genotypes], axis=1)
    counts[0] = counts.sum(axis=0)
    return np.asarray((counts + 1 / dosages) / (counts.sum(axis=2, keepdims=True) + 1))


def _pack(genotypes: Genotypes) -> Words:
    """Whether there is a call, and its two lowest bits, in the shape (3, words, tubes)."""
    padded = np.pad(genotypes, [(0, 0), (0, -genotypes.shape[1] % 64)], constant_values=MISSING)
    planes = (padded != MISSING, padded & 1, padded & 2)
    return np.array([np.ascontiguousarray(np.packbits(plane, axis=1)).view(np.uint64).T for plane in planes], order="C")


@intrinsic  # type: ignore[untyped-decorator]
def _count_bits(_: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@step
def _differing(words: Words, word: int, first: int, second: int) -> int:
    unlike = (words[1, word, first] ^ words[1, word, second]) | (words[2, word, first] ^ words[2, word, second])
    return int(_count_bits(unlike & words[0, word, first] & words[0, word, second]))


@kernel
def _search(
    words: Words,
    reach: int,
    individual: Integers,
    stratum: Integers,
    evidence: tuple[Genotypes, Floats, Floats, Floats, Floats],
    found: NDArray[np.int32],
    matches: Integers,
    near: Integers,
) -> None:
    """Fills the last three: each tube's matches as (other, shared, differing), their count, and its near misses."""
    tubes = len(individual)
    for start in range(0, tubes, _BLOCK):
        stop = min(start + _BLOCK, tubes)
        called, low, high = words[0, 0, start:stop], words[1, 0, start:stop], words[2, 0, start:stop]
        for first in range(stop - 1):
            own_called, own_low, own_high = words[0, 0, first], words[1, 0, first], words[2, 0, first]
            survivors = np.int64(0)
            for other in range(len(called)):
                unlike = ((own_low ^ low[other]) | (own_high ^ high[other])) & own_called & called[other]
                survivors += np.int64(_count_bits(unlike)) <= reach
            for second in range(max(start, first + 1), stop if survivors else 0):
                if _differing(words, 0, first, second) > reach or individual[first] == individual[second]:
                    continue
                if min(matches[first], matches[second]) >= MOST_MATCHES or not _overlap(words, first, second):
                    continue
                level = stratum[first] if stratum[first] == stratum[second] else 0
                shared, differing, is_same, is_near = _weigh(first, second, level, evidence)
                for tube, partner in ((first, second), (second, first)):
                    near[tube] += is_near
                    if is_same and matches[tube] < MOST_MATCHES:
                        row = found[tube, matches[tube]]
                        row[0], row[1], row[2] = partner, shared, differing
                        matches[tube] += 1


@step
def _overlap(words: Words, first: int, second: int) -> bool:
    """Whether they share any marker, which tubes run on different panels do not."""
    shared = np.uint64(0)
    for word in range(words.shape[1]):
        shared |= words[0, word, first] & words[0, word, second]
    return bool(shared)


@step
def _weigh(
    first: int, second: int, level: int, evidence: tuple[Genotypes, Floats, Floats, Floats, Floats]
) -> tuple[int, int, bool, bool]:
    genotypes, error, stranger, sib, (stranger_bar, sib_bar, unshared) = evidence
    shared = differing = 0
    expected = over_strangers = over_sibs = 0.0
    for marker in range(genotypes.shape[1]):
        mine, theirs = genotypes[first, marker], genotypes[second, marker]
        if mine == MISSING or theirs == MISSING:
            continue
        shared, expected = shared + 1, expected + 2 * error[marker]
        common = max(stranger[level, marker, mine], stranger[level, marker, theirs])
        if mine == theirs:
            over_strangers -= 2 * error[marker] + common
            over_sibs -= 2 * error[marker] + sib[level, marker, mine]
        else:
            differing += 1
            mistake = math.log(2 * error[marker] * (1 if abs(mine - theirs) == 1 else FAR_ERROR))
            over_strangers += mistake - common
            over_sibs += mistake - common - unshared
    allowed = 1 + 2 * _POOR_DNA * expected + 2 * math.sqrt(_POOR_DNA * expected)
    is_same = differing <= allowed and over_strangers > stranger_bar and over_sibs > sib_bar
    is_near = not is_same and 0 < differing <= min(allowed + _NEAR, _NEAR_SHARE * shared)
    return shared, differing, is_same, is_near
