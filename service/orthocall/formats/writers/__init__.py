"""Results written as the files that other programs load.

A format is a row of `FORMATS` and a function of `(export, out)`. Nothing heavy is imported until a file is written,
so that the command line and the client can name the formats for free.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pkgutil import resolve_name
from types import MappingProxyType
from typing import IO, TYPE_CHECKING, Literal, NamedTuple

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.writers.summary import ExportSummary

if TYPE_CHECKING:
    from orthocall.formats.writers.export import Export
    from orthocall.samples.screening import SampleFacts
    from orthocall.schemas.assay import Assay
    from orthocall.schemas.result import PlateResult
    from orthocall.schemas.sample import SampleVerdict

__all__ = ["FORMATS", "ExportSummary", "Format", "FormatName", "Rewalkable", "write_export"]

FormatName = Literal[
    "csv",
    "xlsx",
    "vcf",
    "hapmap",
    "tassel",
    "lgc",
    "grid",
    "flapjack",
    "dosage",
    "plink",
    "genepop",
    "structure",
    "breedbase",
    "breedbase-markers",
    "conflicts",
    "repeats",
    "samples",
    "next-steps",
    "consensus",
    "lines",
    "marker-errors",
    "traits",
    "everything",
]


class Format(NamedTuple):
    writer: str
    suffix: str
    media_type: str
    title: str
    description: str
    shows_status: bool = False
    """It has a row for every well of every read, with its plate's status."""
    with_controls: bool = False
    """Named controls are written beside the samples."""
    with_wells: bool = False
    """It reads `export.entries`, as those that show status do too."""


@dataclass(frozen=True)
class Rewalkable:
    """A job's plates, made afresh for each walk so that none has to be kept."""

    walk: Callable[[], Iterator[PlateResult]]

    def __iter__(self) -> Iterator[PlateResult]:
        return self.walk()


CSV = "text/csv; charset=utf-8"
TEXT = "text/plain; charset=utf-8"
ZIP = "application/zip"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

FORMATS: dict[FormatName, Format] = {
    "csv": Format(
        "long_csv:write_csv", ".csv", CSV, "Table of calls", "A row a well, with its plate's status", shows_status=True
    ),
    "xlsx": Format(
        "xlsx:write_xlsx", ".xlsx", XLSX, "Excel workbook", "A row a well, and a sheet of plates", shows_status=True
    ),
    "vcf": Format("vcf:write_vcf", ".vcf", TEXT, "VCF", "Version 4.3"),
    "hapmap": Format("hapmap:write_hapmap", ".hmp.txt", TEXT, "HapMap", "For GAPIT"),
    "tassel": Format("hapmap:write_tassel", ".tassel.hmp.txt", TEXT, "TASSEL HapMap", "For TASSEL"),
    "lgc": Format(
        "lgc:write_report",
        ".lgc.csv",
        CSV,
        "LGC report",
        "As LGC and Intertek deliver it",
        with_controls=True,
        with_wells=True,
    ),
    "grid": Format(
        "grids:write_grid",
        ".grid.csv",
        CSV,
        "Genotype grid",
        "A row a sample and a column an assay",
        with_controls=True,
    ),
    "flapjack": Format("grids:write_flapjack", ".genotype", TEXT, "Flapjack", "Its genotype file", with_controls=True),
    "dosage": Format(
        "grids:write_dosages", ".dosage.csv", CSV, "Dosages", "Copies of the Y allele, for R", with_controls=True
    ),
    "plink": Format("plink:write_plink", ".plink.zip", ZIP, "PLINK", "Its .bed, .bim and .fam, zipped"),
    "genepop": Format("populations:write_genepop", ".gen", TEXT, "Genepop", "By population"),
    "structure": Format("populations:write_structure", ".str", TEXT, "STRUCTURE", "At any ploidy"),
    "breedbase": Format("breedbase:write_results", ".breedbase.csv", CSV, "Breedbase results", "Its KASP results file"),
    "breedbase-markers": Format(
        "breedbase:write_markers", ".markers.csv", CSV, "Breedbase markers", "Its marker table"
    ),
    "conflicts": Format("follow_up:write_conflicts", ".conflicts.csv", CSV, "Conflicts", "Replicates that disagree"),
    "repeats": Format(
        "follow_up:write_repeats", ".repeats.csv", CSV, "Repeats", "Samples and assays that still have no call"
    ),
    "samples": Format(
        "samples:write_verdicts", ".samples.csv", CSV, "Verdicts", "A verdict for each sample, with its evidence"
    ),
    "next-steps": Format(
        "samples:write_next_steps", ".next-steps.csv", CSV, "Next steps", "What to extract, run again and review"
    ),
    "consensus": Format(
        "samples:write_consensus", ".consensus.csv", CSV, "Consensus", "Merged replicates, with their support"
    ),
    "lines": Format("samples:write_lines_purity", ".lines.csv", CSV, "Lines", "Each line's purity and off-types"),
    "marker-errors": Format(
        "samples:write_marker_errors", ".marker-errors.csv", CSV, "Error rates", "Each marker's error rate"
    ),
    "traits": Format("samples:write_traits", ".traits.csv", CSV, "Traits", "Lines by traits, with the best first"),
    "everything": Format(
        "", ".everything.zip", ZIP, "Everything", "A zip of the calls, verdicts and all the lists", with_wells=True
    ),
}


