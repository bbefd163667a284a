"""Showing the sweep that this process is still working on its attempts."""

from collections.abc import Iterator
from contextlib import contextmanager

from orthocall.server.db.columns import now
from orthocall.server.db.database import Database, upsert
from orthocall.server.store.tables.jobs import job_leases


class Leases:
    """An attempt that ends before the next renewal costs no write at all."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: set[tuple[str, int]] = set()

    def __len__(self) -> int:
        return len(self._held)

    @contextmanager
    def holding(self, job_id: str, attempt: int) -> Iterator[None]:
        self._held.add((job_id, attempt))
        try:
            yield
        finally:
            self._held.discard((job_id, attempt))

    def renew(self) -> None:
        if held := self._held.copy():
            with self._database.writing() as connection:
                insert = upsert(connection, job_leases)
                renewal = insert.on_conflict_do_update(
                    index_elements=job_leases.primary_key, set_={"renewed_at": insert.excluded.renewed_at}
                )
                rows = [{"job_id": job_id, "attempt": attempt, "renewed_at": now()} for job_id, attempt in held]
                connection.execute(renewal, rows)
