"""The assays seen, and one assay's history and drift."""

from fastapi import Request, Response

from orthocall.server.assays.references import list_references
from orthocall.server.assays.registry import load_assays
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.charts import chart_plates
from orthocall.server.dashboard.job_pages import PLATES_A_PAGE
from orthocall.server.dashboard.rendering import page_router, render
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.filters import PlateFilter, TrendFilter
from orthocall.server.queries.plates import list_plates
from orthocall.server.queries.trends import list_totals, list_trends
from orthocall.server.web.dependencies import CurrentService

router = page_router()

ASSAYS_A_PAGE = 50
PLATES_CHARTED = 100


@router.get("/assays")
def show_assays(
    caller: Reader,
    request: Request,
    service: CurrentService,
    name: str = "",
    instrument: str | None = None,
    cursor: str | None = None,
) -> Response:
    """A name travels in the query, where no character of it can be taken for part of a path."""
    project_id = caller.project_id
    with service.database.reading() as connection:
        if not name:
            assays = list_totals(connection, project_id, "assay", PageRequest(ASSAYS_A_PAGE, cursor))
            return render(request, "assays.html", assays=assays)
        filters = PlateFilter(assay=name, instrument=instrument, current_read=True)
        latest = list_plates(connection, project_id, filters, PageRequest(PLATES_CHARTED))["items"]
        monthly = TrendFilter(assay=name, instrument=instrument, interval="month")
        trends = list_trends(connection, project_id, monthly, PageRequest())["items"]
        return render(
            request,
            "assay.html",
            name=name,
            instrument=instrument,
            record=load_assays(connection, project_id, [name]).get(name),
            instruments=list_totals(connection, project_id, "instrument", PageRequest(), assay=name)["items"],
            references=list_references(connection, project_id, PageRequest(), name, instrument)["items"],
            months=[point for trend in trends for point in reversed(trend["points"])],
            charted=len(latest),
            charts=chart_plates(latest[::-1]),
            plates=list_plates(connection, project_id, filters, PageRequest(PLATES_A_PAGE, cursor)),
        )
