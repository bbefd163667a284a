"""A verdict for each sample, with its evidence in plain words.

Most faults show in two places at once: two tubes differ, or a child does not fit a parent. Where the other checks say
which is at fault, only that one gets the finding, and the other a remark. Otherwise both get it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import bdtrc

from orthocall.samples.parentage import OTHER_FATHER, OTHER_MOTHER, SELF_OF_FATHER, SELF_OF_MOTHER, STRANGERS
from orthocall.samples.profiles import MISSING, Integers, Mask, compare, tolerance
from orthocall.samples.sex import SEXES
from orthocall.samples.sheet import NOBODY
from orthocall.samples.study import Study
from orthocall.schemas.sample import Finding, FindingCode, LinePurity, Parentage, SampleVerdict

LOW_CALL_RATE, FAILED_CALL_RATE = 0.8, 0.5
_BAD_LUCK = 0.02  # the chance of so many misses, at its plates' own rates, below which the DNA is to blame
_LEAST_MISS_RATE = 0.02
_MOST_NAMED = 3
_MOST_SWAPS_SOUGHT = 1000
_SEX_CODES = {number: code for code, number in SEXES.items()}
_SEX_WORDS = {SEXES["F"]: "female", SEXES["M"]: "male"}


class Verdicts:
    def __init__(self, study: Study) -> None:
        self._study, self._names = study, study.samples
        self._individual = study.sheet.individual
        self._findings: defaultdict[int, dict[FindingCode, list[str]]] = defaultdict(dict)
        self._remarks: defaultdict[int, list[str]] = defaultdict(list)
        self._parentage: dict[int, Parentage] = {}
        self._same_as: dict[int, list[str]] = {}
        self._tubes: defaultdict[int, list[int]] = defaultdict(list)
        """Of the individuals whose tubes do not all agree."""
        for tube in np.flatnonzero((study.agreement.agreeing < study.consensus.tubes)[self._individual]).tolist():
            if study.consensus.is_tested[tube]:
                self._tubes[self._individual[tube]].append(tube)
        self._check_call_rates()
        self._check_mixtures()
        self._check_sexes()
        self._check_wells()
        is_mislabelled = self._check_tubes()
        self._check_duplicates(is_mislabelled)
        self._check_parentage(is_mislabelled)

    def __iter__(self) -> Iterator[SampleVerdict]:
        tally, screening = self._study.tally, self._study.matrix.screening
        with np.errstate(invalid="ignore"):
            figures = np.array([tally.call_rates, tally.heterozygous / tally.autosomal]).round(4)
        rates, heterozygosities = np.where(np.isnan(figures), None, figures).tolist()  # type: ignore[call-overload]
        rows = zip(self._names, rates, heterozygosities, screening.sex_evidence.sex.tolist(), strict=True)
        for sample, (name, rate, heterozygosity, sex) in enumerate(rows):
            findings: list[Finding] = [
                {"code": code, "evidence": "; ".join(evidence), "accepted": self._is_accepted(sample, code)}
                for code, evidence in self._findings.get(sample, {}).items()
            ]
            standing = [finding["code"] for finding in findings if not finding["accepted"]]
            has_failed = "low_call_rate" in standing and tally.tested[sample] > 1 and rate < FAILED_CALL_RATE
            yield {
                "sample": name,
                "verdict": "failed" if has_failed else "check" if standing else "ok",
                "findings": findings,
                "call_rate": rate,
                "heterozygosity": heterozygosity,
                "sex": _SEX_CODES[sex],  # type: ignore[typeddict-item]
                "same_as": self._same_as.get(sample, []),
                "parentage": self._parentage.get(sample),
                "remarks": self._remarks.get(sample, []),
                "record": self._study.sheet.records.get(name),
            }

    def notes(self) -> Iterator[str]:
        """What keeps the verdicts from being whole."""
        study = self._study
        records, tested, excluded = study.sheet.records, study.matrix.samples, study.matrix.excluded
        if waiting := sum(entry.waits for entry in study.matrix.entries):
            yield f"Plates that wait for review, and so are left out of identity, parentage and sex: {waiting:,}."
        if unlisted := [name for name in tested if records and name not in records]:
            yield f"Samples that are not in the sample sheet: {_shorten(unlisted)}."
        if untested := [name for name in records if name not in tested and name not in excluded]:
            yield f"Samples in the sheet that are on no plate: {_shorten(untested)}."
        parents = {name for names in set(study.pedigree.names) for name in names if name}
        if unknown := sorted(name for name in parents if study.sheet.find(name) == NOBODY):
            yield f"Parents that match no tested sample or individual, and so are not checked: {_shorten(unknown)}."

    def lines(self) -> list[LinePurity]:
        """Each individual or line with two or more tubes."""
        tubes, (_, agreeing, is_settled) = self._study.consensus.tubes, self._study.agreement
        return [
            {
                "individual": self._study.sheet.individuals[line],
                "tubes": int(tubes[line]),
                "purity": round(int(agreeing[line]) / int(tubes[line]), 4) if is_settled[line] else None,
                "off_types": [self._names[tube] for tube in self._tubes.get(line, ()) if self._has(tube, "off_type")],
            }
            for line in np.flatnonzero(tubes > 1).tolist()
        ]

    def poor_dna(self) -> dict[int, str]:
        """The samples whose DNA is to blame, each with its evidence."""
        tested = self._study.tally.tested
        codes: tuple[FindingCode, ...] = ("low_call_rate", "mixture")
        return {
            sample: findings[code][0]
            for sample, findings in sorted(self._findings.items())
            for code in codes
            if code in findings and tested[sample] > 1 and not self._is_accepted(sample, code)
        }

    def _find(self, sample: int, code: FindingCode, evidence: str) -> None:
        self._findings[sample].setdefault(code, []).append(evidence)

    def _is_accepted(self, sample: int, code: FindingCode) -> bool:
        """A mixture that was accepted in only some of its jobs is still held back."""
        screening = self._study.matrix.screening
        return (self._names[sample], code) in screening.accepted and not (
            code == "mixture" and screening.is_mixed[sample]
        )

    def _has(self, sample: int, code: FindingCode) -> bool:
        return code in self._findings.get(sample, ())

    def _check_call_rates(self) -> None:
        tally = self._study.tally
        misses = tally.tested - tally.answered
        for sample, mixture in self._study.matrix.screening.mixtures.items():
            misses[sample] -= min(mixture.between, misses[sample])  # That finding explains them.
        rate = 1 - misses / np.maximum(tally.tested, 1)
        usual = np.clip(tally.expected_misses / np.maximum(tally.tested, 1), _LEAST_MISS_RATE, 1)
        is_unlucky = bdtrc(misses - 1, tally.tested, usual) > _BAD_LUCK
        is_low = (rate < FAILED_CALL_RATE) | ((rate < LOW_CALL_RATE) & (misses > 2))
        for sample in np.flatnonzero((is_low & ~is_unlucky) | (tally.answered == 0)).tolist():
            answered, tested = tally.answered[sample], tally.tested[sample]
            evidence = f"called at {_share(answered, tested)}" if tested else "every plate that held it failed"
            self._find(sample, "low_call_rate", evidence)

    def _check_mixtures(self) -> None:
        screening = self._study.matrix.screening
        for sample, (between, markers) in screening.mixtures.items():
            self._find(sample, "mixture", f"lies between clusters at {_share(between, markers)}, as mixed DNA does")
        for sample in set(np.flatnonzero(screening.is_mixed).tolist()) - screening.mixtures.keys():
            self._find(sample, "mixture", "was found to be mixed DNA earlier, or with other jobs")

    def _check_sexes(self) -> None:
        screening = self._study.matrix.screening
        shown, stated = screening.sex_evidence.sex, screening.stated_sex
        for sample in np.flatnonzero(shown * stated < 0).tolist():
            claim = f"{_SEX_WORDS[shown[sample]]}, and the sheet says {_SEX_WORDS[stated[sample]]}"
            self._find(sample, "sex_mismatch", f"{claim}: {screening.sex_evidence.describe(sample)}")

    def _check_wells(self) -> None:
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
            evidence = f"its replicates differ at {_share(differing, np.count_nonzero(calls[:, column]))}"
            if len(repeated) <= _MOST_SWAPS_SOUGHT:
                likeness = compare(pairs[:, [column]], pairs, error)
                alike = repeated[likeness.agrees & (2 * likeness.shared > np.count_nonzero(calls[:, column]))]
                if len(others := alike[alike != sample]) == 1:
                    evidence += f"; probably exchanged with {self._names[others[0]]} in one run"
            self._find(sample, "differs_from_replicates", evidence)

    def _check_tubes(self) -> Mask:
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
                    share = _share(comparison.differing[tube], comparison.shared[tube])
                    self._find(tube, "differs_from_replicates", f"differs from the other tubes of {name} at {share}")
                    self._find(tube, "off_type", f"{agreeing[line]} of the {total} tubes of {name} match each other")
                continue
            leader = study.consensus.leader[line]
            stray = next(tube for tube in tubes if not comparison.agrees[tube])
            blamed = [tube for tube in tubes if suspicion[tube] > suspicion[tubes].min()]
            is_mislabelled[blamed] = True
            for tube in tubes:
                other = stray if comparison.agrees[tube] else leader
                shared, differing, *_ = compare(genotypes[:, [tube]], genotypes[:, [other]], error)
                evidence = f"differs from {self._names[other]}, also of {name}, at {_share(differing[0], shared[0])}"
                if is_mislabelled[tube] or not blamed:
                    self._find(tube, "differs_from_replicates", evidence)
                else:
                    self._remarks[tube].append(f"{evidence}; the fault seems to be with {self._list(blamed)}")
        return is_mislabelled

    def _suspicion(self, is_outvoted: Mask) -> Integers:
        """How many other checks speak against each tube's name."""
        pedigree = self._study.pedigree
        own = is_outvoted.astype(np.int64)
        own[pedigree.children[pedigree.trios.is_excluded]] += 1
        own[pedigree.unfit_tubes] += 1
        for sample, findings in self._findings.items():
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

    def _check_duplicates(self, is_mislabelled: Mask) -> None:
        """A tube of a single-tube individual that has another's profile is mislabelled too, and is marked so."""
        study, is_replicated = self._study, self._is_replicated()
        is_cleared = ~is_mislabelled & np.isin(self._individual, self._individual[is_mislabelled])
        is_vouched = is_replicated | is_cleared
        for tube, matches in study.duplicates.items():
            matches = sorted(matches, key=lambda match: (match.differing, -match.shared))
            others = [match.other for match in matches]
            self._same_as[tube] = [self._names[other] for other in others]
            evidence = ", and ".join(
                f"same as {self._names[other]} at {_share(shared - differing, shared)}"
                for other, shared, differing in matches[:_MOST_NAMED]
            ) + ", and others" * (len(matches) > _MOST_NAMED)
            if not is_mislabelled[tube] and (
                is_mislabelled[others].all() or (is_vouched[tube] and not is_vouched[others].any())
            ):
                self._remarks[tube].append(f"{evidence}; the fault seems to be with {self._list(others)}")
                continue
            if partner := self._swap_partner(tube, is_mislabelled):
                evidence += f"; probably exchanged with {partner}"
            self._find(tube, "same_as_other", evidence)
        for tube, matches in study.duplicates.items():
            is_mislabelled[tube] |= not is_vouched[tube] and all(is_vouched[match.other] for match in matches)

    def _swap_partner(self, tube: int, is_mislabelled: Mask) -> str | None:
        """A tube that bears the name of this one's true individual, and does not hold that DNA."""
        duplicates, individual = self._study.duplicates, self._individual
        twins = {match.other for match in duplicates[tube]}
        candidates = {other for twin in twins for other in self._tubes.get(individual[twin], ()) if other not in twins}
        mutual = {
            other
            for other in candidates
            if any(individual[match.other] == individual[tube] for match in duplicates.get(other, ()))
        }
        chosen = mutual or (candidates if self._study.consensus.tubes[individual[tube]] == 1 else set())
        return self._names[chosen.pop()] if len(chosen) == 1 else None

    def _check_parentage(self, is_mislabelled: Mask) -> None:
        study, pedigree = self._study, self._study.pedigree
        self._parentage = {sample: "cannot_tell" for sample, names in enumerate(pedigree.names) if any(names)}
        trios = pedigree.trios
        is_wrong_tube = is_mislabelled[study.consensus.leader] & (study.consensus.tubes == 1)
        refused: defaultdict[int, list[int]] = defaultdict(list)
        figures = (trios.best, trios.is_excluded, trios.is_confirmed, trios.misfits, trios.compared, trios.informative)
        for child, parents, best, is_excluded, is_confirmed, misfits, compared, informative in zip(
            *(column.tolist() for column in (pedigree.children, pedigree.parents.T, *figures)), strict=True
        ):
            mother, father = names = pedigree.names[child]
            tested = " and ".join(name for name, parent in zip(names, parents, strict=True) if parent != NOBODY)
            if not is_excluded:
                fit = f"fits {tested} at {_share(compared - misfits, compared)}"
                if is_confirmed:
                    self._parentage[child] = "parent_fits" if NOBODY in parents else "true_cross"
                elif NOBODY not in parents:
                    fit += f", and they differ at {informative}"
                self._remarks[child].append(fit if is_confirmed else f"{fit}: not enough to tell")
                continue
            misfit = f"does not fit {tested} at {_share(misfits, compared)}"
            if best in (SELF_OF_MOTHER, SELF_OF_FATHER):
                self._parentage[child] = "selfed"
                self._find(
                    child, "selfed", f"fits a self of {mother if best == SELF_OF_MOTHER else father}, and {misfit}"
                )
                continue
            sides = {OTHER_MOTHER: [0], OTHER_FATHER: [1], STRANGERS: [0, 1]}[best]
            blamed = [parents[side] for side in sides if parents[side] != NOBODY]
            if is_wrong_tube[blamed].all() and not is_mislabelled[child]:
                self._remarks[child].append(f"{misfit}, but the fault seems to be with the parent's tube")
                continue
            self._parentage[child] = "parent_excluded"
            roles = (
                f"{names[side]} is not its {('mother', 'father')[side]}" for side in sides if parents[side] != NOBODY
            )
            self._find(child, "parent_excluded", f"{' and '.join(roles)}: it {misfit}")
            for parent in blamed if not is_mislabelled[child] else ():
                refused[parent].append(child)
        self._check_parents(refused)

    def _check_parents(self, refused: dict[int, list[int]]) -> None:
        """A parent that nothing vouches for may itself be the wrong tube."""
        pedigree = self._study.pedigree
        trios = pedigree.trios
        is_vouched = np.append(self._study.agreement.agreeing > 1, True)
        is_vouched[self._individual[pedigree.children[trios.is_confirmed]]] = True
        is_vouched[pedigree.parents[0, ~trios.is_excluded | np.isin(trios.best, (SELF_OF_MOTHER, OTHER_FATHER))]] = True
        is_vouched[pedigree.parents[1, ~trios.is_excluded | np.isin(trios.best, (SELF_OF_FATHER, OTHER_MOTHER))]] = True
        for parent, children in refused.items():
            if not is_vouched[parent]:
                evidence = (
                    f"is not the parent of {self._list(children)}, and no relative or replicate confirms its name"
                )
                self._find(int(self._study.consensus.leader[parent]), "parent_excluded", evidence)

    def _list(self, samples: Sequence[int]) -> str:
        return _shorten([self._names[sample] for sample in samples])


def _shorten(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _share(part: object, whole: object) -> str:
    return f"{part} of {whole} marker" + ("" if whole == 1 else "s")
