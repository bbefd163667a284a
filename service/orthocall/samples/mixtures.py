"""Mixed DNA, from where a sample's wells lie against their plates' clusters.

A well's place is its angle from the origin: 0 on the X axis and 1 on the Y axis. Each account of a sample gives a
density for that place, whose log is summed over the sample's markers. One DNA lies on the clusters, however noisily.
Two lie on a cluster where they share a genotype, and between clusters where they do not.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.engine.compiling import kernel
from orthocall.scoring.replicates import CALL, Calls, Shows

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

LEAST_LOG_ODDS = 5.5
FEWEST_BETWEEN = 3  # markers; one or two stray wells are never enough
_WELLS_AT_ONCE = 30_000
_FIRM_WELLS = 3  # fewer could be the mixture itself
_WEAKEST = 0.35  # of its cluster's strength
_STRAY_DENSITY = 0.02
# These three are shares of the gap between neighbouring dosages.
_LEAST_SPREAD = 0.01
_MIXING_BLUR = 0.07
_UNSEEN_SPREAD = 0.24


class OneDna(NamedTuple):
    noise: float = 1  # times the clusters' spreads
    lean: float = 0  # towards the Y dye, in spreads
    fading: float = 0  # poor DNA draws the homozygotes inwards by this share
    is_cross: bool = False  # heterozygous far more often than its plate, as an F1 is among inbreds
    is_central: bool = False  # where a plate lacks a cluster, it lies just where that would be expected


class TwoDnas(NamedTuple):
    share: float
    saturation: float  # a dye's signal goes as its share of the copies to this power


PURE = (
    *(OneDna(noise) for noise in (1, 1.8, 3.5)),
    *(OneDna(1.5, lean) for lean in (-1.5, 1.5)),
    OneDna(1.5, fading=0.12),
    OneDna(2.5, fading=0.25),
    *(OneDna(noise, is_cross=True, is_central=is_central) for noise in (1, 1.8) for is_central in (False, True)),
)
MIXED = tuple(TwoDnas(share, saturation) for share in (0.22, 0.33, 0.45) for saturation in (1, 0.6))


class Mixture(NamedTuple):
    between: int
    markers: int


class _Clusters(NamedTuple):
    """Each has the shape (entries, dosages). A dosage beyond a plate's outer clusters has no share."""

    place: Floats
    spread: Floats
    doubt: Floats  # of the place
    strength: Floats
    share: Floats
    gap: Floats  # (entries, 1)


def find_mixtures(markers: Iterable[Calls], origins: Floats, samples: int) -> dict[int, Mixture]:
    """By sample number, from each marker's wells. `origins` has the shape (entries, 2), with NaN for one to ignore."""
    totals = np.zeros((samples, len(PURE) + len(MIXED) + 2))
    for wells, weights in _blocks(markers, origins):
        for ploidy in np.flatnonzero(np.bincount(wells["ploidy"])).tolist():
            chosen = wells["ploidy"] == ploidy
            _weigh(wells.compress(chosen), weights[chosen], origins, ploidy, totals)
    log_odds = totals[:, len(PURE) : -2].max(axis=1) - totals[:, : len(PURE)].max(axis=1)
    between, weighed = totals[:, -2:].round().astype(int).T
    found = np.flatnonzero((log_odds > LEAST_LOG_ODDS) & (between >= FEWEST_BETWEEN))
    return {sample: Mixture(int(between[sample]), int(weighed[sample])) for sample in found.tolist()}


def _blocks(markers: Iterable[Calls], origins: Floats) -> Iterator[tuple[Calls, Floats]]:
    """Whole markers' wells, with weights that make a sample's replicates count as one."""
    block: list[Calls] = []
    weights: list[Floats] = []
    size = 0
    for wells in markers:
        block.append(usable := wells.compress(~np.isnan(wells["x"] + origins[wells["entry"], 0])))
        weights.append(1 / np.bincount(usable["sample"])[usable["sample"]])
        size += len(usable)
        if size >= _WELLS_AT_ONCE:
            yield _joined(block), np.concatenate(weights)
            block, weights, size = [], [], 0
    if size:
        yield _joined(block), np.concatenate(weights)


