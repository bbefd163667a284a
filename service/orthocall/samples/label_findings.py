"""Samples that are not what their names say: replicates that differ, swaps, and one DNA under two names.

Most faults show in two places at once. Where the other checks say which tube is at fault, only that one gets the
finding, and the other a remark. Otherwise both get it.
"""

from collections import defaultdict

import numpy as np

from orthocall.samples.findings import MOST_NAMED, Findings, share
from orthocall.samples.identity import MOST_MATCHES
from orthocall.samples.profiles import MISSING, Integers, Mask, compare, tolerance
from orthocall.samples.study import Study

_MOST_SWAPS_SOUGHT = 1000


def check_labels(study: Study, found: Findings) -> Mask:
    """Returns which samples are shown to be mislabelled."""
    checks = _Checks(study, found)
    checks.check_wells()
    is_mislabelled = checks.check_tubes()
    checks.check_duplicates(is_mislabelled)
    return is_mislabelled


class _Checks:
    def __init__(self, study: Study, found: Findings) -> None:
        self._study, self._found = study, found
        self._names, self._individual = study.samples, study.sheet.individual
        self._tubes: defaultdict[int, list[int]] = defaultdict(list)
        """Of the individuals whose tubes do not all agree."""
        is_disputed = (study.agreement.agreeing < study.consensus.tubes)[self._individual]
        for tube in np.flatnonzero(is_disputed & study.consensus.is_tested).tolist():
            self._tubes[self._individual[tube]].append(tube)

    def check_wells(self) -> None:
        """Replicates under one name. Two names that were exchanged in one run disagree in just the same way."""
        replicates, error = self._study.tally.replicates, self._study.panel.error
        repeated = np.flatnonzero(replicates.dissenting.any(axis=0))
        calls, lowest, highest = (table[:, repeated] for table in (replicates.calls, *replicates[3:]))
        distance = np.minimum(highest - lowest, 2).sum(axis=0)
        differs = distance > tolerance(np.einsum("m,ms->s", error, calls))
        repeated, calls, lowest, highest = repeated[differs], calls[:, differs], lowest[:, differs], highest[:, differs]
        pairs = np.where(calls > 0, lowest * 9 + highest, MISSING).astype(np.int8)
        for column, sample in enumerate(repeated.tolist()):
            differing = np.count_nonzero(highest[:, column] > lowest[:, column])
            evidence = f"its replicates differ at {share(differing, np.count_nonzero(calls[:, column]))}"
            if len(repeated) <= _MOST_SWAPS_SOUGHT:
                likeness = compare(pairs[:, [column]], pairs, error)
                alike = repeated[likeness.agrees & (2 * likeness.shared > np.count_nonzero(calls[:, column]))]
                if len(others := alike[alike != sample]) == 1:
                    evidence += f"; probably exchanged with {self._names[others[0]]} in one run"
            self._found.add(sample, "differs_from_replicates", evidence)

    def check_tubes(self) -> Mask:
        """Tubes of one individual. Returns which samples are shown not to be what their names say."""
        study = self._study
        (comparison, agreeing, is_settled), (genotypes, _, error) = study.agreement, study.panel
        is_outvoted = ~comparison.agrees & is_settled[self._individual]
        suspicion = self._suspicion(is_outvoted)
        is_mislabelled = is_outvoted.copy()
        for line, tubes in self._tubes.items():
            name, total = study.sheet.individuals[line], study.consensus.tubes[line]
            if is_settled[line]:
                for tube in (tube for tube in tubes if is_outvoted[tube]):
                    apart = share(comparison.differing[tube], comparison.shared[tube])
                    self._found.add(
                        tube, "differs_from_replicates", f"differs from the other tubes of {name} at {apart}"
                    )
                    self._found.add(
                        tube, "off_type", f"{agreeing[line]} of the {total} tubes of {name} match each other"
                    )
                continue
            leader = study.consensus.leader[line]
            stray = next(tube for tube in tubes if not comparison.agrees[tube])
            least = suspicion[tubes].min()
            blamed = [tube for tube in tubes if suspicion[tube] > least]
            culprits = self._found.name(blamed)
            is_mislabelled[blamed] = True
            for tube in tubes:
                other = stray if comparison.agrees[tube] else leader
                shared, differing, *_ = compare(genotypes[:, [tube]], genotypes[:, [other]], error)
                evidence = f"differs from {self._names[other]}, also of {name}, at {share(differing[0], shared[0])}"
                if is_mislabelled[tube] or not blamed:
                    self._found.add(tube, "differs_from_replicates", evidence)
                else:
                    self._found.remarks[tube].append(f"{evidence}; the fault seems to be with {culprits}")
        return is_mislabelled

    def _suspicion(self, is_outvoted: Mask) -> Integers:
        """How many other checks speak against each tube's name."""
        pedigree = self._study.pedigree
        own = is_outvoted.astype(np.int64)
        own[pedigree.children[pedigree.trios.is_excluded]] += 1
        own[pedigree.unfit_tubes] += 1
        for sample, findings in self._found.evidence.items():
            own[sample] += len(findings)
        suspicion, is_replicated = own.copy(), self._is_replicated()
        for tube, matches in self._study.duplicates.items():
            # A tube that matches one which is surely named right is suspect. One that matches a suspect is cleared.
            others = [match.other for match in matches]
            suspicion[tube] += is_replicated[others].any() - int(own[others].min() > own[tube])
        return suspicion

    def _is_replicated(self) -> Mask:
        comparison, agreeing, is_settled = self._study.agreement
        return comparison.agrees & (is_settled & (agreeing > 1))[self._individual]

    def check_duplicates(self, is_mislabelled: Mask) -> None:
        """A tube of a single-tube individual that has another's profile is mislabelled too, and is marked so."""
        study, is_replicated = self._study, self._is_replicated()
        is_cleared = ~is_mislabelled & np.isin(self._individual, self._individual[is_mislabelled])
        is_vouched = is_replicated | is_cleared
        for tube, matches in study.duplicates.items():
            matches = sorted(matches, key=lambda match: (match.differing, -match.shared))
            others = [match.other for match in matches]
            self._found.same_as[tube] = [self._names[other] for other in others]
            evidence = ", and ".join(
                f"same as {self._names[other]} at {share(shared - differing, shared)}"
                for other, shared, differing in matches[:MOST_NAMED]
            ) + ", and others" * (len(matches) > MOST_NAMED)
            if not is_mislabelled[tube] and (
                is_mislabelled[others].all() or (is_vouched[tube] and not is_vouched[others].any())
            ):
                self._found.remarks[tube].append(f"{evidence}; the fault seems to be with {self._found.name(others)}")
                continue
            if partner := self._swap_partner(tube):
                evidence += f"; probably exchanged with {partner}"
            self._found.add(tube, "same_as_other", evidence)
        for tube, matches in study.duplicates.items():
            is_mislabelled[tube] |= not is_vouched[tube] and all(is_vouched[match.other] for match in matches)

    def _swap_partner(self, tube: int) -> str | None:
        """A tube that bears the name of this one's true individual, and does not hold that DNA."""
        duplicates, individual = self._study.duplicates, self._individual
        twins = {match.other for match in duplicates[tube]}
        lines = (self._tubes.get(individual[twin], ()) for twin in twins)
        candidates = {other for tubes in lines if len(tubes) <= MOST_MATCHES for other in tubes} - twins
        mutual = {
            other
            for other in candidates
            if any(individual[match.other] == individual[tube] for match in duplicates.get(other, ()))
        }
        chosen = mutual or (candidates if self._study.consensus.tubes[individual[tube]] == 1 else set())
        return self._names[chosen.pop()] if len(chosen) == 1 else None
