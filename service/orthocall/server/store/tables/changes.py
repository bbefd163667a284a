import sqlalchemy as sa

from orthocall.server.db.columns import Id, Text, Timestamp, metadata

# The change feed: see feed.py. It outlives the jobs, so it holds none of their names.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("project_id", Id, primary_key=True),
    sa.Column("number", Id, primary_key=True),  # From 1 in each project, with no gaps.
    sa.Column("mark", sa.BigInteger, nullable=False),  # Random, since a number is used again after a restore.
    sa.Column("job_id", Text, nullable=False),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("released", sa.Boolean, nullable=False),
    sa.Column("deleted", sa.Boolean, nullable=False),
    sa.Column("changed_at", Timestamp, nullable=False),
    sqlite_with_rowid=False,
)

# See revisions.py.
revisions = sa.Table(
    "revisions",
    metadata,
    sa.Column("project_id", Id, primary_key=True),
    sa.Column("subject", Text, primary_key=True),
    sa.Column("mark", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
