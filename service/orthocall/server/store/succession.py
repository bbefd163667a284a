"""What a job's arrival or deletion does to other reads and copies of its plates.

No read takes another's place in a way that gets round a person.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from orthocall.scoring.reads import name_plates
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.reads import (
    ReadRow,
    Shuffle,
    choose_current,
    find_rivals,
    pick_read,
    reads_of_job,
    shared_reads,
)
from orthocall.server.store.sign_off import load_sign_off
from orthocall.server.store.tables.jobs import jobs


def settle_arrival(connection: sa.Connection, job: JobRow) -> tuple[list[str], list[str]]:
    """For a job whose entries have just been written. Returns the jobs that it repeats, and notes on its reads."""
    replaced = reads_of_job(connection, job.replaces) if job.replaces else ()
    own = reads_of_job(connection, job.id) if replaced else shared_reads(connection, job.id)
    groups = find_rivals(connection, [*own, *replaced], None if replaced else job.id)
    # Scored again, wells may be sorted into other entries. Then any doubt about those left over goes to all the new.
    left_over = [read for rivals in groups if job.id not in {read.job_id for read in rivals} for read in rivals]
    doubt = next(filter(None, (_doubt_about(read, is_copy=True) for read in left_over if read.current_read)), None)
    shuffle, repeated = Shuffle(connection, job.project_id, job.id), []
    read_again: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for rivals in groups:
        new, old = ([read for read in rivals if (read.job_id == job.id) == is_own] for is_own in (True, False))
        signals = {read.signals for read in new}
        repeated += [read.job_id for read in old if read.signals in signals and read.replaced_by is None][:1]
        if kept := _keep_decided(new, old):
            pick_read(connection, kept.id, rivals)
        current = {kept.id} if kept else choose_current(rivals)
        for other in (read for read in old if new and read.current_read and read.replaced_by is None):
            if other.signals not in signals:
                read_again[other.job_id, other.id in current].append(f"{other.plate_id} {other.assay}")
        for read in new:
            objection = _objection(read, old) if old else doubt
            hold = bool(objection) and read.review == "none"
            why = f"Job {old[-1].job_id} has this plate too." if old else ""
            shuffle.move(read, read.id in current, objection or why, hold=hold and read.status == "pass")
        for read in old:
            if read.job_id == job.replaces:
                reason = f"The job was scored again by {job.submitted_by}, as job {job.id}."
                shuffle.move(read, False, reason, hold=read.review == "approved", action="replace")
            else:
                _succeed(shuffle, read, read.id in current, old, f"Job {job.id} has this plate too.")
    shuffle.finish()
    notes = [
        f"{name_plates(plates)} read in job {other} too. {'That' if stays else 'This'} job's read is used."
        for (other, stays), plates in read_again.items()
    ]
    return list(dict.fromkeys(repeated)), notes


def find_affected(connection: sa.Connection, job: JobRow) -> list[list[ReadRow]]:
    """Before a job is deleted: the rivals of its entries, and of those that it replaced."""
    replaced = connection.scalar(sa.select(jobs.c.id).where(jobs.c.replaced_by == job.id))
    return find_rivals(
        connection, [*shared_reads(connection, job.id), *(reads_of_job(connection, replaced) if replaced else ())]
    )


def settle_departure(connection: sa.Connection, job: JobRow, affected: Iterable[Sequence[ReadRow]]) -> None:
    """After it is deleted."""
    shuffle, reason = Shuffle(connection, job.project_id), f"Job {job.id} was deleted."
    needs_approval = load_sign_off(connection, job.project_id)["require_approval"]
    for rivals in affected:
        left = [read for read in rivals if read.job_id != job.id]
        returning = {read.id for read in left if read.replaced_by == job.id and job.replaced_by is None}
        current = choose_current(left, returning)
        for read in left:
            _succeed(shuffle, read, read.id in current, rivals, reason, needs_approval or read.id in returning)
    shuffle.finish()


def _succeed(
    shuffle: Shuffle, read: ReadRow, is_current: bool, rivals: Sequence[ReadRow], reason: str, must_wait: bool = False
) -> None:
    objection = _objection(read, rivals) if is_current and not read.current_read else None
    hold = (read.review, read.status) == ("none", "pass") and not read.current_read and bool(objection or must_wait)
    shuffle.move(read, is_current, f"{reason} {objection}" if hold and objection else reason, hold=hold)


def _keep_decided(new: Sequence[ReadRow], old: Sequence[ReadRow]) -> ReadRow | None:
    """The current read, if a person has had a hand in it and the new entries are only copies."""
    seen = {(read.signals, number) for read in old for number in (read.read, None)}
    current = [read for read in old if read.current_read and read.replaced_by is None]
    if not new or not seen.issuperset((read.signals, read.read) for read in new):
        return None
    return next((r for r in current if r.review in ("approved", "rejected") or r.is_edited or r.picked_at), None)


def _objection(read: ReadRow, rivals: Sequence[ReadRow]) -> str | None:
    """Why a read may not be released in its rivals' place until a person has seen it."""
    is_open = any(other.current_read and other.review == "pending" for other in rivals)
    for other in rivals:
        is_copy = other.signals == read.signals
        if other.id == read.id or not (other.current_read or ((is_copy or is_open) and other.replaced_by is None)):
            continue
        if doubt := _doubt_about(other, is_copy):
            return doubt
        if is_copy and other.current_read and other.replaced_by is None and _account(other) != _account(read):
            return f"Job {other.job_id} has the same wells with other samples, roles, alleles or ploidy."
    return None


def _doubt_about(read: ReadRow, is_copy: bool) -> str | None:
    """A fresh read of a plate that only waited is new evidence, and is judged on its own."""
    if read.review == "rejected":
        return f"This plate was rejected in job {read.job_id}."
    if read.is_edited:
        return f"This plate was edited in job {read.job_id}."
    if is_copy and (read.review == "pending" or read.status != "pass"):
        return f"The same wells needed review in job {read.job_id}."
    return None


def _account(read: ReadRow) -> tuple[object, ...]:
    return read.samples, read.sample_count, read.ploidy, read.allele_x, read.allele_y
