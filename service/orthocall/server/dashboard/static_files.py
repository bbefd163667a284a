"""Scripts and styles. Their address changes with them, so a browser keeps them, and an upgrade meets no old script."""

from pathlib import Path
from zlib import crc32

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
EDITION = f"{crc32(b''.join(file.read_bytes() for file in sorted(_FOLDER.rglob('*.*')))):08x}"


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # During an upgrade, a page from one server may fetch its scripts from another.
        is_ours = scope["path_params"]["edition"] == EDITION
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_ours else "no-store"
        return response


def add_static_files(app: FastAPI) -> None:
    app.mount("/static/{edition}", _KeptFiles(directory=_FOLDER), name="static")
