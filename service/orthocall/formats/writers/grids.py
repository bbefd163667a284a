"""Tables with a row a sample and a column an assay: LGC's grid, Flapjack's own, and dosages."""

from typing import IO

from orthocall.formats.strands import DELETION
from orthocall.formats.writers.export import Export
from orthocall.formats.writers.sample_rows import Speller, sample_blocks
from orthocall.formats.writers.spelling import Spelling, allele_names, spell_with_colons, spelling_table
from orthocall.formats.writers.text import CSV, LINE_BREAKERS, Dialect, write_lines
from orthocall.samples.matrix import CallMatrix

# Flapjack splits a grid at every comma, quoted or not, which would move each call to the next assay.
GRID = Dialect(encoded=LINE_BREAKERS + '",;')
# It skips a line that starts with #, and says nothing.
FLAPJACK = Dialect(encoded=LINE_BREAKERS + '"', reserved="#")


def write_grid(export: Export, out: IO[bytes]) -> None:
    _write_rows(export.merge(), out, "DNA \\ Assay", GRID, ",", spell_with_colons, absent="-")


def write_flapjack(export: Export, out: IO[bytes]) -> None:
    _write_rows(export.merge(), out, "# fjFile = GENOTYPE\n", FLAPJACK, "\t", _spell_for_flapjack)


def write_dosages(export: Export, out: IO[bytes]) -> None:
    _write_rows(export.merge(), out, "sample", CSV, ",", _count_y, ("X", "Y"))


def _spell_for_flapjack(alleles: list[str], ploidy: int) -> str:
    names = ["DEL" if allele == DELETION else allele for allele in alleles]
    return names[0] if len(set(names)) == 1 else "/".join(names) or "-"


def _count_y(alleles: list[str], ploidy: int) -> str:
    return str(alleles.count("Y")) if alleles else "NA"


def _write_rows(
    matrix: CallMatrix,
    out: IO[bytes],
    opening: str,
    dialect: Dialect,
    separator: str,
    spell: Spelling,
    alleles: tuple[str, str] | None = None,
    absent: str | None = None,
) -> None:
    speller = Speller([spelling_table(*(alleles or allele_names(marker)), spell, absent) for marker in matrix.markers])
    names = dialect.cells(matrix.samples)
    write_lines(out, [separator.join([opening, *dialect.cells(marker.name for marker in matrix.markers)])])
    for samples, codes in sample_blocks(matrix, matrix.markers):
        rows = zip(samples, speller.rows(codes, separator), strict=True)
        write_lines(out, (names[sample] + separator + row for sample, row in rows))
