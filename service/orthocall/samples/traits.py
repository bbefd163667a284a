"""Which lines carry the wanted alleles."""

from typing import NamedTuple

import numpy as np

from orthocall.samples.matrix import CallMatrix
from orthocall.samples.profiles import MISSING, Genotypes, Integers, count_by_group
from orthocall.schemas.assay import favoured_state
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State


class Selection(NamedTuple):
    """By individual."""

    copies: dict[str, Integers]
    """Of each trait's favourable alleles, over its markers; MISSING where none of them has a call."""
    total: Integers
    uncalled: Integers
    """Trait markers that have no call, and so add nothing to the total."""

    @property
    def ranking(self) -> Integers:
        return np.lexsort((self.uncalled, -self.total))


def count_favourable(matrix: CallMatrix) -> Selection:
    """A line has the genotype of more than half of its called tubes. A marker with no trait is a trait of its own."""
    sheet = matrix.screening.sheet
    lines = len(sheet.individuals)
    selection = Selection({}, *np.zeros((2, lines), np.int64))
    for marker in matrix.markers:
        if marker.record and (favoured := favoured_state(marker.record)):
            counts = count_by_group(_copies(matrix, marker, favoured), sheet.individual, lines, MAX_PLOIDY + 1)
            is_known = 2 * counts.max(axis=1) > counts.sum(axis=1)
            copies = counts.argmax(axis=1)[is_known]
            trait = selection.copies.setdefault(marker.record.get("trait") or marker.name, np.full(lines, MISSING))
            trait[is_known] = trait[is_known].clip(0) + copies
            selection.total[is_known] += copies
            selection.uncalled[~is_known] += 1
    return selection


def _copies(matrix: CallMatrix, marker: Marker, favoured: str) -> Genotypes:
    cells = matrix.cells(marker)
    called = cells[cells["state"] == State.CALLED.value]
    copies = np.full(len(matrix.samples), MISSING, np.int8)
    by_state = {"x": called["ploidy"] - called["dosage"], "y": called["dosage"], "present": 1, "absent": 0}
    copies[called["sample"]] = by_state[favoured]
    copies[cells["sample"][cells["state"] == State.ABSENT.value]] = favoured == "absent"
    return copies
