from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from orthocall.plots.plot import draw_plot, render_png
from orthocall.plots.report import write_report
from orthocall.server.auth.permissions import Reader
from orthocall.server.exports.downloads import ScratchFile, find_done_jobs, is_large, send_file
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import JobRow, find_entry_id
from orthocall.server.store.results import list_entries, load_plates, load_summary, stream_plates
from orthocall.server.web.dependencies import CurrentService, run_off_loop
from orthocall.server.web.parameters import PlateNumber
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1", tags=["Reports"])

# Both hold users' names, and may be opened at the service's own origin.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}


@router.get(
    "/jobs/{job_id}/report",
    response_class=Response,
    responses={200: {"description": "The report.", "content": {"text/html": {}}}, **NO_RESULT},
)
async def get_report(caller: Reader, request: Request, job_id: str, path: ScratchFile) -> Response:
    """Every cluster plot with its flags, doubtful plates first, as one HTML file that works offline."""
    (job,) = await run_off_loop(request, partial(find_done_jobs, caller.project_id, [job_id]), large=False)
    await run_off_loop(request, partial(_write, job, path), large=is_large([job]))
    return send_file(path, "text/html", {"Content-Disposition": f'inline; filename="{job.id}.html"', **INERT})


def _write(job: JobRow, path: Path, service: Service) -> None:
    with service.database.connect() as connection:
        summary, listing = load_summary(connection, job.id), list_entries(connection, job)
    title = job.external_id or job.file_name or f"Job {job.id}"
    with path.open("wb") as out:
        write_report(stream_plates(service.database, listing), out, title, summary)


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
    """One entry's cluster plot, with its final calls."""
    with service.database.reading() as connection:
        (plate,) = load_plates(connection, [find_entry_id(connection, caller.project_id, job_id, n)]).values()
    svg = draw_plot(plate, thumbnail)
    if format == "png":
        return Response(render_png(svg), media_type="image/png")
    return Response(svg, media_type="image/svg+xml", headers=INERT)
