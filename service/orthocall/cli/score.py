"""`orthocall score`."""

from pathlib import Path
from typing import Annotated

import typer

from orthocall.cli import options
from orthocall.cli.output import choose_format, open_output, protect_inputs
from orthocall.cli.terminal import Exit, progress, reporting_errors, say


def score(
    files: Annotated[list[Path], typer.Argument(help="Exports or JSON batches; - is stdin.")],
    output: options.Output = None,
    format: options.Format = None,
    report: Annotated[Path | None, typer.Option(help="Also write the HTML report to this file.")] = None,
    assays: Annotated[Path | None, typer.Option(help="The assay registry's table.")] = None,
    samples: options.Samples = None,
    accept: Annotated[list[str] | None, typer.Option(metavar="SAMPLE", help="Accept its findings. Repeatable.")] = None,
    study: Annotated[str | None, typer.Option(help="A name for these files together, to head the report.")] = None,
    reference: Annotated[list[Path] | None, typer.Option(help="Exported assay memory. Repeatable.")] = None,
    unreleased: options.Unreleased = False,
    skip_incomplete: options.SkipIncomplete = False,
    bundle: options.Bundle = False,
    check: options.Check = False,
    quiet: options.Quiet = False,
    *,
    reading: options.Reading,
    scoring: options.Scoring,
) -> None:
    """Score files on this machine, with no server, and print a CSV row a well.

    The format `batch` gives each file as the JSON batch that it is read as, without scoring it.
    """
    format = choose_format(format, output, bundle, extra=["batch"])
    if check and format == "batch":
        raise typer.BadParameter("does not apply to batch, which is not scored", param_hint="--check")
    from orthocall.cli.local_run import LocalRun

    with reporting_errors():
        inputs = [*files, reading.plate_map, assays, samples, *(reference or ())]
        protect_inputs(output, inputs)
        protect_inputs(report, [*inputs, output])
        read_options = reading.load()
        with progress(wanted=not quiet) as show:
            run = LocalRun(assays, reference or [], show)
            run.describe_samples(samples, accept or [])
            run.read(files, read_options, scoring.given())
            with open_output(output) as out:
                choices = {"unreleased": unreleased, "skip_incomplete": skip_incomplete, "bundle": bundle}
                run.write(format, out, study, not quiet, **choices)
            if report:
                with open_output(report) as out:
                    run.write("html", out, study, unreleased=unreleased)
    if not quiet:
        say(*run.summary())
    say(*(f"note: {note}" for note in (*run.notes, *run.flag_notes())))
    if check and not run.all_passed():
        raise typer.Exit(Exit.NOT_ALL_PASSED)
