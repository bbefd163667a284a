"""The samples seen, the sample sheets, and one sample's genotypes and wells."""

import sqlalchemy as sa
from fastapi import Response
from fastapi.responses import RedirectResponse

from orthocall.plots.words import in_words
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.listing import EVERYTHING, Asking, Listing, Row, Rows, Stored
from orthocall.server.dashboard.project_lists import list_of_samples
from orthocall.server.dashboard.rendering import page_router, url
from orthocall.server.dashboard.wording import Genotype, job_name, standing
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.calls import load_calls
from orthocall.server.queries.matrix import read_matrix
from orthocall.server.queries.sample_search import describe_samples
from orthocall.server.queries.samples import of_sample
from orthocall.server.queries.schemas import ListedCall
from orthocall.server.queries.search import keep_to_indexes
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JOBS
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, entries, wells
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.studies.sheets import read_sheet
from orthocall.server.web.dependencies import CurrentService

router = page_router()

JOBS_OFFERED = 200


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
        listing = _list_of_wells(connection, project_id, name)
        return listing.answer(asked, "sample_wells.html", sample=found[0], **about)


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


def _list_of_wells(connection: sa.Connection, project_id: int, name: str) -> Listing:
    place = sa.cast(wells.c.entry_id, sa.Text) + " " + sa.cast(wells.c.position, sa.Text)
    query = sa.select(place.label("place"), *entries.c["assay", "plate_id"], *wells.c["well", "confidence"])
    query = query.add_columns(entries.c.state.label("standing"), entries.c.dated_at.label("date"))
    query = query.where(*of_sample(project_id, name), entries.c.id == wells.c.entry_id, entries.c.run == wells.c.run)

    def describe(places: list[str]) -> list[Row]:
        wanted = [(int(entry), int(position)) for entry, position in map(str.split, places)]
        return list(map(_describe_call, load_calls(connection, project_id, name, wanted)))

    columns = {"assay": "Assay", "call": "Call", "confidence": "Confidence", "remark": "Remark", "plate_id": "Plate"}
    columns |= {"well": "Well", "standing": "Plate's status", "date": "Date"}
    newest = entries.c.dated_at.desc(), entries.c.id.desc(), wells.c.position
    return Listing(f"{name} wells", columns, Stored(connection, query, newest, None, describe))


def _describe_call(call: ListedCall) -> Row:
    return {
        **call,
        "call": (call["genotype"] or call["call"] or "No call")
        + " (not released)" * bool(call["call"] and not call["released"]),
        "remark": "Set by hand" if call["manual"] else call["reason"] and in_words(call["reason"]),
        "standing": standing(call).label,
    }
