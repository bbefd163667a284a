from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Request, Response

from orthocall.samples.judging import judge_samples
from orthocall.schemas.sample import Judgement
from orthocall.server.exports.choosing import SeveralJobs
from orthocall.server.exports.downloads import ScratchFile, send_file
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import JobRow
from orthocall.server.studies.scope import is_large, load_scope
from orthocall.server.web.dependencies import run_off_loop
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1", tags=["Studies"])


@router.get("/verdicts", response_model=Judgement, responses={404: {}, 413: {}, **NO_RESULT})
async def get_verdicts(
    request: Request,
    jobs: SeveralJobs,
    path: ScratchFile,
    unreleased: Annotated[bool, Query(description="Take the calls of plates that wait as evidence too.")] = False,
    only_findings: Annotated[bool, Query(description="Leave out the samples that have no finding.")] = False,
) -> Response:
    """Each sample's verdict, the lines' purity, the markers' errors, and what to do next. It is worked out afresh."""
    await run_off_loop(request, partial(_write, jobs, unreleased, only_findings, path), large=is_large(jobs))
    return send_file(path, "application/json", {})


def _write(jobs: Sequence[JobRow], unreleased: bool, only_findings: bool, path: Path, service: Service) -> None:
    judgement = judge_samples(*load_scope(service.database, jobs), unreleased=unreleased)
    if only_findings:
        judgement["samples"] = [sample for sample in judgement["samples"] if sample["findings"]]
    path.write_bytes(orjson.dumps(judgement))
