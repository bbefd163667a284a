"""PLINK's binary fileset: a zip of its .bed, .bim and .fam."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from orthocall.formats.writers.export import Export, find_polyploidy
from orthocall.formats.writers.spelling import allele_names, check_matrix_size, genotype_codes, spelling_table
from orthocall.formats.writers.text import PLINK, write_lines
from orthocall.scoring.markers import Marker, genome_order

MAX_POSITION = 2**31 - 2
_BY_MARKER = b"\x6c\x1b\x01"
_SEXES = {"M": 1, "F": 2, None: 0}
_MISSING = 0b01
# By the copies of the .bim's first allele, which is Y.
_BITS = (0b11, 0b10, 0b00)


def write_plink(export: Export, out: IO[bytes]) -> None:
    matrix = export.merge()
    markers = genome_order(export.require("PLINK", lambda marker: find_polyploidy(matrix, marker) + _too_far(marker)))
    check_matrix_size(len(matrix.samples), len(markers))
    export.report_blanks(markers, ("chromosome", "position"))
    chromosomes = {_chromosome(marker).lower().removeprefix("chr") for marker in markers}
    if not chromosomes <= {*map(str, range(23)), "x", "y", "mt"}:
        export.notes.append("These are not human chromosomes, so PLINK needs --allow-extra-chr or --chr-set.")
    bits = spelling_table("X", "Y", _spell).astype(np.uint8)
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("genotypes.fam", "w") as fam:
            samples = zip(PLINK.cells(matrix.samples), export.sheet_column("sex"), strict=True)
            write_lines(fam, (f"0\t{name}\t0\t0\t{_SEXES[sex]}\t-9" for name, sex in samples))
        with archive.open("genotypes.bim", "w") as bim:
            write_lines(bim, map(_describe, markers))
        with archive.open("genotypes.bed", "w") as bed:
            bed.write(_BY_MARKER)
            for marker in markers:
                cells = matrix.cells(marker)
                row = np.zeros((len(matrix.samples) + 3) // 4 * 4, np.uint8)
                row[: len(matrix.samples)] = _MISSING
                row[cells["sample"]] = bits[genotype_codes(cells)]
                bed.write((row[0::4] | row[1::4] << 2 | row[2::4] << 4 | row[3::4] << 6).tobytes())


def _too_far(marker: Marker) -> list[str]:
    return ["a position that PLINK allows"] * (_position(marker) > MAX_POSITION)


def _chromosome(marker: Marker) -> str:
    name = marker.registered("chromosome")
    return PLINK.cell(str(name)) if name and name != "0" else "0"


def _position(marker: Marker) -> int:
    return (marker.record and marker.record.get("position")) or 0


def _describe(marker: Marker) -> str:
    # 0 and . would mean that an allele is not known.
    x, y = ("_" * (allele in ("0", ".")) + allele.replace(" ", "%20") for allele in allele_names(marker))
    return f"{_chromosome(marker)}\t{PLINK.cell(marker.name)}\t0\t{_position(marker)}\t{y}\t{x}"


def _spell(alleles: list[str], ploidy: int) -> str:
    """A haploid call is a homozygote, as PLINK has it."""
    return str(_BITS[alleles.count("Y") * 2 // ploidy] if alleles and ploidy <= 2 else _MISSING)
