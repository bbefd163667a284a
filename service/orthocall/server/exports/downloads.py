"""Answers that are written to a temporary file, and then sent from it.

So the headers can say what was held back, a fault is never a file cut short, and a slow reader holds nothing open.
"""

from collections.abc import AsyncIterator, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Response
from fastapi.responses import StreamingResponse

from orthocall.server.runtime.disks import request_folder

CHUNK_BYTES = 2**20


async def _scratch_file() -> AsyncIterator[Path]:
    with request_folder() as folder:
        yield folder / "download"


ScratchFile = Annotated[Path, Depends(_scratch_file)]
"""A path that lasts until the response ends."""


def send_file(path: Path, media_type: str, headers: Mapping[str, str]) -> Response:
    """Not a FileResponse, which serves ranges: two requests need not give the same bytes."""

    def chunks() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from iter(partial(file.read, CHUNK_BYTES), b"")

    size = path.stat().st_size
    headers = {"Content-Length": str(size), "X-Content-Type-Options": "nosniff", **headers}
    if size <= CHUNK_BYTES:
        return Response(path.read_bytes(), media_type=media_type, headers=headers)
    return StreamingResponse(chunks(), media_type=media_type, headers=headers)
