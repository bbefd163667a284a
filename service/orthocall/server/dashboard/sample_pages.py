"""The samples seen, the sample sheets, and one sample's genotypes and wells."""

from collections.abc import Sequence

import sqlalchemy as sa
from fastapi import Response
from fastapi.responses import RedirectResponse

from orthocall.plots.words import in_words
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.listing import EVERYTHING, Asking, Listing, Rows
from orthocall.server.dashboard.project_lists import list_of_samples
from orthocall.server.dashboard.rendering import page_router, url
from orthocall.server.dashboard.wording import Genotype, job_name, standing
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.calls import list_calls
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.matrix import read_matrix
from orthocall.server.queries.sample_search import describe_samples
from orthocall.server.queries.schemas import ListedCall
from orthocall.server.queries.search import keep_to_indexes
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JOBS
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, wells
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.studies.sheets import read_sheet
from orthocall.server.web.dependencies import CurrentService

router = page_router()

JOBS_OFFERED = 200
# Only a control has more, and its latest are enough.
MOST_WELLS = 1000


def list_of_sheet(connection: sa.Connection, project_id: int, study: str | None) -> Listing:
    records = read_sheet(connection, project_id, study, EVERYTHING)["items"]
    others = [{f"+{heading}": cell for heading, cell in (record.get("metadata") or {}).items()} for record in records]
    columns = {name: in_words(name) for name in ("sample", "individual", "mother", "father", "sex", "population")}
    columns |= {key: key[1:] for cells in others for key in cells}
    return Listing("Sample sheet", columns, Rows([{**one, **more} for one, more in zip(records, others, strict=True)]))


@router.get("/samples/sheet")
def show_project_sheet(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    with service.database.reading() as connection:
        return list_of_sheet(connection, caller.project_id, None).answer(asked, "project_sheet.html")


@router.get("/samples")
def show_samples(caller: Reader, service: CurrentService, asked: Asking, name: str = "") -> Response:
    """A name travels in the query, where no character of it can be taken for part of a path."""
    with service.database.reading() as connection:
        if not name:
            return list_of_samples(connection, caller.project_id).answer(asked, "samples.html")
        if not (found := describe_samples(connection, caller.project_id, [name])):
            return RedirectResponse(url(asked.request, "/samples", search=name[:200]), 303)
        (merged,) = read_matrix(connection, caller.project_id, PageRequest(1), [name])["items"]
        if not merged["cells"]:
            return RedirectResponse(url(asked.request, "/samples/wells", name=name), 303)
        about = _about_sample(connection, caller.project_id, name)
    rows = [
        {
            **cell,
            "assay": assay,
            "genotype": Genotype(cell["state"], cell["genotype"] or cell["call"], cell["dosage"], cell["ploidy"]),
        }
        for assay, cell in sorted(merged["cells"].items())
    ]
    columns = {"assay": "Assay", "genotype": "Genotype", "confidence": "Confidence", "wells": "Wells"}
    return Listing(name, columns, Rows(rows), size=len(rows)).answer(asked, "sample.html", sample=found[0], **about)


@router.get("/samples/wells")
def show_wells(caller: Reader, service: CurrentService, asked: Asking, name: str = "") -> Response:
    project_id = caller.project_id
    with service.database.reading() as connection:
        if not (found := describe_samples(connection, project_id, [name])):
            raise NotFoundError(f"No well holds a sample named {name}.")
        keep_to_indexes(connection)
        about = _about_sample(connection, project_id, name)
        calls = list_calls(connection, project_id, PlateFilter(sample=name), PageRequest(MOST_WELLS), unreleased=True)
    listing, is_cut = _list_of_wells(name, calls["items"]), bool(calls["next_cursor"])
    return listing.answer(asked, "sample_wells.html", sample=found[0], most=MOST_WELLS, is_cut=is_cut, **about)


def _about_sample(connection: sa.Connection, project_id: int, name: str) -> dict[str, object]:
    """The latest jobs in which it can be mended, and their studies."""
    of_name = wells.c.project_id == project_id, wells.c.sample == name, wells.c.role.in_(("sample", "control", "omit"))
    numbers = sa.select(wells.c.entry_id // ENTRY_IDS_PER_JOB).where(*of_name)
    latest = JOBS.where(jobs.c.number.in_(numbers), jobs.c.replaced_by.is_(None)).order_by(jobs.c.number.desc())
    found = connection.execute(latest.limit(JOBS_OFFERED)).all()
    return {
        "job_names": {job.id: job_name(job._asdict()) for job in found},
        "studies": sorted({job.study for job in found if job.study}),
    }


def _list_of_wells(name: str, calls: Sequence[ListedCall]) -> Listing:
    rows = [
        {
            **call,
            "call": (call["genotype"] or call["call"] or "No call")
            + " (not released)" * bool(call["call"] and not call["released"]),
            "remark": "Set by hand" if call["manual"] else call["reason"] and in_words(call["reason"]),
            "standing": standing(call).label,
        }
        for call in calls
    ]
    columns = {"assay": "Assay", "call": "Call", "confidence": "Confidence", "remark": "Remark", "plate_id": "Plate"}
    columns |= {"well": "Well", "standing": "Plate's status", "date": "Date"}
    return Listing(f"{name} wells", columns, Rows(rows))
