"""The pair of files that Breedbase's KASP upload takes."""

from typing import IO

import numpy as np

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import allele_names, genotype_codes, spell_with_colons, spelling_table
from orthocall.formats.writers.text import LINE_BREAKERS, Dialect, join_rows, number_cells, percent_encode, write_lines
from orthocall.scoring.markers import Marker

PLACE_FIELDS = ("chromosome", "position")
# Its parser reads a line at a time, and fails on any byte that is not ASCII.
BREEDBASE = Dialect(encoded=LINE_BREAKERS, quoted='",;', ascii_only=True)


def write_results(export: Export, out: IO[bytes]) -> None:
    matrix = export.merge()
    names = [*matrix.samples, *(marker.name for marker in matrix.markers)]
    if foreign := [name for name in names if not name.isascii()]:
        export.note_names(
            "Breedbase takes only ASCII, so these names are percent-encoded, and must be so there", foreign
        )
    samples = np.array(BREEDBASE.cells(matrix.samples), dtype=object)
    write_lines(out, ["MarkerName,SampleName,SNPcall,Xvalue,Yvalue"])
    for marker, cells in matrix:
        columns = [
            [BREEDBASE.cell(marker.name)],
            samples[cells["sample"]].tolist(),
            spelling_table(*_alleles(marker), spell_with_colons)[genotype_codes(cells)].tolist(),
            number_cells(cells["x"]),
            number_cells(cells["y"]),
        ]
        write_lines(out, join_rows(columns, ","))


def write_markers(export: Export, out: IO[bytes]) -> None:
    markers = export.merge().markers
    export.report_blanks(markers, ("alleles", *PLACE_FIELDS))
    write_lines(out, ["MarkerName,Xallele,Yallele,Chromosome,Position,Sequence"])
    for marker in markers:
        place = [str(marker.registered(field) or "") for field in PLACE_FIELDS]
        write_lines(out, [",".join([BREEDBASE.cell(marker.name), *_alleles(marker), *BREEDBASE.cells(place), ""])])


def _alleles(marker: Marker) -> tuple[str, str]:
    x, y = ("".join(c if c.isascii() else percent_encode(c) for c in allele) for allele in allele_names(marker))
    return x, y
