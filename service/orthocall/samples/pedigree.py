"""The sheet's crosses, each tried with its parents' profiles."""

from collections import defaultdict
from itertools import product

import numpy as np

from orthocall.samples.individuals import Consensus
from orthocall.samples.parentage import MendelErrors, Trios, count_mendel_errors, weigh_trios
from orthocall.samples.profiles import MISSING, Integers, Mask, Panel
from orthocall.samples.sheet import NOBODY, Sheet

_MOST_CANDIDATES = 4  # tubes of one parent that disagree
_BAD_MARKERS = 0.06  # so small a share of misfits may be the markers' fault, and not the cross's


class Pedigree:
    """A parent is its individual's consensus. Where its tubes disagree, each is tried, and the best fit is taken.

    `trios` and `parents` have a value for each of `children`: the samples with a parent that has calls.
    """

    def __init__(self, sheet: Sheet, consensus: Consensus, is_settled: Mask) -> None:
        self.names = list(zip(sheet.column("mother"), sheet.column("father"), strict=True))
        """Each sample's parents, as the sheet gives them."""
        self._individual, self._consensus = sheet.individual, consensus
        disputed = np.flatnonzero(~is_settled[sheet.individual] & consensus.is_tested)
        self._disputed = disputed
        self._owners = np.concatenate([np.arange(len(is_settled)), sheet.individual[disputed], [NOBODY]])
        nobody = len(self._owners) - 1
        tubes: defaultdict[int, list[int]] = defaultdict(list)
        for column, tube in enumerate(disputed.tolist(), len(is_settled)):
            tubes[sheet.individual[tube]].append(column)

        def columns(name: str | None) -> list[int]:
            parent = sheet.find(name)
            if parent == NOBODY or not consensus.tubes[parent]:
                return [nobody]
            return tubes.get(parent, [parent])[:_MOST_CANDIDATES]

        pairs = {
            names: [pair for pair in product(*map(columns, names)) if pair != (nobody, nobody)]
            for names in set(self.names)
        }
        trials = [(child, *pair) for child, names in enumerate(self.names) for pair in pairs[names]]
        self._trials: Integers = np.array(trials, dtype=np.int64).reshape(-1, 3).T

    def weigh(self, panel: Panel, autosomal: Mask) -> MendelErrors:
        """Sets the outcomes. Returns the errors of the crosses that could be true, for every marker."""
        nobody = np.full((len(autosomal), 1), MISSING, np.int8)
        parents = np.hstack([self._consensus.genotypes, panel.genotypes[:, self._disputed], nobody])[autosomal]
        panel = panel.only(autosomal & bool(self._trials.size))
        parents = parents[: len(panel.error)]
        child = self._trials[0]
        tried = weigh_trios(panel, parents, *self._trials)
        by_fit = np.lexsort((-tried.log_odds, child))
        self.children, first = np.unique(child[by_fit], return_index=True)
        best = by_fit[first]
        self.trios = Trios._make(figure[..., best] for figure in tried)
        self.parents = self._owners[self._trials[1:, best]]
        """Individuals, in the shape (2, children)."""

        # A disputed tube is at fault if a child fits its parent, but never as that tube.
        fits = ~tried.is_excluded
        has_fit = np.isin(child, child[fits])
        columns = self._trials[1:]
        faulty = np.setdiff1d(columns[:, has_fit], columns[:, fits]) - len(self._consensus.tubes)
        self.unfit_tubes = self._disputed[faulty[(faulty >= 0) & (faulty < len(self._disputed))]]

        # Only one tube speaks for an individual, or its errors would be counted again for each.
        is_plausible = fits | (tried.misfits <= _BAD_MARKERS * tried.compared)
        counted = best[is_plausible[best] & np.isin(self.children, self._consensus.leader)]
        errors = MendelErrors._make(np.zeros(len(autosomal), kind) for kind in (np.int64, np.int64, float))
        if len(counted):
            for whole, part in zip(errors, count_mendel_errors(panel, parents, *self._trials[:, counted]), strict=True):
                whole[autosomal] = part
        return errors
