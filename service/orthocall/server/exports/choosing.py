"""Which jobs a request is about: some by id, or a study's."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import Depends, Query, Request

from orthocall.errors import InputError
from orthocall.schemas.fields import Name
from orthocall.server.auth.permissions import Reader
from orthocall.server.runtime.service import Service
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.lookup import JobRow, find_done_job
from orthocall.server.store.tables.jobs import UNFINISHED
from orthocall.server.studies.scope import jobs_of_study
from orthocall.server.web.dependencies import run_off_loop

MAX_JOBS = 200


async def _one_job(caller: Reader, request: Request, job_id: str) -> list[JobRow]:
    return await run_off_loop(request, partial(_by_id, caller.project_id, [job_id]), large=False)


async def _several_jobs(
    caller: Reader,
    request: Request,
    job: Annotated[list[str] | None, Query(max_length=MAX_JOBS, description="A job's id. Repeat it for each.")] = None,
    study: Annotated[Name | None, Query(description="All the jobs of this study, in place of `job`.")] = None,
) -> list[JobRow]:
    if bool(job) == bool(study):
        raise InputError("Give either `job` or `study`.", [{"field": "job", "message": "give this or `study`"}])
    find = partial(_of_study, caller.project_id, study) if study else partial(_by_id, caller.project_id, job or [])
    return await run_off_loop(request, find, large=False)


OneJob = Annotated[list[JobRow], Depends(_one_job)]
SeveralJobs = Annotated[list[JobRow], Depends(_several_jobs)]


def _by_id(project_id: int, job_ids: Sequence[str], service: Service) -> list[JobRow]:
    with service.database.connect() as connection:
        return [find_done_job(connection, project_id, job_id) for job_id in dict.fromkeys(job_ids)]


def _of_study(project_id: int, study: str, service: Service) -> list[JobRow]:
    """Less those that failed or were cancelled. Part of a study must not pass for the whole."""
    with service.database.connect() as connection:
        jobs = jobs_of_study(connection, project_id, study)
    if unfinished := [job.id for job in jobs if job.status in UNFINISHED]:
        raise ConflictError(f"Job {unfinished[0]} of this study has not finished. Ask again shortly.")
    if not (done := [job for job in jobs if job.status == "done"]):
        raise ConflictError("No job of this study has a result.")
    return done
