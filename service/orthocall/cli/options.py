"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from orthocall.formats.readers.options import ReadOptions, parse_columns, parse_roles
from orthocall.formats.writers import FORMATS


def _reading(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Reading the file", show_default=False, **settings)


def _scoring(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Scoring", show_default=False, **settings)


Columns = Annotated[
    list[str] | None, _reading("--column", metavar="FIELD=HEADING", help="Name a column, as x=FAM. Repeatable.")
]
Roles = Annotated[
    list[str] | None, _reading("--role", metavar="PATTERN=ROLE", help="Give samples a role, as 'H2O*=ntc'. Repeatable.")
]
PlateMap = Annotated[Path | None, _reading(help="A list or grid that gives each well's sample, assay or role.")]
AssayName = Annotated[str | None, _reading(help="The assay's name.")]
PlateId = Annotated[str | None, _reading(help="The plate's name.")]
Instrument = Annotated[str | None, _reading(help="The instrument's name.")]
Read = Annotated[int | None, _reading(help="Which read of the plate this is.")]
Dyes = Annotated[str | None, _reading(metavar="X,Y", help="The dyes, as FAM,HEX, where the file does not say.")]
Decimal = Annotated[Literal["point", "comma"] | None, _reading(help="The decimal mark, where the file leaves it open.")]

Ploidy = Annotated[int | None, _scoring(help="Where neither the file nor the assay gives one. Otherwise 2.")]
MinConfidence = Annotated[float | None, _scoring(help="Leave a well uncalled if it is less sure than this.")]
Population = Annotated[str | None, _scoring(help="none, hardy_weinberg, inbred, f2, backcross or f1.")]
Parents = Annotated[list[str] | None, _scoring("--parent", help="A parent's sample name, for f1. Give it twice.")]
Method = Annotated[Literal["robust", "classic"] | None, _scoring(help="robust unless told otherwise.")]
Clusters = Annotated[int | None, _scoring(help="For classic: the number of lines.")]
Details = Annotated[bool, _scoring("--details", help="Add probabilities, projections and silhouette widths.")]

Samples = Annotated[Path | None, typer.Option(help="The sample sheet: individuals, parents and sexes.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write, instead of stdout.")]
Format = Annotated[
    str | None,
    typer.Option("--format", "-f", help=f"{', '.join(FORMATS)}, html or json. By default, as -o ends; else csv."),
]
Unreleased = Annotated[bool, typer.Option("--unreleased", help="Do not hold back the calls of doubtful plates.")]
SkipIncomplete = Annotated[
    bool, typer.Option("--skip-incomplete", help="Leave out assays that lack what the format needs.")
]
Bundle = Annotated[bool, typer.Option("--bundle", help="Write a zip, with the conflicts and the samples to repeat.")]
Check = Annotated[bool, typer.Option("--check", help="Exit with 3 unless every plate passes.")]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="No summary or progress. Notes and errors are still shown.")]
Reason = Annotated[str | None, typer.Option(help="Why, for the record.")]
Url = Annotated[str | None, typer.Option(help="The server. By default ORTHOCALL_URL, or http://127.0.0.1:8000.")]
Retries = Annotated[int, typer.Option(min=0, help="How often to try again if the server is busy or away.")]


def read_options(columns: Columns, roles: Roles, plate_map: PlateMap, **names: Any) -> ReadOptions:
    return ReadOptions(
        parse_columns(columns or ()),
        parse_roles(roles or ()),
        plate_map=plate_map.read_bytes() if plate_map else None,
        **names,
    )


def scoring_options(population: Population, parents: Parents, details: bool, **options: Any) -> Any:
    """Only those that were given, so that a JSON batch keeps its own. The batch's schema checks them."""
    if population or parents:
        options["population"] = {"kind": population or "f1"} | ({"parents": parents} if parents else {})
    return {name: value for name, value in (options | {"details": details or None}).items() if value is not None}
