"""Request bodies: their limits, and taking in a large one without holding it in memory."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import anyio
from fastapi import Depends, Request
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orthocall.schemas.validation import MAX_BODY_BYTES
from orthocall.server.runtime.disks import request_folder
from orthocall.server.web.problems import problem_for
from orthocall.server.web.proxy import route_path

# Past this a batch is parsed and scored in a child process. It is about 15,000 wells.
LARGE_BYTES = 2**20
# Routes that take no batch are parsed in the serving process, so they take less.
BATCH_PATHS = {"/v1/score", "/v1/jobs"}
MAX_OTHER_BODY_BYTES = 16 * 2**20


class LimitRequests:
    """Refuses a URL that no database could hold, and a body past its limit, whether or not it declares its length."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            return await problem_for(HTTPException(400, "The URL contains a NUL character."))(scope, receive, send)
        limit = MAX_BODY_BYTES if route_path(scope) in BATCH_PATHS else MAX_OTHER_BODY_BYTES
        if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
            return await problem_for(_too_large(limit))(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        return await self.app(scope, receive_within_limit, send)


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"The body is larger than {limit >> 20} MB. Send it in several parts.")


@dataclass(frozen=True)
class Body:
    """Small ones are in memory. A large one is a file in a folder of its own, which lasts until the response ends."""

    content: bytes | Path

    @property
    def large(self) -> bool:
        return isinstance(self.content, Path)

    def read(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content


async def _receive_body(request: Request) -> AsyncIterator[Body]:
    chunks = request.stream()
    piece = await _read_past_large(chunks)
    if len(piece) <= LARGE_BYTES:
        yield Body(piece)
        return
    with request_folder() as folder:
        path = folder / "body"
        async with await anyio.open_file(path, "wb") as file:
            while piece:
                await file.write(piece)
                piece = await _read_past_large(chunks)
        yield Body(path)


async def _read_past_large(chunks: AsyncIterator[bytes]) -> bytes:
    """Just over LARGE_BYTES, or all that is left. Writing each chunk would cost a change of thread for each."""
    piece = bytearray()
    async for chunk in chunks:
        piece += chunk
        if len(piece) > LARGE_BYTES:
            break
    return bytes(piece)


RawBody = Annotated[Body, Depends(_receive_body)]
