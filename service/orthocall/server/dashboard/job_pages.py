"""The list of jobs, a job's plates, options and history, and the review queue."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from fastapi import Response

from orthocall.plots.words import describe_change, in_words, name_action
from orthocall.schemas.genotypes import label_dosages
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.listing import EVERYTHING, Asking, Listing, Rows
from orthocall.server.dashboard.project_lists import list_of_jobs, list_of_plates
from orthocall.server.dashboard.rendering import page_router
from orthocall.server.dashboard.waiting import WAITING, count_waiting, count_waiting_by_job
from orthocall.server.jobs.routes import list_deleted_jobs
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.store.history import whole_history
from orthocall.server.store.lookup import JobRow, describe_job, find_done_job, find_job
from orthocall.server.store.results import load_plate_summaries
from orthocall.server.store.tables.entries import entry_id, runs, wells
from orthocall.server.store.tables.jobs import job_inputs
from orthocall.server.web.dependencies import CurrentService

router = page_router()

PLATES_A_PAGE = 24


def about_job(connection: sa.Connection, job: JobRow) -> dict[str, Any]:
    """What the top of each of a job's pages shows."""
    options = sa.select(runs.c.options).where(runs.c.entry_id == entry_id(job.number, 0), runs.c.number == 1)
    inputs = sa.select(job_inputs.c.kind).where(job_inputs.c.job_id == job.id, job_inputs.c.part == 0)
    return {
        "job": describe_job(job),
        "waiting": count_waiting_by_job(connection, [job.id]).get(job.id),
        "options": connection.scalar(options),
        "reading": job.reading or {},
        "inputs": connection.scalars(inputs).all(),
    }


@router.get("/")
def show_jobs(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    with service.database.reading() as connection:
        return list_of_jobs(connection, caller.project_id).answer(asked, "jobs.html")


@router.get("/deleted-jobs")
def show_deleted_jobs(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    rows = [
        {**job, "name": job["external_id"] or job["id"]}
        for job in list_deleted_jobs(caller, service, EVERYTHING)["items"]
    ]
    columns = {"name": "Job", "plate_count": "Plates", "well_count": "Wells", "created_at": "Submitted"}
    columns |= {"deleted_at": "Deleted", "deleted_by": "By", "reason": "Why"}
    return Listing("Deleted jobs", columns, Rows(rows)).answer(asked, "deleted_jobs.html")


@router.get("/jobs/{job_id}")
def show_job(caller: Reader, service: CurrentService, asked: Asking, job_id: str) -> Response:
    with service.database.reading() as connection:
        about = about_job(connection, find_job(connection, caller.project_id, job_id))
        listing = list_of_plates(connection, caller.project_id, PlateFilter(job_id=job_id), PLATES_A_PAGE)
        return listing.answer(asked, "job.html", **about)


@router.get("/jobs/{job_id}/roles")
def show_roles(caller: Reader, service: CurrentService, asked: Asking, job_id: str) -> Response:
    """As the job was first scored."""
    with service.database.reading() as connection:
        job = find_done_job(connection, caller.project_id, job_id)
        in_job = wells.c.entry_id.between(entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1))
        others = sa.select(wells.c.role, wells.c.sample, wells.c.well, wells.c.extras)
        places = defaultdict(list)
        for role, sample, well, extras in connection.execute(
            others.where(in_job, wells.c.run == 1, wells.c.role != "sample")
        ):
            places[role, sample, (extras or {}).get("expected_dosage")].append(well)
        about = about_job(connection, job)
    rows = [
        {
            "role": in_words(role),
            "sample": sample,
            "dosage": dosage,
            "count": len(names),
            "wells": ", ".join(sorted(set(names))),
        }
        for (role, sample, dosage), names in places.items()
    ]
    columns = {"role": "Role", "sample": "Name", "dosage": "Known dosage", "count": "Wells", "wells": "Where"}
    samples = job.well_count - sum(map(len, places.values()))
    return Listing("Roles", columns, Rows(rows)).answer(asked, "job_roles.html", sample_wells=samples, **about)


@router.get("/jobs/{job_id}/history")
def show_history(caller: Reader, service: CurrentService, asked: Asking, job_id: str) -> Response:
    with service.database.reading() as connection:
        job = find_job(connection, caller.project_id, job_id)
        history, about = whole_history(connection, job_id)[::-1], about_job(connection, job)
        positions = {entry_id(job.number, n): n for item in history if (n := item["plate"]) is not None}
        plates = load_plate_summaries(connection, list(positions))
    labels: dict[int | None, Any] = {positions[entry]: label_dosages(plate) for entry, plate in plates.items()}
    rows = [
        {
            **item,
            "what": name_action(item["action"]),
            "change": [
                f"{line}: {', '.join(names)}" if names else line
                for line, names in describe_change(item, labels.get(item["plate"], ()))
            ],
        }
        for item in history
    ]
    columns = {"created_at": "When", "actor": "Who", "assay": "Assay", "plate_id": "Plate", "what": "What"}
    listing = Listing("History", columns | {"change": "Change", "reason": "Why"}, Rows(rows))
    return listing.answer(asked, "job_history.html", **about)


@router.get("/review")
def show_queue(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    with service.database.reading() as connection:
        listing = replace(list_of_plates(connection, caller.project_id, WAITING, PLATES_A_PAGE), views={})
        return listing.answer(asked, "review.html", waiting=count_waiting(connection, caller.project_id))