def _joined(block: list[Calls]) -> Calls:
    """`np.concatenate` would compare every field of every part."""
    return np.frombuffer(b"".join(part.tobytes() for part in block), CALL)


def _weigh(wells: Calls, weights: Floats, origins: Floats, ploidy: int, totals: Floats) -> None:
    entry = np.cumsum(np.diff(wells["entry"], prepend=wells["entry"][0]) != 0)
    shape = entry[-1] + 1, ploidy + 1
    called = np.flatnonzero(wells["shows"] == Shows.GENOTYPE.value)
    cluster = entry[called] * shape[1] + wells["dosage"][called]
    counts = np.bincount(cluster, minlength=math.prod(shape)).reshape(shape)

    def mean(values: Floats) -> Floats:
        return np.bincount(cluster, values[called], counts.size).reshape(shape) / np.maximum(counts, 1)

    with np.errstate(all="ignore"):
        signals = (wells[dye] - origins[wells["entry"], side] for side, dye in enumerate("xy"))
        x, y = (signal / np.maximum(mean(signal).max(axis=1), 0)[entry] for signal in signals)
        place, strength = np.nan_to_num(np.arctan2(y, x) / (math.pi / 2)), np.sqrt(x * x + y * y)
        centres = _medians(place[called], cluster, counts)
        spreads = 1.48 * _medians(np.abs(place[called] - centres.ravel()[cluster]), cluster, counts)
        clusters = _complete(counts, centres, spreads, mean(strength))
        weights = weights * ((clusters.gap[:, 0] > 0) & np.isfinite(clusters.strength).all(axis=1))[entry]
        shares, places, widths = (np.ascontiguousarray(part) for part in _components(clusters))
    accounts = np.cumsum([0] + [shape[1]] * len(PURE) + [shape[1] ** 2] * len(MIXED))
    sample = wells["sample"].astype(np.int64)
    _add_evidence(sample, entry, place, strength, weights, clusters.strength, shares, places, widths, accounts, totals)


def _medians(values: Floats, cluster: Integers, counts: Integers) -> Floats:
    """Of values within 4 of zero, so that one sort orders them by cluster and by value."""
    ordered = np.append(np.sort(cluster * 8 + values), 0)
    starts = counts.cumsum().reshape(counts.shape) - counts
    middle = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
    return np.where(counts > 0, middle - 8 * np.arange(counts.size).reshape(counts.shape), 0)


def _complete(counts: Integers, centres: Floats, spreads: Floats, strengths: Floats) -> _Clusters:
    """An inner cluster with too few wells is placed between its neighbours, and small ones borrow their spread."""
    dosages, last = np.arange(counts.shape[1]), counts.shape[1] - 1
    lowest = (counts > 0).argmax(axis=1)[:, None]
    highest = last - (counts > 0)[:, ::-1].argmax(axis=1)[:, None]
    is_firm = (counts >= _FIRM_WELLS) | (dosages == lowest) | (dosages == highest)
    below = np.maximum.accumulate(np.where(is_firm, dosages, lowest), axis=1)
    above = np.minimum.accumulate(np.where(is_firm, dosages, highest)[:, ::-1], axis=1)[:, ::-1]
    along = np.clip((dosages - below) / np.maximum(above - below, 1), 0, 1)

    def fill(values: Floats) -> Floats:
        lower, upper = (np.take_along_axis(values, side, axis=1) for side in (below, above))
        return np.asarray(lower + along * (upper - lower))

    place = fill(centres)
    gap = (place[:, -1:] - place[:, :1]) / (highest - lowest)
    freedom = np.maximum(counts - 1, 0)
    usual = (freedom * spreads**2).sum(axis=1, keepdims=True) / np.maximum(freedom.sum(axis=1, keepdims=True), 1)
    spread = np.sqrt((freedom * spreads**2 + 4 * usual) / (freedom + 4) + (_LEAST_SPREAD * gap) ** 2)
    doubt = _UNSEEN_SPREAD * gap * (counts < _FIRM_WELLS) * np.where(is_firm, 0.5, 1)
    share = (counts + 0.5) * (dosages >= lowest) * (dosages <= highest)
    return _Clusters(place, spread, doubt, fill(strengths), share / share.sum(axis=1, keepdims=True), gap)


