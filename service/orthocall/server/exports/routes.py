import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response

from orthocall.formats.writers import FORMATS, ZIP, ExportSummary, FormatName, write_export
from orthocall.server.exports.choosing import OneJob, SeveralJobs
from orthocall.server.exports.downloads import ScratchFile, send_file
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import JobRow
from orthocall.server.studies.scope import is_large, load_scope
from orthocall.server.web.dependencies import run_off_loop
from orthocall.server.web.spec import NO_RESULT

router = APIRouter(prefix="/v1", tags=["Exports"])

# Proxies commonly allow 4 kB for all the headers.
MAX_NOTES_BYTES = 3000

_FORMAT_LIST = "\n".join(f"- `{name}`: {format.title}. {format.description}" for name, format in FORMATS.items())
_HEADERS = {
    "Orthocall-Held-Back": ("integer", "Calls left empty because they are not released."),
    "Orthocall-Conflicts": ("integer", "Samples and assays whose replicates disagree."),
    "Orthocall-Repeats": ("integer", "Samples and assays that were tested and still have no call."),
    "Orthocall-Notes": ("string", "A JSON list of sentences for the user."),
}
_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "The file.",
        "content": {
            media_type.partition(";")[0]: {} for media_type in [*(f.media_type for f in FORMATS.values()), ZIP]
        },
        "headers": {name: {"description": text, "schema": {"type": kind}} for name, (kind, text) in _HEADERS.items()},
    },
    404: {},
    413: {},
    **NO_RESULT,
}


class ExportOptions(NamedTuple):
    format: FormatName
    unreleased: bool
    skip_incomplete: bool
    bundle: bool


async def _options(  # FastAPI would call a class, or a plain function, in another thread.
    format: Annotated[FormatName, Query(description=_FORMAT_LIST)] = "csv",
    unreleased: Annotated[bool, Query(description="Give unreleased calls instead of holding them back.")] = False,
    skip_incomplete: Annotated[
        bool, Query(description="Leave out assays that lack what the format needs, instead of refusing.")
    ] = False,
    bundle: Annotated[bool, Query(description="A zip of the file, its conflicts, repeats and summary.")] = False,
) -> ExportOptions:
    return ExportOptions(format, unreleased, skip_incomplete, bundle)


Options = Annotated[ExportOptions, Depends(_options)]


@router.get("/jobs/{job_id}/export", response_class=Response, responses=_RESPONSES)
async def export_job(request: Request, jobs: OneJob, options: Options, path: ScratchFile) -> Response:
    """The job's final calls, as a file for another program."""
    return await _export(request, jobs, options, path)


@router.get("/exports", response_class=Response, responses=_RESPONSES)
async def export_jobs(request: Request, jobs: SeveralJobs, options: Options, path: ScratchFile) -> Response:
    """One file from a study, or from several jobs, such as a run and its repeats."""
    return await _export(request, jobs, options, path)


async def _export(request: Request, jobs: Sequence[JobRow], options: ExportOptions, path: Path) -> Response:
    summary = await run_off_loop(request, partial(_write, jobs, options, path), large=is_large(jobs))
    format = FORMATS[options.format]
    name = (jobs[0].id if len(jobs) == 1 else "genotypes") + (".zip" if options.bundle else format.suffix)
    headers = {"Content-Disposition": f'attachment; filename="{name}"', **_summary_headers(summary)}
    return send_file(path, ZIP if options.bundle else format.media_type, headers)


def _write(jobs: Sequence[JobRow], options: ExportOptions, path: Path, service: Service) -> ExportSummary:
    plates, assays, facts = load_scope(service.database, jobs)
    with path.open("wb") as out:
        return write_export(
            options.format,
            plates,
            out,
            assays=assays,
            facts=facts,
            unreleased=options.unreleased,
            skip_incomplete=options.skip_incomplete,
            bundle=options.bundle,
        )


def _summary_headers(summary: ExportSummary) -> dict[str, str]:
    counts = {"Held-Back": summary["held_back"], "Conflicts": summary["conflicts"], "Repeats": summary["repeats"]}
    headers = {f"Orthocall-{name}": str(count) for name, count in counts.items()}
    # The standard library's JSON is printable ASCII, whatever names the notes hold.
    notes, longest = summary["notes"], MAX_NOTES_BYTES
    while len(encoded := json.dumps(notes)) > MAX_NOTES_BYTES:
        longest //= 2
        notes = [note if len(note) <= longest else note[:longest] + "..." for note in summary["notes"]]
    return headers | {"Orthocall-Notes": encoded}
