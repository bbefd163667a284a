"""Every table, gathered for Alembic to compare with a database."""

from orthocall.server.assays import tables as assays
from orthocall.server.auth import tables as auth
from orthocall.server.db.columns import metadata
from orthocall.server.store.tables import changes, entries, jobs, outbox, review, samples, totals

__all__ = [
    "assays",
    "auth",
    "changes",
    "entries",
    "is_ours",
    "jobs",
    "metadata",
    "outbox",
    "review",
    "samples",
    "totals",
]


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Alembic's `include_name`. DBOS keeps its tables in the same database, and they must not be dropped."""
    return kind != "table" or name in metadata.tables
