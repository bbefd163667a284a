"""`orthocall changes`, which reads a server's change feed."""

from pathlib import Path
from typing import Annotated

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected
from orthocall.cli.output import open_output
from orthocall.cli.terminal import print_rows, say

_COLUMNS = ("job_id", "n", "plate_id", "assay", "version", "released", "deleted", "changed_at", "study", "external_id")


def changes(
    cursor: Annotated[str | None, typer.Option(help="Only the changes after this one.")] = None,
    cursor_file: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Keeps the cursor, so that each run lists only what is new.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON a change.")] = False,
    *,
    server: options.Server,
) -> None:
    """List the changes to released calls, oldest first, in columns separated by tabs."""
    import orjson

    with connected(server) as client:
        if not cursor and cursor_file and cursor_file.exists():
            cursor = cursor_file.read_text("utf-8-sig", "replace").strip()
        if not as_json:
            print_rows([_COLUMNS])
        for page in client.changes(cursor):
            cursor = page["next_cursor"]
            if as_json:
                typer.echo(b"".join(orjson.dumps(item) + b"\n" for item in page["items"]), nl=False)
            else:
                print_rows(map(item.get, _COLUMNS) for item in page["items"])
        if cursor_file:
            with open_output(cursor_file) as out:  # Only now, so that a run that fails is listed again in full.
                out.write(f"{cursor}\n".encode())
        else:
            say(f"Next time, give --cursor {cursor}")
