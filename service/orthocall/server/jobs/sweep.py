"""Taking up the jobs of workers that died or froze. DBOS leaves those to the executor that had them."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from orthocall.server.db.columns import now
from orthocall.server.jobs.attempts import retry_or_fail, writer_name
from orthocall.server.runtime.service import Service
from orthocall.server.runtime.task_queue import workflow_id
from orthocall.server.store.lookup import JOBS, JobRow
from orthocall.server.store.tables.jobs import UNFINISHED, job_leases, jobs

_AT_ONCE = 500
_END_CONNECTIONS = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user AND application_name = ANY(:names)"
)


def sweep_jobs(service: Service) -> None:
    cutoff = now() - timedelta(seconds=service.settings.stale_seconds)
    is_leased = sa.exists().where(
        job_leases.c.job_id == jobs.c.id, job_leases.c.attempt == jobs.c.attempt, job_leases.c.renewed_at >= cutoff
    )
    silent = JOBS.where(jobs.c.status.in_(UNFINISHED), jobs.c.touched_at < cutoff, ~is_leased)
    with service.database.connect() as connection:
        # Running jobs first: a long queue must not hide them.
        suspects = connection.execute(silent.order_by(jobs.c.status.desc(), jobs.c.touched_at).limit(_AT_ONCE)).all()
        if suspects and not service.database.is_sqlite:
            # A worker that froze while it wrote keeps the job's row locked for as long as its connection lives.
            # If that is slow to end, the next sweep takes the job.
            connection.execute(_END_CONNECTIONS, {"names": [writer_name(job) for job in suspects]})
        old_leases = connection.scalar(sa.select(sa.exists().where(job_leases.c.renewed_at < cutoff)))
    if suspects:
        _requeue(service, silent, {_workflow(job): job.id for job in suspects}, cutoff)
    if old_leases:
        with service.database.writing() as connection:
            connection.execute(job_leases.delete().where(job_leases.c.renewed_at < cutoff))


def _requeue(service: Service, silent: sa.Select[*tuple[Any, ...]], suspects: dict[str, str], cutoff: datetime) -> None:
    waiting = service.queue.still_waiting(list(suspects), cutoff)
    with service.database.writing() as connection:
        locked = connection.execute(
            silent.where(jobs.c.id.in_(suspects.values())).with_for_update(skip_locked=True)
        ).all()
        in_line = [job.id for job in locked if _workflow(job) in waiting]
        connection.execute(jobs.update().where(jobs.c.id.in_(in_line)).values(touched_at=now()))
        lost = [job for job in locked if _workflow(job) in suspects and _workflow(job) not in waiting]
        for job in lost:
            retry_or_fail(service, connection, job, "its worker died or stopped answering")
    if lost:
        service.queue.cancel([_workflow(job) for job in lost])


def _workflow(job: JobRow) -> str:
    return workflow_id(job.id, job.attempt)
