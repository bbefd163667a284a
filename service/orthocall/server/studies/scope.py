"""The stored jobs that are judged together, with all that is known of their assays and samples."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from orthocall.formats.writers import Rewalkable
from orthocall.samples.screening import SampleFacts
from orthocall.samples.wells import linked_assays
from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Batch
from orthocall.schemas.result import PlateResult
from orthocall.server.assays.registry import load_assays
from orthocall.server.db.database import Database
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JOBS, JobRow
from orthocall.server.store.results import list_entries, stream_plates
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.studies.holds import standing_mends
from orthocall.server.studies.sheets import load_sheet, load_sheet_of

# Past this many wells, the work is done in a child process, so that other requests keep the GIL.
LARGE_WELLS = 50_000


class Scope(NamedTuple):
    plates: Mapping[str, Iterable[PlateResult]]
    """By job."""
    assays: dict[str, Assay]
    facts: SampleFacts


def jobs_of_study(connection: sa.Connection, project_id: int, study: str) -> list[JobRow]:
    """Oldest first, whatever their status, less those that were scored again. Raises NotFoundError."""
    query = JOBS.where(jobs.c.project_id == project_id, jobs.c.study == study).order_by(jobs.c.number)
    if not (found := connection.execute(query).all()):
        raise NotFoundError(f"There is no study {study!r}: no job belongs to it.")
    return [job for job in found if job.replaced_by is None]


def is_large(chosen: Sequence[JobRow]) -> bool:
    return sum(job.well_count for job in chosen) > LARGE_WELLS


def load_scope(database: Database, chosen: Sequence[JobRow], *, only_sexes: bool = False) -> Scope:
    """Of one project's jobs, which are done. The plates are read only as they are walked.

    With `only_sexes`, the sheet is left out unless some marker needs it.
    """
    project_id = chosen[0].project_id
    with database.connect() as connection:
        listings = {job.id: list_entries(connection, job) for job in chosen}
        names = (entry.assay for listing in listings.values() for entry in listing)
        assays = load_assays(connection, project_id, names)
        accepted = {(mend.sample, mend.finding) for mend in standing_mends(connection, chosen) if mend.finding}
        sheet = {} if only_sexes and not linked_assays(assays) else load_sheet(connection, chosen)
    plates = {job_id: Rewalkable(partial(stream_plates, database, listing)) for job_id, listing in listings.items()}
    return Scope(plates, assays, SampleFacts(sheet, accepted))


def load_batch_scope(
    connection: sa.Connection, project_id: int, study: str | None, batch: Batch
) -> tuple[dict[str, Assay], SampleFacts]:
    """What screening needs, for a batch that is not stored."""
    assays = load_assays(connection, project_id, (plate["assay"] for plate in batch["plates"]))
    names = (well.get("sample") for plate in batch["plates"] for well in plate["wells"])
    return assays, SampleFacts(load_sheet_of(connection, project_id, [study], names) if linked_assays(assays) else {})
