"""The tables about samples: verdicts, consensus, lines, markers' errors, traits, and what to do next."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import IO, Any

import numpy as np

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import allele_names, genotype_codes, spelling_table
from orthocall.formats.writers.text import CSV, join_rows, number_cells, write_lines
from orthocall.samples.next_steps import next_steps
from orthocall.samples.profiles import MISSING
from orthocall.samples.traits import count_favourable
from orthocall.schemas.sample import LinePurity, MarkerErrors, SampleVerdict, Step
from orthocall.scoring.replicates import State

ROWS_AT_A_TIME = 8192
VERDICT_COLUMNS = ("sample", "verdict", "findings", "call_rate", "heterozygosity", "sex", "same_as")
MORE_COLUMNS = ("parentage", "evidence", "accepted", "individual", "mother", "father", "sheet_sex", "population")
_STATES = np.array([state.name.lower() for state in State], dtype=object)
_VERDICTS = ("ok", "check", "failed")


def write_verdicts(export: Export, out: IO[bytes]) -> None:
    verdicts, records = export.verdicts, export.facts.sheet.values()
    export.notes += () if records else verdicts.notes()
    own = (*VERDICT_COLUMNS, *MORE_COLUMNS)
    others = dict.fromkeys(heading for record in records for heading in record.get("metadata") or ())
    headings = [*own, *(f"sheet_{heading}" if heading in own else heading for heading in others)]
    _write_table(out, headings, (_verdict_row(verdict, others) for verdict in verdicts))


def _verdict_row(verdict: SampleVerdict, others: Iterable[str]) -> Sequence[object]:
    record: Mapping[str, Any] = verdict["record"] or {}
    findings, metadata = verdict["findings"], record.get("metadata") or {}
    return (
        verdict["sample"],
        verdict["verdict"],
        " ".join([finding["code"] for finding in findings if not finding["accepted"]]),
        verdict["call_rate"],
        verdict["heterozygosity"],
        verdict["sex"],
        _spaced(verdict["same_as"]),
        verdict["parentage"],
        "; ".join([finding["evidence"] for finding in findings] + verdict["remarks"]),
        " ".join([finding["code"] for finding in findings if finding["accepted"]]),
        *map(record.get, ("individual", "mother", "father", "sex", "population")),
        *map(metadata.get, others),
    )


def _spaced(names: Iterable[str]) -> str:
    return " ".join([f'"{name}"' if " " in name else name for name in names])


def write_lines_purity(export: Export, out: IO[bytes]) -> None:
    lines = ({**line, "off_types": _spaced(line["off_types"])} for line in export.verdicts.lines())
    _write_records(out, LinePurity, lines)


def write_marker_errors(export: Export, out: IO[bytes]) -> None:
    _write_records(out, MarkerErrors, export.study.marker_errors())


def write_next_steps(export: Export, out: IO[bytes]) -> None:
    _write_records(out, Step, next_steps(export.merge(), export.verdicts.poor_dna()))


def write_traits(export: Export, out: IO[bytes]) -> None:
    _write_table(out, *tabulate_traits(export))


def tabulate_traits(export: Export) -> tuple[list[str], Iterable[Sequence[object]]]:
    """The headings, and a row a line, with the best first."""
    matrix = export.merge()
    selection, sheet = count_favourable(matrix), matrix.screening.sheet
    if not selection.copies:
        export.notes.append("None of these assays has a favourable allele. Register `favourable_allele` and `trait`.")
    worst = np.zeros(len(sheet.individuals), np.int64)
    np.maximum.at(worst, sheet.individual, [_VERDICTS.index(verdict["verdict"]) for verdict in export.verdicts])
    order = selection.ranking[: None if selection.copies else 0]
    columns = [
        [sheet.individuals[line] for line in order.tolist()],
        selection.total[order].tolist(),
        selection.uncalled[order].tolist(),
        [_VERDICTS[verdict] for verdict in worst[order].tolist()],
        *(
            [None if count == MISSING else count for count in trait[order].tolist()]
            for trait in selection.copies.values()
        ),
    ]
    headings = ["line", "favourable_alleles", "uncalled_markers", "verdict", *selection.copies]
    return headings, zip(*columns, strict=True)


def write_consensus(export: Export, out: IO[bytes]) -> None:
    """A row for each sample and assay that was tested, with the wells for and against its genotype."""
    matrix = export.merge()
    samples = np.array(CSV.cells(matrix.samples), dtype=object)
    write_lines(out, ["sample,assay,state,genotype,confidence,wells,calls,supporting,against"])
    for marker, cells in matrix:
        wells = matrix.wells(marker)
        cell = cells["sample"].searchsorted(wells["sample"])
        is_call, has_genotype = wells["state"] == State.CALLED.value, cells["state"] == State.CALLED.value
        supports = is_call & (genotype_codes(wells) == genotype_codes(cells)[cell])
        tried, calls, supporting = (np.bincount(cell[part], minlength=len(cells)) for part in (..., is_call, supports))
        columns = [
            samples[cells["sample"]].tolist(),
            [CSV.cell(marker.name)],
            _STATES[cells["state"]].tolist(),
            np.where(has_genotype, spelling_table(*allele_names(marker), _spell)[genotype_codes(cells)], "").tolist(),
            number_cells(np.where(has_genotype, cells["confidence"], np.nan)),
            *map(number_cells, (tried, calls, supporting, calls - supporting)),
        ]
        write_lines(out, join_rows(columns, ","))


def _spell(alleles: list[str], ploidy: int) -> str:
    return "/".join(alleles)


def _write_records(out: IO[bytes], kind: type, records: Iterable[Mapping[str, object]]) -> None:
    headings = list(kind.__annotations__)
    _write_table(out, headings, ([record[heading] for heading in headings] for record in records))


def _write_table(out: IO[bytes], headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    write_lines(out, [",".join(CSV.cells(headings))])
    remaining = iter(rows)
    while block := list(islice(remaining, ROWS_AT_A_TIME)):
        columns = (
            CSV.cells([None if cell is None else str(cell) for cell in cells]) for cells in zip(*block, strict=True)
        )
        write_lines(out, map(",".join, zip(*columns, strict=True)))
