"""The samples seen, and one sample's calls."""

from fastapi import Request, Response

from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.rendering import page_router, render
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.calls import list_calls
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.matrix import read_matrix
from orthocall.server.queries.sample_search import search_samples
from orthocall.server.web.dependencies import CurrentService

router = page_router()

SAMPLES_A_PAGE = 25
CALLS_A_PAGE = 100
MATCHES_SHOWN = 200


@router.get("/samples")
def show_samples(
    caller: Reader, request: Request, service: CurrentService, name: str = "", cursor: str | None = None
) -> Response:
    project_id = caller.project_id
    with service.database.reading() as connection:
        if not name:
            samples = read_matrix(connection, project_id, PageRequest(SAMPLES_A_PAGE, cursor))
            return render(request, "samples.html", samples=samples)
        paging = PageRequest(CALLS_A_PAGE, cursor)
        calls = list_calls(connection, project_id, PlateFilter(sample=name), paging, unreleased=True)
        if not calls["items"]:
            found = search_samples(connection, project_id, name, PageRequest(MATCHES_SHOWN))
            return render(request, "sample.html", name=name, calls=calls, merged={}, found=found)
        assays = list({call["assay"] for call in calls["items"]})
        merged = read_matrix(connection, project_id, PageRequest(1), [name], assays)["items"]
    return render(request, "sample.html", name=name, calls=calls, merged=merged[0]["cells"] if merged else {})
