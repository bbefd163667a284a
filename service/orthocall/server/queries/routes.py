from typing import Annotated

from fastapi import APIRouter, Depends, Query

from orthocall.schemas.job import Job
from orthocall.schemas.result import Review, Status
from orthocall.server.auth.permissions import Reader
from orthocall.server.db.paging import Page
from orthocall.server.queries import calls, jobs, matrix, plates, trends
from orthocall.server.queries.entries import DateOrder, JobOrder
from orthocall.server.queries.filters import Grouping, JobFilter, PlateFilter, TrendFilter
from orthocall.server.queries.sample_search import FoundSample, search_samples
from orthocall.server.queries.schemas import ListedCall, ListedPlate, Matrix, Total, Trend
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging
from orthocall.server.web.parameters import Search
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1", tags=["Queries"])

ByDate = Annotated[DateOrder, Query(description="By the plate's date. With `job_id`, plates are in the order sent.")]
Names = Annotated[list[str] | None, Query(max_length=1000, description="Repeatable.")]


@router.get("/jobs")
def list_jobs(
    caller: Reader, service: CurrentService, paging: Paging, filters: Annotated[JobFilter, Depends()]
) -> Page[Job]:
    """The project's jobs, newest first. The dates are those of submission."""
    with service.database.reading() as connection:
        return jobs.list_jobs(connection, caller.project_id, filters, paging)


@router.get("/jobs/{job_id}/plates", responses=NO_RESULT)
def list_job_plates(
    caller: Reader,
    service: CurrentService,
    job_id: str,
    paging: Paging,
    status: Status | None = None,
    review: Review | None = None,
    order: Annotated[JobOrder, Query(description="`doubtful` starts with those that wait for review.")] = "sent",
) -> Page[ListedPlate]:
    """One job's plates, without their wells."""
    filters = PlateFilter(status=status, review=review)
    with service.database.reading() as connection:
        return plates.list_job_plates(connection, caller.project_id, job_id, filters, paging, order)


@router.get("/plates")
def list_plates(
    caller: Reader,
    service: CurrentService,
    paging: Paging,
    filters: Annotated[PlateFilter, Depends()],
    order: ByDate = "newest",
) -> Page[ListedPlate]:
    """Plates across jobs, without their wells."""
    with service.database.reading() as connection:
        return plates.list_plates(connection, caller.project_id, filters, paging, order)


@router.get("/calls")
def list_calls(
    caller: Reader,
    service: CurrentService,
    paging: Paging,
    filters: Annotated[PlateFilter, Depends()],
    order: ByDate = "newest",
    unreleased: Annotated[bool, Query(description="Fill in `call`, `dosage` and `genotype` regardless.")] = False,
) -> Page[ListedCall]:
    """Wells across jobs, with their final calls. One that is not released is only in `provisional_call`."""
    with service.database.reading() as connection:
        return calls.list_calls(connection, caller.project_id, filters, paging, order, unreleased)


@router.get("/matrix")
def get_matrix(
    caller: Reader,
    service: CurrentService,
    paging: Paging,
    sample: Names = None,
    assay: Names = None,
    unreleased: Annotated[bool, Query(description="Also use calls that are not released.")] = False,
) -> Matrix:
    """One merged call for each sample and assay, across jobs. A page is of samples, in order of name."""
    with service.database.reading() as connection:
        return matrix.read_matrix(connection, caller.project_id, paging, sample or (), assay or (), unreleased)


@router.get("/samples")
def list_samples(
    caller: Reader,
    service: CurrentService,
    paging: Paging,
    search: Annotated[str, Query(max_length=200, description="A part of a name or an alias, in any letter case.")] = "",
    failed: Annotated[bool, Query(description="Only those that were called in under half of their wells.")] = False,
) -> Page[FoundSample]:
    """The samples seen, in order of name."""
    with service.database.reading() as connection:
        return search_samples(connection, caller.project_id, search, paging, failed)


@router.get("/trends")
def list_trends(
    caller: Reader, service: CurrentService, paging: Paging, filters: Annotated[TrendFilter, Depends()]
) -> Page[Trend]:
    """Call rate, review rate and drift over time: one series, or with `by` one for each assay or instrument."""
    with service.database.reading() as connection:
        return trends.list_trends(connection, caller.project_id, filters, paging)


@router.get("/totals")
def list_totals(
    caller: Reader,
    service: CurrentService,
    paging: Paging,
    by: Grouping = "assay",
    assay: str | None = None,
    instrument: str | None = None,
    search: Search = "",
) -> Page[Total]:
    """The assays or the instruments seen, in order of name, each with its figures over all time."""
    with service.database.connect() as connection:
        return trends.list_totals(connection, caller.project_id, by, paging, assay, instrument, search)
