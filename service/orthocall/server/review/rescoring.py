"""Scoring one entry again, alone, as a new run. Its alleles and ploidy stay, so its manual calls keep their meaning."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import sqlalchemy as sa

from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Options, Plate, ReferenceChoice, Role, Well
from orthocall.schemas.result import PlateResult, ResultSummary, Status
from orthocall.scoring import reference_key, rescore_plate
from orthocall.scoring.checks import check_labels
from orthocall.scoring.inheritance import keep_absences
from orthocall.scoring.settings import Memories, settings_for
from orthocall.server.assays.references import choose_references
from orthocall.server.assays.registry import load_assays
from orthocall.server.review.changes import OpenEntry
from orthocall.server.store.storing import store_run
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.jobs import jobs
from orthocall.version import VERSION


def rescore(entry: OpenEntry, roles: Mapping[int, Role], wanted: ReferenceChoice) -> PlateResult:
    connection, project_id, old = entry.connection, entry.caller.project_id, entry.plate
    sent = _as_sent(old, roles)
    options: Options = entry.row.options | {"reference": wanted}
    key = reference_key(sent, options, None)
    references, version = choose_references(connection, project_id, [old["assay"]], [key], options)
    options["reference"] = version or "none"
    record = load_record(entry)
    # The registry may only confirm or contradict the alleles, and cannot change the ploidy.
    assay: Assay = {**record, "alleles": None}
    keeps_ploidy = settings_for(sent, options, assay).ploidy == old["ploidy"]
    reference = Memories(references).find(key, old["alleles_source"] == "entry")
    new = rescore_plate(sent, options, entry.row.context, assay if keeps_ploidy else None, reference)
    new["ploidy_source"], new["best_read"] = old["ploidy_source"], old["best_read"]
    new["alleles_source"] = old["alleles_source"]
    check_labels(new, record)
    keep_absences(old, new)
    provenance = cast(ResultSummary, {"engine_version": VERSION, "options": options})
    store_run(connection, project_id, entry.row.id, entry.row.run + 1, new, provenance)
    if new["status"] != old["status"]:
        counts = sa.select(entries.c.status, sa.func.count()).where(entries.c.job_id == entry.job.id)
        statuses = dict.fromkeys(get_args(Status), 0) | dict(
            connection.execute(counts.group_by(entries.c.status)).all()
        )
        connection.execute(jobs.update().where(jobs.c.id == entry.job.id).values(plate_statuses=statuses))
    return new


def load_record(entry: OpenEntry) -> Assay:
    """An empty one if the registry has none, or the assay's name was made up."""
    name = entry.plate["assay"]
    names = [] if "assay" in entry.plate.get("made_up", ()) else [name]
    return load_assays(entry.connection, entry.caller.project_id, names).get(name, Assay(name=name))


def _as_sent(plate: PlateResult, roles: Mapping[int, Role]) -> Plate:
    wells = [_fields_of(Well, well) for well in plate["wells"]]
    for position, role in roles.items():
        wells[position]["role"] = role
    return cast(Plate, _fields_of(Plate, plate) | {"wells": wells})


def _fields_of(schema: type, result: Mapping[str, Any]) -> dict[str, Any]:
    names = schema.__annotations__
    return {name: value for name, value in result.items() if name in names}
