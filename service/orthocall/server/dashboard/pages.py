"""Adds the dashboard to the application."""

from fastapi import FastAPI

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
from orthocall.server.dashboard.static_files import add_static_files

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


def add_dashboard(app: FastAPI) -> None:
    for pages in _PAGES:
        app.include_router(pages.router)
    add_static_files(app)
