"""Editing an entry's calls. Runs are never altered: manual calls lie over them, and a re-score adds another."""

from collections.abc import Sequence

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import AllelesSource
from orthocall.schemas.review import WellOmission
from orthocall.scoring.settings import registered_alleles
from orthocall.server.review.changes import OpenEntry
from orthocall.server.review.decisions import reopen
from orthocall.server.review.plans import Edit, carry_renaming, plan_omissions, plan_undo
from orthocall.server.review.recount import recount
from orthocall.server.review.rescoring import load_record, rescore
from orthocall.server.store.alleles import has_new_doubt, relabel
from orthocall.server.store.history import calls_lost_by_omission, last_standing_edit
from orthocall.server.store.tables.entries import wells
from orthocall.server.store.tables.review import overrides, recounts


def apply_edit(entry: OpenEntry, edit: Edit) -> None:
    plate = entry.plate
    manual = {position: well["dosage"] for position, well in enumerate(plate["wells"]) if well["manual"]}
    reverted = set(edit.reverted)
    calls = {position: dosage for position, dosage in manual.items() if position not in reverted} | dict(edit.calls)
    roles = {position: role for position, role in edit.roles.items() if role != plate["wells"][position]["role"]}
    if calls == manual and not roles and not edit.reference:
        return
    if plate["review"] == "approved":
        reopen(entry)  # First, so that the latest reference does not include the plate itself.
    if roles or edit.reference:
        scored = rescore(entry, roles, edit.reference or plate["reference_version"] or "none")
        if scored["status"] != plate["status"] and plate["review"] == "none":
            entry.update(review="pending")  # Whichever way it went: no edit releases a plate.
        if not edit.is_undo:
            calls |= carry_renaming(plate, scored, calls)
    _store_calls(entry, calls)


def omit_wells(entry: OpenEntry, omissions: Sequence[WellOmission]) -> None:
    first_run = sa.select(wells.c.role).where(wells.c.entry_id == entry.row.id, wells.c.run == 1)
    sent_roles = entry.connection.scalars(first_run.order_by(wells.c.position)).all()
    lost = calls_lost_by_omission(entry.connection, entry.job.id, entry.row.position)
    apply_edit(entry, plan_omissions(entry.plate, sent_roles, omissions, lost))


def correct_alleles(entry: OpenEntry, alleles: Alleles | None, source: AllelesSource = "reviewer") -> None:
    """With none, it takes the registry's."""
    old, record = entry.plate, load_record(entry)
    if alleles and alleles["x"].upper() == alleles["y"].upper():
        raise InputError("The two alleles are the same. Nothing was changed.")
    if alleles is None:
        alleles, source = registered_alleles(old, record), "registry"
    labels = alleles, source if alleles else None
    if labels == (old.get("alleles"), old["alleles_source"]):
        return
    new = relabel(entry.connection, entry.row.id, old, *labels, record)
    if old["review"] == "approved" or (old["review"] == "none" and has_new_doubt(old, new)):
        reopen(entry)


def undo(entry: OpenEntry) -> None:
    last = last_standing_edit(entry.connection, entry.job.id, entry.row.position)
    if last is None:
        raise InputError("This plate has no edit to undo. To take back an approval or a rejection, reopen it.")
    action, before = last
    if action != "alleles":
        return apply_edit(entry, plan_undo(entry.plate, action, before))
    source = before.get("alleles_source", entry.plate["alleles_source"])
    if source in ("entry", "reviewer"):
        return correct_alleles(entry, before.get("alleles", entry.plate.get("alleles")), source)
    return correct_alleles(entry, None)


def _store_calls(entry: OpenEntry, calls: dict[int, int | None]) -> None:
    connection, entry_id = entry.connection, entry.row.id
    for table in (overrides, recounts):
        connection.execute(table.delete().where(table.c.entry_id == entry_id))
    if calls:
        rows = [{"entry_id": entry_id, "position": position, "dosage": dosage} for position, dosage in calls.items()]
        connection.execute(overrides.insert(), rows)
    figures = recount(entry.reload())
    if calls:
        connection.execute(recounts.insert().values(entry_id=entry_id, figures=figures))
    entry.update(called_count=figures["qc"]["called"], call_rate=figures["qc"]["call_rate"])
