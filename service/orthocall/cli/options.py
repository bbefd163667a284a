"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from orthocall.formats.readers.options import ReadOptions, parse_columns, parse_roles
from orthocall.formats.writers import FORMATS

Url = Annotated[str | None, typer.Option(help="The server. By default ORTHOCALL_URL, or http://127.0.0.1:8000.")]


def _reading(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Reading the file", show_default=False, **settings)


def _scoring(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Scoring", show_default=False, **settings)


@dataclass(frozen=True)
class Reading:
    columns: Annotated[
        list[str] | None, _reading("--column", metavar="FIELD=HEADING", help="Name a column, as x=FAM. Repeatable.")
    ] = None
    roles: Annotated[
        list[str] | None,
        _reading("--role", metavar="PATTERN=ROLE", help="Give samples a role, as 'H2O*=ntc'. Repeatable."),
    ] = None
    plate_map: Annotated[Path | None, _reading(help="A list or grid that gives each well's sample, assay or role.")] = (
        None
    )
    assay: Annotated[str | None, _reading(help="The assay's name.")] = None
    plate_id: Annotated[str | None, _reading(help="The plate's name.")] = None
    instrument: Annotated[str | None, _reading(help="The instrument's name.")] = None
    read: Annotated[int | None, _reading(help="Which read of the plate this is.")] = None
    decimal: Annotated[
        Literal["point", "comma"] | None, _reading(help="The decimal mark, where the file leaves it open.")
    ] = None
    dyes: Annotated[str | None, _reading(metavar="X,Y", help="The dyes, as FAM,HEX, where the file does not say.")] = (
        None
    )

    def load(self) -> ReadOptions:
        loaded: dict[str, Any] = {
            "columns": parse_columns(self.columns or ()),
            "roles": parse_roles(self.roles or ()),
            "plate_map": self.plate_map.read_bytes() if self.plate_map else None,
        }
        return ReadOptions(**vars(self) | loaded)


@dataclass(frozen=True)
class Scoring:
    ploidy: Annotated[int | None, _scoring(help="Where neither the file nor the assay gives one. Otherwise 2.")] = None
    min_confidence: Annotated[float | None, _scoring(help="Leave a well uncalled if it is less sure than this.")] = None
    population: Annotated[str | None, _scoring(help="none, hardy_weinberg, inbred, f2, backcross or f1.")] = None
    parents: Annotated[
        list[str] | None, _scoring("--parent", help="A parent's sample name, for f1. Give it twice.")
    ] = None
    method: Annotated[Literal["robust", "classic"] | None, _scoring(help="robust unless told otherwise.")] = None
    clusters: Annotated[int | None, _scoring(help="For classic: the number of lines.")] = None
    details: Annotated[bool, _scoring("--details", help="Add probabilities, projections and silhouette widths.")] = (
        False
    )

    def given(self) -> Any:
        """Only those that were given, so that a JSON batch keeps its own. The batch's schema checks them."""
        given = {name: value for name, value in vars(self).items() if value is not None and value is not False}
        parents = {"parents": given.pop("parents")} if "parents" in given else {}
        if self.population or parents:
            given["population"] = {"kind": self.population or "f1"} | parents
        return given


@dataclass(frozen=True)
class ServerScoring(Scoring):
    reference: Annotated[str | None, _scoring(help="The assays' memory: latest, none or a version.")] = None

    def given(self) -> Any:
        version = {"reference": int(self.reference)} if self.reference and self.reference.isdecimal() else {}
        return super().given() | version


@dataclass(frozen=True)
class Server:
    url: Url = None
    retries: Annotated[int, typer.Option(min=0, help="How often to try again if the server is busy or away.")] = 5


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
JobsStudy = Annotated[str | None, typer.Option(help="The study that the jobs belong to.")]


def spread_groups(command: Callable[..., None]) -> Callable[..., None]:
    """For typer, which knows no groups: a parameter that is one of the classes above becomes an option a field."""
    parameters = signature(command).parameters
    groups: dict[str, Any] = {name: one.annotation for name, one in parameters.items() if is_dataclass(one.annotation)}

    @wraps(command)
    def gather(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    spread = [one for name, one in parameters.items() if name not in groups]
    spread += [one for group in groups.values() for one in signature(group).parameters.values()]
    gather.__signature__ = Signature([one.replace(kind=one.KEYWORD_ONLY) for one in spread])  # type: ignore[attr-defined]
    gather.__annotations__ = {one.name: one.annotation for one in spread}
    return gather
