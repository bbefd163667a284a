"""One entry, for review, and the way on to the next."""

from typing import Literal

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from orthocall.plots.plot import draw_plot, label_dosages
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.plate_map import MAX_WELLS, arrange_wells, draw_map
from orthocall.server.dashboard.rendering import page_router, render, url
from orthocall.server.dashboard.waiting import next_waiting
from orthocall.server.dashboard.wells import describe_wells
from orthocall.server.db.paging import PageRequest
from orthocall.server.review.reads import list_reads
from orthocall.server.store.history import last_standing_edit, read_history
from orthocall.server.store.lookup import describe_job, find_entry_id, find_job
from orthocall.server.store.results import load_plates
from orthocall.server.web.dependencies import CurrentService

router = page_router()

CHANGES_SHOWN = 20

# Where the reviewer came from, which decides the next plate. By default it is the job.
Source = Literal["queue"] | None


@router.get("/jobs/{job_id}/plates/{n}")
def show_plate(
    caller: Reader, request: Request, service: CurrentService, job_id: str, n: int, source: Source = None
) -> Response:
    project_id = caller.project_id
    with service.database.reading() as connection:
        (plate,) = load_plates(connection, [find_entry_id(connection, project_id, job_id, n)]).values()
        around = {
            "job": describe_job(find_job(connection, project_id, job_id)),
            "reads": list_reads(connection, project_id, job_id, n),
            "history": read_history(connection, project_id, job_id, PageRequest(CHANGES_SHOWN), n, newest_first=True),
            "can_undo": last_standing_edit(connection, job_id, n) is not None,
        }
    grid = arrange_wells([well["well"] for well in plate["wells"]])
    wells = describe_wells(plate, grid)
    return render(
        request,
        "plate.html",
        **around,
        n=n,
        source=source,
        plate=plate,
        labels=label_dosages(plate),
        wells=wells,
        differing=sorted((well for well in wells if well["vendor"]), key=lambda well: well["cluster"] is None),
        plot=draw_plot(plate, titled=False),
        grid=grid,
        map=grid and draw_map(plate, grid),
        most_mapped=MAX_WELLS,
    )


@router.get("/jobs/{job_id}/next")
def go_to_next(
    caller: Reader,
    request: Request,
    service: CurrentService,
    job_id: str,
    after: int | None = None,
    source: Source = None,
) -> Response:
    """It is chosen only now, so that a plate which someone else has just approved is passed over."""
    with service.database.reading() as connection:
        find_job(connection, caller.project_id, job_id)
        entry = None if after is None else find_entry_id(connection, caller.project_id, job_id, after)
        found = next_waiting(connection, caller.project_id, None if source else job_id, entry)
    if found:
        return RedirectResponse(url(request, "/jobs/{}/plates/{}".format(*found), source=source), 303)
    return RedirectResponse(url(request, "/review" if source else f"/jobs/{job_id}"), 303)
