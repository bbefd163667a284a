import sqlalchemy as sa

from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column

UNFINISHED = ("queued", "running")


def job_column(*, primary_key: bool = False) -> sa.Column[str]:
    job = sa.ForeignKey("jobs.id", ondelete="CASCADE")
    return sa.Column("job_id", Text, job, nullable=False, primary_key=primary_key)


jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("number", Id, primary_key=True),  # The order of submission; never reused.
    sa.Column("id", Text, nullable=False, unique=True),
    project_column(),
    sa.Column("status", Text, nullable=False),
    sa.Column("attempt", sa.Integer, nullable=False),  # Only the holder of this attempt may write the result.
    sa.Column("tries", sa.Integer, nullable=False),  # Attempts that started.
    sa.Column("large", sa.Boolean, nullable=False),
    sa.Column("plate_count", sa.Integer, nullable=False),
    sa.Column("well_count", sa.Integer, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("started_at", Timestamp),
    sa.Column("finished_at", Timestamp),
    sa.Column("touched_at", Timestamp, nullable=False),  # When it was last queued, started or seen to be waiting.
    sa.Column("submitted_by", Text, nullable=False),
    sa.Column("idempotency_key", Text),
    sa.Column("fingerprint", Text),  # Of what was sent with the idempotency key.
    sa.Column("external_id", Text),
    sa.Column("file_name", Text),
    sa.Column("error", Text),
    sa.Column("plate_statuses", Json),
    sa.Column("notes", Json, nullable=False),
    sa.Column("metadata", Json),
    sa.Column("summary", Json),  # A ResultSummary. It grows with the samples, so lists leave it out.
    sa.Column("checksum", Text),  # Of the upload, or else of the batch.
    sa.Column("reading", Json),  # The form's reader options. Null for an upload from before they were kept.
    sa.Column("repeats", Json, nullable=False, server_default="[]"),
    sa.Column("conflict_count", sa.Integer),
    sa.Column("replaces", Text),
    sa.Column("replaced_by", Text),
    sa.Index(None, "replaced_by"),
    sa.Column("contents", Text, nullable=False, server_default=""),
    sa.Column("study", Text),
    sa.Index(None, "project_id", "study", "created_at", "number"),
    sa.UniqueConstraint("project_id", "idempotency_key"),
    sa.Index(None, "project_id", "created_at", "number"),
    sa.Index(None, "project_id", "status", "created_at", "number"),
    sa.Index(None, "project_id", "external_id", "created_at", "number"),
    sa.Index(None, "status", "touched_at"),
    sqlite_autoincrement=True,
)

# What was sent, byte for byte, in parts: the `batch` as JSON, and any `upload` and `plate_map` behind it.
job_inputs = sa.Table(
    "job_inputs",
    metadata,
    job_column(primary_key=True),
    sa.Column("kind", Text, primary_key=True),
    sa.Column("part", sa.Integer, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# What a job can be found by: see labels.py.
job_labels = sa.Table(
    "job_labels",
    metadata,
    sa.Column("project_id", Id, primary_key=True),
    sa.Column("kind", Text, primary_key=True),
    sa.Column("label", Text, primary_key=True),
    sa.Column("created_at", Timestamp, primary_key=True),  # The job's, so that a label's jobs are in list order.
    sa.Column("job_number", Id, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# The other names that a job's wells give their samples, by which those are found.
sample_aliases = sa.Table(
    "sample_aliases",
    metadata,
    job_column(primary_key=True),
    sa.Column("sample", Text, primary_key=True),
    sa.Column("alias", Text, primary_key=True),
    sa.Column("project_id", Id, nullable=False),
    sa.Index(None, "project_id", "sample"),
)

# Signs of life from attempts that take long. They are apart from `jobs`, whose row is locked while it is written.
job_leases = sa.Table(
    "job_leases",
    metadata,
    sa.Column("job_id", Text, primary_key=True),
    sa.Column("attempt", sa.Integer, primary_key=True),
    sa.Column("renewed_at", Timestamp, nullable=False),
)

job_deletions = sa.Table(
    "job_deletions",
    metadata,
    sa.Column("number", Id, primary_key=True),
    sa.Column("id", Text, nullable=False, unique=True),
    project_column(),
    sa.Column("external_id", Text),
    sa.Column("plate_count", sa.Integer, nullable=False),
    sa.Column("well_count", sa.Integer, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("deleted_at", Timestamp, nullable=False),
    sa.Column("deleted_by", Text, nullable=False),
    sa.Column("key_id", Id, sa.ForeignKey("keys.id"), nullable=False),
    sa.Column("reason", Text),
    sa.Index(None, "project_id", "number"),
)
