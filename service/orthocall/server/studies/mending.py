"""Renaming, exchanging and excluding samples, accepting their findings, and undoing each."""

from collections.abc import Sequence
from typing import Any, cast

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.key import Caller
from orthocall.schemas.study import Mend, NewMend, describe_mend
from orthocall.server.assays.teaching import unteach
from orthocall.server.db.columns import now
from orthocall.server.db.paging import Page, PageRequest, read_page
from orthocall.server.runtime.service import Service
from orthocall.server.store import events, feed
from orthocall.server.store.errors import ConflictError, NotFoundError
from orthocall.server.store.history import record_change, record_job_change
from orthocall.server.store.lookup import JobRow, find_done_job, find_job, lock_job
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.sample_totals import count_samples, forget_samples
from orthocall.server.store.sign_off import check_reason, load_sign_off
from orthocall.server.store.tables.entries import IS_RELEASED, entries, wells
from orthocall.server.store.tables.jobs import jobs as job_table
from orthocall.server.store.tables.samples import mends
from orthocall.server.store.unscreened import mark_unscreened
from orthocall.server.studies.holds import Row, announce, find_wells, settle_holds, standing_mends
from orthocall.server.studies.scope import jobs_of_study

_RENAMINGS = ("rename", "exchange")
_RENAME = wells.update().where(wells.c.entry_id == sa.bindparam("entry"), wells.c.position == sa.bindparam("place"))


def list_mends(
    connection: sa.Connection, project_id: int, job_id: str | None, study: str | None, paging: PageRequest
) -> Page[Mend]:
    query = mends.select().where(mends.c.project_id == project_id)
    if job_id:
        job = find_job(connection, project_id, job_id)
        query = query.where((mends.c.job_id == job_id) | (mends.c.study == (job.study or "")))
    if study:
        ids = [job.id for job in jobs_of_study(connection, project_id, study)]
        query = query.where(mends.c.job_id.in_(ids) | (mends.c.study == study))
    return read_page(connection, query, mends.c.id, paging, _describe)


def make_mend(service: Service, caller: Caller, request: NewMend) -> Mend:
    _check_fields(request)
    names = {request["sample"], request.get("other") or request["sample"]}
    with service.database.writing() as connection:
        jobs = _open(connection, caller, request.get("job_id"), request.get("study"), request.get("reason"))
        if first := _find_repeated(connection, caller.project_id, request):
            return _describe(first)
        found = [well for job in jobs for well in find_wells(connection, job, names)]
        needed = names if request["action"] == "exchange" else {request["sample"]}
        if absent := needed - {well.sample for well in found}:
            raise InputError(
                f"There is no sample {min(absent)!r} in this {'study' if request.get('study') else 'job'}."
            )
        _check_against_standing(request, names, standing_mends(connection, jobs))
        renamed = [(well.entry_id, well.position, well.sample) for well in found if well.sample in needed]
        made = {"project_id": caller.project_id, "actor": caller.name, "created_at": now()}
        made |= {"wells": renamed} if request["action"] in _RENAMINGS else {}
        mend = connection.execute(mends.insert().values(**request, **made).returning(mends)).one()
        _apply(connection, caller, jobs, mend, mend.reason)
    return _describe(mend)


def undo_mend(service: Service, caller: Caller, mend_id: int, reason: str | None) -> Mend:
    this = mends.c.id == mend_id, mends.c.project_id == caller.project_id
    with service.database.writing() as connection:
        if not (mend := connection.execute(mends.select().where(*this)).first()):
            raise NotFoundError(f"There is no mend {mend_id}.")
        jobs = _open(connection, caller, mend.job_id, mend.study, reason)
        standing = standing_mends(connection, jobs)
        if mend.action in _RENAMINGS:
            for later in standing:
                is_dependent = later.id > mend.id and later.action != "accept"
                if is_dependent and {later.sample, later.other} & {mend.sample, mend.other}:
                    raise ConflictError(f"Undo mend {later.id} first: {describe_mend(_describe(later))}.")
        undo = mends.update().where(*this, mends.c.undone_at.is_(None)).returning(mends)
        undone = connection.execute(undo.values(undone_at=now(), undone_by=caller.name, undo_reason=reason)).first()
        if not undone:
            raise ConflictError(f"Mend {mend_id} has already been undone.")
        _apply(connection, caller, jobs, undone, reason)
    return _describe(undone)


def _check_fields(request: NewMend) -> None:
    action, is_renaming = request["action"], request["action"] in _RENAMINGS
    if bool(request.get("job_id")) == bool(request.get("study")) or (is_renaming and request.get("study")):
        raise InputError(f"To {action}, give a `job_id`" + (", and no study." if is_renaming else " or a `study`."))
    for field, is_needed in (("other", is_renaming), ("finding", action == "accept")):
        if bool(request.get(field)) != is_needed:
            message = f"To {action}, {'give' if is_needed else 'leave out'} `{field}`."
            raise InputError(message, [{"field": field, "message": message}])
    if request.get("other") == request["sample"]:
        raise InputError("The two names are the same.")


