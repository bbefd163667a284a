"""The sample-by-assay matrix across jobs, a page of samples at a time."""

from collections.abc import Sequence
from contextlib import closing
from math import isnan
from typing import cast

import numpy as np
import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.samples.matrix import CallMatrix
from orthocall.samples.screening import SampleFacts
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State, merge_replicates
from orthocall.server.assays.registry import load_assays
from orthocall.server.db.paging import BY_NAME, PageRequest, cut_page, read_cursor, write_cursor
from orthocall.server.queries.samples import find_samples, of_samples
from orthocall.server.queries.schemas import CellState, Matrix, MatrixCell
from orthocall.server.queries.search import Condition, keep_to_indexes
from orthocall.server.store.results import PlatePart, load_plate_parts
from orthocall.server.store.tables.entries import wells

MAX_PAGE_WELLS = 50_000
_STATES = {state.value: cast(CellState, state.name.lower()) for state in State}


def read_matrix(
    connection: sa.Connection,
    project_id: int,
    paging: PageRequest,
    samples: Sequence[str] = (),
    assays: Sequence[str] = (),
    unreleased: bool = False,
) -> Matrix:
    """Samples in order of name: those asked for, or else those that were tested for any of the assays."""
    keep_to_indexes(connection)
    after = read_cursor(paging, BY_NAME) or ""
    if samples:
        found: Sequence[str] = sorted({sample for sample in samples if sample > after})
    else:
        found = find_samples(connection, project_id, assays, after, paging.limit + 1)
    names, next_cursor = cut_page(found, paging)
    where = of_samples(project_id, names, assays)
    if (first_left_out := _first_beyond_limit(connection, where)) is not None:
        names = names[: names.index(first_left_out)]
        if not names:
            raise InputError(f"Sample {first_left_out!r} has over {MAX_PAGE_WELLS:,} wells. Narrow it with `assay`.")
        where, next_cursor = of_samples(project_id, names, assays), write_cursor(names[-1])
    parts = list(load_plate_parts(connection, *where).values())
    return _merge(connection, project_id, names, parts, unreleased) | {"next_cursor": next_cursor}


def _first_beyond_limit(connection: sa.Connection, where: Sequence[Condition]) -> str | None:
    beyond = sa.select(wells.c.sample).where(*where).order_by(wells.c.sample).offset(MAX_PAGE_WELLS).limit(1)
    return cast(str | None, connection.scalar(beyond))


def _merge(
    connection: sa.Connection, project_id: int, names: Sequence[str], parts: Sequence[PlatePart], unreleased: bool
) -> Matrix:
    registry = load_assays(connection, project_id, (part.plate["assay"] for part in parts))
    rows: dict[str, dict[str, MatrixCell]] = {name: {} for name in names}
    with closing(CallMatrix(registry, unreleased=unreleased, facts=SampleFacts(is_screened=True))) as matrix:
        for part in parts:
            matrix.add(part.job_id, part.plate)
        numbered = list(matrix.samples)
        for marker in matrix.markers:
            for sample, cell in _cells(matrix, marker).items():
                rows[numbered[sample]][marker.name] = cell
    return {
        "columns": [{"name": one.name, "assay": one.assay, "alleles": one.alleles} for one in matrix.markers],
        "items": [{"sample": name, "cells": cells} for name, cells in rows.items()],
        "next_cursor": None,
    }


def _cells(matrix: CallMatrix, marker: Marker) -> dict[int, MatrixCell]:
    replicates = matrix.wells(marker)
    merged = merge_replicates(replicates)
    counts = np.bincount(replicates["sample"]).tolist()
    ploidies = set(merged["ploidy"].tolist())
    spellings = {ploidy: (spell_calls(ploidy), spell_genotypes(ploidy, marker.alleles)) for ploidy in ploidies}
    cells: dict[int, MatrixCell] = {}
    for sample, state, copies, ploidy, confidence in merged[
        ["sample", "state", "dosage", "ploidy", "confidence"]
    ].tolist():
        dosage = copies if state == State.CALLED else None
        calls, genotypes = spellings[ploidy]
        cells[sample] = {
            "state": _STATES[state],
            "dosage": dosage,
            "call": calls[dosage],
            "genotype": genotypes[dosage],
            "confidence": None if dosage is None or isnan(confidence) else confidence,
            "ploidy": ploidy,
            "wells": counts[sample],
        }
    return cells
