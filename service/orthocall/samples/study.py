"""Runs each check on a matrix, in the order that they depend on each other."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from orthocall.samples.error_rates import blend_errors, count_replicate_errors
from orthocall.samples.identity import SIB_LOG_ODDS, Match, find_duplicates
from orthocall.samples.individuals import build_consensus, measure_agreement
from orthocall.samples.matrix import CallMatrix
from orthocall.samples.parentage import SELF_OF_FATHER
from orthocall.samples.pedigree import Pedigree
from orthocall.samples.profiles import Integers
from orthocall.samples.sheet import NOBODY
from orthocall.samples.tally import Tally
from orthocall.schemas.sample import MarkerErrors

_SMALLEST_FAMILY, _SMALLEST_POPULATION = 5, 20  # to have genotype frequencies of its own


class Study:
    """The figures behind the verdicts. Identity rests on the markers that everyone has, and parentage on autosomes."""

    def __init__(self, matrix: CallMatrix) -> None:
        self.matrix, self.sheet = matrix, matrix.screening.sheet
        self.samples = list(matrix.samples)
        self.tally = tally = Tally(matrix)
        individual, forecast = self.sheet.individual, tally.panel.error
        kinds = np.array([marker.inheritance for marker in matrix.markers], dtype=str)

        self.consensus = build_consensus(tally.panel.genotypes, individual, len(self.sheet.individuals))
        self.replicate_errors = count_replicate_errors(tally.panel, tally.replicates, individual, self.consensus)
        panel = tally.panel._replace(error=blend_errors(forecast, self.replicate_errors))
        self.agreement = measure_agreement(panel.genotypes, panel.error, individual, self.consensus)

        self.pedigree = Pedigree(self.sheet, self.consensus, self.agreement.is_settled)
        self.mendel_errors = self.pedigree.weigh(panel, kinds == "autosomal")
        if self.mendel_errors.errors.any():
            # A marker that fails in many true crosses, as a null allele makes it, then counts for little.
            panel = panel._replace(error=blend_errors(forecast, self.replicate_errors, self.mendel_errors))
            self.mendel_errors = self.pedigree.weigh(panel, kinds == "autosomal")
        self.panel = panel
        self._identifying = np.isin(kinds, ("autosomal", "x", "z"))

    @cached_property
    def duplicates(self) -> dict[int, list[Match]]:
        """Less the matches within a family whose parents could well give that profile twice."""
        individual, pedigree = self.sheet.individual, self.pedigree
        found = find_duplicates(self.panel.only(self._identifying), individual, self._strata())
        usual = pedigree.trios.log_chances[: SELF_OF_FATHER + 1].max(axis=0) > -SIB_LOG_ODDS
        parents = dict(zip(pedigree.children[usual].tolist(), pedigree.parents[:, usual].T.tolist(), strict=True))

        def is_expected(child: int, other: int) -> bool:
            own = set(parents.get(child, ())) - {NOBODY}
            return individual[other] in own or (bool(own) and own == set(parents.get(other, ())) - {NOBODY})

        return {
            tube: kept
            for tube, matches in found.items()
            if (kept := [m for m in matches if not (is_expected(tube, m.other) or is_expected(m.other, tube))])
        }

    def _strata(self) -> Integers:
        families = [frozenset(names) if all(names) else None for names in self.pedigree.names]
        groups = zip(
            _large(families, _SMALLEST_FAMILY),
            _large(self.sheet.column("population"), _SMALLEST_POPULATION),
            strict=True,
        )
        numbers: dict[Hashable, int] = {None: 0}
        return np.array([numbers.setdefault(family or place, len(numbers)) for family, place in groups], dtype=np.int64)

    def marker_errors(self) -> list[MarkerErrors]:
        replicates, mendel = self.replicate_errors, self.mendel_errors
        checked = replicates.calls + mendel.exposure
        return [
            {
                "assay": marker.name,
                "call_rate": None if np.isnan(rate) else round(float(rate), 4),
                "replicate_calls": int(replicates.calls[n]),
                "replicate_errors": int(replicates.errors[n]),
                "dropouts": int(replicates.dropouts[n]),
                "offspring": int(mendel.offspring[n]),
                "mendelian_errors": int(mendel.errors[n]),
                "error_rate": round(min(float((replicates.errors[n] + mendel.errors[n]) / checked[n]), 1), 4)
                if checked[n] >= 1
                else None,
            }
            for n, (marker, rate) in enumerate(zip(self.matrix.markers, self.tally.marker_call_rates, strict=True))
        ]


def _large(groups: Sequence[Hashable], smallest: int) -> list[Hashable]:
    sizes = Counter(groups)
    return [group if sizes[group] >= smallest else None for group in groups]
