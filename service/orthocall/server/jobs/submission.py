"""Accepting a job: it is validated and committed before the caller hears of it."""

import asyncio
import hashlib
import time
import uuid
from collections.abc import Callable, Sequence
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from anyio import to_thread
from fastapi import HTTPException, Request
from sqlalchemy.dialects import postgresql, sqlite

from orthocall.errors import InputError
from orthocall.schemas.batch import Batch
from orthocall.schemas.contents import describe_contents
from orthocall.schemas.fields import MAX_NAME_LENGTH
from orthocall.schemas.headers import unquoted
from orthocall.schemas.key import Caller
from orthocall.schemas.validation import parse_batch
from orthocall.server.db.columns import now
from orthocall.server.db.database import UNAVAILABLE, Database
from orthocall.server.jobs.attempts import enqueue_job, queue_for, run_attempt
from orthocall.server.runtime.service import Service
from orthocall.server.score.projects import load_knowledge
from orthocall.server.store.errors import ConflictError, NotFoundError
from orthocall.server.store.history import record_job_change
from orthocall.server.store.inputs import store_input, stream_input
from orthocall.server.store.labels import label_job
from orthocall.server.store.lookup import JOB_COLUMNS, JOBS, JobRow, find_job
from orthocall.server.store.tables.jobs import UNFINISHED, jobs
from orthocall.server.web.bodies import LARGE_BYTES, Body
from orthocall.server.web.dependencies import run_off_loop
from orthocall.server.web.problems import RETRY_LATER

_FIRST_POLL_SECONDS = 0.01
_SLOWEST_POLL_SECONDS = 0.1
_COUNT_UNFINISHED = sa.select(sa.func.count()).where(
    jobs.c.project_id == sa.bindparam("project_id"), jobs.c.status.in_(UNFINISHED)
)


class Upload(NamedTuple):
    name: str
    data: bytes
    reading: dict[str, Any] | None
    """The form's reader options, unless they are not known."""
    plate_map: bytes | None
    continues: str | None = None


@dataclass(frozen=True)
class Submission:
    """A validated batch. `body` is its JSON, which a worker loads without validating it again."""

    batch: Batch
    body: bytes
    upload: Upload | None = None
    notes: Sequence[str] = ()
    replaces: str | None = None
    reason: str | None = None


class _Accepted(NamedTuple):
    job: JobRow
    to_run_now: Batch | None = None


def read_json(body: Body, _database: Database) -> Submission:
    data = body.read()
    return Submission(parse_batch(data), data)


async def submit(
    request: Request,
    caller: Caller,
    prepare: Callable[[Database], Submission],
    *,
    large: bool,
    idempotency_key: str | None = None,
    wait: float = 0,
) -> JobRow:
    """Store a job and return it once it has finished or `wait` seconds have passed.

    `prepare` reads and validates the input, in a child process if it is `large` or a form; it must then pickle.
    """
    service: Service = request.app.state.service
    accept = partial(_accept, caller, prepare, idempotency_key and unquoted(idempotency_key), wait > 0 and not large)
    has_file = request.headers.get("Content-Type", "").lower().startswith("multipart/")
    job, batch = await run_off_loop(request, accept, large=large, has_file=has_file)
    deadline = time.monotonic() + wait
    if batch is not None:
        # It goes on in its thread if the wait runs out or the caller leaves.
        attempt = asyncio.get_running_loop().run_in_executor(None, copy_context().run, run_attempt, service, job, batch)
        await asyncio.wait([attempt], timeout=wait)
        job = (attempt.done() and attempt.result()) or job
    elif job.status == "queued":
        service.queue.wake(queue_for(job))
    pause = _FIRST_POLL_SECONDS
    while job.status in UNFINISHED and not service.stopping.is_set() and (left := deadline - time.monotonic()) > 0:
        await asyncio.sleep(min(pause, left))
        pause = min(pause * 1.5, _SLOWEST_POLL_SECONDS)
        job = await to_thread.run_sync(_refresh, service, job)
    return job


def _refresh(service: Service, job: JobRow) -> JobRow:
    try:
        with service.database.connect() as connection:
            return find_job(connection, job.project_id, job.id)
    except UNAVAILABLE:  # The job is safe, and a 503 would have the caller send it again.
        return job


