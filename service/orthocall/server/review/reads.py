"""Choosing among the reads of one plate, which may be in several jobs."""

from typing import cast

import sqlalchemy as sa

from orthocall.schemas.review import PlateRead
from orthocall.server.review.changes import OpenEntry
from orthocall.server.store.lookup import find_entry_id
from orthocall.server.store.reads import Shuffle, pick_read, rival_reads
from orthocall.server.store.tables.entries import IS_RELEASED, entries
from orthocall.server.store.totals import recount_entries

_DESCRIBED = sa.select(
    entries.c.position.label("plate"),
    *entries.c["job_id", "read", "status", "review", "call_rate", "current_read", "version"],
    IS_RELEASED,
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
    pick_read(connection, entry.row.id, reads)
    entry.update(current_read=True)
    recount_entries(connection, caller.project_id, entries.c.id == entry.row.id, 1)
    number = entry.plate.get("read")
    chosen = "The read with no number" if number is None else f"Read {number}"
    reason = f"{chosen}, in job {entry.job.id}, was chosen instead. {entry.reason or ''}".strip()
    shuffle = Shuffle(connection, caller.project_id)
    for read in reads:
        if read.id != entry.row.id:
            shuffle.move(read, False, reason, action="supersede" if read.current_read else "pass_over", caller=caller)
    shuffle.finish()
