"""What the wells of one sample have in common, over its assays."""

import numpy as np
from numpy.typing import NDArray

from orthocall.engine.proportions import FAMILY_WEIGHTS
from orthocall.engine.records import NONE, Floats, Integers, Population, Record, Records, Role

_MOST_ODDS = 10.0  # that one well can give for its sample having no DNA


def find_failed(wells: Records, calls: Records, priors: Record) -> NDArray[np.bool_]:
    """The wells of samples that read like wells with no DNA, on most of their assays."""
    sample = np.where(wells["role"] == Role.SAMPLE, wells["sample"] + 1, 0)
    evidence = np.bincount(sample, np.log(np.clip(calls["blank_odds"], priors["outlier_share"], _MOST_ODDS)))
    return np.asarray((sample > 0) & (evidence[sample] > -np.log(priors["no_dna"])))


def find_families(wells: Records, entries: Records, fits: Records, entry: Integers, priors: Record) -> Floats:
    """Each entry's chance of each family of proportions. Samples that are inbred on some assays are so on the rest."""
    usual, slip = FAMILY_WEIGHTS[Population.NONE], priors["odd_assay"]
    is_free = entries["population"] == Population.NONE
    votes = (1 - slip) * fits["families"].T / (fits["families"] @ usual + 1e-300) + slip
    sample = np.where(wells["role"] == Role.SAMPLE, wells["sample"] + 1, 0)
    logs = np.array([np.bincount(sample, vote[entry]) for vote in np.log(votes) * is_free])
    chances = usual[:, None] * np.exp(logs - logs.max(axis=0))
    chances[:, 0], chances[:, 1:] = 0, chances[:, 1:] / chances[:, 1:].sum(axis=0)
    # An entry takes the mean of its samples, without its own vote.
    totals = (np.add.reduceat(chances.take(sample, axis=1), entries["start"], axis=1) / votes).T + usual
    pooled = (1 - slip) * totals / totals.sum(axis=1, keepdims=True) + slip * usual
    return np.asarray(np.where(is_free[:, None], pooled, FAMILY_WEIGHTS[entries["population"]]))


def find_shifts(wells: Records, calls: Records, entry: Integers, ploidies: Integers, priors: Record) -> Floats:
    """How far each well is turned by its sample: towards one dye, and towards the heterozygotes.

    A well's shift comes from its sample's other wells only, and as far as its entry's wells follow theirs.
    """
    sample, guess = (wells["sample"] + 1).astype(np.intp), priors["effect_wells"]
    is_used = (sample > 0) & (calls["dosage"] != NONE)
    residuals = np.where(is_used, calls["residual"], 0)
    scales = np.bincount(entry, np.abs(residuals)) / (np.bincount(entry, is_used) + 1) + priors["width"] / 4
    residuals = np.clip(residuals / scales[entry], -3, 3)
    shifts = np.zeros(len(wells))
    inwards = (1 - 2 * calls["nearest"] / ploidies[entry]) * (calls["confidence"] > 0)
    for direction in (inwards, np.ones(len(wells))):
        moves, weights = residuals * direction, is_used * direction**2
        effects = (np.bincount(sample, moves)[sample] - moves) / (
            np.bincount(sample, weights)[sample] - weights + guess
        )
        follows, squares = np.bincount(entry, effects * moves), np.bincount(entry, effects**2 * weights)
        slopes = (follows + guess / 4 * follows.sum() / (squares.sum() + guess)) / (squares + guess / 4)
        shifts += slopes[entry] * effects * direction
    return np.asarray((shifts * scales[entry] * (sample > 0)).round(3))  # short enough to store
