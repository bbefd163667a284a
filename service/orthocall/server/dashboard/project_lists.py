"""The lists of a project's jobs, plates, samples, assays and studies, which several pages show."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from orthocall.plots.words import in_words
from orthocall.server.dashboard.listing import EVERYTHING, ROWS_A_PAGE, Listing, Row, Rows, Stored, View
from orthocall.server.dashboard.waiting import WAITING, count_waiting_by_job
from orthocall.server.dashboard.wording import job_name, standing
from orthocall.server.queries.entries import plate_matches, plate_tests
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.jobs import has_plate, job_matches
from orthocall.server.queries.plates import describe_plates
from orthocall.server.queries.sample_search import HAS_FAILED, describe_samples, sample_matches
from orthocall.server.store.lookup import JOBS, describe_job
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.jobs import UNFINISHED, jobs
from orthocall.server.store.tables.totals import EVERY, sample_totals, totals
from orthocall.server.studies.membership import list_studies

_PLATE_VIEWS = {
    "waiting": ("To review", WAITING),
    "failed": ("Failed", PlateFilter(status="fail")),
    "released": ("Released", PlateFilter(released=True)),
}


def list_of_jobs(connection: sa.Connection, project_id: int, study: str | None = None) -> Listing:
    name = sa.func.lower(sa.func.coalesce(jobs.c.external_id, jobs.c.file_name)).label("name")
    size = jobs.c.plate_count.label("contents")
    query = sa.select(*jobs.c["number", "study", "status", "well_count", "created_at", "submitted_by"], name, size)
    query = query.where(jobs.c.project_id == project_id, *([jobs.c.study == study] if study else []))
    newest = jobs.c.created_at.desc(), jobs.c.number.desc()
    matching = partial(job_matches, connection, project_id)
    columns = {"name": "Job", "study": "Study", "status": "Status", "contents": "Holds", "well_count": "Wells"}
    columns |= {"created_at": "Submitted", "submitted_by": "By"}
    views = {
        "all": View("All"),
        "waiting": View("To review", has_plate(project_id, *plate_tests(connection, project_id, WAITING))),
        "unfinished": View("Being scored", jobs.c.status.in_(UNFINISHED)),
        "failed": View("Not scored", jobs.c.status.in_(("failed", "cancelled"))),
    }
    source = Stored(connection, query, newest, matching, partial(_describe_jobs, connection))
    return Listing("Jobs", {key: text for key, text in columns.items() if key != "study" or not study}, source, views)


def _describe_jobs(connection: sa.Connection, numbers: Sequence[int]) -> list[Row]:
    found = {job.number: describe_job(job) for job in connection.execute(JOBS.where(jobs.c.number.in_(numbers)))}
    waiting = count_waiting_by_job(connection, [job["id"] for job in found.values()])
    return [
        {**job, "name": job_name(job), "waiting": waiting.get(job["id"])} for job in map(found.__getitem__, numbers)
    ]


def list_of_plates(
    connection: sa.Connection, project_id: int, filters: PlateFilter, size: int = ROWS_A_PAGE
) -> Listing:
    """Newest first; but the queue starts with the oldest, and a job with the doubtful."""
    query = sa.select(
        *entries.c["id", "plate_id", "assay", "instrument", "well_count", "call_rate"],
        entries.c.state.label("standing"),
        entries.c.dated_at.label("date"),
    ).where(*plate_tests(connection, project_id, filters), entries.c.project_id == project_id)
    order: Sequence[sa.ColumnElement[object]] = entries.c.dated_at.desc(), entries.c.id.desc()
    if filters == WAITING:
        order = entries.c.dated_at, entries.c.id
    if filters.job_id:
        query, order = query.where(entries.c.job_id == filters.job_id), (entries.c.state, entries.c.id)
    views = {"all": View("All, doubtful first" if filters.job_id else "All")} | {
        name: View(label, sa.and_(*plate_tests(connection, project_id, kept)))
        for name, (label, kept) in _PLATE_VIEWS.items()
    }
    columns = {"plate_id": "Plate", "assay": "Assay", "standing": "Status", "why": "Why", "well_count": "Wells"}
    columns |= {"call_rate": "Call rate", "instrument": "Instrument", "date": "Date"}
    source = Stored(connection, query, order, partial(plate_matches, connection), partial(_describe_plates, connection))
    return Listing("Plates", columns, source, views, size)


def _describe_plates(connection: sa.Connection, ids: Sequence[int]) -> list[Row]:
    return [
        {
            **plate,
            "standing": standing(plate).label,
            "why": plate["reason"] and in_words(plate["reason"]),
            "call_rate": plate["qc"]["call_rate"],
        }
        for plate in describe_plates(connection, ids)
    ]


def list_of_samples(connection: sa.Connection, project_id: int) -> Listing:
    query = sa.select(*sample_totals.c["sample", "tested", "call_rate"]).filter_by(project_id=project_id)
    matching, describe = (partial(one, connection, project_id) for one in (sample_matches, describe_samples))
    return Listing(
        "Samples",
        {"sample": "Sample", "aliases": "Also called", "tested": "Wells", "call_rate": "Call rate"},
        Stored(connection, query, [sample_totals.c.sample], matching, describe),  # type: ignore[arg-type]
        {"all": View("All"), "failed": View("Failed", HAS_FAILED, "call_rate")},
    )


def list_of_assays(connection: sa.Connection, project_id: int) -> Listing:
    def share(part: sa.ColumnElement[int], whole: sa.ColumnElement[int], name: str) -> sa.Label[float]:
        return (sa.cast(part, sa.Double) / sa.func.nullif(whole, 0, type_=sa.Double)).label(name)

    sums = totals.c
    not_passed = sums.review_plates + sums.failed_plates
    query = sa.select(
        sums.assay,
        sums.plates,
        share(sums.called_wells, sums.sample_wells, "call_rate"),
        share(not_passed, sums.plates, "trouble_rate"),
        share(sums.review_plates, sums.plates, "review_rate"),
        share(sums.failed_plates, sums.plates, "fail_rate"),
        share(sums.drift_sum, sums.drift_plates, "drift"),
        # One doubtful plate of one says less than eight of ten.
        (not_passed / (sums.plates + 2.0) - (sums.called_wells + 1.0) / (sums.sample_wells + 1.0)).label("badness"),
    ).where(sums.project_id == project_id, sums.instrument == EVERY, sums.assay != EVERY)
    columns = {"assay": "Assay", "plates": "Plates", "call_rate": "Call rate", "trouble_rate": "Did not pass"}
    columns |= {"review_rate": "Sent to review", "fail_rate": "Failed", "drift": "Mean drift"}
    views = {"all": View("All"), "worst": View("Worst first", sort="-badness")}
    return Listing("Assays", columns, Stored(connection, query, [sums.assay]), views)


def list_of_studies(connection: sa.Connection, project_id: int) -> Listing:
    studies = sorted(list_studies(connection, project_id, EVERYTHING)["items"], key=lambda study: study["last_job_at"])
    columns = {"name": "Study", "jobs": "Jobs", "well_count": "Wells", "last_job_at": "Latest job"}
    return Listing("Studies", columns, Rows(studies[::-1]))
