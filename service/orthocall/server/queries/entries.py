"""Choosing the entries behind a page of plates or of calls."""

from collections.abc import Sequence
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import TypeAdapter

from orthocall.server.db.columns import Id
from orthocall.server.db.matching import contains
from orthocall.server.db.paging import BY_DATE, BY_NUMBER
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.samples import of_sample
from orthocall.server.queries.search import Condition, Window, keep_to_indexes
from orthocall.server.store.tables.entries import ENTRY_STATES, entries, entry_id, wells
from orthocall.server.store.tables.jobs import jobs

DateOrder = Literal["newest", "oldest"]
JobOrder = Literal["sent", "doubtful"]
# What an entry is sorted by, and its id.
EntryPlace = tuple[Any, int]


def place_shape(filters: PlateFilter) -> TypeAdapter[Any]:
    return BY_DATE if filters.job_id is None else BY_NUMBER


def find_entries(
    connection: sa.Connection,
    project_id: int,
    filters: PlateFilter,
    order: DateOrder | JobOrder,
    after: EntryPlace | None,
    count: int,
) -> Sequence[EntryPlace]:
    """The next entries of the project that pass. Those of one job come in a JobOrder, and others in a DateOrder."""
    keep_to_indexes(connection)
    if filters.job_id is not None:
        return _in_job(connection, project_id, filters, order == "doubtful", after, count)
    window = Window(filters.since, filters.until, after, newest_first=order == "newest")
    rows = window.walk(
        entries.c.dated_at,
        entries.c.id,
        entries.c.project_id == project_id,
        *plate_tests(connection, project_id, filters),
    )
    return [(moment, entry) for moment, entry in connection.execute(rows.limit(count))]


def _in_job(
    connection: sa.Connection,
    project_id: int,
    filters: PlateFilter,
    doubtful_first: bool,
    after: EntryPlace | None,
    count: int,
) -> Sequence[EntryPlace]:
    job = sa.select(jobs.c.number).where(jobs.c.id == filters.job_id, jobs.c.project_id == project_id)
    if (number := connection.scalar(job)) is None:
        return []
    window = Window(filters.since, filters.until, None)
    tests = [*plate_tests(connection, project_id, filters), *window.holds(entries.c.dated_at, entries.c.id)]
    state, last = after or (0, 0)
    if doubtful_first:
        later = sa.tuple_(entries.c.state, entries.c.id) > sa.tuple_(sa.literal(state, Id), sa.literal(last, Id))
        rows = sa.select(entries.c.state, entries.c.id).where(entries.c.job_id == filters.job_id, later)
        rows = rows.order_by(entries.c.state)
    else:
        span = entries.c.id > max(last, entry_id(number, 0) - 1), entries.c.id < entry_id(number + 1, 0)
        rows = sa.select(sa.literal(0), entries.c.id).where(*span)
    return [(key, entry) for key, entry in connection.execute(rows.where(*tests).order_by(entries.c.id).limit(count))]


def plate_tests(connection: sa.Connection, project_id: int, filters: PlateFilter) -> list[Condition]:
    """All but those of the job and the dates."""
    names = {"assay": filters.assay, "plate_id": filters.plate_id, "instrument": filters.instrument}
    tests = [entries.c[column] == name for column, name in names.items() if name is not None]
    if filters.sample is not None:
        tests.append(entries.c.id.in_(sa.select(wells.c.entry_id).where(*of_sample(project_id, filters.sample))))
    return [*tests, plate_matches(connection, filters.search), entries.c.state.in_(_states(filters))]


def plate_matches(connection: sa.Connection, text: str) -> Condition:
    return contains(connection, text, entries.c.plate_id, entries.c.assay)


def _states(filters: PlateFilter) -> list[int]:
    wanted = filters.current_read, filters.review, filters.status, filters.released
    return [
        number
        for number, state in enumerate(ENTRY_STATES)
        if all(value in (None, actual) for value, actual in zip(wanted, (*state, state.released), strict=True))
    ]
