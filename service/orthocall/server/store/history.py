"""The record of changes, which is only ever added to."""

from collections.abc import Callable, Mapping
from typing import Any, cast, get_args

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.key import Caller
from orthocall.schemas.result import WellResult
from orthocall.schemas.review import Action, EditAction, HistoryItem, State, WellState
from orthocall.server.db.columns import now
from orthocall.server.db.paging import Page, PageRequest, read_page
from orthocall.server.store.lookup import find_job
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.review import history

_TRACKED = ("review", "released", "status", "current_read", "run", "reference_version", "alleles", "alleles_source")
_ITEMS = sa.select(
    *history.c["id", "plate", "version", "action", "actor", "key_id", "created_at", "reason", "before", "after"],
    *entries.c["plate_id", "assay"],
).outerjoin_from(history, entries, (entries.c.job_id == history.c.job_id) & (entries.c.position == history.c.plate))


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[State, State]:
    """What differs between two states of an entry, before and after."""
    fields = [name for name in _TRACKED if old.get(name) != new.get(name)]
    before, after = (cast(State, {name: state[name] for name in fields}) for state in (old, new))
    pairs = zip(map(_well_state, old.get("wells", ())), map(_well_state, new.get("wells", ())), strict=True)
    if changed := [(was, is_now) for was, is_now in pairs if was != is_now]:
        before["wells"], after["wells"] = map(list, zip(*changed, strict=True))
    return before, after


def _well_state(well: WellResult) -> WellState:
    return {"well": well["well"], "role": well["role"], "dosage": well["dosage"], "manual": well["manual"]}


def record_change(
    connection: sa.Connection,
    caller: Caller | None,
    entry_id: int,
    action: Action,
    reason: str | None,
    before: State,
    after: State,
    *,
    is_new: bool = False,
) -> int:
    """Give the entry its next version, which is returned, and a line that says what made it.

    With no caller it is the service's own doing. An entry that `is_new` has been seen by no one, and keeps its version.
    """
    advance = entries.update().where(entries.c.id == entry_id).values(version=entries.c.version + int(not is_new))
    entry = connection.execute(advance.returning(*entries.c["project_id", "job_id", "position", "version"])).one()
    line = {
        "project_id": entry.project_id,
        "job_id": entry.job_id,
        "plate": entry.position,
        "version": entry.version,
        "action": action,
        "actor": caller.name if caller else "Orthocall",
        "key_id": caller and caller.key_id,
        "created_at": now(),
        "reason": reason,
        "before": before,
        "after": after,
    }
    connection.execute(history.insert(), line)
    return int(entry.version)


def record_job_change(
    connection: sa.Connection,
    caller: Caller,
    job_id: str,
    action: Action,
    reason: str | None,
    before: State,
    after: State,
    **about: int,
) -> None:
    """A line that gives no plate a new version."""
    who = {"project_id": caller.project_id, "actor": caller.name, "key_id": caller.key_id}
    what = {"job_id": job_id, "action": action, "reason": reason, "before": before, "after": after}
    connection.execute(history.insert().values(**who, **what, **about, created_at=now()))


def read_history(
    connection: sa.Connection,
    project_id: int,
    job_id: str,
    paging: PageRequest,
    plate: int | None = None,
    *,
    newest_first: bool = False,
) -> Page[HistoryItem]:
    """Raises NotFoundError."""
    find_job(connection, project_id, job_id)
    query = _lines_of(job_id, plate)
    return read_page(connection, query, history.c.id, paging, _describer(connection, job_id), newest_first=newest_first)


def whole_history(connection: sa.Connection, job_id: str, plate: int | None = None) -> list[HistoryItem]:
    lines = connection.execute(_lines_of(job_id, plate).order_by(history.c.id)).all()
    return list(map(_describer(connection, job_id), lines))


def _lines_of(job_id: str, plate: int | None) -> sa.Select[*tuple[Any, ...]]:
    return _ITEMS.where(history.c.job_id == job_id, sa.true() if plate is None else history.c.plate == plate)


def _describer(connection: sa.Connection, job_id: str) -> Callable[[sa.Row[*tuple[Any, ...]]], HistoryItem]:
    """A line cannot be altered, so a reason that came later is a line of its own, which the change is read with."""
    late = sa.select(*history.c["plate", "version", "actor", "reason"])
    late = late.where(history.c.job_id == job_id, history.c.action == "explain")
    reasons = {(plate, version, actor): reason for plate, version, actor, reason in connection.execute(late)}

    def describe(line: sa.Row[*tuple[Any, ...]]) -> HistoryItem:
        reason = reasons.get((line.plate, line.version, line.actor), line.reason)
        return cast(HistoryItem, line._asdict() | {"reason": reason})

    return describe


def record_late_reason(
    connection: sa.Connection, caller: Caller, job_id: str, plate: int, version: int, reason: str
) -> HistoryItem:
    """For the caller's own change, which made that version and has no reason. The plate keeps its version."""
    lines = whole_history(connection, job_id, plate)
    change = next((line for line in lines if (line["version"], line["actor"]) == (version, caller.name)), None)
    if change is None:
        raise InputError(f"No change of yours made version {version} of this plate. Nothing was changed.")
    if change["reason"] and change["reason"] != reason:
        raise InputError("That change has a reason already, which cannot be altered. Nothing was changed.")
    if not change["reason"]:
        record_job_change(connection, caller, job_id, "explain", reason, {}, {}, plate=plate, version=version)
    return {**change, "reason": reason}


def last_standing_edit(connection: sa.Connection, job_id: str, plate: int) -> tuple[EditAction, State] | None:
    """The entry's latest edit that has not been undone, with what it replaced."""
    lines = sa.select(history.c.id, history.c.action).where(
        history.c.job_id == job_id, history.c.plate == plate, history.c.action.in_(("undo", *get_args(EditAction)))
    )
    standing: list[sa.Row[*tuple[Any, ...]]] = []
    for line in connection.execute(lines.order_by(history.c.id)):
        if line.action == "undo":
            standing.pop()
        else:
            standing.append(line)
    if not standing:
        return None
    last = standing[-1]
    return last.action, connection.execute(sa.select(history.c.before).where(history.c.id == last.id)).scalar_one()


def calls_lost_by_omission(connection: sa.Connection, job_id: str, plate: int) -> dict[str, int | None]:
    """The manual calls that wells lost by being omitted, unless clusters have been given other names since."""
    lines = sa.select(*history.c["action", "before", "after"]).where(
        history.c.job_id == job_id, history.c.plate == plate, history.c.action.in_(("undo", *get_args(EditAction)))
    )
    lost: dict[str, int | None] = {}
    for line in connection.execute(lines.order_by(history.c.id)):
        if line.action in ("rename", "revert", "undo"):
            lost.clear()
        for was, is_now in zip(line.before.get("wells", ()), line.after.get("wells", ()), strict=True):
            if is_now["role"] == "omit" and was["manual"]:
                lost[was["well"]] = was["dosage"]
            elif was["role"] == "omit":
                lost.pop(was["well"], None)
    return lost


def editors_since_approval(connection: sa.Connection, job_id: str, plate: int) -> set[str]:
    lines = sa.select(*history.c["action", "actor"]).where(history.c.job_id == job_id, history.c.plate == plate)
    editors: set[str] = set()
    for action, actor in connection.execute(lines.order_by(history.c.id)):
        if action == "approve":
            editors.clear()
        elif action in ("undo", "follow_registry", "mend", *get_args(EditAction)):
            editors.add(actor)
    return editors
