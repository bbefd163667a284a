"""Changing references. Only a person's decision makes a version."""

from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from orthocall.schemas.assay import Layout, ReferenceKey
from orthocall.schemas.key import Caller
from orthocall.schemas.result import PlateResult, PlateSummary
from orthocall.scoring import reference_key
from orthocall.scoring.memory import build_reference, measure_layout
from orthocall.server.assays.references import key_of_memory, latest_version
from orthocall.server.assays.tables import layouts, memories, reference_versions
from orthocall.server.db.columns import now
from orthocall.server.db.database import take_lock
from orthocall.server.store.tables.entries import entries

# Few enough to follow a new lot of reagent, and enough to measure how plates vary.
RECENT_PLATES = 20
_RECENT_READS = 5 * RECENT_PLATES


def teach(connection: sa.Connection, caller: Caller, entry_id: int, plate: PlateResult, reason: str) -> None:
    """Learn from an entry that has just been approved, unless its assay is nameless or it has no calls."""
    key = reference_key(plate, {}, None)  # type: ignore[arg-type]
    if key is None or (layout := measure_layout(plate)) is None:
        return
    _lock(connection, caller.project_id)
    memory_id = _ensure_memory(connection, caller.project_id, key)
    connection.execute(layouts.insert().values(entry_id=entry_id, memory_id=memory_id, layout=layout, created_at=now()))
    _add_version(connection, caller.project_id, caller.name, [memory_id], reason)


def unteach(connection: sa.Connection, caller: Caller, entry_id: int, reason: str) -> None:
    """Take back whatever the entry taught."""
    _forget(connection, caller.project_id, caller.name, layouts.c.entry_id == entry_id, reason)


def unteach_job(connection: sa.Connection, project_id: int, job_id: str, by: str, fate: str) -> None:
    of_job = layouts.c.entry_id.in_(sa.select(entries.c.id).where(entries.c.job_id == job_id))
    _forget(connection, project_id, by, of_job, f"Job {job_id} {fate}.")


def follow_alleles(
    connection: sa.Connection,
    caller: Caller,
    relabelled: Mapping[int, PlateSummary],
    reopened: Iterable[int],
    reason: str,
) -> None:
    """Move what approved entries taught to the memory of their new alleles, and take back what `reopened` ones did."""
    _lock(connection, caller.project_id)
    changed: set[int] = set()
    for entry_id in reopened:
        changed.update(connection.scalars(layouts.delete().filter_by(entry_id=entry_id).returning(layouts.c.memory_id)))
    for entry_id, plate in relabelled.items():
        old = connection.scalar(sa.select(layouts.c.memory_id).filter_by(entry_id=entry_id))
        if old and (key := reference_key(plate, {}, None)):  # type: ignore[arg-type]
            new = _ensure_memory(connection, caller.project_id, key)
            connection.execute(layouts.update().filter_by(entry_id=entry_id).values(memory_id=new))
            changed |= {old, new}
    if changed:
        _add_version(connection, caller.project_id, caller.name, changed, reason)


def reset(connection: sa.Connection, caller: Caller, memory_id: int, reason: str) -> None:
    """Start afresh: plates approved so far stay approved, and teach no more."""
    _forget(connection, caller.project_id, caller.name, layouts.c.memory_id == memory_id, reason)


def _forget(connection: sa.Connection, project_id: int, by: str, which: sa.ColumnElement[bool], reason: str) -> None:
    _lock(connection, project_id)
    if changed := set(connection.scalars(layouts.delete().where(which).returning(layouts.c.memory_id))):
        _add_version(connection, project_id, by, changed, reason)


def _lock(connection: sa.Connection, project_id: int) -> None:
    """Versions must commit in order, or what a number names could change after it was first used."""
    take_lock(connection, f"references of project {project_id}")


def _ensure_memory(connection: sa.Connection, project_id: int, key: ReferenceKey) -> int:
    columns = {"project_id": project_id} | {name: value or "" for name, value in key._asdict().items()}
    memory_id: int = (
        connection.scalar(sa.select(memories.c.id).filter_by(**columns))
        or connection.execute(memories.insert().values(**columns, version=0).returning(memories.c.id)).scalar_one()
    )
    return memory_id


def _add_version(connection: sa.Connection, project_id: int, by: str, memory_ids: Iterable[int], reason: str) -> None:
    version = latest_version(connection, project_id) + 1
    for memory_id in memory_ids:
        advance = memories.update().where(memories.c.id == memory_id).values(version=version).returning(memories)
        key = key_of_memory(connection.execute(advance).one())
        recent = _recent_layouts(connection, memory_id)
        connection.execute(
            reference_versions.insert().values(
                memory_id=memory_id,
                version=version,
                reference=build_reference(key, recent, version) if recent else None,
                created_at=now(),
                created_by=by,
                reason=reason,
            )
        )


def _recent_layouts(connection: sa.Connection, memory_id: int) -> list[Layout]:
    """The latest approved. A plate counts once, though it was read again or submitted twice."""
    approved = (
        sa.select(layouts.c.layout, *entries.c["read", "read_key", "signals"])
        .join_from(layouts, entries)
        .where(layouts.c.memory_id == memory_id)
        .order_by(layouts.c.created_at.desc(), layouts.c.entry_id.desc())
    )
    by_plate: dict[str, Layout] = {}
    for entry in connection.execute(approved.limit(_RECENT_READS)):
        by_plate.setdefault(entry.signals if entry.read is None else entry.read_key, entry.layout)
    return list(by_plate.values())[:RECENT_PLATES]
