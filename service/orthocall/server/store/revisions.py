"""A project's locks. Taking one also changes its mark, which tells a reader that what it has kept is stale."""

import secrets
from typing import Literal

import sqlalchemy as sa

from orthocall.server.store.tables.changes import revisions

Subject = Literal["reads", "sheets"]

_REVISE = sa.text(
    "INSERT INTO revisions (project_id, subject, mark) VALUES (:project_id, :subject, :mark)"
    " ON CONFLICT (project_id, subject) DO UPDATE SET mark = excluded.mark"
)
_MARKS = sa.select(*revisions.c["subject", "mark"]).where(revisions.c.project_id == sa.bindparam("project_id"))


def new_mark() -> int:
    return secrets.randbits(63)


def revise(connection: sa.Connection, project_id: int, subject: Subject) -> None:
    """Wait for other transactions that revise this subject, and keep them waiting until this one ends."""
    connection.execute(_REVISE, {"project_id": project_id, "subject": subject, "mark": new_mark()})


def load_marks(connection: sa.Connection, project_id: int) -> dict[Subject, int]:
    return dict(connection.execute(_MARKS, {"project_id": project_id}).all())
