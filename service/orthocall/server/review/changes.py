"""What every change to an entry goes through: the locks, the version check, the history and the event."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.schemas.result import PlateResult
from orthocall.schemas.review import Action, Change, State
from orthocall.server.runtime.service import Service
from orthocall.server.store import events
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.history import differences, record_change
from orthocall.server.store.lookup import JobRow, find_entry_id, lock_job
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.results import load_plates
from orthocall.server.store.tables.entries import entries, runs

_ENTRY = sa.select(*entries.c["id", "position", "run", "context"], runs.c.options).join_from(
    entries, runs, (runs.c.entry_id == entries.c.id) & (runs.c.number == entries.c.run)
)


@dataclass(frozen=True)
class OpenEntry:
    """A locked entry, as it was before the change."""

    connection: sa.Connection
    caller: Caller
    reason: str | None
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


def change_entry(
    service: Service,
    caller: Caller,
    job_id: str,
    position: int,
    request: Change,
    action: Action,
    make: Callable[[OpenEntry], None],
) -> PlateResult:
    """Have `make` change the entry, in one transaction. If it alters nothing, nothing is recorded."""
    with service.database.writing() as connection:
        entry = _open(connection, caller, job_id, position, request)
        make(entry)
        plate = entry.reload()
        run = connection.scalar(sa.select(entries.c.run).where(entries.c.id == entry.row.id))
        before, after = differences({**entry.plate, "run": entry.row.run}, {**plate, "run": run})
        if after:
            plate["version"] = record_change(connection, caller, entry.row.id, action, entry.reason, before, after)
        if "released" in after or (plate["released"] and _dosages(before) != _dosages(after)):
            events.released_calls_changed(connection, caller.project_id, [entry.row.id])
    return plate


def _open(connection: sa.Connection, caller: Caller, job_id: str, position: int, request: Change) -> OpenEntry:
    entry_id = find_entry_id(connection, caller.project_id, job_id, position)
    # In the order that storing and deleting a job take them. Whatever changes an entry holds the second.
    job = lock_job(connection, caller.project_id, job_id)
    lock_reads(connection, caller.project_id)
    plate = load_plates(connection, [entry_id])[entry_id]
    if plate["version"] != request["version"]:
        raise ConflictError(
            f"This plate is at version {plate['version']}, and your change was made on version {request['version']}. "
            "Nothing was changed. Load it again to see what has happened since.",
        )
    row = connection.execute(_ENTRY.where(entries.c.id == entry_id)).one()
    return OpenEntry(connection, caller, request.get("reason"), job, row, plate)


def _dosages(state: State) -> list[int | None]:
    return [well["dosage"] for well in state.get("wells", ())]
