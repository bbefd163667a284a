from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Request
from pydantic import Field, TypeAdapter

from orthocall.formats.sample_sheet import MAX_SAMPLES, parse_sample_sheet
from orthocall.schemas.fields import Name
from orthocall.schemas.job import Job
from orthocall.schemas.sample import SampleRecord
from orthocall.schemas.study import Mend, NewMend, SavedSamples, Study, StudyChoice, Undoing
from orthocall.server.auth.permissions import Reader, Reviewer, Submitter
from orthocall.server.db.paging import Page
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import describe_job
from orthocall.server.studies import membership, mending, sheets
from orthocall.server.web.bodies import LARGE_BYTES
from orthocall.server.web.dependencies import CurrentService, run_off_loop
from orthocall.server.web.paging import Paging
from orthocall.server.web.parameters import Search
from orthocall.server.web.spec import NO_RESULT
from orthocall.server.web.tables import as_request_error, receive_table, table_body

router = APIRouter(prefix="/v1", tags=["Studies"])

SheetOf = Annotated[Name | None, Query(description="That study's own sheet, and not the whole project's.")]
_RECORDS: TypeAdapter[list[SampleRecord]] = TypeAdapter(
    Annotated[list[SampleRecord], Field(max_length=MAX_SAMPLES, fail_fast=True)]
)
_EXAMPLE = {"sample": "T03", "individual": "Chick 9", "mother": "Hen 4", "father": "Cock 2", "sex": "F"}
_MEND = {"action": "exclude", "study": "Trial 4", "sample": "T03", "reason": "The tube was cracked."}


@router.get("/studies")
def list_studies(caller: Reader, service: CurrentService, paging: Paging, search: Search = "") -> Page[Study]:
    """The project's studies, in order of name."""
    with service.database.connect() as connection:
        return membership.list_studies(connection, caller.project_id, paging, search)


@router.patch("/jobs/{job_id}")
def move_job(
    caller: Reviewer,
    service: CurrentService,
    job_id: str,
    choice: Annotated[StudyChoice, Body(examples=[{"study": "Trial 4"}])],
) -> Job:
    """Put the job in a study, or take it out."""
    return describe_job(membership.move_job(service, caller, job_id, choice))


@router.post("/samples", openapi_extra=table_body(SampleRecord, MAX_SAMPLES, _EXAMPLE, "a sample"))
async def import_samples(caller: Submitter, request: Request, study: SheetOf = None) -> SavedSamples:
    """Create or change rows of a sample sheet, from a list or a table: all of them, or none.

    A field or column that is left out keeps its stored value. A null or a blank cell clears it.
    """
    data, is_json = await receive_table(request)
    work = partial(_import, caller.project_id, study, data, is_json)
    return await run_off_loop(request, work, large=len(data) > LARGE_BYTES, has_file=not is_json)


def _import(project_id: int, study: str | None, data: bytes, is_json: bool, service: Service) -> SavedSamples:
    with as_request_error():
        records = _RECORDS.validate_json(data) if is_json else list(parse_sample_sheet(data).values())
    with service.database.writing() as connection:
        return sheets.save_samples(connection, project_id, study, records)


@router.get("/sample-sheet")
def read_sheet(caller: Reader, service: CurrentService, paging: Paging, study: SheetOf = None) -> Page[SampleRecord]:
    """Its rows, in order of sample."""
    with service.database.connect() as connection:
        return sheets.read_sheet(connection, caller.project_id, study, paging)


@router.delete("/sample-sheet", status_code=204, responses={404: {}})
def delete_sheet_row(caller: Submitter, service: CurrentService, sample: Name, study: SheetOf = None) -> None:
    """Remove a sample's row. Its wells and calls stay."""
    with service.database.writing() as connection:
        sheets.delete_sample(connection, caller.project_id, study, sample)


@router.post("/mends", status_code=201, responses={404: {}, **NO_RESULT})
def make_mend(caller: Reviewer, service: CurrentService, mend: Annotated[NewMend, Body(examples=[_MEND])]) -> Mend:
    """Rename a sample in a job, exchange two, exclude one from every assay, or accept one of its findings."""
    return mending.make_mend(service, caller, mend)


@router.get("/mends", responses={404: {}})
def list_mends(
    caller: Reader, service: CurrentService, paging: Paging, job_id: Name | None = None, study: Name | None = None
) -> Page[Mend]:
    """Newest first, with those that were undone."""
    with service.database.reading() as connection:
        return mending.list_mends(connection, caller.project_id, job_id, study, paging)


@router.post("/mends/{mend_id}/undo", responses={409: {"description": "It is undone, or a later mend rests on it."}})
def undo_mend(
    caller: Reviewer,
    service: CurrentService,
    mend_id: Annotated[int, Path(ge=1, lt=2**62)],
    undoing: Undoing | None = None,
) -> Mend:
    """The record of the mend stays, with who undid it."""
    return mending.undo_mend(service, caller, mend_id, (undoing or {}).get("reason"))
