"""Genotypes as each format spells them, by table look-up."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from orthocall.errors import TooLargeError
from orthocall.formats.writers.text import percent_encode
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import Calls, State

MAX_CELLS = 250_000_000

# A code is ploidy * STRIDE + dosage, where the dosage NO_DOSAGE is a missing call. So is any other above the
# ploidy, and ploidy + 1 marks a sample that lacks the marker, for the formats that can say so.
NO_DOSAGE = MAX_PLOIDY + 1
STRIDE = NO_DOSAGE + 1

Spelling: TypeAlias = Callable[[list[str], int], str]
"""Takes a genotype's alleles, X first and none for a missing call, and its ploidy."""

_UNSAFE_IN_ALLELE = re.compile(r"\A[-+](?=.)|[^\w .*+-]", re.DOTALL)


def allele_names(marker: Marker) -> tuple[str, str]:
    """The X and Y alleles, with nothing that could pass for a separator or a formula."""
    alleles = marker.alleles or {"x": "X", "y": "Y"}
    x, y = (
        _UNSAFE_IN_ALLELE.sub(lambda match: percent_encode(match[0]), allele) for allele in (alleles["x"], alleles["y"])
    )
    return x, y


def genotype_codes(cells: Calls) -> NDArray[np.uint8]:
    dosages = np.where(cells["state"] == State.CALLED.value, cells["dosage"], np.uint8(NO_DOSAGE))
    dosages = np.where(cells["state"] == State.ABSENT.value, cells["ploidy"] + np.uint8(1), dosages)
    codes: NDArray[np.uint8] = cells["ploidy"] * np.uint8(STRIDE) + dosages
    return codes


def missing_code(ploidy: int) -> int:
    return ploidy * STRIDE + NO_DOSAGE


@lru_cache(maxsize=256)
def spelling_table(x: str, y: str, spell: Spelling, absent: str | None = None) -> NDArray[np.object_]:
    """The text of every code."""
    texts = []
    for code in range(missing_code(MAX_PLOIDY) + 1):
        ploidy, dosage = divmod(code, STRIDE)
        text = spell([x] * (ploidy - dosage) + [y] * dosage if dosage <= ploidy else [], ploidy)
        texts.append(absent if absent and dosage == ploidy + 1 != NO_DOSAGE else text)
    return np.array(texts, dtype=object)


def spell_with_colons(alleles: list[str], ploidy: int) -> str:
    return ":".join(alleles) or "?"


def check_matrix_size(samples: int, markers: int) -> None:
    """A matrix has a cell even where nothing was tested, so it can be far larger than the jobs."""
    if samples * markers > MAX_CELLS:
        raise TooLargeError(
            f"{samples:,} samples by {markers:,} assays is more than {MAX_CELLS:,} cells. "
            "Export fewer jobs, or use a format with a row a call: csv, lgc or breedbase."
        )
