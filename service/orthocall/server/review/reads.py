"""Choosing among the reads of one plate, which may be in several jobs."""

from datetime import timedelta
from typing import cast

import sqlalchemy as sa

from orthocall.schemas.review import PlateRead
from orthocall.server.db.columns import now
from orthocall.server.review.changes import OpenEntry
from orthocall.server.store import events
from orthocall.server.store.history import differences, record_change
from orthocall.server.store.lookup import find_entry_id
from orthocall.server.store.reads import rival_reads
from orthocall.server.store.tables.entries import entries

_DESCRIBED = sa.select(
    entries.c.position.label("plate"),
    *entries.c["job_id", "read", "status", "review", "call_rate", "current_read", "released", "version"],
).order_by(entries.c.read.nulls_first(), entries.c.id)


def list_reads(connection: sa.Connection, project_id: int, job_id: str, position: int) -> list[PlateRead]:
    """This entry and the other reads of its plate, earliest first. Raises as `find_entry_id` does."""
    ids = [read.id for read in rival_reads(connection, find_entry_id(connection, project_id, job_id, position))]
    return [cast(PlateRead, row._asdict()) for row in connection.execute(_DESCRIBED.where(entries.c.id.in_(ids)))]


def choose_read(entry: OpenEntry) -> None:
    """Every read gets a new version, so that two reviewers who choose different ones meet a conflict."""
    if entry.plate["current_read"]:
        return
    connection, caller = entry.connection, entry.caller
    reads = rival_reads(connection, entry.row.id)
    # It must come after all that it overrules, even if this host's clock is behind.
    overruled = max(read.picked_at or read.created_at for read in reads)
    entry.update(current_read=True, picked_at=max(now(), overruled + timedelta(microseconds=1)))
    others = [read for read in reads if read.id != entry.row.id]
    connection.execute(entries.update().where(entries.c.id.in_(read.id for read in others)).values(current_read=False))
    number = entry.plate.get("read")
    chosen = "The read with no number" if number is None else f"Read {number}"
    reason = f"{chosen}, in job {entry.job.id}, was chosen instead. {entry.reason or ''}".strip()
    for read in others:
        before, after = differences(read._asdict(), {"current_read": False, "released": False})
        record_change(connection, caller, read.id, "supersede" if after else "pass_over", reason, before, after)
    if withdrawn := [read.id for read in others if read.released]:
        events.released_calls_changed(connection, caller.project_id, withdrawn)
