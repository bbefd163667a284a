"""HapMap, as GAPIT and as TASSEL read it: a row a marker, on the assay's own strand, with one letter an allele."""

import re
from typing import IO, NamedTuple

import numpy as np

from orthocall.formats.strands import DELETION, forward_alleles
from orthocall.formats.writers.export import Export, find_polyploidy
from orthocall.formats.writers.spelling import check_matrix_size, genotype_codes, missing_code, spelling_table
from orthocall.formats.writers.text import LINE_BREAKERS, TABBED, Dialect, write_lines
from orthocall.scoring.markers import Marker, genome_order

PLACE_FIELDS = ("chromosome", "position", "strand")
UNUSED_COLUMNS = ("assembly#", "center", "protLSID", "assayLSID", "panelLSID", "QCcode")
# It splits the header and the first row at any space.
TASSEL = Dialect(encoded=LINE_BREAKERS + '" ')
_LAST_TASSEL_POSITION = 2**31 - 1


class _Row(NamedTuple):
    marker: Marker
    chromosome: str
    position: object


def write_hapmap(export: Export, out: IO[bytes]) -> None:
    """GAPIT knows a heterozygote only as a pair of bases, so two stand in for an indel's alleles."""
    markers = genome_order(_require(export, "HapMap"))
    if indels := [marker.name for marker in markers if "D" in (_letters(marker) or "")]:
        export.note_names("GAPIT has no code for indels, so A is the deletion and C the insertion in", indels)
    rows = [_Row(one, str(one.registered("chromosome") or "NA"), one.registered("position") or "NA") for one in markers]
    _write(export, rows, out, TABBED, str.maketrans("DI", "AC"))


def write_tassel(export: Export, out: IO[bytes]) -> None:
    """TASSEL needs a whole number for every position, and its own order."""
    placed, unplaced = [], []
    for marker in _require(export, "TASSEL's HapMap"):
        chromosome, position = marker.registered("chromosome"), marker.registered("position")
        if chromosome and isinstance(position, int) and position <= _LAST_TASSEL_POSITION:
            placed.append(_Row(marker, str(chromosome), position))
        else:
            unplaced.append(marker)
    if unplaced:
        names = [marker.name for marker in unplaced]
        export.note_names("Numbered along chromosome 0, for want of a place that TASSEL can hold", names)
    rows = placed + [_Row(marker, "0", number) for number, marker in enumerate(unplaced, 1)]
    rows.sort(key=lambda row: (_tassel_order(row.chromosome), row.position, TASSEL.cell(row.marker.name)))
    _write(export, rows, out, TASSEL, str.maketrans("DI", "-+"))


def _tassel_order(chromosome: str) -> str:
    """Text order, but for a leading number. So 2 comes before 10, and Ca10 before Ca2."""
    name = TASSEL.cell(chromosome).upper().removeprefix("CHROMOSOME").removeprefix("CHR")
    return re.sub(r"^[0-9]+", lambda digits: digits[0].zfill(5), name)


def _require(export: Export, format_name: str) -> list[Marker]:
    matrix = export.merge()
    return export.require(format_name, lambda marker: _find_lacks(marker) + find_polyploidy(matrix, marker))


def _write(export: Export, rows: list[_Row], out: IO[bytes], dialect: Dialect, indel_codes: dict[int, int]) -> None:
    export.report_blanks((row.marker for row in rows), PLACE_FIELDS)
    matrix = export.matrix
    check_matrix_size(len(matrix.samples), len(rows))
    header = ["rs#", "alleles", "chrom", "pos", "strand", *UNUSED_COLUMNS, *dialect.cells(matrix.samples)]
    write_lines(out, ["\t".join(header)])
    for marker, chromosome, position in rows:
        letters = (_letters(marker) or "").translate(indel_codes)
        cells = matrix.cells(marker)
        codes = np.full(len(matrix.samples), missing_code(marker.ploidy), np.uint8)
        codes[cells["sample"]] = genotype_codes(cells)
        place = [chromosome, str(position), str(marker.registered("strand") or "NA")]
        fixed = [*dialect.cells([marker.name, "/".join(letters), *place]), *["NA"] * len(UNUSED_COLUMNS)]
        write_lines(out, ["\t".join(fixed + spelling_table(letters[0], letters[1], _spell)[codes].tolist())])


def _find_lacks(marker: Marker) -> list[str]:
    if _letters(marker):
        return []
    return ["alleles that one letter can stand for" if marker.alleles else "alleles"]


def _letters(marker: Marker) -> str | None:
    """A letter for X and one for Y."""
    if not marker.alleles:
        return None
    x, y = marker.alleles["x"].upper(), marker.alleles["y"].upper()
    if x == y:
        return None
    if DELETION in (x, y):
        return "DI" if x == DELETION else "ID"
    if {x, y} == {"DEL", "INS"}:
        return x[0] + y[0]
    if len(x) != len(y) and forward_alleles(marker.alleles, "+"):
        return "DI" if len(x) < len(y) else "ID"
    return x + y if len(x + y) == 2 and set(x + y) <= set("ACGTDI") else None


def _spell(alleles: list[str], ploidy: int) -> str:
    """Both loaders go by the width of the first cells, so a haploid call is doubled."""
    return "".join(alleles * (2 if ploidy == 1 else 1)) or "NN"
