from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Annotated, Any, Literal
from urllib.parse import quote

import sqlalchemy as sa
from fastapi import APIRouter, Query, Request, Response

from orthocall.plots.plot import draw_plot, render_png
from orthocall.plots.report import Provenance, write_report
from orthocall.server.auth.permissions import Reader
from orthocall.server.exports.choosing import OneJob, SeveralJobs
from orthocall.server.exports.downloads import ScratchFile, send_file
from orthocall.server.runtime.service import Service
from orthocall.server.store.history import whole_history
from orthocall.server.store.inputs import checksum_input
from orthocall.server.store.lookup import JobRow, describe_job, find_entry_id
from orthocall.server.store.results import load_plates, load_summary
from orthocall.server.studies.scope import is_large, load_scope
from orthocall.server.web.dependencies import CurrentService, run_off_loop
from orthocall.server.web.parameters import PlateNumber
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1", tags=["Reports"])

# Both hold users' names, and may be opened at the service's own origin.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox allow-downloads"}

Download = Annotated[bool, Query(description="Have a browser save the file, and not show it.")]

_REPORT: dict[int | str, dict[str, Any]] = {
    200: {"description": "The report.", "content": {"text/html": {}}},
    404: {},
    **NO_RESULT,
}


@router.get("/jobs/{job_id}/report", response_class=Response, responses=_REPORT)
async def get_report(request: Request, jobs: OneJob, path: ScratchFile, download: Download = False) -> Response:
    """The samples' findings and every cluster plot, doubtful plates first, as one HTML file that works offline."""
    return await _report(request, jobs, path, download)


@router.get("/reports", response_class=Response, responses=_REPORT)
async def get_joint_report(
    request: Request, jobs: SeveralJobs, path: ScratchFile, download: Download = False
) -> Response:
    """One report of a study, or of several jobs."""
    return await _report(request, jobs, path, download)


async def _report(request: Request, jobs: Sequence[JobRow], path: Path, download: bool) -> Response:
    # Only a signed-in browser could follow the link, and a program's copy must refer to no server.
    is_on_screen = "csrf_token" in request.scope and not download
    link = f"?{request.url.include_query_params(download='true').query}" if is_on_screen else None
    await run_off_loop(request, partial(_write, jobs, path, link), large=is_large(jobs))
    disposition = f"{'attachment' if download else 'inline'}; filename*=UTF-8''{quote(_name_file(jobs), safe='')}"
    return send_file(path, "text/html", {"Content-Disposition": disposition, **INERT})


def _name_file(jobs: Sequence[JobRow]) -> str:
    job = jobs[0]
    if len(jobs) == 1:
        name = job.external_id or PurePath(job.file_name or job.id).stem
    else:
        name = job.study if job.study and all(other.study == job.study for other in jobs) else f"{len(jobs)} jobs"
    return f"{name[:100]}.report.html"


def _write(jobs: Sequence[JobRow], path: Path, link: str | None, service: Service) -> None:
    scope = load_scope(service.database, jobs)
    with service.database.reading() as connection:
        provenance = {job.id: _provenance(connection, job) for job in jobs}
    names = (provenance[job.id].name if len(jobs) == 1 else job.study or provenance[job.id].name for job in jobs)
    with path.open("wb") as out:
        title = ", ".join(dict.fromkeys(names))
        write_report(scope.plates, out, title, provenance, assays=scope.assays, facts=scope.facts, download=link)


def _provenance(connection: sa.Connection, job: JobRow) -> Provenance:
    summary, reading = load_summary(connection, job.id), job.reading or {}
    if plate_map := checksum_input(connection, job.id, "plate_map"):
        reading["plate_map"] = f"SHA-256 {plate_map}"
    return Provenance(
        job.external_id or job.file_name or f"Job {job.id}",
        job.created_at,
        job.checksum,
        summary["engine_version"],
        summary["options"],
        reading,
        job.notes,
        describe_job(job),
        whole_history(connection, job.id),
    )


@router.get(
    "/jobs/{job_id}/plates/{n}/plot",
    response_class=Response,
    responses={200: {"description": "The plot.", "content": {"image/svg+xml": {}, "image/png": {}}}, **NO_RESULT},
)
def get_plot(
    caller: Reader,
    service: CurrentService,
    job_id: str,
    n: PlateNumber,
    format: Literal["svg", "png"] = "svg",
    thumbnail: Annotated[bool, Query(description="A small square, with no text.")] = False,
) -> Response:
    """One plate's cluster plot, with its final calls."""
    with service.database.reading() as connection:
        (plate,) = load_plates(connection, [find_entry_id(connection, caller.project_id, job_id, n)]).values()
    svg = draw_plot(plate, thumbnail)
    if format == "png":
        return Response(render_png(svg), media_type="image/png")
    return Response(svg, media_type="image/svg+xml", headers=INERT)
