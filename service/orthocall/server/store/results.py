"""Reading stored entries back with their final calls. Results, exports and pages all read through here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.result import Hold, PlateResult, PlateSummary, ResultSummary, WellResult
from orthocall.server.db.bulk import fetch_rows
from orthocall.server.db.database import Database
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.entries import IS_RELEASED, entries, runs, wells
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.review import overrides, recounts
from orthocall.server.store.tables.samples import holds

WELLS_AT_ONCE = 5000
ENTRIES_AT_ONCE = 500
_DELETED = "A job was deleted while it was being read."
_BLANK_WELL: dict[str, Any] = dict.fromkeys(
    ("well", "sample", "role", "x", "y", "call", "dosage", "genotype", "confidence", "reason", "auto_dosage")
) | {"manual": False}

_IDS: sa.BindParameter[Sequence[int]] = sa.bindparam("ids", expanding=True)
_ENTRIES = (
    sa.select(*entries.c["id", "run", "well_count", "version", "review", "current_read"], IS_RELEASED, runs.c.summary)
    .join_from(entries, runs, (runs.c.entry_id == entries.c.id) & (runs.c.number == entries.c.run))
    .add_columns(*entries.c["allele_x", "allele_y", "alleles_source", "findings"], recounts.c.figures)
    .outerjoin(recounts, recounts.c.entry_id == entries.c.id)
    .where(entries.c.id.in_(_IDS))
    .order_by(entries.c.id)
)
_WELL_COLUMNS = (
    *wells.c["well", "sample", "role", "x", "y", "dosage", "confidence", "reason"],
    sa.cast(wells.c.extras, sa.Text),
)
_WELLS = (
    sa.select(*_WELL_COLUMNS)
    .where(wells.c.entry_id.in_(_IDS), wells.c.run == sa.bindparam("run"))
    # Redundant, but it keeps Postgres on the index while a fresh job has no statistics.
    .where(wells.c.entry_id.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(wells.c.entry_id, wells.c.run, wells.c.position)
)
_OVERRIDES = sa.select(*overrides.c["entry_id", "position", "dosage"]).where(overrides.c.entry_id.in_(_IDS))
_HOLDS = sa.select(*holds.c["entry_id", "position", "held", "one_copy"]).where(holds.c.entry_id.in_(_IDS))
_PLACED_ENTRIES = _ENTRIES.add_columns(*entries.c["job_id", "position", "dated_at"])
_LISTING = (
    sa.select(*entries.c["id", "well_count", "assay"])
    .where(entries.c.job_id == sa.bindparam("job_id"))
    .order_by(entries.c.position)
)
_SUMMARY = sa.select(jobs.c.summary).where(jobs.c.id == sa.bindparam("job_id"))

Listing = Sequence[sa.Row[*tuple[Any, ...]]]


class _Page(NamedTuple):
    entries: Sequence[sa.Row[*tuple[Any, ...]]]
    wells_by_run: dict[int, Iterator[Sequence[Any]]]
    overrides_by_entry: defaultdict[int, list[tuple[int, int | None]]]
    holds_by_entry: defaultdict[int, list[tuple[int, Hold | None, bool]]]


class PlatePart(NamedTuple):
    job_id: str
    n: int
    dated_at: datetime
    plate: PlateResult
    """With only some of its wells."""
    positions: list[int]
    """Where those lie among all its wells."""


def list_entries(connection: sa.Connection, job: JobRow) -> Listing:
    """The `id`, `well_count` and `assay` of each entry of a job that is done, in the order sent."""
    listing = connection.execute(_LISTING, {"job_id": job.id}).all()
    if not listing:
        raise NotFoundError(_DELETED)
    return listing


def stream_plates(database: Database, listing: Listing) -> Iterator[PlateResult]:
    """It holds one page of wells at a time, and no connection between pages."""
    for ids in _pages(listing):
        with database.reading() as connection:
            page = _fetch_page(connection, ids)
        if len(page.entries) < len(ids):
            raise NotFoundError(_DELETED)
        yield from _build_plates(page)


def load_plates(connection: sa.Connection, entry_ids: Sequence[int]) -> dict[int, PlateResult]:
    """A few entries by id, in the order submitted. Call it in a transaction, with ids known to be the caller's."""
    page = _fetch_page(connection, entry_ids)
    return {entry.id: plate for entry, plate in zip(page.entries, _build_plates(page), strict=True)}


def _fetch_page(connection: sa.Connection, entry_ids: Sequence[int]) -> _Page:
    page = _Page(connection.execute(_ENTRIES, {"ids": entry_ids}).all(), {}, defaultdict(list), defaultdict(list))
    for run in {entry.run for entry in page.entries}:
        ids = [entry.id for entry in page.entries if entry.run == run]
        chosen = {"ids": ids, "run": run, "first": ids[0], "last": ids[-1]}
        page.wells_by_run[run] = iter(fetch_rows(connection, _WELLS, chosen))
    for entry_id, position, dosage in connection.execute(_OVERRIDES, {"ids": entry_ids}):
        page.overrides_by_entry[entry_id].append((position, dosage))
    for entry_id, position, held, one_copy in connection.execute(_HOLDS, {"ids": entry_ids}):
        page.holds_by_entry[entry_id].append((position, held, one_copy))
    return page


