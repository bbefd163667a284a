"""Choosing the entries behind a page of plates or of calls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.dialects.postgresql import ARRAY

from orthocall.server.db.columns import Id
from orthocall.server.db.database import is_postgres
from orthocall.server.db.paging import BY_DATE, BY_NUMBER
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.samples import has_sample, of_sample
from orthocall.server.queries.search import Condition, Ids, Source, Window, keep_to_indexes, search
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
    indexed = [filters]
    if filters.plate_id is not None and filters.instrument is not None:  # No one index has both.
        indexed = [replace(filters, plate_id=None), replace(filters, instrument=None)]
    sources = [_by_columns(connection, project_id, some, window) for some in indexed]
    if filters.sample is not None:
        sources.append(_by_sample(project_id, filters.sample))
    return search(connection, entries.c.dated_at, entries.c.id, window, sources, count)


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
    tests = [*_names(filters), *Window(filters.since, filters.until, None).holds(entries.c.dated_at, entries.c.id)]
    if len(states := _states(filters)) < len(ENTRY_STATES):
        tests.append(entries.c.state.in_(states))
    if filters.sample is not None:
        tests.append(_by_sample(project_id, filters.sample).test)
    state, last = after or (0, 0)
    if doubtful_first:
        later = sa.tuple_(entries.c.state, entries.c.id) > sa.tuple_(sa.literal(state, Id), sa.literal(last, Id))
        rows = sa.select(entries.c.state, entries.c.id).where(entries.c.job_id == filters.job_id, later)
        rows = rows.order_by(entries.c.state)
    else:
        span = entries.c.id > max(last, entry_id(number, 0) - 1), entries.c.id < entry_id(number + 1, 0)
        rows = sa.select(sa.literal(0), entries.c.id).where(*span)
    return [(key, entry) for key, entry in connection.execute(rows.where(*tests).order_by(entries.c.id).limit(count))]


def _by_columns(connection: sa.Connection, project_id: int, filters: PlateFilter, window: Window) -> Source:
    """Each index has the state just before the date, so it holds one run in order of date for each state."""
    states, names = _states(filters), _names(filters)
    walk = window.walk(entries.c.dated_at, entries.c.id, entries.c.project_id == project_id, *names)

    def merge_runs(count: int | None) -> Ids:
        if not is_postgres(connection):  # SQLite leaves each run of its own accord, once the run cannot gain a place.
            return walk.where(entries.c.state.in_(states)).limit(count)
        wanted = sa.func.unnest(sa.literal(states, ARRAY(sa.SmallInteger))).table_valued("state").render_derived()
        run = walk.where(entries.c.state == wanted.c.state).limit(count).lateral()
        heads = sa.select(run.c.moment, run.c.id).join_from(wanted, run, sa.true())
        return heads.order_by(*window.order(run.c.moment, run.c.id)).limit(count)

    return Source(merge_runs, sa.and_(entries.c.state.in_(states), *names))


def _by_sample(project_id: int, sample: str) -> Source:
    ids = sa.select(wells.c.entry_id.label("id")).where(*of_sample(project_id, sample))
    return Source(ids.limit, has_sample(project_id, sample, wells.c.entry_id == entries.c.id), in_order=False)


def _names(filters: PlateFilter) -> list[Condition]:
    wanted = {"assay": filters.assay, "plate_id": filters.plate_id, "instrument": filters.instrument}
    return [entries.c[column] == name for column, name in wanted.items() if name is not None]


def _states(filters: PlateFilter) -> list[int]:
    wanted = filters.current_read, filters.review, filters.status, filters.released
    return [
        number
        for number, state in enumerate(ENTRY_STATES)
        if all(value in (None, actual) for value, actual in zip(wanted, (*state, state.released), strict=True))
    ]
