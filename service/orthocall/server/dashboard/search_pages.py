"""Searching everything at once, and the list of all plates."""

from fastapi import Response

from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard import project_lists as lists
from orthocall.server.dashboard.listing import Asking
from orthocall.server.dashboard.rendering import page_router, render
from orthocall.server.db.matching import contains
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.jobs import JOB_NAMES
from orthocall.server.store.lookup import describe_job, find_job
from orthocall.server.store.tables.entries import entries
from orthocall.server.web.dependencies import CurrentService

router = page_router()

MATCHES_SHOWN = 8


@router.get("/search")
def show_matches(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    with service.database.reading() as connection:
        listings = {
            "samples": lists.list_of_samples(connection, caller.project_id),
            "assays": lists.list_of_assays(connection, caller.project_id),
            "studies": lists.list_of_studies(connection, caller.project_id),
            "jobs": lists.list_of_jobs(connection, caller.project_id),
            "plates": lists.list_of_plates(connection, caller.project_id, PlateFilter()),
        }
        # Here each is found by its own name alone, and not again by those of its parts.
        own = {"jobs": JOB_NAMES, "plates": [entries.c.plate_id]}
        found = {}
        for kind, listing in listings.items() if asked.search.strip() else ():
            search, keeps = (
                ("", contains(connection, asked.search, *own[kind])) if kind in own else (asked.search, None)
            )
            found[kind] = listing.source.select(listing.columns, search, keeps, "", False).read(0, MATCHES_SHOWN + 1)
    return render(asked.request, "search.html", found=found, most=MATCHES_SHOWN, text=asked.search.strip())


@router.get("/plates")
def show_plates(
    caller: Reader, service: CurrentService, asked: Asking, job: str | None = None, assay: str | None = None
) -> Response:
    with service.database.reading() as connection:
        of_job = describe_job(find_job(connection, caller.project_id, job)) if job else None
        listing = lists.list_of_plates(connection, caller.project_id, PlateFilter(job_id=job, assay=assay))
        return listing.answer(asked, "plates.html", job=of_job, assay=assay)
