"""Each marker's error rate, from replicates, from tubes of one individual, and from pedigrees."""

from typing import NamedTuple

import numpy as np

from orthocall.samples.individuals import Consensus
from orthocall.samples.parentage import MendelErrors
from orthocall.samples.profiles import MISSING, Floats, Integers, Mask, Panel, compare
from orthocall.samples.tally import Replicates

_PRIOR_CALLS = 100  # what the confidences' forecast is worth
_LEAST_ERROR, _MOST_ERROR = 0.002, 0.2
_ANOTHER_DNA = 0.2  # a share of differing markers that is no longer error


class ReplicateErrors(NamedTuple):
    """By marker."""

    calls: Integers
    errors: Integers
    dropouts: Integers


def count_replicate_errors(
    panel: Panel, replicates: Replicates, individual: Integers, consensus: Consensus
) -> ReplicateErrors:
    """Wells and tubes that are plainly of another DNA are left out."""
    repeated = np.flatnonzero(replicates.calls.any(axis=0))
    calls, dissenting, dropouts = (table[:, repeated] for table in replicates[:3])
    sound = _is_one_dna(np.count_nonzero(dissenting, axis=0), np.count_nonzero(calls, axis=0))
    totals = np.array([table[:, sound].sum(axis=1, dtype=np.int64) for table in (calls, dissenting, dropouts)])

    members = np.flatnonzero(consensus.tubes[individual] > 1)
    own, common = panel.genotypes[:, members], consensus.genotypes[:, individual[members]]
    comparison = compare(own, common, panel.error)
    sound = _is_one_dna(comparison.differing, comparison.shared)
    group = individual[members[sound]]
    for marker in range(len(own)) if len(group) else ():
        mine, theirs, ploidy = own[marker, sound], common[marker, sound], panel.ploidy[marker]
        checked = (mine != MISSING) & (np.bincount(group, mine != MISSING)[group] > 1)
        wrong = checked & (mine != theirs)
        # Of two tubes, either may be the homozygote.
        is_pair = consensus.tubes[group] == 2
        dropped = ((mine % ploidy == 0) & (theirs % ploidy > 0)) | (
            is_pair & (mine % ploidy > 0) & (theirs % ploidy == 0)
        )
        totals[:, marker] += checked.sum(), wrong.sum(), (wrong & dropped).sum()
    return ReplicateErrors(*totals)


def _is_one_dna(differing: Integers, shared: Integers) -> Mask:
    return np.asarray(differing <= np.maximum(_ANOTHER_DNA * shared, 1))


def blend_errors(forecast: Floats, replicates: ReplicateErrors, pedigrees: MendelErrors | None = None) -> Floats:
    """The rates to judge samples by: those seen, drawn towards the forecast where few calls were checked."""
    errors = replicates.errors + _PRIOR_CALLS * forecast + (pedigrees.errors if pedigrees else 0)
    calls = replicates.calls + _PRIOR_CALLS + (pedigrees.exposure if pedigrees else 0)
    return np.clip(errors / calls, _LEAST_ERROR, _MOST_ERROR)
