"""The entries that wait for a person: how many, and which is next."""

from collections.abc import Collection

import sqlalchemy as sa

from orthocall.server.queries.filters import PlateFilter
from orthocall.server.store.tables.entries import IS_WAITING, entries

WAITING = PlateFilter(review="pending", current_read=True)


def count_waiting(connection: sa.Connection, project_id: int) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(entries.c.project_id == project_id, IS_WAITING)) or 0


def count_waiting_by_job(connection: sa.Connection, job_ids: Collection[str]) -> dict[str, int]:
    """For jobs known to be the caller's. A job with none is left out."""
    counts = sa.select(entries.c.job_id, sa.func.count()).where(entries.c.job_id.in_(job_ids), IS_WAITING)
    return dict(connection.execute(counts.group_by(entries.c.job_id)).all())


def next_waiting(
    connection: sa.Connection, project_id: int, job_id: str | None, after: int | None
) -> tuple[str, int] | None:
    """The job and position of the one after that entry id, in a job or else in the queue. It goes round at the end."""
    among = entries.c.job_id == job_id if job_id else entries.c.project_id == project_id
    order = [entries.c.position, entries.c.id] if job_id else [entries.c.dated_at, entries.c.id]
    first = sa.select(entries.c.job_id, entries.c.position).where(among, IS_WAITING, entries.c.id != after)
    first = first.order_by(*order).limit(1)
    place = connection.execute(sa.select(*order).where(entries.c.id == after)).first()
    later = place and connection.execute(first.where(sa.tuple_(*order) > tuple(place))).first()
    found = later or connection.execute(first).first()
    return (found.job_id, found.position) if found else None
