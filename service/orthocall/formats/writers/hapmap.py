"""HapMap: a row a marker, on the assay's own strand, with one letter an allele."""

from typing import IO

import numpy as np

from orthocall.formats.strands import DELETION, forward_alleles
from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import check_matrix_size, genotype_codes, missing_code, spelling_table
from orthocall.formats.writers.text import TABBED, write_lines
from orthocall.scoring.markers import Marker, genome_order

PLACE_FIELDS = ("chromosome", "position", "strand")
UNUSED_COLUMNS = ("assembly#", "center", "protLSID", "assayLSID", "panelLSID", "QCcode")


def write_hapmap(export: Export, out: IO[bytes]) -> None:
    """An indel is D and I, because GAPIT takes `--` and `++` for missing."""
    markers = export.require("HapMap", _find_lacks)
    if any({"D", "I"} & set(_letters(marker) or "") for marker in markers):
        export.notes.append(
            "Indels are written as D and I, which TASSEL does not know. For it, use the format `tassel`."
        )
    _write(export, genome_order(markers), out, {})


def write_tassel(export: Export, out: IO[bytes]) -> None:
    _write(export, genome_order(export.require("HapMap", _find_lacks)), out, str.maketrans("DI", "-+"))


def _write(export: Export, markers: list[Marker], out: IO[bytes], indel_codes: dict[int, int]) -> None:
    export.report_blanks(markers, PLACE_FIELDS)
    matrix = export.matrix
    check_matrix_size(len(matrix.samples), len(markers))
    header = ["rs#", "alleles", "chrom", "pos", "strand", *UNUSED_COLUMNS, *TABBED.cells(matrix.samples)]
    write_lines(out, ["\t".join(header)])
    for marker in markers:
        letters = (_letters(marker) or "").translate(indel_codes)
        cells = matrix.cells(marker)
        codes = np.full(len(matrix.samples), missing_code(marker.ploidy), np.uint8)
        codes[cells["sample"]] = genotype_codes(cells)
        place = [str(marker.registered(field) or "NA") for field in PLACE_FIELDS]
        fixed = [*TABBED.cells([marker.name, "/".join(letters), *place]), *["NA"] * len(UNUSED_COLUMNS)]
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
    return "".join(alleles) or "N" * ploidy
