"""The formats with a row a sample: LGC's grid, and Flapjack's own."""

from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

from orthocall.formats.strands import DELETION
from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import (
    Spelling,
    allele_names,
    check_matrix_size,
    genotype_codes,
    spell_with_colons,
    spelling_table,
)
from orthocall.formats.writers.text import LINE_BREAKERS, TABBED, Dialect, write_lines
from orthocall.samples.matrix import CallMatrix
from orthocall.scoring.replicates import cells_of_samples

CODES_IN_MEMORY = 16_000_000
TEXTS_IN_MEMORY = 65_536

# Flapjack splits a grid at every comma, quoted or not, which would move each call to the next assay.
GRID = Dialect(encoded=LINE_BREAKERS + '",;')


def write_grid(export: Export, out: IO[bytes]) -> None:
    _write_rows(export.merge(), out, "DNA \\ Assay", GRID, ",", spell_with_colons)


def write_flapjack(export: Export, out: IO[bytes]) -> None:
    _write_rows(export.merge(), out, "# fjFile = GENOTYPE\n", TABBED, "\t", _spell_for_flapjack)


def _spell_for_flapjack(alleles: list[str], ploidy: int) -> str:
    names = ["DEL" if allele == DELETION else allele for allele in alleles]
    return names[0] if len(set(names)) == 1 else "/".join(names) or "-"


def _write_rows(
    matrix: CallMatrix, out: IO[bytes], opening: str, dialect: Dialect, separator: str, spell: Spelling
) -> None:
    check_matrix_size(len(matrix.samples), len(matrix.markers))
    write_lines(out, [separator.join([opening, *dialect.cells(marker.name for marker in matrix.markers)])])
    if not matrix.samples:
        return
    pairs: dict[tuple[str, str], int] = {}
    pair_of_marker = np.array([pairs.setdefault(allele_names(marker), len(pairs)) for marker in matrix.markers])
    tables = np.array([spelling_table(x, y, spell) for x, y in pairs])
    for samples, codes in _sample_blocks(matrix):
        rows = map(separator.join, tables[pair_of_marker, codes].tolist())
        write_lines(out, map(separator.join, zip(dialect.cells(samples), rows, strict=True)))


def _sample_blocks(matrix: CallMatrix) -> Iterator[tuple[Sequence[str], NDArray[np.uint8]]]:
    """Some samples at a time, with their codes in the shape (samples, markers). The code 0 is an untested cell."""
    samples, width = list(matrix.samples), len(matrix.markers)
    per_pass, per_block = CODES_IN_MEMORY // width + 1, TEXTS_IN_MEMORY // width + 1
    for first in range(0, len(samples), per_pass):
        names = samples[first : first + per_pass]
        codes = np.zeros((len(names), width), np.uint8)
        for marker, cells in matrix:
            tested = cells_of_samples(cells, first, per_pass)
            codes[tested["sample"] - first, marker.number] = genotype_codes(tested)
        for start in range(0, len(names), per_block):
            yield names[start : start + per_block], codes[start : start + per_block]
