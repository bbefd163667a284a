"""Keeping each plate's current read as `scoring/reads.py` would have it, while jobs come and go."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeAlias

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.schemas.release import is_released
from orthocall.schemas.result import Review
from orthocall.schemas.review import Action
from orthocall.scoring.reads import Read, current_of, group_rivals
from orthocall.server.db.columns import now
from orthocall.server.store import events
from orthocall.server.store.history import differences, record_change
from orthocall.server.store.revisions import revise
from orthocall.server.store.tables.entries import IS_RELEASED, entries
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.review import overrides
from orthocall.server.store.tables.samples import holds, mends
from orthocall.server.store.totals import recount_entries

# A row of _READS.
ReadRow: TypeAlias = sa.Row[*tuple[Any, ...]]
_AT_ONCE = 500
_IS_EDITED = (
    (entries.c.run > 1)
    | (entries.c.alleles_source == "reviewer")
    | sa.exists().where(overrides.c.entry_id == entries.c.id)
    | sa.exists().where(holds.c.entry_id == entries.c.id, holds.c.held == "excluded")
    | sa.exists().where(mends.c.job_id == entries.c.job_id, mends.c.other.is_not(None), mends.c.undone_at.is_(None))
)
_READS = sa.select(
    *entries.c["id", "job_id", "position", "plate_id", "assay", "assay_made_up", "inlet", "read", "read_key"],
    *entries.c["signals", "samples", "ploidy", "allele_x", "allele_y", "sample_count"],
    *entries.c["created_at", "picked_at", "current_read", "review", "status"],
    IS_RELEASED,
    _IS_EDITED.label("is_edited"),
    jobs.c.replaced_by,
    jobs.c.file_name.is_not(None).label("is_file"),
).join_from(entries, jobs)
_others = entries.alias("others")
_their_jobs = jobs.alias("their_jobs")
_IS_SHARED = (
    (
        sa.exists().where(_others.c.read_key == entries.c.read_key, _others.c.read >= 0)
        | sa.exists().where(
            _others.c.read_key == entries.c.read_key,
            _their_jobs.c.id == _others.c.job_id,
            _their_jobs.c.file_name.is_not(None),
        )
    )
    & sa.exists().where(_others.c.read_key == entries.c.read_key, _others.c.job_id != entries.c.job_id)
) | sa.exists().where(_others.c.signals == entries.c.signals, _others.c.job_id != entries.c.job_id)
_IS_IDLE_COPY = sa.and_(
    ~entries.c.current_read,
    entries.c.review.in_(("none", "pending")),
    entries.c.picked_at.is_(None),
    sa.exists().where(
        _others.c.job_id == sa.bindparam("arriving"),
        _others.c.id > entries.c.id,
        _others.c.signals == entries.c.signals,
        _others.c.read_key == entries.c.read_key,
        _others.c.read.is_not_distinct_from(entries.c.read),
    ),
    _IS_EDITED.is_not(True),
)
_SHARED_WITH_OTHER_JOBS = _READS.where(entries.c.job_id == sa.bindparam("job_id"), _IS_SHARED)


def lock_reads(connection: sa.Connection, project_id: int) -> None:
    """Whatever changes an entry, or the registry, holds this. Take it after any job's lock."""
    revise(connection, project_id, "reads")


def shared_reads(connection: sa.Connection, job_id: str) -> Sequence[ReadRow]:
    """The job's entries whose standing may depend on other jobs."""
    return connection.execute(_SHARED_WITH_OTHER_JOBS, {"job_id": job_id}).all()


def reads_of_job(connection: sa.Connection, job_id: str) -> Sequence[ReadRow]:
    return connection.execute(_READS.where(entries.c.job_id == job_id)).all()


