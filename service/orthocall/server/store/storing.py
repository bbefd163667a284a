"""Writing scored plates as entries, runs and wells."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import Any, get_args

import sqlalchemy as sa

from orthocall.schemas.batch import Batch
from orthocall.schemas.result import PlateResult, ResultSummary, Status, WellResult
from orthocall.scoring import ScoredBatch
from orthocall.scoring.reads import Read, describe_reads
from orthocall.server.db.bulk import copy_rows
from orthocall.server.db.columns import in_utc, now
from orthocall.server.db.database import to_json
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.entries import entries, entry_id, runs, wells
from orthocall.server.store.totals import Tally

_Row = tuple[Any, ...]
_ENTRIES_AT_ONCE = 2000
_ENTRY_COLUMNS = [column.name for column in entries.columns if column.computed is None]
_USUAL_FIELDS = WellResult.__required_keys__


def store_entries(
    connection: sa.Connection, job: JobRow, batch: Batch, scored: ScoredBatch, tally: Tally, needs_approval: bool
) -> dict[str, int]:
    """Write every entry with its first run, and count it in the tally. Returns how many have each status."""
    statuses = Counter(dict.fromkeys(get_args(Status), 0))
    reads, moment = describe_reads(batch, job.id, project_id=job.project_id), now()
    entry_rows: list[_Row] = []
    run_rows: list[_Row] = []

    def note_entry(position: int, plate: PlateResult) -> Iterable[_Row]:
        statuses[plate["status"]] += 1
        entry = _new_entry(job, position, plate, reads[position], scored.contexts[position], moment)
        waits = plate["status"] == "review" or (needs_approval and plate["status"] == "pass")
        entry["review"] = "pending" if waits else "none"
        if plate["current_read"]:
            tally.count(plate, entry["dated_at"])
        entry_rows.append(tuple(entry[name] for name in _ENTRY_COLUMNS))
        run_rows.append(_run_row(entry["id"], 1, plate, scored.summary, moment))
        return _well_rows(job.project_id, entry["id"], 1, plate)

    # Plates are built as COPY takes their wells, so the database works meanwhile and memory stays flat.
    plates = enumerate(scored.plates())
    for _ in range(0, job.plate_count, _ENTRIES_AT_ONCE):
        page = (note_entry(position, plate) for position, plate in islice(plates, _ENTRIES_AT_ONCE))
        copy_rows(connection, wells, chain.from_iterable(page))
        copy_rows(connection, entries, entry_rows)
        copy_rows(connection, runs, run_rows)
        entry_rows.clear()
        run_rows.clear()
    return dict(statuses)


def store_run(
    connection: sa.Connection, project_id: int, entry: int, number: int, plate: PlateResult, summary: ResultSummary
) -> None:
    """Add a later run, as the engine gave it, and put it in force. The entry's version and review are the caller's."""
    copy_rows(connection, runs, [_run_row(entry, number, plate, summary, now())])
    copy_rows(connection, wells, _well_rows(project_id, entry, number, plate))
    connection.execute(entries.update().where(entries.c.id == entry).values(_run_figures(number, plate)))


def _new_entry(
    job: JobRow, position: int, plate: PlateResult, read: Read, context: object, moment: datetime
) -> dict[str, Any]:
    read_at = plate.get("read_at")
    return _run_figures(1, plate) | {
        "id": entry_id(job.number, position),
        "project_id": job.project_id,
        "job_id": job.id,
        "position": position,
        "plate_id": plate["plate_id"],
        "assay": plate["assay"],
        "assay_made_up": "assay" in plate.get("made_up", ()),
        "inlet": plate.get("inlet"),
        "read": plate.get("read"),
        "read_key": read.key,
        "signals": read.signals,
        "samples": read.samples,
        "instrument": plate.get("instrument"),
        "dated_at": in_utc(datetime.fromisoformat(read_at)) if read_at else job.created_at,
        "created_at": moment,
        "well_count": len(plate["wells"]),
        "context": to_json(context),
        "version": 1,
        "current_read": plate["current_read"],
        "picked_at": None,
    }


def _run_figures(number: int, plate: PlateResult) -> dict[str, Any]:
    qc, alleles = plate["qc"], plate.get("alleles")
    return {
        "run": number,
        "ploidy": plate["ploidy"],
        "allele_x": alleles and alleles["x"],
        "allele_y": alleles and alleles["y"],
        "alleles_source": plate.get("alleles_source"),
        "findings": None,
        "status": plate["status"],
        "sample_count": qc["samples"],
        "called_count": qc["called"],
        "call_rate": qc["call_rate"],
        "drift": qc["drift"],
    }


def _run_row(entry: int, number: int, plate: PlateResult, summary: ResultSummary, moment: datetime) -> _Row:
    without_wells = {name: value for name, value in plate.items() if name != "wells"}
    return entry, number, moment, summary["engine_version"], to_json(summary["options"]), to_json(without_wells)


def _well_rows(project_id: int, entry: int, run: int, plate: PlateResult) -> Iterator[_Row]:
    usual = len(_USUAL_FIELDS)
    return (
        (
            entry,
            run,
            position,
            project_id,
            well["x"],
            well["y"],
            well["confidence"],
            well["dosage"],
            well["well"],
            well["sample"],
            well["role"],
            well["reason"],
            None if len(well) == usual else _extras(well),
        )
        for position, well in enumerate(plate["wells"])
    )


def _extras(well: WellResult) -> str:
    return to_json({name: value for name, value in well.items() if name not in _USUAL_FIELDS})