def _accept(
    caller: Caller,
    prepare: Callable[[Database], Submission],
    idempotency_key: str | None,
    may_run_now: bool,
    service: Service,
) -> _Accepted:
    service.disks.check_data_disk()
    submission = prepare(service.database)
    batch, upload = submission.batch, submission.upload
    if isinstance(batch.get("options", {}).get("reference"), int):
        with service.database.connect() as connection:
            load_knowledge(connection, caller.project_id, batch)  # An unknown version is refused now, not by a worker.
    replaces, reason = submission.replaces, submission.reason
    if upload and upload.continues:
        replaces, reason = _job_of_beginning(service.database, caller, upload.continues, upload.data), "Its file grew."
    large = len(submission.body) > LARGE_BYTES
    run_now = may_run_now and not large
    moment = now()
    values = {
        "id": str(uuid.uuid4()),
        "project_id": caller.project_id,
        "status": "running" if run_now else "queued",
        "attempt": 1,
        "tries": int(run_now),
        "large": large,
        "contents": describe_contents(batch),
        "plate_count": len(batch["plates"]),
        "well_count": sum(len(plate["wells"]) for plate in batch["plates"]),
        "created_at": moment,
        "started_at": moment if run_now else None,
        "touched_at": moment,
        "submitted_by": caller.name,
        "idempotency_key": idempotency_key,
        "fingerprint": idempotency_key and _fingerprint(submission),
        "external_id": batch.get("external_id"),
        "study": batch.get("study"),
        "file_name": upload and "".join(filter(str.isprintable, upload.name))[:MAX_NAME_LENGTH],
        "notes": list(submission.notes),
        "metadata": batch.get("metadata"),
        "checksum": hashlib.sha256(upload.data if upload else submission.body).hexdigest(),
        "reading": upload and upload.reading,
        "replaces": replaces,
    }
    with service.database.writing() as connection:
        # A concurrent repeat waits here for the first to commit.
        job = connection.execute(_insert_unless_repeated(service.database.is_sqlite), values).first()
        if job is None:
            return _Accepted(_first_job(connection, caller, values["idempotency_key"], values["fingerprint"]))
        if replaces:
            _record_request(connection, caller, job, reason)
        _refuse_if_queue_is_full(connection, caller.project_id, service.settings.max_queued_jobs)
        store_input(connection, job.id, "batch", submission.body)
        if upload:
            store_input(connection, job.id, "upload", upload.data)
            store_input(connection, job.id, "plate_map", upload.plate_map or b"")
        label_job(connection, job)
        if not run_now:  # Otherwise the sweep queues it, should this process die.
            enqueue_job(service, connection, job)
    return _Accepted(job, batch if run_now else None)


def _job_of_beginning(database: Database, caller: Caller, job_id: str, data: bytes) -> str | None:
    """The job whose calls stand for a file that has grown since, if any does."""
    try:
        with database.connect() as connection:
            job = find_job(connection, caller.project_id, job_id)
            while job.replaced_by:
                job = find_job(connection, caller.project_id, job.replaced_by)
    except NotFoundError:
        return None
    size, _ = stream_input(database, job.id, "upload")
    if hashlib.sha256(data[:size]).hexdigest() != job.checksum:
        raise InputError(f"The file does not begin with the one that job {job_id} was sent, so cannot continue it.")
    if job.status in UNFINISHED:
        raise ConflictError(f"Job {job.id} has not finished. Send the file that continues it once it has.")
    return job.id if job.status == "done" else None


def _record_request(connection: sa.Connection, caller: Caller, job: JobRow, reason: str | None) -> None:
    """To score a job again. It is refused here, and not sooner, so that a retry with its key gets the first answer."""
    if later := find_job(connection, job.project_id, job.replaces).replaced_by:
        raise ConflictError(f"Job {job.replaces} has been replaced already. Score job {later} again instead.")
    record_job_change(connection, caller, job.id, "score_again", reason, {}, {})


def _refuse_if_queue_is_full(connection: sa.Connection, project_id: int, limit: int) -> None:
    """The new job is counted too. Each project has its own limit, so that none can shut out the others."""
    if connection.execute(_COUNT_UNFINISHED, {"project_id": project_id}).scalar_one() > limit:
        detail = f"The queue is full: this project has {limit} unfinished jobs. Nothing was stored; try again shortly."
        raise HTTPException(429, detail, RETRY_LATER)


@cache
def _insert_unless_repeated(is_sqlite: bool) -> sa.Executable:
    insert = sqlite.insert(jobs) if is_sqlite else postgresql.insert(jobs)
    return insert.on_conflict_do_nothing(index_elements=["project_id", "idempotency_key"]).returning(*JOB_COLUMNS)


def _fingerprint(submission: Submission) -> str:
    digest = hashlib.sha256(submission.body)
    digest.update((submission.replaces or "").encode())
    if submission.upload:
        digest.update(submission.upload.data)
    return digest.hexdigest()


def _first_job(connection: sa.Connection, caller: Caller, idempotency_key: object, fingerprint: object) -> JobRow:
    same_key = JOBS.where(jobs.c.project_id == caller.project_id, jobs.c.idempotency_key == idempotency_key)
    job = connection.execute(same_key).one()
    if job.fingerprint != fingerprint:
        raise InputError(
            f"This Idempotency-Key was used for job {job.id}, with another body. Give each batch a key of its own.",
            [{"field": "Idempotency-Key", "message": "was used with another body"}],
        )
    return job
