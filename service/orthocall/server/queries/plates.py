"""Lists of plates."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import sqlalchemy as sa

from orthocall.server.db.paging import Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.entries import DateOrder, JobOrder, find_entries, place_shape
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.schemas import ListedPlate
from orthocall.server.store.lookup import find_done_job
from orthocall.server.store.results import load_plate_summaries
from orthocall.server.store.tables.entries import entries

_WHERE_AND_WHEN = sa.select(
    entries.c.id,
    entries.c.job_id,
    entries.c.position.label("n"),
    entries.c.dated_at.label("date"),
    entries.c.well_count,
).where(entries.c.id.in_(sa.bindparam("ids", expanding=True)))


def list_plates(
    connection: sa.Connection,
    project_id: int,
    filters: PlateFilter,
    paging: PageRequest,
    order: DateOrder | JobOrder = "newest",
) -> Page[ListedPlate]:
    after = read_cursor(paging, place_shape(filters))
    page, next_cursor = cut_page(find_entries(connection, project_id, filters, order, after, paging.limit + 1), paging)
    return {"items": describe_plates(connection, [entry for _, entry in page]), "next_cursor": next_cursor}


def list_job_plates(
    connection: sa.Connection,
    project_id: int,
    job_id: str,
    filters: PlateFilter,
    paging: PageRequest,
    order: JobOrder = "sent",
) -> Page[ListedPlate]:
    """Raises as `find_done_job` does."""
    find_done_job(connection, project_id, job_id)
    return list_plates(connection, project_id, replace(filters, job_id=job_id), paging, order)


def describe_plates(connection: sa.Connection, ids: Sequence[int]) -> list[ListedPlate]:
    summaries = load_plate_summaries(connection, ids)
    plates = {
        entry: {"job_id": job_id, "n": n, "date": date, "well_count": well_count, **summaries[entry]}
        for entry, job_id, n, date, well_count in connection.execute(_WHERE_AND_WHEN, {"ids": ids})
    }
    return [cast(ListedPlate, plates[entry]) for entry in ids]
