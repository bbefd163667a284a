"""The matrix turned about, for the formats with a row a sample."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from orthocall.formats.writers.spelling import check_matrix_size, genotype_codes, missing_code
from orthocall.samples.matrix import CallMatrix
from orthocall.scoring.markers import Marker

CODES_IN_MEMORY = 16_000_000
TEXTS_IN_MEMORY = 65_536


def sample_blocks(
    matrix: CallMatrix, markers: Sequence[Marker], order: Sequence[int] | None = None
) -> Iterator[tuple[list[int], NDArray[np.uint8]]]:
    """Some samples' numbers at a time, in `order`, with their codes in the shape (samples, markers)."""
    check_matrix_size(len(matrix.samples), len(markers))
    numbers = list(range(len(matrix.samples)) if order is None else order)
    rank = np.argsort(numbers)
    per_pass, per_block = (limit // max(1, len(markers)) + 1 for limit in (CODES_IN_MEMORY, TEXTS_IN_MEMORY))
    for first in range(0, len(numbers), per_pass):
        samples = numbers[first : first + per_pass]
        codes = np.empty((len(samples), len(markers)), np.uint8)
        codes[:] = [missing_code(marker.ploidy) for marker in markers]
        for column, marker in enumerate(markers):
            cells = matrix.cells(marker)
            rows = rank[cells["sample"]] - first
            inside = (rows >= 0) & (rows < per_pass)
            codes[rows[inside], column] = genotype_codes(cells)[inside]
        for start in range(0, len(samples), per_block):
            yield samples[start : start + per_block], codes[start : start + per_block]


class Speller:
    """Spells a block of codes, given each marker's table. Markers mostly share a few."""

    def __init__(self, tables: Sequence[NDArray[np.object_]]) -> None:
        distinct = {id(table): table for table in tables}
        places = {key: place for place, key in enumerate(distinct)}
        self._tables = np.array(list(distinct.values()))
        self._of_marker = np.array([places[id(table)] for table in tables], dtype=np.int64)

    def rows(self, codes: NDArray[np.uint8], separator: str) -> Iterator[str]:
        return map(separator.join, self._tables[self._of_marker, codes].tolist())