def _find_repeated(connection: sa.Connection, project_id: int, request: NewMend) -> Row | None:
    same_key = mends.select().where(mends.c.project_id == project_id, mends.c.key == (request.get("key") or ""))
    first = connection.execute(same_key).first()
    if first and any(first._mapping[name] != value for name, value in request.items()):
        raise InputError(f"This key was used for mend {first.id}, which is another. Give each a key of its own.")
    return first


def _check_against_standing(request: NewMend, names: set[str], standing: Sequence[Row]) -> None:
    for mend in standing:
        if request["action"] in _RENAMINGS:
            # An exclusion goes by name, and would pass to other wells.
            if mend.action == "exclude" and mend.sample in names:
                raise ConflictError(f"{mend.sample} is excluded. Undo mend {mend.id} first.")
        elif all(
            request.get(name) == mend._mapping[name] for name in ("action", "sample", "finding", "job_id", "study")
        ):
            raise ConflictError(f"Mend {mend.id} has already done that.")


def _open(
    connection: sa.Connection, caller: Caller, job_id: str | None, study: str | None, reason: str | None
) -> list[JobRow]:
    """Takes the locks, and gives the jobs that the mend applies to."""
    if job_id:
        lock_job(connection, caller.project_id, job_id)
    lock_reads(connection, caller.project_id)
    check_reason(load_sign_off(connection, caller.project_id), reason)
    if study:
        return [job for job in jobs_of_study(connection, caller.project_id, study) if job.status == "done"]
    job = find_done_job(connection, caller.project_id, job_id or "")
    if job.replaced_by:
        raise InputError(f"This job was scored again, and is only a record now. Mend job {job.replaced_by}.")
    return [job]


def _apply(connection: sa.Connection, caller: Caller, jobs: Sequence[JobRow], mend: Row, reason: str | None) -> None:
    """Make the wells follow a mend that has just been made or undone."""
    changed = _rename(connection, mend) if mend.wells else set()
    changed |= settle_holds(connection, jobs, {mend.sample, mend.other or mend.sample})
    what = describe_mend(_describe(mend))
    # To exclude gives out nothing new, so it needs no second person.
    gives_out = mend.wells or (mend.action == "exclude") == bool(mend.undone_at)
    if gives_out and load_sign_off(connection, caller.project_id)["require_second_person"]:
        _put_before_a_person(connection, caller, changed, what)
    announce(connection, caller, changed, what, reason)
    for job in () if changed else jobs:  # An auditor must see it, though it moved no call.
        if next(find_wells(connection, job, [mend.sample]), None):
            record_job_change(connection, caller, job.id, "mend", reason, {}, {"samples": what})
            if mend.finding == "mixture":  # Exports also hold back mixtures that have no stored hold.
                feed.add_job(connection, job)
    if jobs and (mend.wells or changed):
        mark_unscreened(connection, job_table.c.id == jobs[0].id)


def _rename(connection: sa.Connection, mend: Row) -> set[int]:
    rows = [
        {"entry": entry, "place": position, "sample": name if mend.undone_at else _other_name(mend, name)}
        for entry, position, name in mend.wells
    ]
    changed = {row["entry"] for row in rows}
    of_mend = entries.c.id.between(min(changed), max(changed)) & wells.c.sample.in_((mend.sample, mend.other))
    count_samples(connection, mend.project_id, of_mend, -1)
    connection.execute(_RENAME, rows)
    count_samples(connection, mend.project_id, of_mend, 1)
    forget_samples(connection, mend.project_id)
    for entry in changed:  # A re-score goes by these names.
        this = entries.c.id == entry
        context = connection.execute(sa.select(entries.c.context).where(this)).scalar_one()
        if {mend.sample, mend.other} & set(context.get("failed_samples", ())):
            failed = [_other_name(mend, name) for name in context["failed_samples"]]
            connection.execute(entries.update().where(this).values(context=context | {"failed_samples": failed}))
    return changed


def _other_name(mend: Row, name: str) -> Any:
    return {mend.sample: mend.other, mend.other: mend.sample}.get(name, name)


def _put_before_a_person(connection: sa.Connection, caller: Caller, entry_ids: set[int], what: str) -> None:
    withdrawn = []
    for entry in sorted(entry_ids):
        this = entries.c.id == entry
        review, released = connection.execute(sa.select(entries.c.review, IS_RELEASED).where(this)).one()
        if released:
            connection.execute(entries.update().where(this).values(review="pending"))
            unteach(connection, caller, entry, what)
            before, after = {"review": review, "released": True}, {"review": "pending", "released": False}
            record_change(connection, None, entry, "hold", what, cast(Any, before), cast(Any, after))
            withdrawn.append(entry)
    events.released_calls_changed(connection, caller.project_id, withdrawn)


def _describe(row: Row) -> Mend:
    return cast(Mend, {name: row._mapping[name] for name in Mend.__annotations__})
