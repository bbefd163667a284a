"""The assays seen, one assay's troubles and drift, and the versions of its memory."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from fastapi import Path, Response
from fastapi.responses import RedirectResponse

from orthocall.schemas.result import Flag
from orthocall.server.assays.references import find_reference, list_references, list_versions
from orthocall.server.assays.registry import load_assays
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.charts import chart_plates
from orthocall.server.dashboard.job_pages import PLATES_A_PAGE
from orthocall.server.dashboard.listing import EVERYTHING, Asking, Listing, Rows
from orthocall.server.dashboard.project_lists import list_of_assays, list_of_plates
from orthocall.server.dashboard.rendering import page_router, url
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.entries import find_entries
from orthocall.server.queries.filters import PlateFilter, TrendFilter
from orthocall.server.queries.plates import describe_plates
from orthocall.server.queries.schemas import ListedPlate
from orthocall.server.queries.trends import list_totals, list_trends
from orthocall.server.store.tables.entries import entries, wells
from orthocall.server.web.dependencies import CurrentService

router = page_router()

PLATES_CHARTED = 100


class Trouble(NamedTuple):
    plates: int
    flag: Flag
    latest: ListedPlate


@router.get("/assays")
def show_assays(
    caller: Reader, service: CurrentService, asked: Asking, name: str = "", instrument: str | None = None
) -> Response:
    """A name travels in the query, where no character of it can be taken for part of a path."""
    project_id = caller.project_id
    with service.database.reading() as connection:
        if not name:
            return list_of_assays(connection, project_id).answer(asked, "assays.html")
        filters = PlateFilter(assay=name, instrument=instrument, current_read=True)
        ids = [entry for _, entry in find_entries(connection, project_id, filters, "newest", None, PLATES_CHARTED)]
        record = load_assays(connection, project_id, [name]).get(name)
        if not (ids or record or instrument):
            return RedirectResponse(url(asked.request, "/assays", search=name[:200]), 303)
        latest = describe_plates(connection, ids)
        monthly = TrendFilter(assay=name, instrument=instrument, interval="month")
        trends = list_trends(connection, project_id, monthly, PageRequest())["items"]
        return list_of_plates(connection, project_id, filters, PLATES_A_PAGE).answer(
            asked,
            "assay.html",
            name=name,
            instrument=instrument,
            record=record,
            instruments=list_totals(connection, project_id, "instrument", PageRequest(), assay=name)["items"],
            references=list_references(connection, project_id, EVERYTHING, name, instrument)["items"],
            months=[point for trend in trends for point in reversed(trend["points"])],
            latest=latest,
            charts=chart_plates(latest[::-1], partial(url, asked.request)),
            troubles=_find_troubles(latest),
            uncalled=_count_uncalled(connection, ids),
        )


def _find_troubles(newest_first: Sequence[ListedPlate]) -> list[Trouble]:
    """The flags that kept plates from passing, commonest first."""
    raised = [(flag, plate) for plate in newest_first for flag in plate["flags"] if flag["severity"] != "note"]
    latest = {flag["code"]: (flag, plate) for flag, plate in reversed(raised)}
    return [Trouble(count, *latest[code]) for code, count in Counter(flag["code"] for flag, _ in raised).most_common()]


def _count_uncalled(connection: sa.Connection, entry_ids: Sequence[int]) -> dict[str, int]:
    """Sample wells that the engine gave no call, by its reason."""
    counts = (
        sa.select(wells.c.reason, sa.func.count())
        .join_from(entries, wells, (wells.c.entry_id == entries.c.id) & (wells.c.run == entries.c.run))
        .where(entries.c.id.in_(entry_ids), wells.c.role == "sample", wells.c.reason != "absent")
    )
    return dict(connection.execute(counts.group_by(wells.c.reason).order_by(sa.func.count().desc())).all())


@router.get("/assays/memory/{reference_id}")
def show_memory(
    caller: Reader, service: CurrentService, asked: Asking, reference_id: Annotated[int, Path(ge=1, lt=2**62)]
) -> Response:
    with service.database.reading() as connection:
        memory = find_reference(connection, caller.project_id, reference_id)
        versions = list_versions(connection, caller.project_id, reference_id, EVERYTHING)["items"]
    rows = [{**one, "plates": one["reference"]["plates"] if one["reference"] else 0} for one in versions]
    columns = {"version": "Version", "plates": "Plates remembered", "created_at": "When", "created_by": "Who"}
    return Listing("Memory", columns | {"reason": "Why"}, Rows(rows)).answer(asked, "memory.html", memory=memory)
