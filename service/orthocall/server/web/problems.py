"""Every error leaves as an RFC 9457 problem document. Here the store's errors and bad input get their statuses."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from itertools import islice
from typing import Annotated, Any, NotRequired

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from orthocall.errors import MAX_FAULTS, Fault, InputError, TooLargeError
from orthocall.schemas.fields import MAX_NAME_LENGTH
from orthocall.server.db.database import UNAVAILABLE
from orthocall.server.runtime.disks import DiskFullError, describe_full_disk
from orthocall.server.runtime.processes import ChildDiedError
from orthocall.server.store.errors import ConflictError, GoneError, NotFoundError

MEDIA_TYPE = "application/problem+json"
RETRY_LATER = {"Retry-After": "5"}
REFUSALS = (HTTPException, InputError, NotFoundError, ConflictError, GoneError, RequestValidationError)
EXPECTED = (*REFUSALS, ClientDisconnect, ChildDiedError, DiskFullError, *UNAVAILABLE)
logger = logging.getLogger(__name__)


class Problem(TypedDict):
    """An RFC 9457 problem document."""

    type: str
    title: str
    status: int
    detail: Annotated[str, Field(description="What is wrong, and what to do about it.")]
    errors: NotRequired[Annotated[list[Fault], Field(description=f"The first {MAX_FAULTS} faults in the input.")]]


def problem(
    status: int, detail: str, faults: Iterable[Fault] = (), headers: Mapping[str, str] | None = None
) -> Response:
    document = Problem(type="about:blank", title=HTTPStatus(status).phrase, status=status, detail=detail)
    if errors := list(faults):
        document["errors"] = errors
    # Not orjson: a message may quote a lone surrogate, which this escapes.
    return Response(json.dumps(document), status, headers, MEDIA_TYPE)


def problem_for(error: Exception) -> Response:
    if full := describe_full_disk(error):
        logger.warning(full)
        return problem(507, full)
    match error:
        case HTTPException():
            return problem(error.status_code, str(error.detail), headers=error.headers)
        case InputError():
            return problem(413 if isinstance(error, TooLargeError) else 422, str(error), error.faults)
        case NotFoundError():
            return problem(404, str(error))
        case ConflictError():
            return problem(409, str(error))
        case GoneError():
            return problem(410, str(error))
        case RequestValidationError():
            faults = [_fault(detail) for detail in islice(error.errors(), MAX_FAULTS)]
            return problem(422, f"The request is not valid: {faults[0]['field']}: {faults[0]['message']}", faults)
        case ClientDisconnect():
            return problem(400, "The connection closed before the whole body arrived.")
        case ChildDiedError():
            logger.error("A child process died while it served a request")
            return problem(
                503, "The process that read this input died or hung. It may lack memory.", headers=RETRY_LATER
            )
    if isinstance(error, UNAVAILABLE):
        logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
        return problem(503, "The database is unavailable. Try again shortly.", headers=RETRY_LATER)
    return problem(500, "Orthocall met an error of its own. The server's log has the cause.")


def answer_errors_with_problems(app: FastAPI, as_page: Callable[[Request, Response], Response]) -> None:
    """Someone who opens an address in a browser gets the problem as a page."""

    async def handle(request: Request, error: Exception) -> Response:
        request.app.state.service.disks.note(error)
        answer = problem_for(error)
        return as_page(request, answer) if "text/html" in request.headers.get("accept", "") else answer

    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, handle)


def _fault(detail: Mapping[str, Any]) -> Fault:
    source, *path = detail["loc"]
    field = ".".join(map(str, path)) if path and detail["type"] != "json_invalid" else source
    return Fault(message=detail["msg"], field=field[:MAX_NAME_LENGTH])
