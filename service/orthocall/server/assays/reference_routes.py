from typing import Annotated

from fastapi import APIRouter, Path, Query

from orthocall.schemas.assay import Reference
from orthocall.schemas.reference import ReferenceVersion, Reset
from orthocall.server.assays import references, teaching
from orthocall.server.auth.permissions import Reader, Reviewer
from orthocall.server.db.paging import Page
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging

router = APIRouter(prefix="/v1/references", tags=["References"])

ReferenceId = Annotated[int, Path(ge=1, le=2**63 - 1)]
AsOf = Annotated[int | None, Query(ge=1, le=2**31 - 1, description="As it stood then. The latest by default.")]


@router.get("")
def list_references(
    caller: Reader, service: CurrentService, paging: Paging, assay: str | None = None, instrument: str | None = None
) -> Page[ReferenceVersion]:
    """What approved plates have taught: the latest version for each assay, allele order, ploidy and instrument."""
    with service.database.connect() as connection:
        return references.list_references(connection, caller.project_id, paging, assay, instrument)


@router.get("/export")
def export_references(
    caller: Reader,
    service: CurrentService,
    assay: str | None = None,
    instrument: str | None = None,
    version: AsOf = None,
) -> list[Reference]:
    """The file that `orthocall score --reference` reads."""
    with service.database.connect() as connection:
        return references.export_references(connection, caller.project_id, assay, instrument, version)


@router.get("/{reference_id}")
def get_reference(
    caller: Reader, service: CurrentService, reference_id: ReferenceId, version: AsOf = None
) -> ReferenceVersion:
    with service.database.connect() as connection:
        return references.find_reference(connection, caller.project_id, reference_id, version)


@router.get("/{reference_id}/versions")
def list_reference_versions(
    caller: Reader, service: CurrentService, reference_id: ReferenceId, paging: Paging
) -> Page[ReferenceVersion]:
    """Every version, newest first, with who made it and why."""
    with service.database.connect() as connection:
        references.find_reference(connection, caller.project_id, reference_id)
        return references.list_versions(connection, caller.project_id, reference_id, paging)


@router.post("/{reference_id}/reset")
def reset_reference(
    caller: Reviewer, service: CurrentService, reference_id: ReferenceId, body: Reset | None = None
) -> ReferenceVersion:
    """Forget the plates approved so far, in a new version. Earlier versions stay, for results that name them."""
    with service.database.writing() as connection:
        references.find_reference(connection, caller.project_id, reference_id)
        teaching.reset(connection, caller, reference_id, (body or {}).get("reason") or "It was reset.")
        return references.find_reference(connection, caller.project_id, reference_id)
