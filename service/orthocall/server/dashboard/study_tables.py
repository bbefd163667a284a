"""All that a study's pages show of its samples, worked out once for as long as nothing changes."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import closing
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from fastapi import Request
from numpy.typing import NDArray

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.samples import tabulate_traits
from orthocall.samples.judging import gather_judgement
from orthocall.samples.matrix import CallMatrix
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.sample import Judgement
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State
from orthocall.server.assays.registry import last_change
from orthocall.server.dashboard.wording import Genotype
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.revisions import load_marks
from orthocall.server.store.tables.entries import entries
from orthocall.server.studies.holds import standing_mends
from orthocall.server.studies.scope import is_large, load_scope
from orthocall.server.web.dependencies import run_off_loop

STUDIES_KEPT = 4


class AssayColumn(NamedTuple):
    marker: Marker
    genotypes: list[Genotype]
    samples: NDArray[np.integer]
    """Those tested, by their place among the verdicts."""
    codes: NDArray[np.uint8]
    """The place of each one's genotype."""


class StudyTables(NamedTuple):
    judgement: Judgement
    assays: list[AssayColumn]
    jobs_by_sample: dict[int, list[str]]
    trait_headings: list[str]
    traits: list[Sequence[object]]


async def tabulate_study(request: Request, jobs: Sequence[JobRow]) -> StudyTables:
    kept = _kept(await run_off_loop(request, partial(_fingerprint, jobs), large=False))
    if not kept:
        kept.append(await run_off_loop(request, partial(_tabulate, jobs), large=is_large(jobs)))
    return kept[0]


@lru_cache(STUDIES_KEPT)
def _kept(_fingerprint: Hashable) -> list[StudyTables]:
    return []


def _fingerprint(jobs: Sequence[JobRow], service: Service) -> Hashable:
    """Any change to a plate's calls or release raises its version."""
    project_id, studies = jobs[0].project_id, {job.id: job.study for job in jobs}
    with service.database.reading() as connection:
        return (
            *studies.items(),
            connection.scalar(sa.select(sa.func.sum(entries.c.version)).where(entries.c.job_id.in_(studies))),
            last_change(connection, project_id),
            load_marks(connection, project_id).get("sheets"),
            frozenset(mend.id for mend in standing_mends(connection, jobs)),
        )


def _tabulate(jobs: Sequence[JobRow], service: Service) -> StudyTables:
    plates, assays, facts = load_scope(service.database, jobs)
    export = Export(plates, assays, unreleased=False, skip_incomplete=False, with_controls=False, facts=facts)
    with closing(export):
        matrix = export.merge()
        columns = [_column(matrix, marker) for marker in matrix.markers]
        has_traits = any(marker.registered("favourable_allele") for marker in matrix.markers)
        headings, traits = tabulate_traits(export) if has_traits else ([], [])
        judgement = gather_judgement(export.study, export.verdicts)
        return StudyTables(judgement, columns, _find_jobs(matrix, list(plates)), headings, list(traits))


def _column(matrix: CallMatrix, marker: Marker) -> AssayColumn:
    cells = matrix.cells(marker)
    fields = ["state", "dosage", "ploidy"]
    as_numbers = np.ravel_multi_index([cells[name] for name in fields], (256,) * 3)  # Records would sort slowly.
    _, firsts, codes = np.unique(as_numbers, return_index=True, return_inverse=True)
    genotypes = []
    for state, copies, ploidy in cells[fields][firsts].tolist():
        dosage = copies if state == State.CALLED else None
        spelt = spell_genotypes(ploidy, marker.alleles)[dosage] or spell_calls(ploidy)[dosage]
        genotypes.append(Genotype(State(state).name.lower(), spelt, dosage, ploidy))
    return AssayColumn(marker, genotypes, cells["sample"].copy(), codes.astype(np.uint8))


def _find_jobs(matrix: CallMatrix, job_ids: list[str]) -> dict[int, list[str]]:
    numbers = {job_id: number for number, job_id in enumerate(job_ids)}
    job_of_entry = np.array([numbers[entry.job] for entry in matrix.entries], dtype=np.int64)
    pairs = [np.empty(0, np.int64)]
    for wells in map(matrix.wells, matrix.markers):
        pairs.append(job_of_entry[wells["entry"]] + wells["sample"].astype(np.int64) * len(job_ids))
    found = defaultdict(list)
    for pair in np.unique(np.concatenate(pairs)).tolist():
        found[pair // len(job_ids)].append(job_ids[pair % len(job_ids)])
    return found