def _components(clusters: _Clusters) -> Iterator[Floats]:
    """The shares, places and widths of every account's components, each in the shape (entries, components)."""
    place, spread, doubt, _, share, gap = clusters
    ploidy = share.shape[1] - 1
    dosages, width = np.arange(ploidy + 1), np.hypot(spread, doubt)
    frequency = (share @ dosages)[:, None] / ploidy
    ways = np.array([math.comb(ploidy, dosage) for dosage in range(ploidy + 1)])
    crossed = ways * frequency**dosages * (1 - frequency) ** (ploidy - dosages) + 0.15 * (ways > 1)
    crossed *= share > 0
    crossed /= crossed.sum(axis=1, keepdims=True)
    parts = [
        (
            crossed if dna.is_cross else share,
            place + (0.5 - place) * dna.fading + dna.lean * width,
            (spread if dna.is_central else width) * dna.noise,
        )
        for dna in PURE
    ]
    own, other = np.divmod(np.arange((ploidy + 1) ** 2), ploidy + 1)
    for dnas in MIXED:
        blended = (1 - dnas.share) * width[:, own] + dnas.share * width[:, other]
        blur = _MIXING_BLUR * gap * (own != other)
        parts.append((share[:, own] * share[:, other], place @ _blending(ploidy, dnas), np.hypot(blended, blur)))
    return map(np.hstack, zip(*parts, strict=True))


@cache
def _blending(ploidy: int, dnas: TwoDnas) -> Floats:
    """Takes the clusters' places to that of each pair of genotypes, mixed. The shape is (dosages, pairs)."""
    pure = np.linspace(0, 1, ploidy + 1)
    mixed = np.add.outer((1 - dnas.share) * pure, dnas.share * pure).ravel().clip(0, 1)
    at, knots = (y**dnas.saturation / (y**dnas.saturation + (1 - y) ** dnas.saturation) for y in (mixed, pure))
    return np.array([np.interp(at, knots, unit) for unit in np.eye(ploidy + 1)])


_FIRST_MIXED = len(PURE)


@kernel
def _add_evidence(
    sample: Integers,
    entry: Integers,
    place: Floats,
    strength: Floats,
    weights: Floats,
    cluster_strengths: Floats,
    shares: Floats,
    places: Floats,
    widths: Floats,
    accounts: Integers,
    totals: Floats,
) -> None:
    """Add each account's log density to the sample's totals, and then its counts of wells between and weighed."""
    terms = np.empty(accounts[-1])
    for well in range(len(sample)):
        plate, nearest = entry[well], 0
        for dosage in range(accounts[1]):
            if abs(places[plate, dosage] - place[well]) < abs(places[plate, nearest] - place[well]):
                nearest = dosage
        # A weak well's angle is less sure.
        sharpness = min(strength[well] / cluster_strengths[plate, nearest], 1.0)
        if not (weights[well] > 0 and sharpness > _WEAKEST):
            continue
        for part in range(len(terms)):
            precision = sharpness / widths[plate, part]
            tail = 1 + ((place[well] - places[plate, part]) * precision) ** 2 / 5
            terms[part] = 0.38 * shares[plate, part] * precision / tail**3  # Student's t, with 5 degrees of freedom
        pure = mixed = 0.0
        for account in range(len(accounts) - 1):
            density = _STRAY_DENSITY
            for part in range(accounts[account], accounts[account + 1]):
                density += terms[part]
            totals[sample[well], account] += weights[well] * math.log(density)
            pure = density if account == 0 else pure
            mixed = max(mixed, density) if account >= _FIRST_MIXED else mixed
        totals[sample[well], -2] += weights[well] * (mixed > 2 * pure)
        totals[sample[well], -1] += weights[well]
