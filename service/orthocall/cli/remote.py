"""`orthocall submit`, `rescore`, `jobs` and `export`, which talk to a server."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected, load_sheet, reporting_refusals
from orthocall.cli.output import choose_format, open_output
from orthocall.cli.terminal import Exit, cell, counted, progress, say
from orthocall.formats.writers import FormatName

if TYPE_CHECKING:
    from orthocall.client import Client
    from orthocall.schemas.job import Job

# A small job that is waited for runs in its request, and skips the queue.
FIRST_WAIT_SECONDS = 2


def submit(
    files: Annotated[list[Path], typer.Argument(help="Exports or JSON batches; a job each.")],
    wait: Annotated[bool, typer.Option(help="Wait until the jobs have finished.")] = True,
    timeout: Annotated[float | None, typer.Option(min=0, help="The most seconds to wait for a job.")] = None,
    external_id: Annotated[str | None, typer.Option(help="Your own id for the job.")] = None,
    study: options.JobsStudy = None,
    samples: options.Samples = None,
    idempotency_key: Annotated[str | None, typer.Option(help="A repeat with this key gives the first job.")] = None,
    check: options.Check = False,
    quiet: options.Quiet = False,
    *,
    server: options.Server,
    reading: options.Reading,
    scoring: options.ServerScoring,
) -> None:
    """Send files to a server, and print each job's id."""
    if check and not wait:
        raise typer.BadParameter("needs the jobs to be waited for", param_hint="--check")
    with connected(server) as client:
        read_options = reading.load()
        for path in files:
            path.stat()  # A mistyped name should stop the command before anything is stored.
        if samples:
            say(*[load_sheet(client, samples, study, quiet)] * (not quiet))
        submitted = {}
        for number, path in enumerate(dict.fromkeys(files)):
            key = f"{idempotency_key}:{number}" if idempotency_key and number else idempotency_key
            with reporting_refusals(path), progress(f"Sending {path}", not quiet):
                submitted[path] = client.submit_file(
                    path,
                    read_options,
                    options=scoring.given(),
                    external_id=external_id,
                    study=study,
                    idempotency_key=key,
                    wait=FIRST_WAIT_SECONDS * wait,
                )
            typer.echo(submitted[path]["id"])
        has_doubts = _follow(client, submitted, wait, timeout, quiet)
        if samples and wait:
            has_doubts |= _judge(client, [job["id"] for job in submitted.values()], study, quiet)
    if check and has_doubts:
        raise typer.Exit(Exit.NOT_ALL_PASSED)


def _judge(client: "Client", job_ids: list[str], study: str | None, quiet: bool) -> bool:
    """Say what was found of the samples. Returns whether any has a finding."""
    from orthocall.cli.summary import SampleTally

    with progress("Judging the samples", not quiet):
        for job in client.jobs(study=study) if study else ():  # Others may still be sending theirs.
            if job["finished_at"] is None:
                client.wait(job["id"])
        judgement, tally = client.verdicts(() if study else job_ids, study=study), SampleTally()
    tally.take(judgement["samples"])
    say(*(() if quiet else tally.lines()), *(f"note: {note}" for note in judgement["notes"]))
    return bool(tally.doubtful)


def rescore(
    job: Annotated[str, typer.Argument(help="The job to replace.")],
    clear: Annotated[list[str] | None, typer.Option(help="An option to take away, such as role. Repeatable.")] = None,
    reason: options.Reason = None,
    wait: Annotated[bool, typer.Option(help="Wait until the new job has finished.")] = True,
    timeout: Annotated[float | None, typer.Option(min=0, help="The most seconds to wait.")] = None,
    quiet: options.Quiet = False,
    *,
    server: options.Server,
    reading: options.Reading,
    scoring: options.ServerScoring,
) -> None:
    """Score a server's job again with other options, and print the id of the job that replaces it."""
    with connected(server) as client:
        with progress(f"Reading {job} again", not quiet):
            new = client.rescore(
                job,
                reading.load(),
                options=scoring.given(),
                clear=clear or (),
                reason=reason,
                wait=FIRST_WAIT_SECONDS * wait,
            )
        typer.echo(new["id"])
        _follow(client, {new["file_name"] or job: new}, wait, timeout, quiet)


