"""`orthocall samples`, `studies`, `move` and `mend`, which talk to a server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected, load_sheet
from orthocall.cli.terminal import counted, print_table, progress, say

if TYPE_CHECKING:
    from orthocall.schemas.study import Mend

mend = typer.Typer(no_args_is_help=True, help="Put a server's samples right. Each mend can be undone.")

Job = Annotated[str, typer.Argument(help="The job's id.")]
Sample = Annotated[str, typer.Argument(help="The sample's name.")]
InJob = Annotated[str | None, typer.Option("--job", help="In this job.")]
InStudy = Annotated[str | None, typer.Option("--study", help="In every job of this study.")]


def samples(
    sheet: Annotated[Path | None, typer.Argument(help="A table with a row a sample.")] = None,
    study: Annotated[str | None, typer.Option(help="For this study only, and not the whole project.")] = None,
    delete: Annotated[list[str] | None, typer.Option(metavar="SAMPLE", help="Remove its row. Repeatable.")] = None,
    *,
    server: options.Server,
) -> None:
    """Load a sample sheet into a server, or delete rows of one."""
    if not (sheet or delete):
        raise typer.BadParameter("Give a sheet, or --delete.")
    with connected(server) as client:
        for sample in delete or ():
            client.delete_sample(sample, study=study)
            say(f"Deleted the row for {sample}.")
        if sheet:
            say(load_sheet(client, sheet, study))


def studies(server: options.Server) -> None:
    """List a server's studies, in columns separated by tabs."""
    with connected(server) as client:
        print_table(("name", "jobs", "well_count", "last_job_at"), list(client.studies()))


def move(
    jobs: Annotated[list[str], typer.Argument(help="The jobs' ids.")],
    study: Annotated[str, typer.Option(help="The study to put them in, or '' to take them out of theirs.")],
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Put jobs in a study."""
    with connected(server) as client, progress("Moving"):
        for job in jobs:
            client.move(job, study or None, reason=reason)
    say(f"Moved {counted(len(jobs), 'job')} {f'to {study}' if study else 'out of any study'}.")


@mend.command()
@options.spread_groups
def rename(
    job: Job,
    sample: Sample,
    new_name: str,
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Give a sample another name, on every plate of a job."""
    _mend(server, action="rename", job_id=job, sample=sample, other=new_name, reason=reason)


@mend.command()
@options.spread_groups
def exchange(
    job: Job,
    sample: Sample,
    other: Sample,
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Give two samples of a job each other's names."""
    _mend(server, action="exchange", job_id=job, sample=sample, other=other, reason=reason)


@mend.command()
@options.spread_groups
def exclude(
    sample: Sample,
    job: InJob = None,
    study: InStudy = None,
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Leave a sample out of every assay."""
    _mend(server, action="exclude", job_id=job, study=study, sample=sample, reason=reason)


@mend.command()
@options.spread_groups
def accept(
    sample: Sample,
    finding: Annotated[str, typer.Argument(help="Its code, such as mixture.")],
    job: InJob = None,
    study: InStudy = None,
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Accept a finding. For a mixture, that releases its calls."""
    _mend(server, action="accept", job_id=job, study=study, sample=sample, finding=finding, reason=reason)


@mend.command()
@options.spread_groups
def undo(
    mend_id: Annotated[int, typer.Argument(metavar="ID", help="As the mend printed it.")],
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Take a mend back."""
    with connected(server) as client, progress("Undoing"):
        undone = client.undo_mend(mend_id, reason=reason)
    _report(undone)


@mend.command("list")
@options.spread_groups
def list_mends(job: InJob = None, study: InStudy = None, *, server: options.Server) -> None:
    """List the mends, newest first, in columns separated by tabs."""
    from orthocall.schemas.study import Mend

    with connected(server) as client:
        print_table(list(Mend.__annotations__), list(client.mends(job_id=job, study=study)))


def _mend(server: options.Server, **fields: Any) -> None:
    if bool(fields["job_id"]) == bool(fields.get("study")):
        raise typer.BadParameter("give either this or --study", param_hint="--job")
    with connected(server) as client, progress("Mending"):
        made = client.mend(**fields)
    typer.echo(made["id"])
    _report(made)


def _report(made: "Mend") -> None:
    from orthocall.schemas.study import describe_mend

    say(f"{describe_mend(made)}.")
