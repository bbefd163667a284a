"""All that can be said of a study's samples, as plain data."""

from collections.abc import Iterable, Mapping

from orthocall.samples.matrix import CallMatrix, filled_matrix
from orthocall.samples.next_steps import next_steps
from orthocall.samples.screening import NO_FACTS, SampleFacts
from orthocall.samples.study import Study
from orthocall.samples.verdicts import Verdicts
from orthocall.schemas.assay import Assay
from orthocall.schemas.result import PlateResult
from orthocall.schemas.sample import Judgement


def judge_samples(
    jobs: Mapping[str, Iterable[PlateResult]],
    assays: Mapping[str, Assay],
    facts: SampleFacts = NO_FACTS,
    *,
    unreleased: bool = False,
) -> Judgement:
    """Walks each job's plates once. With `unreleased`, the calls of plates that wait are evidence too."""
    with filled_matrix(jobs, assays, facts, unreleased) as matrix:
        return judge_matrix(matrix)


def judge_matrix(matrix: CallMatrix) -> Judgement:
    study = Study(matrix)
    return gather_judgement(study, Verdicts(study))


def gather_judgement(study: Study, verdicts: Verdicts) -> Judgement:
    return {
        "samples": list(verdicts),
        "lines": verdicts.lines(),
        "markers": study.marker_errors(),
        "next_steps": list(next_steps(study.matrix, verdicts.poor_dna())),
        "notes": list(verdicts.notes()),
    }
