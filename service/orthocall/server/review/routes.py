from collections.abc import Callable
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Query, Response

from orthocall.errors import InputError
from orthocall.schemas.release import give_out
from orthocall.schemas.result import PlateResult, PlateSummary
from orthocall.schemas.review import (
    Action,
    Change,
    CorrectAlleles,
    Decision,
    HistoryItem,
    LateReason,
    OmitWells,
    OverrideCalls,
    PlateRead,
    RenameClusters,
    Rescore,
    RevertCalls,
)
from orthocall.server.auth.permissions import Reader, Reviewer
from orthocall.server.db.paging import Page
from orthocall.server.review import decisions, edits
from orthocall.server.review.changes import OpenEntry, change_entries
from orthocall.server.review.edits import apply_edit
from orthocall.server.review.plans import Edit, plan_overrides, plan_renaming, plan_revert
from orthocall.server.review.reads import choose_read, list_reads
from orthocall.server.store.history import read_history, record_late_reason
from orthocall.server.store.lookup import find_entry_id, lock_job
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging
from orthocall.server.web.parameters import PlateNumber
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1/jobs/{job_id}", tags=["Review"])
_STALE: dict[int | str, dict[str, Any]] = {409: {"description": "A `version` is stale, or the job has no result."}}
_changes = APIRouter(
    prefix="/plates/{n}",
    responses={
        200: {"model": PlateResult, "description": "The plate as it now stands."},
        **_STALE,
    },
)

_Change = Callable[[Change, Action, Callable[[OpenEntry], None]], Response]


async def _changer(caller: Reviewer, service: CurrentService, job_id: str, n: PlateNumber) -> _Change:
    def change(body: Change, action: Action, make: Callable[[OpenEntry], None]) -> Response:
        (plate,) = change_entries(service, caller, job_id, {n: body["version"]}, body.get("reason"), action, make)
        return Response(orjson.dumps(give_out(plate)), media_type="application/json")

    return change


Changer = Annotated[_Change, Depends(_changer)]


@_changes.patch("/calls")
def override_calls(change: Changer, body: OverrideCalls) -> Response:
    """Set wells to a dosage, or to no call. The engine's own call stays beside it, as `auto_dosage`."""
    return change(body, "override", lambda entry: apply_edit(entry, plan_overrides(entry.plate, body["wells"])))


@_changes.post("/revert")
def revert_calls(change: Changer, body: RevertCalls) -> Response:
    """Give wells their automatic calls again."""
    return change(body, "revert", lambda entry: apply_edit(entry, plan_revert(entry.plate, body.get("wells"))))


@_changes.patch("/clusters")
def rename_clusters(change: Changer, body: RenameClusters) -> Response:
    """Override every well of a cluster. Several are renamed at once, so that two can swap."""
    return change(body, "rename", lambda entry: apply_edit(entry, plan_renaming(entry.plate, body["clusters"])))


@_changes.patch("/wells")
def omit_wells(change: Changer, body: OmitWells) -> Response:
    """Leave wells out, or take them back, and score this plate again with the assay memory that it had."""
    return change(body, "omit", lambda entry: edits.omit_wells(entry, body["wells"]))


@_changes.post("/rescore")
def rescore_plate(change: Changer, body: Rescore) -> Response:
    """Score this plate again, by default with its assay's latest memory. Manual calls and omissions stay."""
    return change(body, "rescore", lambda entry: apply_edit(entry, Edit(reference=body.get("reference", "latest"))))


@_changes.patch("/alleles")
def correct_alleles(change: Changer, body: CorrectAlleles) -> Response:
    """Say which alleles the plate's x and y report. Its dosages stay, and its genotypes follow."""
    return change(body, "alleles", lambda entry: edits.correct_alleles(entry, body["alleles"]))


@_changes.post("/undo")
def undo_edit(change: Changer, body: Change) -> Response:
    """Take back the latest edit that still stands, whoever made it."""
    return change(body, "undo", edits.undo)


@_changes.post("/choose")
def choose_plate_read(change: Changer, body: Change) -> Response:
    """Make this the current read of its plate, until a later one arrives."""
    return change(body, "choose", choose_read)


@_changes.post("/approve")
def approve_plate(change: Changer, body: Change) -> Response:
    """Vouch for the final calls. This releases a current read, and teaches the assay's memory."""
    return change(body, "approve", decisions.approve)


@_changes.post("/reject")
def reject_plate(change: Changer, body: Change) -> Response:
    """Hold back all of the plate's calls."""
    return change(body, "reject", decisions.reject)


@_changes.post("/reopen")
def reopen_plate(change: Changer, body: Change) -> Response:
    """Put the plate in the review queue, taking back any approval or rejection."""
    return change(body, "reopen", decisions.reopen)


router.include_router(_changes)

_Decide = Callable[[Action, Callable[[OpenEntry], None]], Page[PlateSummary]]


async def _decider(caller: Reviewer, service: CurrentService, job_id: str, body: Decision) -> _Decide:
    def decide(action: Action, make: Callable[[OpenEntry], None]) -> Page[PlateSummary]:
        versions = {plate["n"]: plate["version"] for plate in body["plates"]}
        if len(versions) < len(body["plates"]):
            raise InputError("A plate is given twice. Nothing was changed.")
        plates = change_entries(service, caller, job_id, versions, body.get("reason"), action, make)
        return {"items": list(plates), "next_cursor": None}

    return decide


Decider = Annotated[_Decide, Depends(_decider)]


@router.post("/approve", responses=_STALE)
def approve_plates(decide: Decider) -> Page[PlateSummary]:
    """Approve several plates: all of them, or none."""
    return decide("approve", decisions.approve)


@router.post("/reject", responses=_STALE)
def reject_plates(decide: Decider) -> Page[PlateSummary]:
    """Reject several plates: all of them, or none."""
    return decide("reject", decisions.reject)


@router.post("/reopen", responses=_STALE)
def reopen_plates(decide: Decider) -> Page[PlateSummary]:
    """Put several plates in the review queue, taking back any decision: all of them, or none."""
    return decide("reopen", decisions.reopen)


@router.post("/plates/{n}/explain", responses=NO_RESULT)
def explain_change(
    caller: Reviewer, service: CurrentService, job_id: str, n: PlateNumber, body: LateReason
) -> HistoryItem:
    """Give the reason for a change that you made without one. The plate and its version stay as they are."""
    with service.database.writing() as connection:
        find_entry_id(connection, caller.project_id, job_id, n)
        lock_job(connection, caller.project_id, job_id)
        return record_late_reason(connection, caller, job_id, n, body["version"], body["reason"])


@router.get("/plates/{n}/reads", responses=NO_RESULT)
def list_plate_reads(caller: Reader, service: CurrentService, job_id: str, n: PlateNumber) -> Page[PlateRead]:
    """Every read of this plate, in any job, earliest first."""
    with service.database.reading() as connection:
        return {"items": list_reads(connection, caller.project_id, job_id, n), "next_cursor": None}


@router.get("/history")
def get_history(
    caller: Reader,
    service: CurrentService,
    job_id: str,
    paging: Paging,
    plate: Annotated[int | None, Query(ge=0, lt=ENTRY_IDS_PER_JOB, description="Only this plate's.")] = None,
    newest_first: bool = False,
) -> Page[HistoryItem]:
    """Every change to the job's result, with who made it, when and why."""
    with service.database.connect() as connection:
        return read_history(connection, caller.project_id, job_id, paging, plate, newest_first=newest_first)
