"""Measures each entry's quality, and marks the wells that a flag may be about, from the calls of either method."""

from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from orthocall.engine.geometry import describe_clusters
from orthocall.engine.pooling import shares_of
from orthocall.engine.proportions import ANY, test_proportions
from orthocall.engine.records import (
    EXTRA,
    NONE,
    Context,
    Floats,
    Integers,
    Reason,
    Record,
    Records,
    Role,
    Scores,
    Source,
    Verdict,
    entry_of_each_well,
)

_PARENTS = ("first_parent", "second_parent")


class Mark(IntFlag):
    SAMPLE = auto()
    UNAMPLIFIED = auto()
    UNSURE = auto()  # amplified, with no call
    EXTRA = auto()
    NTC = auto()
    AMPLIFIED_NTC = auto()
    GENOTYPED_NTC = auto()  # in a cluster
    AMPLIFIED_EMPTY = auto()
    MISMATCHED_CONTROL = auto()


@dataclass(frozen=True)
class Outcome:
    """What either method gives back."""

    context: Context
    fits: Records  # FIT, an entry
    calls: Records  # CALL, a well
    probabilities: Floats  # shape (wells, dosages), with no rows unless asked for
    clusters: Records  # CLUSTER, shape (entries, clusters)
    figures: dict[str, Records]  # each has a row an entry
    marks: NDArray[np.uint16]  # Mark, a well
    silhouettes: Floats  # a well; NaN with no call or no other cluster


def assess(wells: Records, entries: Records, scores: Scores, context: Context, priors: Record) -> Outcome:
    fits, entry, count = scores.fits, entry_of_each_well(entries), len(entries)
    layouts, calls = fits["layout"], scores.calls
    calls["reason"] = _reasons(wells, calls, fits["verdict"][entry], context)
    is_called = calls["dosage"] != NONE
    members = np.flatnonzero(is_called | (calls["reason"] == Reason.EXTRA_CLUSTER))
    names = np.where(is_called[members], calls["dosage"][members], EXTRA)
    clusters = describe_clusters(wells["x"][members], wells["y"][members], entry[members], names, layouts["origin"])

    called = np.flatnonzero(is_called)
    widths, separations = _measure_gaps(wells.take(called), calls["dosage"][called], entry[called], clusters, layouts)
    silhouettes = np.full(len(wells), np.nan)
    silhouettes[called] = widths
    marks = _mark_wells(wells, calls, entry, layouts, priors)

    samples = called[wells["role"][called] == Role.SAMPLE]
    counts = np.bincount(entry[samples] * EXTRA + calls["dosage"][samples], minlength=count * EXTRA).reshape(
        count, EXTRA
    )
    odd = np.flatnonzero(marks > Mark.SAMPLE)
    figures: dict[str, Records] = {
        str(mark.name).lower(): np.bincount(entry[odd[(marks[odd] & mark) > 0]], minlength=count) for mark in Mark
    }
    figures |= {
        "sample": np.add.reduceat(wells["role"] == Role.SAMPLE, entries["start"], dtype=int),
        "genotype_counts": counts,
        "expected_errors": np.bincount(entry[samples], 1 - calls["confidence"][samples], count),
        "separation": separations,
        "silhouette": np.bincount(entry[called], widths, count)
        / np.where(counts.any(axis=1), np.bincount(entry[called], minlength=count), np.nan),
        "p_value": test_proportions(counts, entries),
        "called_parents": np.sum([_is_called(wells, is_called, entry, entries[side]) for side in _PARENTS], axis=0),
        "oddness": _oddness(fits, context),
        "drifts": _drifts(fits["layout"], context.expectations[:, Source.REFERENCE]),
    }
    figures["drift"] = drift = np.fmax.reduce(figures["drifts"], axis=1)
    # The more that the names rest on the reference, the more closely the plate must follow it.
    is_far = drift >= np.maximum(
        priors["significant"] * (1 - np.sqrt(np.abs(fits["own_doubt"]))), priors["least_drift"]
    )
    is_unlike = fits["sources"][:, Source.REFERENCE] < fits["sources"][:, Source.INSTRUMENT]
    figures["has_drifted"] = is_far | (is_unlike & (drift >= 0))
    return Outcome(context, fits, calls, scores.probabilities, clusters, figures, marks, silhouettes)


def _reasons(wells: Records, calls: Records, verdicts: Integers, context: Context) -> Integers:
    """With those of the wells that the method did not look at."""
    reasons = np.where(verdicts == Verdict.NOT_AMPLIFIED, Reason.NO_AMPLIFICATION, calls["reason"])
    reasons[context.is_failed] = Reason.FAILED_SAMPLE
    reasons[np.isnan(wells["x"])] = Reason.FAILED_READ
    return np.where(wells["role"] > Role.CONTROL, wells["role"] + (Reason.NTC - Role.NTC), reasons)


