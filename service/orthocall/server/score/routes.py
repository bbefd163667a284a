from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from orthocall.formats.writers import Rewalkable
from orthocall.samples.matrix import filled_matrix
from orthocall.samples.screening import SampleFacts
from orthocall.samples.wells import needs_screening, screen_plate
from orthocall.schemas.assay import Assay
from orthocall.schemas.result import PlateResult, Result
from orthocall.schemas.validation import parse_batch
from orthocall.server.auth.permissions import Submitter
from orthocall.server.runtime.service import Service
from orthocall.server.score.projects import result_json, score_for_project
from orthocall.server.store.sign_off import load_sign_off
from orthocall.server.studies.scope import load_batch_scope
from orthocall.server.web.bodies import Body, RawBody
from orthocall.server.web.dependencies import run_off_loop
from orthocall.server.web.spec import BATCH_CONTENT

router = APIRouter(tags=["Scoring"])


@router.post(
    "/v1/score", response_model=Result, openapi_extra={"requestBody": {"required": True, "content": BATCH_CONTENT}}
)
async def score(
    caller: Submitter,
    body: RawBody,
    request: Request,
    unreleased: Annotated[bool, Query(description="Give the calls of mixed DNA too.")] = False,
) -> Response:
    """Score a batch and answer with its result. Nothing is stored."""
    result = await run_off_loop(request, partial(_score, caller.project_id, body, unreleased), large=body.large)
    if isinstance(result, Path):
        return FileResponse(result, media_type="application/json")
    return Response(result, media_type="application/json")


def _score(project_id: int, body: Body, unreleased: bool, service: Service) -> bytes | Path:
    batch = parse_batch(body.read())
    scored = score_for_project(service.database, project_id, batch)
    with service.database.connect() as connection:
        needs_approval = load_sign_off(connection, project_id)["require_approval"]
        assays, facts = load_batch_scope(connection, project_id, batch.get("study"), batch)
    plates = scored.plates()
    if needs_screening(scored, assays):
        plates = _screened(Rewalkable(scored.plates) if body.large else list(plates), assays, facts, unreleased)
    chunks = result_json(scored.summary, map(_unapproved, plates) if needs_approval else plates)
    if not isinstance(body.content, Path):
        return b"".join(chunks)
    path = body.content.with_name("result")
    with path.open("wb") as file:
        file.writelines(chunks)
    return path


def _screened(
    plates: Iterable[PlateResult], assays: Mapping[str, Assay], facts: SampleFacts, unreleased: bool
) -> Iterator[PlateResult]:
    """It walks them twice."""
    with filled_matrix({"": plates}, assays, facts, unreleased) as matrix:
        for plate in plates:
            yield screen_plate(matrix, "", plate)


def _unapproved(plate: PlateResult) -> PlateResult:
    """What is not stored cannot be approved."""
    return {**plate, "released": False}
