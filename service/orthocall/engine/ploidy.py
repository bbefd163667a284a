"""Whether a batch has more copies than it was said to."""

from dataclasses import replace

import numpy as np

from orthocall.engine.entries import score_entries
from orthocall.engine.pooling import count_genotypes, first_expectations
from orthocall.engine.records import (
    DOSAGES,
    EXTRA,
    FEWEST_WELLS,
    Context,
    Floats,
    Integers,
    Population,
    Record,
    Records,
    Scores,
    Verdict,
    no_calls,
    no_fits,
)

_ODDS = {4: 1.0, 3: 0.04, 6: 0.1}  # the odds of each ploidy, for a plate with too many clusters
_MOST_TRIED = 8  # entries of an instrument


def find_likelier_ploidies(
    wells: Records, entries: Records, fits: Records, context: Context, priors: Record
) -> Integers:
    """By entry, or 0. Where many of an instrument's assays are hard to name, higher ploidies are fitted too."""
    likelier = np.zeros(len(entries), np.int64)
    sizes = fits["layout"]["wells"]
    has_extra = sizes[:, EXTRA] >= np.maximum(priors["renamed_share"] * sizes.sum(axis=1), FEWEST_WELLS)
    # Doubtful names have many other causes, so count for less.
    oddness = np.maximum(has_extra, (fits["is_in_doubt"] & (count_genotypes(fits) > 1)) / 4)
    for instrument in np.unique(entries["instrument"][has_extra]):
        members = np.flatnonzero((entries["instrument"] == instrument) & (fits["verdict"] == Verdict.AMPLIFIED))
        assays = len(np.unique(entries["assay"][members]))
        odd = members[has_extra[members]]
        is_widespread = len(np.unique(entries["assay"][odd])) >= min(assays, 2)
        if is_widespread and oddness[members].mean() >= priors["odd_assays"] + 0.5 / assays:
            # Only plates with too many clusters can tell. They are taken evenly by evidence, whatever their order.
            ranked = odd[np.argsort(fits["evidence"][odd])]
            tried = ranked[:: -(-len(ranked) // _MOST_TRIED)]
            likelier[members] = _likeliest(wells, entries[tried], len(odd) - len(tried), context, priors)
    return likelier


def _likeliest(wells: Records, entries: Records, untried: int, context: Context, priors: Record) -> int:
    def evidence(ploidy: int) -> Floats:
        trial = entries.copy()
        trial["ploidy"], trial["population"], trial["reference"]["wells"] = ploidy, Population.NONE, 0
        alone = replace(context, expectations=first_expectations(trial, priors))
        scores = Scores(no_fits(len(trial)), no_calls(len(wells)), np.empty((0, DOSAGES)))
        # A plate's clusters are no narrower for being given more copies, so every trial has the same guess at that.
        own = priors.copy()
        for name in ("width", "trail_width", "lean"):
            own[name] *= max(ploidy, 2) / 3
        score_entries(wells, trial, np.arange(len(trial)), alone, 1.0, scores, own)
        return np.where(scores.fits["verdict"] == Verdict.AMPLIFIED, scores.fits["evidence"], np.nan)

    declared, margin = entries["ploidy"][0], priors["margin"]
    # No one plate decides, and each untried one with an extra cluster counts against the declared ploidy.
    best, leading, odds, lead = 0, evidence(declared), 1.0, untried * margin / 3
    for ploidy in (ploidy for ploidy in _ODDS if ploidy > declared):
        tried = evidence(ploidy)
        if ploidy < best and (tried < leading).any():
            continue  # a triploid is like any tetraploid that lacks a dosage, so no plate may be against it
        gain = np.nansum(np.clip(tried - leading, -2 * margin, margin) + np.log(_ODDS[ploidy] / odds)) + lead
        if gain > 0:
            best, leading, odds, lead = ploidy, tried, _ODDS[ploidy], 0
        elif gain < -2 * margin and not best:
            break  # any polyploid is more like a tetraploid than a diploid
    return best
