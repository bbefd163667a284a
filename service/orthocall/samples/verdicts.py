"""A verdict for each sample, with its evidence in plain words."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.special import bdtrc

from orthocall.samples.cross_findings import check_crosses
from orthocall.samples.findings import Findings, share, shorten
from orthocall.samples.label_findings import check_labels
from orthocall.samples.sex import SEXES
from orthocall.samples.sheet import NOBODY
from orthocall.samples.study import Study
from orthocall.schemas.sample import Finding, FindingCode, LinePurity, SampleVerdict

LOW_CALL_RATE, FAILED_CALL_RATE = 0.8, 0.5
_BAD_LUCK = 0.02  # the chance of so many misses, at its plates' own rates, below which the DNA is to blame
_LEAST_MISS_RATE = 0.02
_SEX_CODES = {number: code for code, number in SEXES.items()}
_SEX_WORDS = {SEXES["F"]: "female", SEXES["M"]: "male"}


class Verdicts:
    def __init__(self, study: Study) -> None:
        self._study, self._names = study, study.samples
        self._found = Findings(study.samples)
        self._check_call_rates()
        self._check_mixtures()
        self._check_sexes()
        check_crosses(study, self._found, check_labels(study, self._found))

    def __iter__(self) -> Iterator[SampleVerdict]:
        tally, screening = self._study.tally, self._study.matrix.screening
        with np.errstate(invalid="ignore"):
            figures = np.array([tally.call_rates, tally.heterozygous / tally.autosomal]).round(4)
        rates, heterozygosities = np.where(np.isnan(figures), None, figures).tolist()  # type: ignore[call-overload]
        rows = zip(self._names, rates, heterozygosities, screening.sex_evidence.sex.tolist(), strict=True)
        for sample, (name, rate, heterozygosity, sex) in enumerate(rows):
            findings: list[Finding] = [
                {"code": code, "evidence": "; ".join(evidence), "accepted": self._is_accepted(sample, code)}
                for code, evidence in self._found.evidence.get(sample, {}).items()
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
                "same_as": self._found.same_as.get(sample, []),
                "parentage": self._found.parentage.get(sample),
                "remarks": self._found.remarks.get(sample, []),
                "record": self._study.sheet.records.get(name),
            }

    def notes(self) -> Iterator[str]:
        """What keeps the verdicts from being whole."""
        study = self._study
        records, tested, excluded = study.sheet.records, study.matrix.samples, study.matrix.excluded
        if waiting := sum(entry.waits for entry in study.matrix.entries):
            yield f"Plates that wait for review, and so are left out of identity, parentage and sex: {waiting:,}."
        if unlisted := [name for name in tested if records and name not in records]:
            yield f"Samples that are not in the sample sheet: {shorten(unlisted)}."
        if untested := [name for name in records if name not in tested and name not in excluded]:
            yield f"Samples in the sheet that are on no plate: {shorten(untested)}."
        parents = {name for names in set(study.pedigree.names) for name in names if name}
        if unknown := sorted(name for name in parents if study.sheet.find(name) == NOBODY):
            yield f"Parents that match no tested sample or individual, and so are not checked: {shorten(unknown)}."

    def lines(self) -> list[LinePurity]:
        """Each individual or line with two or more tubes."""
        tubes, (_, agreeing, is_settled) = self._study.consensus.tubes, self._study.agreement
        off_types = defaultdict(list)
        for tube in sorted(tube for tube, codes in self._found.evidence.items() if "off_type" in codes):
            off_types[self._study.sheet.individual[tube]].append(self._names[tube])
        return [
            {
                "individual": self._study.sheet.individuals[line],
                "tubes": int(tubes[line]),
                "purity": round(int(agreeing[line]) / int(tubes[line]), 4) if is_settled[line] else None,
                "off_types": off_types.get(line, []),
            }
            for line in np.flatnonzero(tubes > 1).tolist()
        ]

    def poor_dna(self) -> dict[int, str]:
        """The samples whose DNA is to blame, each with its evidence."""
        tested = self._study.tally.tested
        codes: tuple[FindingCode, ...] = ("low_call_rate", "mixture")
        return {
            sample: findings[code][0]
            for sample, findings in sorted(self._found.evidence.items())
            for code in codes
            if code in findings and tested[sample] > 1 and not self._is_accepted(sample, code)
        }

    def _is_accepted(self, sample: int, code: FindingCode) -> bool:
        """A mixture that was accepted in only some of its jobs is still held back."""
        screening = self._study.matrix.screening
        return (self._names[sample], code) in screening.accepted and not (
            code == "mixture" and screening.is_mixed[sample]
        )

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
            evidence = f"called at {share(answered, tested)}" if tested else "every plate that held it failed"
            self._found.add(sample, "low_call_rate", evidence)

    def _check_mixtures(self) -> None:
        screening = self._study.matrix.screening
        for sample, (between, markers) in screening.mixtures.items():
            self._found.add(sample, "mixture", f"lies between clusters at {share(between, markers)}, as mixed DNA does")
        for sample in set(np.flatnonzero(screening.is_mixed).tolist()) - screening.mixtures.keys():
            self._found.add(sample, "mixture", "was found to be mixed DNA earlier, or with other jobs")

    def _check_sexes(self) -> None:
        screening = self._study.matrix.screening
        shown, stated = screening.sex_evidence.sex, screening.stated_sex
        for sample in np.flatnonzero(shown * stated < 0).tolist():
            claim = f"{_SEX_WORDS[shown[sample]]}, and the sheet says {_SEX_WORDS[stated[sample]]}"
            self._found.add(sample, "sex_mismatch", f"{claim}: {screening.sex_evidence.describe(sample)}")
