"""`orthocall plates`, `approve`, `reject` and `assays`, which talk to a server."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected
from orthocall.cli.terminal import counted, print_table, progress, say
from orthocall.errors import InputError

if TYPE_CHECKING:
    from orthocall.client import Client

JobId = Annotated[str, typer.Argument(help="The job's id.")]
Numbers = Annotated[list[int] | None, typer.Argument(help="Plates, by the `n` that `orthocall plates` gives.")]
OfAssay = Annotated[list[str] | None, typer.Option("--assay", help="The current reads of this assay. Repeatable.")]
Waiting = Annotated[bool, typer.Option("--waiting", help="Every plate of the job that waits for review.")]
_COLUMNS = ("plate_id", "assay", "read", "status", "review", "current_read", "released", "reason")


def plates(job: JobId, *, server: options.Server) -> None:
    """List a job's plates, in columns separated by tabs."""
    with connected(server) as client, progress("Listing"):
        found = list(client.plates(job))
    print_table(("n", *_COLUMNS), ({**plate, "n": n} for n, plate in enumerate(found)))


def _decision(action: Literal["approve", "reject"], effect: str) -> Callable[..., None]:
    def decide(
        job: JobId,
        numbers: Numbers = None,
        assays: OfAssay = None,
        waiting: Waiting = False,
        reason: options.Reason = None,
        *,
        server: options.Server,
    ) -> None:
        with connected(server) as client, progress("Deciding"):
            versions = _choose(client, job, numbers or [], assays or [], waiting)
            done = getattr(client, action)(job, versions, reason=reason)
        count, released = counted(len(done), "plate"), sum(plate["released"] for plate in done)
        say(f"Approved {count}; {released:,} released." if action == "approve" else f"Rejected {count}.")

    decide.__name__ = action
    decide.__doc__ = f"{action.title()} some of a job's plates, which {effect} their calls: all of them, or none."
    return decide


approve, reject = _decision("approve", "releases"), _decision("reject", "holds back")


def assays(
    table: Annotated[Path, typer.Argument(help="The registry's table.")],
    reason: options.Reason = None,
    *,
    server: options.Server,
) -> None:
    """Load a table of assays into a server's registry: all of it, or none."""
    with connected(server) as client, progress(f"Loading {table}"):
        saved = client.load_assays(table, reason=reason)
    say("Assays: {created:,} created, {updated:,} updated, {unchanged:,} unchanged.".format_map(saved))
    if saved["ignored_columns"]:
        say(f"note: These columns were not read: {', '.join(saved['ignored_columns'])}.")


def _choose(client: "Client", job: str, numbers: list[int], assays: list[str], waiting: bool) -> dict[int, int]:
    """The version of each plate that is named in any of the three ways."""
    if not (numbers or assays or waiting):
        raise typer.BadParameter("Name the plates by number, with --assay, or with --waiting.")
    found = dict(enumerate(client.plates(job)))
    names = {plate["assay"] for plate in found.values()}
    if unknown := [
        *(f"plate {n}" for n in numbers if n not in found),
        *(f"assay {a!r}" for a in assays if a not in names),
    ]:
        raise InputError(f"Job {job} has no {unknown[0]}. Nothing was changed.")
    versions = {
        n: plate["version"]
        for n, plate in found.items()
        if n in numbers
        or (plate["current_read"] and (plate["assay"] in assays or (waiting and plate["review"] == "pending")))
    }
    if not versions:
        raise InputError(f"No current read of job {job} is among those named. Nothing was changed.")
    return versions
