"""All that can be said of a study's samples, as plain data."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

from orthocall.samples.matrix import CallMatrix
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
    with _filled(jobs, assays, facts, unreleased) as matrix:
        return judge_matrix(matrix)


def judge_matrix(matrix: CallMatrix) -> Judgement:
    study = Study(matrix)
    verdicts = Verdicts(study)
    return {
        "samples": list(verdicts),
        "lines": verdicts.lines(),
        "markers": study.marker_errors(),
        "next_steps": list(next_steps(matrix, verdicts.poor_dna())),
        "notes": list(verdicts.notes()),
    }


def find_mixed_samples(jobs: Mapping[str, Iterable[PlateResult]], assays: Mapping[str, Assay]) -> set[str]:
    with _filled(jobs, assays, NO_FACTS, unreleased=False) as matrix:
        names = list(matrix.samples)
        return {names[sample] for sample in matrix.screening.mixtures}


@contextmanager
def _filled(
    jobs: Mapping[str, Iterable[PlateResult]], assays: Mapping[str, Assay], facts: SampleFacts, unreleased: bool
) -> Iterator[CallMatrix]:
    with closing(CallMatrix(assays, unreleased=unreleased, several_jobs=len(jobs) > 1, facts=facts)) as matrix:
        for job, plates in jobs.items():
            for plate in plates:
                matrix.add(job, plate)
        yield matrix
