"""Genepop and STRUCTURE, which number their alleles and group their samples by population."""

from functools import cache
from typing import IO

from orthocall.formats.writers.export import Export, find_polyploidy, ploidies
from orthocall.formats.writers.sample_rows import Speller, sample_blocks
from orthocall.formats.writers.spelling import Spelling, allele_names, spelling_table
from orthocall.formats.writers.text import LINE_BREAKERS, Dialect, write_lines
from orthocall.scoring.markers import Marker
from orthocall.version import VERSION

# A comma ends a name, and the word Pop starts a population.
GENEPOP = Dialect(encoded=LINE_BREAKERS + " ,", reserved=r"(?i:pop)\Z", spreadsheet=False)
# R's readers of the format take # for a comment, and quotation marks for a quotation.
STRUCTURE = Dialect(encoded=LINE_BREAKERS + " #\"'", spreadsheet=False)
_BASE_NUMBERS = {"A": "1", "C": "2", "G": "3", "T": "4"}


def write_genepop(export: Export, out: IO[bytes]) -> None:
    matrix = export.merge()
    markers = export.require("Genepop", lambda marker: find_polyploidy(matrix, marker))
    found = [ploidies(matrix, marker) for marker in markers]
    if mixed := [marker.name for marker, copies in zip(markers, found, strict=True) if len(copies) > 1]:
        export.note_names("A locus has one ploidy in Genepop, so haploid calls are missing for", mixed)
    speller = Speller(
        [
            spelling_table(*_allele_numbers(marker), _genepop_spelling(max(copies)))
            for marker, copies in zip(markers, found, strict=True)
        ]
    )
    write_lines(out, [f"Genotypes from Orthocall {VERSION}", *GENEPOP.cells(marker.name for marker in markers)])
    names, populations = GENEPOP.cells(matrix.samples), _number_populations(export)
    current = 0
    for samples, codes in sample_blocks(matrix, markers, sorted(range(len(names)), key=populations.__getitem__)):
        lines = []
        for sample, row in zip(samples, speller.rows(codes, " "), strict=True):
            lines += ["Pop"] * (populations[sample] != current) + [f"{names[sample]}, {row}"]
            current = populations[sample]
        write_lines(out, lines)


def write_structure(export: Export, out: IO[bytes]) -> None:
    """A row for each copy of a sample's genome."""
    matrix = export.merge()
    markers = matrix.markers
    ploidy = max((max(ploidies(matrix, marker)) for marker in markers), default=2)
    spellers = [
        Speller([spelling_table(*_allele_numbers(marker), _structure_spelling(copy)) for marker in markers])
        for copy in range(ploidy)
    ]
    write_lines(out, ["\t".join(STRUCTURE.cells(marker.name for marker in markers))])
    names, populations = STRUCTURE.cells(matrix.samples), _number_populations(export)
    for samples, codes in sample_blocks(matrix, markers):
        copies = zip(samples, *(speller.rows(codes, "\t") for speller in spellers), strict=True)
        write_lines(out, (f"{names[one]}\t{populations[one]}\t{row}" for one, *rows in copies for row in rows))
    export.notes.append(
        f"For STRUCTURE, set NUMINDS {len(names)}, NUMLOCI {len(markers)}, PLOIDY {ploidy}, MISSING -9, MARKERNAMES 1, "
        "LABEL 1, POPDATA 1 and ONEROWPERIND 0."
    )


def _number_populations(export: Export) -> list[int]:
    """Each sample's population in the sample sheet, numbered from 1. Samples with none make the last."""
    names = export.sheet_column("population")
    known = sorted(set(filter(None, names)))
    numbers = {name: number for number, name in enumerate([*known, None], 1)}
    if known:
        export.note_names("The populations are, in order", known + ["samples with none"] * (None in names))
    return [numbers[name] for name in names]


def _allele_numbers(marker: Marker) -> tuple[str, str]:
    """A base has the same number in every export. Other alleles go by their dye."""
    x, y = (_BASE_NUMBERS.get(allele.upper()) for allele in allele_names(marker))
    return (x, y) if x and y and x != y else ("1", "2")


@cache
def _genepop_spelling(copies: int) -> Spelling:
    return lambda alleles, ploidy: (
        "".join(f"0{a}" for a in sorted(alleles)) if len(alleles) == copies else "00" * copies
    )


@cache
def _structure_spelling(copy: int) -> Spelling:
    return lambda alleles, ploidy: alleles[copy] if copy < len(alleles) else "-9"
