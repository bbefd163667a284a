"""What every change to an entry goes through: the locks, the version check, the history and the event."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.key import Caller
from orthocall.schemas.result import PlateResult
from orthocall.schemas.review import Action, EditAction, SignOff
from orthocall.server.runtime.service import Service
from orthocall.server.store import events
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.history import differences, record_change
from orthocall.server.store.lookup import JobRow, find_entry_id, lock_job
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.results import load_plates
from orthocall.server.store.sign_off import check_reason, load_sign_off
from orthocall.server.store.tables.entries import entries, runs
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.unscreened import mark_unscreened
from orthocall.server.studies.copies import IS_LINKED
from orthocall.server.studies.screening import screen_job

_EDITS = ("undo", *get_args(EditAction))
_ENTRY = sa.select(*entries.c["id", "position", "run", "context"], runs.c.options).join_from(
    entries, runs, (runs.c.entry_id == entries.c.id) & (runs.c.number == entries.c.run)
)


@dataclass(frozen=True)
class OpenEntry:
    """A locked entry, as it was before the change."""

    connection: sa.Connection
    caller: Caller
    reason: str | None
    rules: SignOff
    job: JobRow
    row: sa.Row[*tuple[Any, ...]]  # Of _ENTRY.
    plate: PlateResult

    @property
    def name(self) -> str:
        return f"Plate {self.row.position} of job {self.job.id}"

    def update(self, **values: object) -> None:
        self.connection.execute(entries.update().where(entries.c.id == self.row.id).values(values))

    def reload(self) -> PlateResult:
        return load_plates(self.connection, [self.row.id])[self.row.id]


def change_entries(
    service: Service,
    caller: Caller,
    job_id: str,
    versions: Mapping[int, int],
    reason: str | None,
    action: Action,
    make: Callable[[OpenEntry], None],
) -> list[PlateResult]:
    """Have `make` change the entry at each position, all or none. If it alters nothing, nothing is recorded."""
    with service.database.writing() as connection:
        ids = {find_entry_id(connection, caller.project_id, job_id, n): version for n, version in versions.items()}
        # In the order that storing and deleting a job take them.
        job = lock_job(connection, caller.project_id, job_id)
        lock_reads(connection, caller.project_id)
        if job.replaced_by:
            raise InputError(f"This job was scored again, and is only a record now. Review job {job.replaced_by}.")
        rules = load_sign_off(connection, caller.project_id)
        if action in _EDITS:
            check_reason(rules, reason)
        plates, to_announce = [], []
        for entry_id, version in ids.items():
            row = connection.execute(_ENTRY.where(entries.c.id == entry_id)).one()
            entry = OpenEntry(
                connection, caller, reason, rules, job, row, load_plates(connection, [entry_id])[entry_id]
            )
            _check_version(entry, version)
            make(entry)
            plate, is_news = _record(entry, action)
            plates.append(plate)
            to_announce += [entry_id] * is_news
        if not to_announce:
            return plates
        events.released_calls_changed(connection, caller.project_id, to_announce)
        if not connection.scalar(sa.select(entries.c.id).where(entries.c.id.in_(to_announce), IS_LINKED).limit(1)):
            return plates
        mark_unscreened(connection, jobs.c.id == job_id)
    screen_job(service, job)  # A sex may have changed, and with it these very plates.
    with service.database.reading() as connection:
        latest = load_plates(connection, list(ids))
    return [latest.get(entry_id, plate) for entry_id, plate in zip(ids, plates, strict=True)]


def _check_version(entry: OpenEntry, version: int) -> None:
    if entry.plate["version"] != version:
        raise ConflictError(
            f"Plate {entry.row.position} is at version {entry.plate['version']}, and your change was made on version "
            f"{version}. Nothing was changed. Load it again to see what has happened since."
        )


def _record(entry: OpenEntry, action: Action) -> tuple[PlateResult, bool]:
    """The entry as it now stands, and whether its released calls have changed."""
    connection, plate = entry.connection, entry.reload()
    run = connection.scalar(sa.select(entries.c.run).where(entries.c.id == entry.row.id))
    old = {**entry.plate, "run": entry.row.run}
    before, after = differences(old, {**plate, "run": run})
    must_wait = entry.rules["require_approval"] or (action in _EDITS and entry.rules["require_second_person"])
    if after and must_wait and plate["review"] == "none":
        entry.update(review="pending")
        plate = entry.reload()
        before, after = differences(old, {**plate, "run": run})
    if after:
        plate["version"] = record_change(connection, entry.caller, entry.row.id, action, entry.reason, before, after)
    # A call that keeps its dosage and gains another confidence or role counts for more, or less, among replicates.
    is_recalled = bool(after.keys() & {"alleles", "wells", "run"})
    return plate, "released" in after or (plate["released"] and is_recalled)
