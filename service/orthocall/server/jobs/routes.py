from functools import partial
from typing import Annotated, Any, cast

import orjson
from anyio import to_thread
from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse

from orthocall.schemas.job import DeletedJob, Job
from orthocall.schemas.release import give_out
from orthocall.schemas.result import PlateResult, Result
from orthocall.server.auth.permissions import Admin, Reader, Reviewer, Submitter
from orthocall.server.db.paging import Page, read_page
from orthocall.server.jobs import ending
from orthocall.server.jobs.rescoring import RESCORE_CONTENT, read_again
from orthocall.server.jobs.submission import read_json, submit
from orthocall.server.jobs.uploads import UPLOAD_CONTENT, is_upload, read_upload
from orthocall.server.score.projects import result_json
from orthocall.server.store.inputs import InputKind, stream_input
from orthocall.server.store.lookup import JobRow, describe_job, find_done_job, find_entry_id, find_job
from orthocall.server.store.results import WELLS_AT_ONCE, list_entries, load_plates, load_summary, stream_plates
from orthocall.server.store.tables.jobs import UNFINISHED, job_deletions
from orthocall.server.web.bodies import RawBody
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging
from orthocall.server.web.parameters import PlateNumber
from orthocall.server.web.proxy import public_path
from orthocall.server.web.spec import BATCH_CONTENT, NO_RESULT

router = APIRouter(prefix="/v1", tags=["Jobs"])

_BYTES = "application/octet-stream"
_LOCATION = {"Location": {"description": "The job's own path.", "schema": {"type": "string"}}}
_SUBMITTED: dict[int | str, dict[str, Any]] = {
    201: {"model": Job, "description": "The job has finished.", "headers": _LOCATION},
    202: {"description": "The job is stored, and has not finished yet.", "headers": _LOCATION},
    429: {"description": "The project's queue is full. Try again after `Retry-After` seconds."},
}
Wait = Annotated[float, Query(ge=0, le=3600, description="Seconds to wait for the job to finish.")]
IdempotencyKey = Annotated[
    str | None,
    Header(pattern=r"^[ -~]{1,255}$", description="A repeat with the same key and body gives the first job."),
]


@router.post(
    "/jobs",
    status_code=202,
    responses=_SUBMITTED | {409: {"description": "The job that the file `continues` has not finished."}},
    openapi_extra={"requestBody": {"required": True, "content": BATCH_CONTENT | UPLOAD_CONTENT}},
)
async def create_job(
    caller: Submitter,
    body: RawBody,
    request: Request,
    response: Response,
    wait: Wait = 0,
    idempotency_key: IdempotencyKey = None,
) -> Job:
    """Store a batch, or an instrument's file, and score it. It is safely stored before the answer goes out."""
    content_type = request.headers.get("Content-Type", "")
    prepare = partial(read_upload, body, content_type) if is_upload(content_type) else partial(read_json, body)
    job = await submit(request, caller, prepare, large=body.large, idempotency_key=idempotency_key, wait=wait)
    return _submitted(request, response, job)


@router.post(
    "/jobs/{job_id}/rescore",
    status_code=202,
    responses=_SUBMITTED | {409: {"description": "The job has no result, or has been replaced already."}},
    openapi_extra={"requestBody": {"content": RESCORE_CONTENT}},
)
async def rescore_job(
    caller: Reviewer,
    service: CurrentService,
    job_id: str,
    body: RawBody,
    request: Request,
    response: Response,
    wait: Wait = 0,
    idempotency_key: IdempotencyKey = None,
) -> Job:
    """Score the job again with other options, as a new job. It replaces this one, which stays on record."""

    def find() -> JobRow:
        with service.database.connect() as connection:
            return find_done_job(connection, caller.project_id, job_id)

    old = await to_thread.run_sync(find)
    prepare = partial(read_again, old, body, request.headers.get("Content-Type", ""))
    large = old.large or body.large
    job = await submit(request, caller, prepare, large=large, idempotency_key=idempotency_key, wait=wait)
    return _submitted(request, response, job)


def _submitted(request: Request, response: Response, job: JobRow) -> Job:
    response.status_code = 202 if job.status in UNFINISHED else 201
    response.headers["Location"] = public_path(request.scope, f"/v1/jobs/{job.id}")
    return describe_job(job)


@router.get("/jobs/{job_id}")
def get_job(caller: Reader, service: CurrentService, job_id: str) -> Job:
    with service.database.connect() as connection:
        return describe_job(find_job(connection, caller.project_id, job_id))


@router.get("/jobs/{job_id}/results", response_model=Result, responses=NO_RESULT)
def get_results(caller: Reader, service: CurrentService, job_id: str) -> Response:
    """The job's final calls, in the shape that `/v1/score` gives, with the review fields. It is streamed."""
    with service.database.connect() as connection:
        job = find_done_job(connection, caller.project_id, job_id)
        summary, listing = load_summary(connection, job_id), list_entries(connection, job)
    chunks = result_json(summary, map(give_out, stream_plates(service.database, listing)))
    if job.well_count <= WELLS_AT_ONCE:  # Streaming costs two changes of thread a chunk.
        return Response(b"".join(chunks), media_type="application/json")
    return StreamingResponse(chunks, media_type="application/json")


@router.get("/jobs/{job_id}/plates/{n}", response_model=PlateResult, responses=NO_RESULT)
def get_plate(caller: Reader, service: CurrentService, job_id: str, n: PlateNumber) -> Response:
    """One plate of the job's result."""
    with service.database.reading() as connection:
        (plate,) = load_plates(connection, [find_entry_id(connection, caller.project_id, job_id, n)]).values()
    return Response(orjson.dumps(give_out(plate)), media_type="application/json")


@router.get("/jobs/{job_id}/input", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
def get_input(caller: Reader, service: CurrentService, job_id: str, kind: InputKind = "batch") -> Response:
    """What the job was sent, byte for byte: its `batch` as JSON, or the `upload` and `plate_map` behind it."""
    with service.database.connect() as connection:
        find_job(connection, caller.project_id, job_id)
    size, parts = stream_input(service.database, job_id, kind)
    if not size:
        raise HTTPException(404, f"Job {job_id} has no {kind}.")
    headers = {"Content-Length": str(size), "Content-Disposition": "attachment"}
    return StreamingResponse(parts, headers=headers, media_type=_BYTES)


@router.post("/jobs/{job_id}/cancel", responses={409: {"description": "The job is already done, or has failed."}})
def cancel_job(caller: Submitter, service: CurrentService, job_id: str) -> Job:
    """Stop a queued or running job. It will have no result."""
    return describe_job(ending.cancel_job(service, caller, job_id))


@router.delete("/jobs/{job_id}", status_code=204)
def delete_job(
    caller: Admin,
    service: CurrentService,
    job_id: str,
    reason: Annotated[str, Query(max_length=1000, pattern=r"\S", description="Why, for the record.")],
) -> None:
    """Remove a job with its input, calls, history and webhook messages. A record of who, when and why is kept."""
    ending.delete_job(service, caller, job_id, reason)


@router.get("/deleted-jobs")
def list_deleted_jobs(caller: Reader, service: CurrentService, paging: Paging) -> Page[DeletedJob]:
    """The records of the project's deleted jobs, latest first."""
    query = job_deletions.select().where(job_deletions.c.project_id == caller.project_id)
    with service.database.connect() as connection:
        return read_page(connection, query, job_deletions.c.number, paging, lambda row: cast(DeletedJob, row._asdict()))
