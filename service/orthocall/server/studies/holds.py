"""The rule for holding back a sample: it is excluded, or it was found to be mixed and no one has accepted that.

Whatever calls these holds `lock_reads`.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from typing import Any, TypeAlias

import sqlalchemy as sa

from orthocall.samples.wells import ROLES_WITH_DNA
from orthocall.schemas.key import Caller
from orthocall.server.db.database import upsert
from orthocall.server.store import events
from orthocall.server.store.history import record_change
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.entries import IS_RELEASED, entries, entry_id, wells
from orthocall.server.store.tables.samples import holds, mends

Row: TypeAlias = sa.Row[*tuple[Any, ...]]
_AT_ONCE = 500
_WELLS = (
    sa.select(*wells.c["entry_id", "position"], *holds.c["is_mixed", "held"])
    .outerjoin_from(wells, holds, (holds.c.entry_id == wells.c.entry_id) & (holds.c.position == wells.c.position))
    .where(wells.c.run == 1, wells.c.role.in_(ROLES_WITH_DNA))  # Every run has the same names.
)


def standing_mends(connection: sa.Connection, jobs: Sequence[JobRow]) -> list[Row]:
    """Those of the jobs, and of their studies, that have not been undone."""
    found: dict[int, Row] = {}
    for start in range(0, len(jobs), _AT_ONCE):
        some = jobs[start : start + _AT_ONCE]
        of_study = (mends.c.project_id == jobs[0].project_id) & mends.c.study.in_({job.study or "" for job in some})
        query = mends.select().where(
            mends.c.job_id.in_([job.id for job in some]) | of_study, mends.c.undone_at.is_(None)
        )
        found |= {mend.id: mend for mend in connection.execute(query)}
    return list(found.values())


def find_wells(connection: sa.Connection, job: JobRow, samples: Collection[str]) -> Iterator[Row]:
    """Each with its `entry_id`, `position` and `sample`, and its hold if it has one.

    A well with no name goes by those that exports give it.
    """
    names = list(samples)
    in_job = wells.c.entry_id.between(entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1))
    of_job = _WELLS.where(wells.c.project_id == job.project_id, in_job)
    unnamed = of_job.join(entries, entries.c.id == wells.c.entry_id).where(sa.func.coalesce(wells.c.sample, "") == "")
    place = entries.c.plate_id + ":" + wells.c.well
    for start in range(0, len(names), _AT_ONCE):
        some = names[start : start + _AT_ONCE]
        yield from connection.execute(of_job.add_columns(wells.c.sample).where(wells.c.sample.in_(some))).all()
        for name in (place, f"{job.id}:" + place) if any(":" in name for name in some) else ():
            yield from connection.execute(unnamed.add_columns(name.label("sample")).where(name.in_(some))).all()


def settle_holds(
    connection: sa.Connection, jobs: Sequence[JobRow], samples: Set[str], mixed: Set[str] = frozenset()
) -> set[int]:
    """Bring these samples' wells into line with the mends. Returns the entries that changed.

    `mixed` are samples just found to be mixtures. A well that has been found so stays so, whatever its name.
    """
    standing = standing_mends(connection, jobs) if samples or mixed else []
    rows, changed = [], set()
    for job in jobs:
        own = [mend for mend in standing if mend.job_id == job.id or (job.study and mend.study == job.study)]
        excluded = {mend.sample for mend in own if mend.action == "exclude"}
        accepted = {mend.sample for mend in own if mend.finding == "mixture"}
        for well in find_wells(connection, job, samples | mixed):
            is_mixed = bool(well.is_mixed) or well.sample in mixed
            waits = is_mixed and well.sample not in accepted
            held = "excluded" if well.sample in excluded else "mixture" if waits else None
            if (is_mixed, held) != (bool(well.is_mixed), well.held):
                rows.append({"entry_id": well.entry_id, "position": well.position, "is_mixed": is_mixed, "held": held})
            if held != well.held:
                changed.add(well.entry_id)
    if rows:
        insert = upsert(connection, holds)
        update = {name: insert.excluded[name] for name in ("is_mixed", "held")}
        connection.execute(insert.on_conflict_do_update(index_elements=list(holds.primary_key), set_=update), rows)
    return changed


def announce(
    connection: sa.Connection, caller: Caller | None, entry_ids: Iterable[int], what: str, reason: str | None
) -> None:
    """Give each entry a new version and a line of history, and announce those that are released."""
    released = []
    for entry in sorted(entry_ids):
        record_change(connection, caller, entry, "mend", reason, {}, {"samples": what})
        row = connection.execute(sa.select(entries.c.project_id, IS_RELEASED).where(entries.c.id == entry)).one()
        released += [entry] * bool(row.released)
    if released:
        events.released_calls_changed(connection, row.project_id, released)
