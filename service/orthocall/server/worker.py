"""Running queued tasks, and sweeping up after workers that died. A process can have one worker at a time."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import NamedTuple

from dbos import DBOS, DBOSPortableJSONSerializer, error

from orthocall.server.jobs import attempts
from orthocall.server.jobs.sweep import sweep_jobs
from orthocall.server.runtime.periodic import logging_failure, repeating
from orthocall.server.runtime.service import Service
from orthocall.server.runtime.task_queue import APPLICATION, APPLICATION_VERSION
from orthocall.server.studies.screening import SCREEN_SECONDS, screen_studies
from orthocall.server.webhooks.delivery import delivering

POLL_SECONDS = 0.25
PRUNE_SECONDS = 10


class Lane(NamedTuple):
    """A queue, the task that it carries, and how many of them one worker takes at once."""

    queue: str
    task: Callable[[Service, str, int], None]
    concurrency: int


def _lanes(service: Service) -> list[Lane]:
    # SQLite has one writer, so its jobs take turns. Large jobs have their own queue, not to starve the small.
    turn: AbstractContextManager[object] = threading.Lock() if service.database.is_sqlite else nullcontext()
    run_job = partial(attempts.run_queued, turn=turn)
    return [
        Lane(attempts.SMALL_JOBS, run_job, 3),
        Lane(attempts.LARGE_JOBS, run_job, 1),
        # These run in a child process. One at a time they share it, where several would each wait for a new one.
        Lane(attempts.RETRIED_JOBS, run_job, 1),
    ]


@contextmanager
def running_worker(service: Service) -> Iterator[None]:
    """Run jobs and send webhooks while the block lasts. Enter it off the event loop, inside `service.running()`."""
    with delivering(service), running_jobs(service):
        yield


@contextmanager
def running_jobs(service: Service) -> Iterator[None]:
    """When the block ends it takes no more, and waits a while for those that it has."""
    settings, database, stopped = service.settings, service.database, threading.Event()
    # When DBOS meets a refused connection it backs off, and may sleep on for over a minute after an outage.
    engine_options = {} if database.is_sqlite else {"creator": lambda: database.connect_when_possible(stopped)}
    DBOS(
        config={
            "name": APPLICATION,
            "application_version": APPLICATION_VERSION,
            # With the default id, a starting process would run again the jobs of a live one.
            "executor_id": uuid.uuid4().hex,
            "system_database_url": database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 5,
            "db_engine_kwargs": engine_options,
            "sys_db_idle_transaction_timeout_sec": settings.stale_seconds,
            "serializer": DBOSPortableJSONSerializer(),
            "run_migrations": False,
            "notification_listener_polling_interval_sec": 0.25,
            "log_level": "WARNING",
        }
    )
    try:
        for lane in _lanes(service):
            _register(service, lane)
        DBOS.launch()
        service.queue.wake = _wake
        with (
            repeating("job sweep", settings.stale_seconds / 4, partial(sweep_jobs, service)),
            repeating("study screening", SCREEN_SECONDS, partial(screen_studies, service)),
            repeating("queue pruning", PRUNE_SECONDS, service.queue.prune),
        ):
            yield
    finally:
        stopped.set()
        DBOS.destroy(
            destroy_registry=True, workflow_completion_timeout_sec=settings.grace_seconds if service.leases else 0
        )


def _register(service: Service, lane: Lane) -> None:
    @DBOS.step(name=f"{lane.queue} step")
    def step(row_id: str, attempt: int) -> None:
        with logging_failure("job runner"):  # DBOS would store and log the error's text. The sweep tries again.
            lane.task(service, row_id, attempt)

    @DBOS.workflow(name=lane.queue)
    def workflow(row_id: str, attempt: int) -> None:
        step(row_id, attempt)
        _wake(lane.queue)

    service.queue.client.register_queue(
        lane.queue, worker_concurrency=lane.concurrency, polling_interval_sec=POLL_SECONDS, on_conflict="always_update"
    )


def _wake(queue: str) -> None:
    with suppress(error.DBOSException):  # The worker has stopped.
        DBOS.wake_queue(queue)
