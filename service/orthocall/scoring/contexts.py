"""What each entry took from its batch, as JSON, so that it can be scored again alone."""

from typing import Any

import numpy as np

from orthocall.engine.records import EXPECTATION, Context, Role, Source
from orthocall.engine.robust import lone_context
from orthocall.scoring.arrays import EngineInput

StoredContext = dict[str, Any]
_SOURCES = {"instrument": Source.INSTRUMENT, "assay": Source.ASSAY}
_FIELDS = EXPECTATION.names or ()


def store_contexts(arrays: EngineInput, context: Context) -> list[StoredContext]:
    """Only what an entry used is kept."""
    wells, entries, samples = arrays
    is_learnt = (context.expectations["weight"] > 0) & np.isfinite(context.expectations["origin_spread"])
    contexts = []
    for index, (start, stop) in enumerate(entries[["start", "stop"]].tolist()):
        failed = wells["sample"][start:stop][context.is_failed[start:stop]]
        stored: StoredContext = {"failed_samples": [samples[sample] for sample in failed]}
        for name, source in _SOURCES.items():
            if is_learnt[index, source]:
                stored[name] = {field: context.expectations[field][index, source].tolist() for field in _FIELDS}
        if context.shifts[start:stop].any():
            stored["shifts"] = context.shifts[start:stop].tolist()
        if ploidy := int(context.likelier_ploidies[index]):
            stored["likelier_ploidy"] = ploidy
        contexts.append(stored)
    return contexts


def restore_context(arrays: EngineInput, stored: StoredContext) -> Context:
    """For a batch of that one entry. Keys that other engine versions wrote are passed over."""
    wells, entries, samples = arrays
    context, failed = lone_context(wells, entries), set(stored["failed_samples"])
    for name, source in _SOURCES.items():
        if name in stored:
            context.expectations[0, source] = tuple(stored[name][field] for field in _FIELDS)
    context.shifts[:], context.likelier_ploidies[:] = stored.get("shifts", 0), stored.get("likelier_ploidy", 0)
    is_failed = np.isin(wells["sample"], np.flatnonzero([sample in failed for sample in samples]))
    context.is_failed[:] = is_failed & (wells["role"] == Role.SAMPLE)
    return context
