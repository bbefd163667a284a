import sqlalchemy as sa

from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column

webhooks = sa.Table(
    "webhooks",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("url", Text, nullable=False),
    sa.Column("events", Json, nullable=False),
    sa.Column("secret", Text, nullable=False),  # Not hashed: it is needed to sign.
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("created_by", Text, nullable=False),
    sa.Column("disabled_at", Timestamp),
    sa.Column("paused_until", Timestamp),
    sa.Index(None, "project_id", "id"),
    sqlite_autoincrement=True,
)

# One event on its way to one endpoint.
deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("webhook_id", Id, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
    sa.Column("message_id", Text, nullable=False),  # The same on every try, for the receiver to drop repeats.
    sa.Column("event", Text, nullable=False),
    sa.Column("job_id", Text),
    sa.Column("payload", Json, nullable=False),
    sa.Column("status", Text, nullable=False),
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("log", Json, nullable=False),  # When each try was made, and what came of it.
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("due_at", Timestamp),
    sa.Column("finished_at", Timestamp),
    sa.Index(None, "webhook_id", "id"),
    sa.Index(None, "webhook_id", "status", "due_at"),
    sa.Index(None, "finished_at"),
    sa.Index(None, "job_id"),
    sqlite_autoincrement=True,
)
