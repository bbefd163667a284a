"""Alleles as the genome's forward strand has them."""

import re
from typing import Literal

from orthocall.schemas.assay import Assay, favoured_state
from orthocall.schemas.batch import Alleles
from orthocall.schemas.dyes import channels

DELETION = "-"
BASES = re.compile(r"[ACGT]+|-")

_COMPLEMENT = str.maketrans("ACGT", "TGCA")


def forward_alleles(alleles: Alleles, strand: Literal["+", "-"]) -> tuple[str, str] | None:
    """The X and Y alleles on the forward strand. None if they are labels, such as `WT`, and not bases."""
    x, y = alleles["x"].upper(), alleles["y"].upper()
    if not (BASES.fullmatch(x) and BASES.fullmatch(y)):
        return None
    return (x, y) if strand == "+" else (x.translate(_COMPLEMENT)[::-1], y.translate(_COMPLEMENT)[::-1])


def find_contradiction(record: Assay) -> str | None:
    """How a registry record disagrees with itself, if it does."""
    alleles, strand, reference = record.get("alleles"), record.get("strand"), record.get("reference_allele")
    if alleles and alleles["x"].upper() == alleles["y"].upper():
        return "the two alleles are the same"
    if (dyes := record.get("dyes")) and len(set(channels(dyes))) == 1:
        return "the two dyes are read through the same filter"
    if record.get("favourable_allele") and not favoured_state(record):
        return (
            f"the favourable allele {record['favourable_allele']} is not one of its alleles. "
            "Give the alleles too, or name the dye, X or Y"
        )
    forward = forward_alleles(alleles, strand) if alleles and strand else None
    if forward and reference and reference.upper() not in forward:
        return (
            f"the reference allele {reference} is neither of the alleles, which on the forward strand are "
            f"{forward[0]} and {forward[1]}. Check the strand"
        )
    return None
