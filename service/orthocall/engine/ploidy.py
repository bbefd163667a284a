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

_CHANCES = {4: 0.05, 3: 0.002, 6: 0.005}  # of each ploidy, for a batch sent at a lower one
_MOST_TRIED = 16  # entries of an instrument


def find_likelier_ploidies(
    wells: Records, entries: Records, fits: Records, context: Context, priors: Record
) -> Integers:
    """By entry, or 0. Where many of an instrument's assays are hard to name, higher ploidies are fitted too."""
    likelier = np.zeros(len(entries), np.int64)
    has_extra = fits["layout"]["wells"][:, EXTRA] >= FEWEST_WELLS
    # Doubtful names have many other causes, so count for less.
    oddness = np.maximum(has_extra, (fits["is_in_doubt"] & (count_genotypes(fits) > 1)) / 4)
    for instrument in np.unique(entries["instrument"][has_extra]):
        members = np.flatnonzero((entries["instrument"] == instrument) & (fits["verdict"] == Verdict.AMPLIFIED))
        assays = len(np.unique(entries["assay"][members]))
        if oddness[members].mean() >= priors["odd_assays"] + 0.5 / assays:
            # Spread evenly over the evidence, so that the order of the entries does not matter.
            ranked = members[np.argsort(fits["evidence"][members])]
            tried = ranked[:: -(-len(ranked) // _MOST_TRIED)]
            likelier[members] = _likeliest(wells, entries[tried], context, priors)
    return likelier


def _likeliest(wells: Records, entries: Records, context: Context, priors: Record) -> int:
    def evidence(ploidy: int) -> Floats:
        trial = entries.copy()
        trial["ploidy"], trial["population"], trial["reference"]["wells"] = ploidy, Population.NONE, 0
        alone = replace(context, expectations=first_expectations(trial, priors))
        scores = Scores(no_fits(len(trial)), no_calls(len(wells)), np.empty((0, DOSAGES)))
        score_entries(wells, trial, np.arange(len(trial)), alone, 1.0, scores, priors)
        return np.where(scores.fits["verdict"] == Verdict.AMPLIFIED, scores.fits["evidence"], np.nan)

    best, leading, chance, limit = 0, evidence(entries["ploidy"][0]), 1.0, 2 * priors["margin"]
    for ploidy in (ploidy for ploidy in _CHANCES if ploidy > entries["ploidy"][0]):
        # No one plate decides, and rarer ploidies must do better.
        tried = evidence(ploidy)
        gain = np.nansum(np.clip(tried - leading, -limit, limit))
        if gain + np.log(_CHANCES[ploidy] / chance) * np.sqrt(len(entries)) > 0:
            best, leading, chance = ploidy, tried, _CHANCES[ploidy]
        elif gain < -limit and not best:
            break  # any polyploid is more like a tetraploid than a diploid
    return best
