"""What the outside world may want to hear of. Each is called inside the transaction that makes it true."""

import logging
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, cast

import sqlalchemy as sa

from orthocall.schemas.webhook import ChangedCalls, ChangedPlate, Event
from orthocall.server.store import feed
from orthocall.server.store.lookup import JobRow, describe_job
from orthocall.server.store.outbox import find_listeners, new_message, queue_messages
from orthocall.server.store.tables.entries import IS_RELEASED, entries
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.outbox import deliveries

PLATES_PER_MESSAGE = 500
logger = logging.getLogger(__name__)

_ENDINGS: dict[str, Event] = {"done": "job.finished", "failed": "job.failed", "cancelled": "job.cancelled"}
_PLATES = (
    sa.select(entries.c.job_id, jobs.c.external_id, entries.c.position.label("n"))
    .add_columns(*entries.c["plate_id", "assay", "version"], IS_RELEASED)
    .join_from(entries, jobs)
    .order_by(entries.c.id)
)


def job_finished(connection: sa.Connection, job: JobRow) -> None:
    """The job is now done, failed or cancelled."""
    facts = {"job_id": job.id, "project_id": job.project_id, "wells": job.well_count, "tries": job.tries}
    logger.log(logging.WARNING if job.error else logging.INFO, "Job %s", job.status, extra={"facts": facts})
    if job.status == "done":
        feed.add_job(connection, job)
    listeners, event = find_listeners(connection, job.project_id), _ENDINGS[job.status]
    if event in listeners:
        queue_messages(connection, job.project_id, listeners[event], [new_message(event, job.id, describe_job(job))])
    if "calls.changed" in listeners:
        released = sa.select(entries.c.id).where(entries.c.job_id == job.id, IS_RELEASED)
        messages = _changes(connection, connection.scalars(released).all(), deleted=False)
        queue_messages(connection, job.project_id, listeners["calls.changed"], messages)


def released_calls_changed(connection: sa.Connection, project_id: int, entry_ids: Sequence[int]) -> None:
    """These entries were released, withdrawn, or changed while released. Their rows say so."""
    feed.add_entries(connection, project_id, entry_ids)
    if listeners := find_listeners(connection, project_id).get("calls.changed"):
        queue_messages(connection, project_id, listeners, _changes(connection, entry_ids, deleted=False))


def job_deleted(connection: sa.Connection, job: JobRow) -> None:
    """Its entries are about to go. Its messages go too, and one last says what to drop."""
    feed.add_job(connection, job, is_deletion=True)
    dropped = deliveries.delete().where(deliveries.c.job_id == job.id).returning(*deliveries.c["event", "status"])
    is_behind = any(
        event == "calls.changed" and status != "delivered" for event, status in connection.execute(dropped).all()
    )
    if listeners := find_listeners(connection, job.project_id).get("calls.changed"):
        # A receiver that missed a message may still hold a plate that has been withdrawn.
        maybe_held = IS_RELEASED | (entries.c.version > 1) if is_behind else IS_RELEASED
        ids = connection.scalars(sa.select(entries.c.id).where(entries.c.job_id == job.id, maybe_held)).all()
        queue_messages(connection, job.project_id, listeners, _changes(connection, ids, deleted=True))


def _changes(connection: sa.Connection, entry_ids: Sequence[int], *, deleted: bool) -> Iterator[dict[str, Any]]:
    for start in range(0, len(entry_ids), PLATES_PER_MESSAGE):
        rows = connection.execute(_PLATES.where(entries.c.id.in_(entry_ids[start : start + PLATES_PER_MESSAGE]))).all()
        for (job_id, external_id), of_job in groupby(rows, key=lambda row: (row.job_id, row.external_id)):
            plates = [_describe_plate(row._asdict(), deleted) for row in of_job]
            data = ChangedCalls(job_id=job_id, external_id=external_id, deleted=deleted, plates=plates)
            yield new_message("calls.changed", job_id, data)


def _describe_plate(columns: dict[str, Any], deleted: bool) -> ChangedPlate:
    if deleted:  # One more version, so that a receiver that goes by versions cannot take it for old news.
        columns |= {"version": columns["version"] + 1, "released": False}
    return cast(ChangedPlate, {name: columns[name] for name in ChangedPlate.__annotations__})