def _build_plates(page: _Page) -> Iterator[PlateResult]:
    """One at a time, so that each is used while it is in the processor's cache, and the next reuses its memory."""
    for entry in page.entries:
        plate = _plate(entry, islice(page.wells_by_run[entry.run], entry.well_count))
        for position, dosage in page.overrides_by_entry[entry.id]:
            _override(plate, position, dosage)
        for position, held, one_copy in page.holds_by_entry[entry.id]:
            _mark(plate["wells"][position], held, one_copy)
        yield plate


def load_plate_parts(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> dict[int, PlatePart]:
    """As `load_plates`, for only the wells that meet the conditions, which must keep to the caller's project."""
    matching = sa.select(*wells.c["entry_id", "run", "position"], *_WELL_COLUMNS).where(*conditions)
    rows_by_run: defaultdict[tuple[int, int], list[Sequence[Any]]] = defaultdict(list)
    for row in connection.execute(matching).all():
        rows_by_run[row[0], row[1]].append(row)
    entry_ids = sorted({entry_id for entry_id, _ in rows_by_run})
    parts = {}
    for start in range(0, len(entry_ids), ENTRIES_AT_ONCE):
        ids = {"ids": entry_ids[start : start + ENTRIES_AT_ONCE]}
        for entry in connection.execute(_PLACED_ENTRIES, ids).all():
            if rows := sorted(rows_by_run[entry.id, entry.run], key=itemgetter(2)):
                plate = _plate(entry, (row[3:] for row in rows))
                parts[entry.id] = PlatePart(
                    entry.job_id, entry.position, entry.dated_at, plate, [row[2] for row in rows]
                )
        for entry_id, position, dosage in connection.execute(_OVERRIDES, ids):
            if (part := parts.get(entry_id)) and position in part.positions:
                _override(part.plate, part.positions.index(position), dosage)
        for entry_id, position, held, one_copy in connection.execute(_HOLDS, ids):
            if (part := parts.get(entry_id)) and position in part.positions:
                _mark(part.plate["wells"][part.positions.index(position)], held, one_copy)
    return parts


def load_plate_summaries(connection: sa.Connection, entry_ids: Sequence[int]) -> dict[int, PlateSummary]:
    """As `load_plates`, without the wells."""
    return {entry.id: _summary(entry) for entry in connection.execute(_ENTRIES, {"ids": entry_ids})}


def load_summary(connection: sa.Connection, job_id: str) -> ResultSummary:
    """Of a job that is done."""
    summary: ResultSummary | None = connection.scalar(_SUMMARY, {"job_id": job_id})
    if summary is None:
        raise NotFoundError(_DELETED)
    return summary


def _pages(listing: Listing) -> Iterator[list[int]]:
    page: list[int] = []
    page_wells = 0
    for entry_id, well_count, _ in listing:
        page.append(entry_id)
        page_wells += well_count
        if page_wells >= WELLS_AT_ONCE or len(page) == ENTRIES_AT_ONCE:
            yield page
            page, page_wells = [], 0
    if page:
        yield page


def _summary(entry: sa.Row[*tuple[Any, ...]]) -> PlateSummary:
    summary: PlateSummary = entry.summary | (entry.findings or {}) | (entry.figures or {})
    summary["alleles"] = {"x": entry.allele_x, "y": entry.allele_y} if entry.allele_x else None
    summary["alleles_source"] = entry.alleles_source
    summary["current_read"] = entry.current_read
    summary["released"] = entry.released
    summary["version"] = entry.version
    summary["review"] = entry.review
    return summary


def _plate(entry: sa.Row[*tuple[Any, ...]], rows: Iterator[Sequence[Any]]) -> PlateResult:
    summary = _summary(entry)
    calls, genotypes = spell_calls(summary["ploidy"]), spell_genotypes(summary["ploidy"], summary.get("alleles"))
    # Copying a dict that has its keys already takes half as long as building one.
    blanks: dict[int | None, Any] = {
        dosage: _BLANK_WELL | {"call": call, "dosage": dosage, "genotype": genotypes[dosage], "auto_dosage": dosage}
        for dosage, call in calls.items()
    }
    results: list[WellResult] = []
    for name, sample, role, x, y, dosage, confidence, reason, extras in rows:
        well = blanks[dosage].copy()
        well["well"], well["sample"], well["role"] = name, sample, role
        well["x"], well["y"] = x, y
        well["confidence"], well["reason"] = confidence, reason
        if extras:
            well.update(orjson.loads(extras))
        results.append(well)
    return {**summary, "wells": results}


def _mark(well: WellResult, held: Hold | None, one_copy: bool) -> None:
    """Its call stays as the plot shows it, until `schemas/release.py` gives it out."""
    if held:
        well["held"] = held
    if one_copy:
        well["one_copy"] = True


def _override(plate: PlateResult, position: int, dosage: int | None) -> None:
    well = plate["wells"][position]
    well["dosage"] = dosage
    well["call"] = spell_calls(plate["ploidy"])[dosage]
    well["genotype"] = spell_genotypes(plate["ploidy"], plate.get("alleles"))[dosage]
    well["confidence"] = None  # The engine's figure is for the engine's call.
    well["reason"] = "manual" if dosage is None else None
    well["manual"] = True
