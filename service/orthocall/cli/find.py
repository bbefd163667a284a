"""`orthocall find`, which talks to a server."""

from itertools import islice
from typing import Annotated, Any, Literal

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected
from orthocall.cli.terminal import print_rows, say

# Each kind's name, and what else tells one from another.
_SHOWN: dict[Any, tuple[str, ...]] = {
    "samples": ("sample", "aliases"),
    "assays": ("assay",),
    "plates": ("plate_id", "assay", "job_id", "n"),
    "jobs": ("id", "external_id", "file_name"),
    "studies": ("name",),
}


def find(
    text: Annotated[str, typer.Argument(help="A part of a name, in any letter case.")] = "",
    kind: Literal["samples", "assays", "plates", "jobs", "studies"] | None = None,
    failed: Annotated[bool, typer.Option("--failed", help="Only samples called in under half their wells.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="The most of each kind to list.")] = 20,
    *,
    server: options.Server,
) -> None:
    """Find a server's samples, assays, plates, jobs, files and studies. Each line starts with its kind."""
    if failed and kind not in (None, "samples"):
        raise typer.BadParameter("applies only to samples", param_hint="--failed")
    has_found = False
    with connected(server) as client:
        for one in (one for one in _SHOWN if one == ("samples" if failed else kind or one)):
            found = client.find(one, text, failed=failed or None, limit=min(limit + 1, 1000))
            for item in islice(found, limit):
                has_found = True
                print_rows([[one, *map(item.get, _SHOWN[one])]])
            if next(found, None):
                say(f"note: More {one} match. Give more of the name, or a higher --limit.")
    if not has_found:
        say("Nothing matches.")
