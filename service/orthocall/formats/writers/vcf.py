"""VCF 4.3, on the genome's forward strand."""

import re
from typing import IO, NamedTuple

import numpy as np

from orthocall.formats.strands import DELETION, forward_alleles
from orthocall.formats.writers.export import Export, find_polyploidy, missing_fields
from orthocall.formats.writers.spelling import check_matrix_size, genotype_codes, spelling_table
from orthocall.formats.writers.text import LINE_BREAKERS, PLINK, Dialect, join_rows, number_cells, write_lines
from orthocall.scoring.markers import Marker, genome_order
from orthocall.scoring.replicates import Calls, State, cells_of_samples
from orthocall.version import VERSION

MAX_QUALITY = 99
SAMPLES_AT_A_TIME = 16_384

IDS = Dialect(encoded=LINE_BREAKERS + " ;", spreadsheet=False)
CONTIG = re.compile(r"[0-9A-Za-z!$%&+./:;?@^_|~-][0-9A-Za-z!#$%&*+./:;=?@^_|~-]*")

DEFINITIONS = (
    '##INFO=<ID=ALLELE_X,Number=1,Type=Integer,Description="The allele that the X dye reports: 0 for REF, 1 for ALT">',
    '##INFO=<ID=ALLELE_Y,Number=1,Type=Integer,Description="The allele that the Y dye reports">',
    '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
    '##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Phred-scaled chance that the genotype is wrong">',
    '##FORMAT=<ID=X,Number=1,Type=Float,Description="Signal of the X dye">',
    '##FORMAT=<ID=Y,Number=1,Type=Float,Description="Signal of the Y dye">',
)
FIXED_COLUMNS = ("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO")
_QUALITY_TEXTS = np.array([*map(str, range(MAX_QUALITY + 1)), "."], dtype=object)


class Site(NamedTuple):
    chromosome: str
    position: int
    reference: str
    alternative: str
    x_is_reference: bool


def write_vcf(export: Export, out: IO[bytes]) -> None:
    markers = export.require("VCF", lambda marker: site if isinstance(site := locate(marker), list) else [])
    sites = [(marker, site) for marker in genome_order(markers) if isinstance(site := locate(marker), Site)]
    matrix = export.matrix
    check_matrix_size(len(matrix.samples), len(markers))
    left_out = sorted({marker.name for marker in matrix.markers} - {marker.name for marker in markers})
    sample_columns = ["FORMAT", *PLINK.cells(matrix.samples)] if matrix.samples else []
    if any(" " in name for name in matrix.samples):
        export.notes.append("A space in a sample's name is written as %20, since PLINK would cut the name there.")
    if polyploid := [marker.name for marker in markers if find_polyploidy(matrix, marker)]:
        export.note_names("PLINK 2 cannot hold polyploid calls, so use bcftools or the format `dosage` for", polyploid)
    header = [
        "##fileformat=VCFv4.3",
        f"##source=Orthocall-{VERSION}",
        *(f"##orthocall_assay_left_out={name}" for name in IDS.cells(left_out)),
        *(f"##contig=<ID={name}>" for name in dict.fromkeys(site.chromosome for _, site in sites)),
        *DEFINITIONS,
        "\t".join([*FIXED_COLUMNS, *sample_columns]),
    ]
    write_lines(out, header)
    for marker, site in sites:
        x, y = "01" if site.x_is_reference else "10"
        fields = [site.chromosome, str(site.position), IDS.cell(marker.name), site.reference, site.alternative]
        fields += [".", "PASS", f"ALLELE_X={x};ALLELE_Y={y}"]
        out.write("\t".join([*fields, "GT:GQ:X:Y"] if matrix.samples else fields).encode())
        cells = matrix.cells(marker)
        for first in range(0, len(matrix.samples), SAMPLES_AT_A_TIME):
            row = np.empty(min(SAMPLES_AT_A_TIME, len(matrix.samples) - first), dtype=object)
            row.fill(_spell([], marker.ploidy))
            tested = cells_of_samples(cells, first, len(row))
            row[tested["sample"] - first] = _sample_fields(tested, x, y)
            out.write("\t".join(["", *row.tolist()]).encode())
        out.write(b"\n")


def locate(marker: Marker) -> Site | list[str]:
    """The marker's site, or what it lacks for one."""
    lacks = missing_fields(marker, ("alleles", "chromosome", "position", "strand", "reference_allele"))
    if lacks or not marker.record or not marker.alleles:
        return lacks
    chromosome, reference = marker.record["chromosome"] or "", (marker.record["reference_allele"] or "").upper()
    forward = forward_alleles(marker.alleles, marker.record["strand"] or "+")
    if not CONTIG.fullmatch(chromosome):
        return ["a chromosome name that VCF allows"]
    if forward is None or forward[0] == forward[1]:
        return ["two alleles written as bases"]
    if reference not in forward:
        return ["a reference allele that is one of its alleles"]
    x_is_reference = forward[0] == reference
    pair = forward if x_is_reference else forward[::-1]
    if DELETION in pair:
        # VCF has no empty allele: both start with the base before the indel.
        if not (anchor := marker.record.get("anchor_base")):
            return ["anchor_base"]
        pair = (anchor + pair[0].strip(DELETION), anchor + pair[1].strip(DELETION))
    return Site(chromosome, marker.record["position"] or 0, *pair, x_is_reference)


def _spell(alleles: list[str], ploidy: int) -> str:
    return "/".join(sorted(alleles) or ["."] * ploidy)


def _sample_fields(cells: Calls, x: str, y: str) -> list[str]:
    error = np.maximum(1 - cells["confidence"], 10 ** (-MAX_QUALITY / 10))
    known = (cells["state"] == State.CALLED.value) & ~np.isnan(error)
    qualities = np.where(known, np.rint(-10 * np.log10(error)), -1).astype(np.int8)
    columns = [
        spelling_table(x, y, _spell)[genotype_codes(cells)].tolist(),
        _QUALITY_TEXTS[qualities].tolist(),
        number_cells(cells["x"], "."),
        number_cells(cells["y"], "."),
    ]
    return list(join_rows(columns, ":"))
