"""Adds the dashboard to the application."""

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from orthocall.server.dashboard import (
    admin_pages,
    api_page,
    assay_pages,
    job_pages,
    plate_page,
    registry_pages,
    sample_pages,
    search_pages,
    sign_in,
    study_pages,
)

_PAGES = (
    sign_in,
    job_pages,
    plate_page,
    study_pages,
    sample_pages,
    assay_pages,
    registry_pages,
    search_pages,
    admin_pages,
    api_page,
)


class _CheckedFiles(StaticFiles):
    """A browser asks each time whether its copy is current, so that an upgrade never meets an old script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def add_dashboard(app: FastAPI) -> None:
    for pages in _PAGES:
        app.include_router(pages.router)
    app.mount("/static", _CheckedFiles(packages=[("orthocall.server.dashboard", "static")]), name="static")
