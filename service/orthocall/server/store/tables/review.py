import sqlalchemy as sa

from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column
from orthocall.server.store.tables.entries import entry_column
from orthocall.server.store.tables.jobs import job_column

# The manual calls in force. They name no run, so they survive a re-score.
overrides = sa.Table(
    "overrides",
    metadata,
    entry_column(),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("dosage", sa.SmallInteger),  # Null is a manual no-call.
)

# The fields of an entry's summary that its manual calls alter, for as long as it has any.
recounts = sa.Table("recounts", metadata, entry_column(), sa.Column("figures", Json, nullable=False))

# The database refuses to update a row, or to delete one while its job exists.
history = sa.Table(
    "history",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    job_column(),
    sa.Column("plate", sa.Integer),  # The entry's position; null for a change to the whole job.
    sa.Column("version", sa.Integer),  # The entry's, after the change.
    sa.Column("action", Text, nullable=False),
    sa.Column("actor", Text, nullable=False),
    sa.Column("key_id", Id, sa.ForeignKey("keys.id")),  # Null where the service itself acted.
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("reason", Text),
    sa.Column("before", Json),
    sa.Column("after", Json),
    sa.Index(None, "job_id", "id"),
    sqlite_autoincrement=True,
)

# Each setting of a project's rules for signing off. The latest is in force.
sign_offs = sa.Table(
    "sign_offs",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("require_approval", sa.Boolean, nullable=False),
    sa.Column("require_reason", sa.Boolean, nullable=False),
    sa.Column("require_second_person", sa.Boolean, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("created_by", Text, nullable=False),
    sa.Index(None, "project_id", "id"),
)
