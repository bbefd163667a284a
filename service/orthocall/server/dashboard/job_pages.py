"""The list of jobs, a job's plates and history, and the review queue."""

from dataclasses import replace
from typing import Literal

from fastapi import Request, Response

from orthocall.formats.writers import FORMATS
from orthocall.plots.plot import label_dosages
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.rendering import page_router, render
from orthocall.server.dashboard.waiting import WAITING, count_waiting, count_waiting_by_job
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.filters import JobFilter, PlateFilter
from orthocall.server.queries.jobs import list_jobs
from orthocall.server.queries.plates import list_plates
from orthocall.server.store.history import read_history
from orthocall.server.store.lookup import describe_job, find_job
from orthocall.server.store.results import load_plate_summaries
from orthocall.server.store.tables.entries import entry_id
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging

router = page_router()

JOBS_A_PAGE = 25
PLATES_A_PAGE = 24

Shown = Literal["all", "waiting", "failed", "released"]
_FILTERS: dict[Shown, PlateFilter] = {
    "all": PlateFilter(),
    "waiting": WAITING,
    "failed": PlateFilter(status="fail"),
    "released": PlateFilter(released=True),
}


@router.get("/")
def show_jobs(
    caller: Reader,
    request: Request,
    service: CurrentService,
    plate: str = "",
    assay: str = "",
    cursor: str | None = None,
) -> Response:
    filters = JobFilter(plate_id=plate or None, assay=assay or None)
    with service.database.reading() as connection:
        jobs = list_jobs(connection, caller.project_id, filters, PageRequest(JOBS_A_PAGE, cursor))
        waiting = count_waiting_by_job(connection, [job["id"] for job in jobs["items"]])
    return render(request, "jobs.html", jobs=jobs, waiting=waiting, max_ploidy=MAX_PLOIDY)


@router.get("/jobs/{job_id}")
def show_job(
    caller: Reader,
    request: Request,
    service: CurrentService,
    job_id: str,
    show: Shown = "all",
    plate: str = "",
    assay: str = "",
    cursor: str | None = None,
) -> Response:
    filters = replace(_FILTERS[show], job_id=job_id, plate_id=plate or None, assay=assay or None)
    paging = PageRequest(PLATES_A_PAGE, cursor)
    with service.database.reading() as connection:
        job = describe_job(find_job(connection, caller.project_id, job_id))
        is_done = job["status"] == "done"
        plates = list_plates(connection, caller.project_id, filters, paging, "doubtful") if is_done else None
        waiting = count_waiting_by_job(connection, [job_id]).get(job_id)
    return render(request, "job.html", job=job, plates=plates, waiting=waiting, show=show, formats=FORMATS)


@router.get("/jobs/{job_id}/history")
def show_history(caller: Reader, request: Request, service: CurrentService, job_id: str, paging: Paging) -> Response:
    with service.database.reading() as connection:
        job = find_job(connection, caller.project_id, job_id)
        history = read_history(connection, caller.project_id, job_id, paging, newest_first=True)
        positions = {entry_id(job.number, n): n for item in history["items"] if (n := item["plate"]) is not None}
        plates = load_plate_summaries(connection, list(positions))
    labels = {positions[entry]: label_dosages(plate) for entry, plate in plates.items()}
    return render(request, "job_history.html", job=describe_job(job), history=history, labels=labels)


@router.get("/review")
def show_queue(caller: Reader, request: Request, service: CurrentService, cursor: str | None = None) -> Response:
    with service.database.reading() as connection:
        plates = list_plates(connection, caller.project_id, WAITING, PageRequest(PLATES_A_PAGE, cursor), "oldest")
        waiting = count_waiting(connection, caller.project_id)
    return render(request, "review.html", plates=plates, waiting=waiting)
