"""Handing work to the workers, through DBOS. Our own rows are the truth; the queue only carries their ids."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from orthocall.server.db.columns import now
from orthocall.server.db.database import Database

APPLICATION = "orthocall"
# Constant: the automatic version changes with the code, which would strand queued work on an upgrade.
APPLICATION_VERSION = "1"
KEEP_FINISHED = timedelta(minutes=10)
KEEP_STARTED = timedelta(days=1)
_PRUNE_AT_ONCE = 1000


class TaskQueue:
    """Each queue carries one task: a function of (service, row id, attempt) that worker.py lists."""

    def __init__(self, database: Database) -> None:
        self._engine = None
        if not database.is_sqlite:
            self._engine = sa.create_engine(database.url, isolation_level="READ COMMITTED", pool_pre_ping=True)
        self.client = DBOSClient(
            system_database_url=database.url.render_as_string(hide_password=False),
            system_database_engine=self._engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )
        # Call it after the commit. While a worker runs in this process, it saves the wait for the next poll.
        self.wake: Callable[[str], None] = lambda queue: None

    def close(self) -> None:
        self.client.destroy()
        if self._engine:
            self._engine.dispose()

    def enqueue(self, connection: sa.Connection, queue: str, row_id: str, attempt: int) -> None:
        """Queue a task in the caller's transaction."""
        options: EnqueueOptions = {
            "queue_name": queue,
            "workflow_name": queue,
            "workflow_id": workflow_id(row_id, attempt),
            "app_version": APPLICATION_VERSION,
        }
        self.client.enqueue_in_transaction(connection, options, row_id, attempt)

    def still_waiting(self, workflow_ids: Sequence[str], cutoff: datetime) -> set[str]:
        """Those that no worker had taken by `cutoff`. One taken since may have no lease yet."""
        found = self.client.list_workflows(
            workflow_ids=list(workflow_ids), status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        since = cutoff.timestamp() * 1000
        return {each.workflow_id for each in found if each.status == "ENQUEUED" or (each.dequeued_at or 0) > since}

    def cancel(self, workflow_ids: Sequence[str]) -> None:
        """Call it outside any transaction: it uses a connection of its own."""
        self.client.cancel_workflows(list(workflow_ids))

    def prune(self) -> None:
        self._forget(["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"], KEEP_FINISHED)
        # Left by a worker that died just after its job's commit. Losing a live one does no harm: its lease counts.
        self._forget(["PENDING"], KEEP_STARTED)

    def _forget(self, statuses: list[str], age: timedelta) -> None:
        old = self.client.list_workflows(
            status=statuses,
            end_time=(now() - age).isoformat(),
            limit=_PRUNE_AT_ONCE,
            load_input=False,
            load_output=False,
        )
        if old:
            self.client.delete_workflows([workflow.workflow_id for workflow in old])


def workflow_id(row_id: str, attempt: int) -> str:
    return f"{row_id}:{attempt}"
