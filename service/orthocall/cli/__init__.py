"""The `orthocall` command.

Every command's module is imported on every start, so each imports what it needs inside its function.
"""

import sys
from typing import Annotated

import typer

from orthocall.cli import changes, examples, find, keys, options, remote, review, score, serve, studies, watch, worker
from orthocall.garbage import collect_garbage_seldom
from orthocall.version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_REMOTE = remote.submit, remote.jobs, review.plates, review.approve, review.reject, remote.rescore, remote.export
for command in (
    score.score,
    examples.examples,
    watch.watch,
    *_REMOTE,
    changes.changes,
    find.find,
    review.assays,
    studies.samples,
    studies.studies,
    studies.move,
    serve.serve,
    worker.worker,
):
    app.command()(options.spread_groups(command))
app.add_typer(studies.mend, name="mend")
app.add_typer(keys.app, name="keys")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"orthocall {VERSION}")
        raise typer.Exit


@app.callback()
def _orthocall(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """SNP genotypes from two-dye fluorescence (KASP, TaqMan, Fluidigm)."""


def main() -> None:
    collect_garbage_seldom()
    # On Windows typer expands wildcards as a shell would, even in quotes, and `watch` takes patterns.
    app(prog_name="orthocall", windows_expand_args=sys.argv[1:2] != ["watch"])
