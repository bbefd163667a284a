"""The default method: each entry alone, then again with what its batch adds."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from orthocall.engine.entries import score_entries
from orthocall.engine.geometry import steadied
from orthocall.engine.ploidy import find_likelier_ploidies
from orthocall.engine.pooling import are_taught, count_genotypes, first_expectations, pool_assays, pool_instruments
from orthocall.engine.priors import DEFAULT_PRIORS
from orthocall.engine.quality import Outcome, assess
from orthocall.engine.records import (
    CALL,
    DOSAGES,
    NONE,
    Context,
    Reason,
    Record,
    Records,
    Role,
    Scores,
    Source,
    entry_of_each_well,
    no_fits,
)
from orthocall.engine.sample_effects import find_failed, find_families, find_shifts


def lone_context(wells: Records, entries: Records, priors: Record = DEFAULT_PRIORS) -> Context:
    """The context of entries that take nothing from their batch."""
    no_ploidies = np.zeros(len(entries), np.int64)
    return Context(first_expectations(entries, priors), np.zeros(len(wells)), np.zeros(len(wells), bool), no_ploidies)


def call_robust(
    wells: Records,
    entries: Records,
    min_confidence: float,
    with_probabilities: bool = False,
    context: Context | None = None,
    priors: Record = DEFAULT_PRIORS,
) -> Outcome:
    """Call `wells` (WELL) of `entries` (ENTRY). Without a `context`, it is drawn from these entries."""
    scores = Scores(
        no_fits(len(entries)), np.empty(len(wells), CALL), np.empty((len(wells) * with_probabilities, DOSAGES))
    )

    def score(chosen: NDArray[np.bool_], context: Context) -> None:
        score_entries(wells, entries, np.flatnonzero(chosen), context, min_confidence, scores, priors)

    def share_within_batch(alone: Context) -> Context:
        is_open, context = _learn_from_batch(wells, entries, scores, alone, priors)
        # A plate that its assay will teach waits for that, unless its instrument might make it a teacher itself.
        is_settled = (count_genotypes(scores.fits) < 2) | (scores.fits["doubt"] < priors["most_guessed_doubt"])
        is_waiting = is_open & is_settled & are_taught(entries, scores.fits)
        score(is_open & ~is_waiting, context)
        context = replace(context, expectations=pool_assays(entries, scores.fits, context.expectations, priors))
        score(is_waiting | (context.expectations["weight"][:, Source.ASSAY] > 0), context)
        return context

    is_given, context = context is not None, context or lone_context(wells, entries, priors)
    score(np.ones(len(entries), bool), context)
    if not is_given:
        context = share_within_batch(context) if len(entries) > 1 else context
        context = replace(
            context, likelier_ploidies=find_likelier_ploidies(wells, entries, scores.fits, context, priors)
        )
    scores.fits["layout"]["origin"] = steadied(scores.fits["layout"]["origin"])
    return assess(wells, entries, scores, context, priors)


def _learn_from_batch(
    wells: Records, entries: Records, scores: Scores, alone: Context, priors: Record
) -> tuple[NDArray[np.bool_], Context]:
    """Which entries left anything open, and a context in which those have their instrument and samples."""
    fits, calls, entry = scores.fits, scores.calls, entry_of_each_well(entries)
    is_failed = find_failed(wells, calls, priors)
    is_unsure = (
        (calls["confidence"] < 0.9) & (calls["reason"] != Reason.NO_AMPLIFICATION) & (wells["role"] <= Role.CONTROL)
    )
    open_wells = np.bincount(entry, np.where(is_failed, calls["dosage"] != NONE, is_unsure / 2))
    is_open = (count_genotypes(fits) < 2) | (fits["doubt"] > priors["most_guessed_doubt"] / 2) | (open_wells >= 1)
    pooled = pool_instruments(entries, fits, alone.expectations, priors)
    # However sure a plate is, one dye far out of step with its instrument's needs a second look.
    usual, units = pooled[:, Source.INSTRUMENT], fits["layout"]["unit"]
    if (is_learnt := usual["origin_spread"] < np.inf).any():
        usual["families"][is_learnt] = find_families(wells, entries, fits, entry, priors)[is_learnt]
    is_open |= np.abs(np.log(units[:, 1] / units[:, 0]) - usual["gain"]) > priors["significant"] * usual["gain_spread"]
    shifts = find_shifts(wells, calls, entry, entries["ploidy"], priors)
    expectations = np.where(is_open[:, None], pooled, alone.expectations)
    return is_open, Context(expectations, shifts * is_open[entry], is_failed & is_open[entry], alone.likelier_ploidies)
