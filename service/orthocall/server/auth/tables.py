import sqlalchemy as sa

from orthocall.server.db.columns import Id, Text, Timestamp, metadata, project_column

projects = sa.Table(
    "projects",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("name", Text, nullable=False, unique=True),
    sa.Column("created_at", Timestamp, nullable=False),
)

# A key is revoked, never deleted, so that the history can always name it.
keys = sa.Table(
    "keys",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("name", Text, nullable=False),
    sa.Column("role", Text, nullable=False),
    sa.Column("prefix", Text),  # Null for ORTHOCALL_API_KEY, which may be too short to show any of.
    sa.Column("digest", Text, nullable=False, unique=True),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("created_by", Text, nullable=False),
    sa.Column("expires_at", Timestamp),
    sa.Column("revoked_at", Timestamp),
    sa.Column("revoked_by", Text),
    sa.Index(None, "project_id", "id"),
)

# A browser's sign-in. It acts as its key, and ends with it.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("digest", Text, primary_key=True),
    sa.Column("key_id", Id, sa.ForeignKey("keys.id"), nullable=False, index=True),
    sa.Column("csrf_token", Text, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("expires_at", Timestamp, nullable=False),
)
