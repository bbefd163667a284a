"""The studies, and the pages about the samples of one. A job has the same pages for its own samples."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query, Request, Response

from orthocall.formats.writers.spelling import check_matrix_size
from orthocall.plots.words import in_words
from orthocall.schemas.study import describe_mend
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.job_pages import about_job
from orthocall.server.dashboard.listing import EVERYTHING, Asked, Asking, Listing, Row, Rows, View
from orthocall.server.dashboard.project_lists import list_of_jobs, list_of_studies
from orthocall.server.dashboard.rendering import page_router
from orthocall.server.dashboard.sample_pages import list_of_sheet
from orthocall.server.dashboard.study_tables import StudyTables, tabulate_study
from orthocall.server.dashboard.wording import job_name
from orthocall.server.db.matching import pattern_for
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.lookup import JobRow, find_done_job
from orthocall.server.store.tables.jobs import UNFINISHED
from orthocall.server.studies.mending import list_mends
from orthocall.server.studies.scope import jobs_of_study
from orthocall.server.web.dependencies import CurrentService

router = page_router()

ASSAYS_A_PAGE = 24
_VERDICTS = {"failed": "Failed", "check": "To check", "ok": "OK"}
_STEPS = {"extract": "Extract again", "rerun": "Run again", "review": "Review"}


class Subject(NamedTuple):
    """A study, or one job."""

    study: str | None
    jobs: list[JobRow]
    """Those that have a result."""
    context: dict[str, Any]

    def show(self, asked: Asked, template: str, listing: Listing, **more: object) -> Response:
        return listing.answer(asked, f"study_{template}.html", **self.context, **more)


def _find_subject(caller: Reader, request: Request, service: CurrentService, name: str = "") -> Subject:
    with service.database.reading() as connection:
        if job_id := request.path_params.get("job_id"):
            jobs = [find_done_job(connection, caller.project_id, job_id)]
            context = about_job(connection, jobs[0]) | {"study": None}
        else:
            jobs = jobs_of_study(connection, caller.project_id, name)
            context = {"study": name, "unfinished": sum(job.status in UNFINISHED for job in jobs)}
    done = [job for job in jobs if job.status == "done"]
    context |= {
        "job_names": {job.id: job_name(job._asdict()) for job in done},
        "wells": sum(job.well_count for job in done),
    }
    return Subject(context["study"], done, context)


Chosen = Annotated[Subject, Depends(_find_subject)]


async def _tabulate(request: Request, subject: Chosen) -> StudyTables:
    if not subject.jobs:
        raise ConflictError("No job of this study has been scored yet.")
    return await tabulate_study(request, subject.jobs)


Tables = Annotated[StudyTables, Depends(_tabulate)]
Page = Callable[..., Response]


def _for_both(part: str) -> Callable[[Page], Page]:
    return lambda page: router.get(f"/studies/{part}")(router.get(f"/jobs/{{job_id}}/{part}")(page))


def _views(key: str, labels: Mapping[str, str], rows: list[Row]) -> dict[str, View]:
    counts = Counter(row[key] for row in rows)

    def view(label: str) -> View:
        return View(f"{label} ({counts[label]:,})", lambda row: row[key] == label)

    return {"all": View("All")} | {name: view(label) for name, label in labels.items()}


@router.get("/studies")
def show_studies(caller: Reader, service: CurrentService, asked: Asking, name: str = "") -> Response:
    subject = _find_subject(caller, asked.request, service, name) if name else None
    with service.database.reading() as connection:
        if subject:
            return subject.show(asked, "jobs", list_of_jobs(connection, caller.project_id, name))
        return list_of_studies(connection, caller.project_id).answer(asked, "studies.html")


@router.get("/studies/sheet")
def show_sheet(caller: Reader, service: CurrentService, asked: Asking, subject: Chosen) -> Response:
    with service.database.reading() as connection:
        return subject.show(asked, "sheet", list_of_sheet(connection, caller.project_id, subject.study))


@_for_both("verdicts")
def show_verdicts(asked: Asking, subject: Chosen, tables: Tables) -> Response:
    rows: list[Row] = [
        {
            **sample,
            "verdict": label,
            "evidence": [f"{in_words(one['code'])}: {one['evidence']}" for one in sample["findings"]]
            + sample["remarks"],
            "parentage": sample["parentage"] and in_words(sample["parentage"]),
            "individual": sample["record"] and sample["record"].get("individual"),
            "jobs": tables.jobs_by_sample[number],
        }
        for verdict, label in _VERDICTS.items()
        for number, sample in enumerate(tables.judgement["samples"])
        if sample["verdict"] == verdict
    ]
    columns = {"sample": "Sample", "verdict": "Verdict", "evidence": "Evidence", "call_rate": "Call rate"}
    columns |= {"heterozygosity": "Heterozygosity"}
    optional = {"sex": "Sex", "parentage": "Parentage", "individual": "Individual"}
    columns |= {key: heading for key, heading in optional.items() if any(row[key] for row in rows)}
    listing = Listing("Verdicts", columns, Rows(rows), _views("verdict", _VERDICTS, rows))
    return subject.show(asked, "verdicts", listing, notes=tables.judgement["notes"])


@_for_both("genotypes")
def show_genotypes(
    asked: Asking, subject: Chosen, tables: Tables, assay: str = "", first: Annotated[int, Query(ge=0)] = 0
) -> Response:
    matching = [column for column in tables.assays if re.search(pattern_for(assay), column.marker.name)]
    first = first if first < len(matching) else 0
    shown = matching if asked.download else matching[first : first + ASSAYS_A_PAGE]
    rows: list[dict[str, Any]] = [{"sample": sample["sample"]} for sample in tables.judgement["samples"]]
    check_matrix_size(len(rows), len(shown))
    markers = {f"assay{column.marker.number}": column.marker for column in shown}
    for key, column in zip(markers, shown, strict=True):
        for sample, code in zip(column.samples.tolist(), column.codes.tolist(), strict=True):
            rows[sample][key] = column.genotypes[code]
    listing = Listing("Genotypes", {"sample": "Sample"} | {key: one.name for key, one in markers.items()}, Rows(rows))
    return subject.show(asked, "genotypes", listing, first=first, assays=len(matching), step=ASSAYS_A_PAGE)


@_for_both("next-steps")
def show_next_steps(asked: Asking, subject: Chosen, tables: Tables) -> Response:
    names = subject.context["job_names"]
    rows: list[Row] = [
        {**step, "action": _STEPS[step["action"]], "job_name": names[step["job"]]}
        for step in tables.judgement["next_steps"]
    ]
    columns = {"action": "To do", "sample": "Sample", "assay": "Assay", "reason": "Why"}
    if any(row["source_plate"] or row["source_well"] for row in rows):
        columns |= {"source_plate": "Source plate", "source_well": "Source well"}
    columns |= {"plate_id": "Plate", "well": "Well", "job_name": "Job"}
    return subject.show(asked, "steps", Listing("Next steps", columns, Rows(rows), _views("action", _STEPS, rows)))


@_for_both("lines")
def show_lines(asked: Asking, subject: Chosen, tables: Tables) -> Response:
    columns = {"individual": "Line or individual", "tubes": "Tubes", "purity": "Purity", "off_types": "Off-types"}
    empty = "No line has two tubes. In the sample sheet, “individual” says which tubes should match."
    return subject.show(asked, "table", Listing("Lines", columns, Rows(tables.judgement["lines"])), empty=empty)


@_for_both("traits")
def show_traits(asked: Asking, subject: Chosen, tables: Tables) -> Response:
    headings = ["Line", "Favourable alleles", "Assays with no call", "Verdict", *tables.trait_headings[4:]]
    columns = {str(place): heading for place, heading in enumerate(headings)}
    rows = [dict(zip(columns, row, strict=True)) | {"3": _VERDICTS[str(row[3])]} for row in tables.traits]
    empty = "None of these assays has a favourable allele. Give it one, and a trait, in the registry."
    return subject.show(asked, "table", Listing("Traits", columns, Rows(rows)), empty=empty)


@_for_both("error-rates")
def show_error_rates(asked: Asking, subject: Chosen, tables: Tables) -> Response:
    columns = {"assay": "Assay", "call_rate": "Call rate", "error_rate": "Error rate"}
    columns |= {"replicate_calls": "Calls with a replicate", "replicate_errors": "Disagree", "dropouts": "Dropouts"}
    columns |= {"offspring": "Calls with a parent", "mendelian_errors": "Mendelian errors"}
    listing = Listing("Error rates", columns, Rows(tables.judgement["markers"]))
    return subject.show(asked, "table", listing, empty="No assay has a sample.")


@_for_both("mends")
def show_mends(caller: Reader, service: CurrentService, asked: Asking, subject: Chosen) -> Response:
    job_id = None if subject.study else subject.jobs[0].id
    with service.database.reading() as connection:
        mends = list_mends(connection, caller.project_id, job_id, subject.study, EVERYTHING)["items"]
    rows = [
        {
            **mend,
            "what": describe_mend(mend | {"undone_at": None}),
            "where": subject.context["job_names"].get(mend["job_id"], "The whole study"),
        }
        for mend in mends
    ]
    columns = {"id": "No.", "created_at": "When", "actor": "Who", "what": "What", "where": "In", "reason": "Why"}
    return subject.show(asked, "mends", Listing("Mends", columns | {"undone_at": "Undone"}, Rows(rows)))