def find_rivals(
    connection: sa.Connection, reads: Iterable[ReadRow], arriving: str | None = None
) -> list[list[ReadRow]]:
    """These entries with all their other reads and copies, in groups of which no more than one is current.

    Idle copies of the `arriving` job's entries are left out, or a file sent often would cost more each time.
    """
    query = _READS.where(~_IS_IDLE_COPY).params(arriving=arriving) if arriving else _READS
    found = {read.id: read for read in reads}
    wanted, asked = set(found), set[str]()
    while links := list({link for read in found.values() for link in (read.read_key, read.signals)} - asked):
        asked.update(links)
        for start in range(0, len(links), _AT_ONCE):
            some = links[start : start + _AT_ONCE]
            linked = query.where(entries.c.read_key.in_(some) | entries.c.signals.in_(some))
            found |= {read.id: read for read in connection.execute(linked)}
    groups = ([found[read.id] for read in group] for group in group_rivals(map(as_read, found.values())))
    return [group for group in groups if any(read.id in wanted for read in group)]


def rival_reads(connection: sa.Connection, entry_id: int) -> list[ReadRow]:
    """This entry among them."""
    (rivals,) = find_rivals(connection, connection.execute(_READS.where(entries.c.id == entry_id)))
    return rivals


def as_read(row: ReadRow) -> Read:
    names = row.plate_id, None if row.assay_made_up else row.assay, row.inlet
    standing = row.created_at, row.picked_at, row.replaced_by is not None
    return Read(row.id, row.job_id, row.read_key, row.read, row.signals, row.samples, *names, *standing)._replace(
        is_file=bool(row.is_file)
    )


def choose_current(rivals: Iterable[ReadRow], returning: Collection[int] = ()) -> set[int]:
    """`returning` are replaced no longer. They are grouped afresh, as a deleted read may have joined two groups."""
    reads = (read._replace(is_replaced=False) if read.id in returning else read for read in map(as_read, rivals))
    return {read.id for group in group_rivals(reads) if (read := current_of(group))}


def pick_read(connection: sa.Connection, entry_id: int, rivals: Collection[ReadRow]) -> None:
    """It must come after all that it overrules, even if this host's clock is behind."""
    overruled = max(read.picked_at or read.created_at for read in rivals)
    moment = max(now(), overruled + timedelta(microseconds=1))
    connection.execute(entries.update().where(entries.c.id == entry_id).values(picked_at=moment))


class Shuffle:
    """Changes to entries' standing, each with its line in the history. `finish` tells the trends and `events`."""

    def __init__(self, connection: sa.Connection, project_id: int, new_job_id: str | None = None) -> None:
        self._connection, self._project_id, self._new_job_id = connection, project_id, new_job_id
        self._signs: dict[int, int] = {}
        self._to_announce: list[int] = []

    def move(
        self,
        read: ReadRow,
        is_current: bool,
        reason: str,
        *,
        hold: bool = False,
        action: Action | None = None,
        caller: Caller | None = None,
    ) -> None:
        """`hold` puts it before a person. With no `action`, a move that alters nothing is not recorded."""
        review: Review = "pending" if hold else read.review
        state = {"current_read": is_current, "review": review}
        before, after = differences(
            read._asdict(), state | {"status": read.status, "released": is_released(is_current, review, read.status)}
        )
        if not (after or action):
            return
        self._connection.execute(entries.update().where(entries.c.id == read.id).values(state))
        is_new = read.job_id == self._new_job_id
        if "current_read" in after:
            self._signs[read.id] = 1 if is_current else -1
            action = action or ("reinstate" if is_current else "supersede")
        record_change(self._connection, caller, read.id, action or "hold", reason, before, after, is_new=is_new)
        if "released" in after and not is_new:
            self._to_announce.append(read.id)

    def finish(self) -> None:
        for sign in (1, -1):
            ids = [entry for entry, its_sign in self._signs.items() if its_sign == sign]
            for start in range(0, len(ids), _AT_ONCE):
                recount_entries(
                    self._connection, self._project_id, entries.c.id.in_(ids[start : start + _AT_ONCE]), sign
                )
        if self._to_announce:
            events.released_calls_changed(self._connection, self._project_id, sorted(self._to_announce))
