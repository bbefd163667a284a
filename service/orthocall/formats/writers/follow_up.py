"""What is left to do after merging: the conflicts to look into, and the samples to repeat."""

from collections.abc import Callable
from typing import IO

import numpy as np

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import allele_names, genotype_codes, spelling_table
from orthocall.formats.writers.text import CSV, join_rows, write_lines
from orthocall.samples.matrix import CallMatrix
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import Calls, State, is_gap

REASONS = np.array([state.name.lower() for state in State], dtype=object)


def write_conflicts(export: Export, out: IO[bytes]) -> None:
    """A row for each call that takes part in a conflict."""
    matrix = export.merge()

    def select(marker: Marker, cells: Calls) -> tuple[Calls, list[str]]:
        disputed = cells["sample"][cells["state"] == State.CONFLICT.value]
        if not len(disputed):
            return cells[:0], []
        wells = matrix.wells(marker)
        wells = wells[np.isin(wells["sample"], disputed) & (wells["state"] == State.CALLED.value)]
        wells = wells[wells["sample"].argsort(kind="stable")]
        return wells, spelling_table(*allele_names(marker), _spell)[genotype_codes(wells)].tolist()

    _write_wells(matrix, out, "genotype", select)


def write_repeats(export: Export, out: IO[bytes]) -> None:
    """A row for each sample and assay that was tested and has no call, with one of its wells."""

    def select(marker: Marker, cells: Calls) -> tuple[Calls, list[str]]:
        uncalled = cells[is_gap(cells)]
        return uncalled, REASONS[uncalled["state"]].tolist()

    _write_wells(export.merge(), out, "reason", select)


def _spell(alleles: list[str], ploidy: int) -> str:
    return "/".join(alleles)


def _write_wells(
    matrix: CallMatrix, out: IO[bytes], heading: str, select: Callable[[Marker, Calls], tuple[Calls, list[str]]]
) -> None:
    samples, places = list(matrix.samples), list(matrix.places)
    write_lines(out, [f"sample,assay,{heading},well,source_plate,source_well,plate_id,job"])
    for marker, cells in matrix:
        wells, findings = select(marker, cells)
        if not findings:
            continue
        entries = [matrix.entries[entry] for entry in wells["entry"].tolist()]
        columns = [
            CSV.cells(samples[sample] for sample in wells["sample"].tolist()),
            [CSV.cell(marker.name)],
            findings,
            *map(CSV.cells, zip(*(places[place] for place in wells["place"].tolist()), strict=True)),
            CSV.cells(entry.plate_id for entry in entries),
            CSV.cells(entry.job for entry in entries),
        ]
        write_lines(out, join_rows(columns, ","))