def _follow(client: "Client", submitted: Mapping[Any, "Job"], wait: bool, timeout: float | None, quiet: bool) -> bool:
    """Say what became of each job, and exit if one failed. Returns whether any plate did not pass."""
    from orthocall.cli.summary import Tally, describe_job, job_notes, plate_statuses

    has_failed = has_doubts = False
    for name, job in submitted.items():
        if wait:
            with progress(f"Scoring {name}", not quiet):
                job = client.wait(job["id"], timeout)
        tally = Tally()
        for plate in client.plates(job["id"]) if job["status"] == "done" else ():
            tally.add(plate)
        is_failure = job["status"] in ("failed", "cancelled")
        if is_failure or not quiet:
            say(f"{name}: {describe_job(job)}", *tally.details())
        say(*(f"note: {name}: {note}" for note in (*job_notes(job), *tally.note_lines())))
        has_failed |= is_failure
        has_doubts |= bool(tally.doubtful) or plate_statuses(job).get("pass") != job["plate_count"]
    if has_failed:
        raise typer.Exit(Exit.JOB_FAILED)
    return has_doubts


def jobs(
    ids: Annotated[list[str] | None, typer.Argument(help="Only these jobs.")] = None,
    status: Literal["queued", "running", "done", "failed", "cancelled"] | None = None,
    external_id: Annotated[str | None, typer.Option(help="Only the jobs with this id of yours.")] = None,
    study: Annotated[str | None, typer.Option(help="Only the jobs of this study.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="The most jobs to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON a job, with every field.")] = False,
    *,
    server: options.Server,
) -> None:
    """List a server's jobs, newest first, in columns separated by tabs."""
    import orjson

    with connected(server) as client:
        listing = client.jobs(status=status, external_id=external_id, study=study, page_size=min(limit, 1000))
        found = [client.job(job_id) for job_id in ids] if ids else list(islice(listing, limit))
    if not as_json:
        typer.echo("id\tstatus\tcreated_at\tplates\twells\tpass\treview\tfail\tfile_name\texternal_id\tcontents")
    for job in found:
        typer.echo(orjson.dumps(job) if as_json else "\t".join(_job_cells(job)).encode())


def export(
    ids: Annotated[list[str] | None, typer.Argument(help="Several jobs are merged into one file.")] = None,
    study: Annotated[str | None, typer.Option(help="All the jobs of this study, in place of ids.")] = None,
    output: options.Output = None,
    format: options.Format = None,
    unreleased: options.Unreleased = False,
    skip_incomplete: options.SkipIncomplete = False,
    bundle: options.Bundle = False,
    quiet: options.Quiet = False,
    *,
    server: options.Server,
) -> None:
    """Fetch the calls of a server's jobs."""
    format = choose_format(format, output, bundle)
    ids = ids or []
    if bool(ids) == bool(study):
        raise typer.BadParameter("give either this or some jobs' ids", param_hint="--study")
    if format == "json" and len(ids) != 1:
        raise typer.BadParameter(f"{format} takes one job", param_hint="--format")
    notes = []
    with connected(server) as client, open_output(output) as out, progress("Exporting", not quiet) as show:

        def show_size(size: int) -> None:
            show(f"Fetching: {size / 1e6:,.1f} MB")

        if format == "html":
            client.save_report(ids, out, show_size, study=study)
        elif format == "json":
            client.save_results(ids[0], out, show_size)
        else:
            choices = {"unreleased": unreleased, "skip_incomplete": skip_incomplete, "bundle": bundle}
            notes = client.export(ids, cast(FormatName, format), out, study=study, progress=show_size, **choices).notes
    if not quiet:
        say(f"Exported {study or counted(len(ids), 'job')} as {format}{f' to {output}' if output else ''}.")
    say(*(f"note: {note}" for note in notes))


def _job_cells(job: "Job") -> Iterator[str]:
    from orthocall.cli.summary import plate_statuses

    statuses = [plate_statuses(job).get(status) for status in ("pass", "review", "fail")]
    created = job["created_at"].isoformat(timespec="seconds")
    cells = [job["id"], job["status"], created, job["plate_count"], job["well_count"], *statuses]
    return map(cell, [*cells, job["file_name"], job["external_id"], job["contents"]])