def write_export(
    format: FormatName,
    jobs: Mapping[str, Iterable[PlateResult]],
    out: IO[bytes],
    *,
    assays: Mapping[str, Assay] = MappingProxyType({}),
    unreleased: bool = False,
    skip_incomplete: bool = False,
    bundle: bool = False,
    facts: SampleFacts | None = None,
    watch_verdicts: Callable[[Iterable[SampleVerdict]], None] | None = None,
) -> ExportSummary:
    """Write the jobs' plates to `out`.

    Args:
        jobs: Each job's id, or a file's name, with its plates, which are walked once.
        assays: The registry.
        unreleased: Give the calls of current reads that are not released, instead of holding them back.
        skip_incomplete: Leave out the assays that lack something the format needs, instead of raising InputError.
        bundle: Write a zip of the export, its conflicts, its repeats and its summary.
        facts: The sample sheet, and the findings that a person has accepted.
        watch_verdicts: Is given the samples' verdicts, whatever the format, unless there are too many to judge.
    """
    from orthocall.formats.writers.export import Export
    from orthocall.samples.screening import NO_FACTS

    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
    shows_status = FORMATS[format].shows_status
    export = Export(
        jobs,
        assays,
        unreleased=unreleased,
        skip_incomplete=skip_incomplete,
        with_controls=FORMATS[format].with_controls,
        with_wells=shows_status or FORMATS[format].with_wells,
        facts=facts or NO_FACTS,
    )
    with closing(export):
        if watch_verdicts:
            with suppress(TooLargeError):
                watch_verdicts(export.verdicts)
        if bundle or format == "everything":
            return _write_bundle(format, export, out)
        _write(format, export, out)
        return export.summarise(shows_status)


def _write(format: FormatName, export: Export, out: IO[bytes]) -> None:
    resolve_name(f"{__name__}.{FORMATS[format].writer}")(export, out)


def _write_bundle(format: FormatName, export: Export, out: IO[bytes]) -> ExportSummary:
    from zipfile import ZIP_DEFLATED, ZipFile

    is_everything = format == "everything"
    formats: list[FormatName] = ["xlsx", "grid", "consensus", "traits"] if is_everything else [format]
    formats += ["conflicts", "repeats"]
    if export.facts.sheet or is_everything:
        formats += ["samples", "next-steps", "lines", "marker-errors"]
    if format == "breedbase":
        formats.append("breedbase-markers")
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for member_format in dict.fromkeys(formats):
            with archive.open("genotypes" + FORMATS[member_format].suffix, "w", force_zip64=True) as member:
                _write(member_format, export, member)
        summary = export.summarise(FORMATS[format].shows_status)
        archive.writestr("summary.json", json.dumps(summary, indent=2))
    return summary