def _measure_gaps(
    wells: Records, dosages: Integers, entry: Integers, clusters: Records, layouts: Records
) -> tuple[Floats, Floats]:
    """Yan's silhouette width of each called well, and each entry's least separation."""
    origin, unit, counts = layouts["origin"], layouts["unit"], clusters["count"][:, :EXTRA]
    centre_u, centre_v = ((clusters[dye][:, :EXTRA] - origin[:, [n]]) / unit[:, [n]] for n, dye in enumerate("xy"))
    turns = np.where(counts > 0, np.arctan2(centre_v, centre_u), np.nan)
    lower, higher = np.full(turns.shape, np.nan), np.full(turns.shape, np.nan)
    lower[:, 1:], higher[:, :-1] = (
        np.fmax.accumulate(turns, axis=1)[:, :-1],
        np.fmin.accumulate(turns[:, ::-1], axis=1)[:, -2::-1],
    )

    slot = entry * EXTRA + dosages
    u, v = ((wells[dye] - origin[entry, n]) / unit[entry, n] for n, dye in enumerate("xy"))
    own, below, above = (
        v * np.cos(lines).ravel()[slot] - u * np.sin(lines).ravel()[slot] for lines in (turns, lower, higher)
    )
    other, own = np.fmin(np.abs(below), np.abs(above)), np.abs(own)
    widths = (other - own) / (np.maximum(other, own) + 1e-300)

    # A cluster of one or two wells looks tighter than it is.
    squares = np.bincount(slot, own**2, turns.size).reshape(turns.shape) / (centre_u**2 + centre_v**2 + 1e-300)
    variances = (squares + 0.001) / np.maximum(counts, 1)
    previous = np.maximum.accumulate(np.where(counts > 0, np.arange(EXTRA), 0), axis=1)[:, :-1]
    pairs = (variances[:, 1:] + np.take_along_axis(variances, previous, axis=1)) / 2
    separations = np.fmin.reduce((turns - lower)[:, 1:] / np.sqrt(pairs), axis=1)
    return widths, separations


def _mark_wells(
    wells: Records, calls: Records, entry: Integers, layouts: Records, priors: Record
) -> NDArray[np.uint16]:
    by_reason = np.zeros(len(Reason), np.uint16)
    by_reason[[Reason.NO_AMPLIFICATION, Reason.EXTRA_CLUSTER, Reason.NTC]] = Mark.UNAMPLIFIED, Mark.EXTRA, Mark.NTC
    by_reason[[Reason.AMBIGUOUS, Reason.OUTLIER]] = Mark.UNSURE
    marks = by_reason[calls["reason"]] | (wells["role"] == Role.SAMPLE)
    is_mismatched = (
        (wells["expected_dosage"] != NONE) & (calls["dosage"] != NONE) & (wells["expected_dosage"] != calls["dosage"])
    )
    marks[is_mismatched] |= np.uint16(Mark.MISMATCHED_CONTROL)

    blanks = np.flatnonzero((wells["role"] == Role.NTC) | (wells["role"] == Role.EMPTY))
    own, signals = layouts[entry[blanks]], np.column_stack([wells["x"][blanks], wells["y"][blanks]])
    places = ((signals - own["origin"]) / own["unit"]) @ [1, 1j]
    strengths = np.hypot(np.maximum(places.real, 0), np.maximum(places.imag, 0))
    is_amplified = (strengths > 2 * priors["amplified"]) & own["wells"].any(axis=1)
    with np.errstate(all="ignore"):
        moves = np.log(places[:, None] / (shares_of(own) @ [1, 1j]))
    is_near = np.hypot(moves.real / (2.2 * priors["length"]), moves.imag / (1.5 * priors["trail_width"])) < 1
    is_in_cluster = is_amplified & is_near.any(axis=1)
    ntc_marks = is_amplified * Mark.AMPLIFIED_NTC + is_in_cluster * Mark.GENOTYPED_NTC
    marks[blanks] |= np.where(wells["role"][blanks] == Role.NTC, ntc_marks, is_amplified * Mark.AMPLIFIED_EMPTY).astype(
        np.uint16
    )
    return np.asarray(marks)


def _is_called(wells: Records, is_called: NDArray[np.bool_], entry: Integers, parents: Integers) -> NDArray[np.bool_]:
    if (parents == NONE).all():
        return np.zeros(len(parents), bool)
    return np.bincount(entry[is_called & (wells["sample"] == parents[entry])], minlength=len(parents)) > 0


def _oddness(fits: Records, context: Context) -> Floats:
    """The chance that proportions follow no rule, where one is expected and the assay does not vouch for them."""
    weights = context.expectations["families"][:, Source.INSTRUMENT]
    chances = fits["families"] * weights
    is_judged = (weights[:, ANY] < 0.1) & (fits["sources"][:, Source.INSTRUMENT] > 0.5)
    return np.asarray(is_judged * chances[:, ANY] / (chances.sum(axis=1) + 1e-300))


def _drifts(layouts: Records, expected: Records) -> Floats:
    """Each cluster's distance from the reference's in standard deviations: across its line, along it, and by origin."""
    drifts = np.full((len(layouts), EXTRA), np.nan)
    has_reference = expected["weight"] > 0
    layouts, expected = layouts[has_reference], expected[has_reference]
    units = np.exp((expected["level"][:, None] + [-1, 1] * expected["gain"][:, None]) / 2)
    seen = ((layouts["centres"] - layouts["origin"][:, None]) / units[:, None])[:, :EXTRA] @ [1, 1j]
    with np.errstate(all="ignore"):
        moves = np.log(seen / (expected["shares"][:, :EXTRA] @ [1, 1j]))
    spreads = expected["share_spreads"][:, :EXTRA].max(axis=2) * np.sqrt(
        2 + 1 / np.maximum(layouts["wells"][:, :EXTRA], 1)
    )
    shifts = np.abs((layouts["origin"] - expected["origin"]) / units).max(axis=1) / (2 * expected["origin_spread"])
    moves = np.hypot(moves.imag / spreads, moves.real / expected["level_spread"][:, None] * 2)
    drifts[has_reference] = np.minimum(np.hypot(moves, shifts[:, None]), 1e3)
    return drifts
