import sqlalchemy as sa

from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column
from orthocall.server.store.tables.entries import entry_column

# What screening found for a well's sample. They name no run and no sample, so they survive a re-score and a renaming.
holds = sa.Table(
    "holds",
    metadata,
    entry_column(),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("is_mixed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("held", Text),  # `mixture` or `excluded`. Null once a mixture is accepted.
    sa.Column("one_copy", sa.Boolean, nullable=False, server_default=sa.false()),
)

# Each has a job or a study.
mends = sa.Table(
    "mends",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("job_id", Text, sa.ForeignKey("jobs.id", ondelete="CASCADE"), index=True),
    sa.Column("study", Text),
    sa.Column("action", Text, nullable=False),
    sa.Column("sample", Text, nullable=False),
    sa.Column("other", Text),
    sa.Column("finding", Text),
    sa.Column("wells", Json),  # Those renamed, each as its entry's id, its position and its former name.
    sa.Column("key", Text),  # So that an exchange that is sent again is not made twice.
    sa.Column("reason", Text),
    sa.Column("actor", Text, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("undone_at", Timestamp),
    sa.Column("undone_by", Text),
    sa.Column("undo_reason", Text),
    sa.Index(None, "project_id", "study", "id"),
    sa.UniqueConstraint("project_id", "key"),
    sqlite_autoincrement=True,
)

# The sample sheets. That of the whole project has the empty text for its study.
sample_records = sa.Table(
    "sample_records",
    metadata,
    sa.Column("project_id", Id, sa.ForeignKey("projects.id"), primary_key=True),
    sa.Column("study", Text, primary_key=True),
    sa.Column("sample", Text, primary_key=True),
    sa.Column("record", Json, nullable=False),
)

# Studies, and jobs in none, whose samples are to be screened again. Of `study` and `job_id`, one is the empty text.
unscreened = sa.Table(
    "unscreened",
    metadata,
    sa.Column("project_id", Id, sa.ForeignKey("projects.id"), primary_key=True),
    sa.Column("study", Text, primary_key=True),
    sa.Column("job_id", Text, primary_key=True),
    sa.Column("mark", sa.BigInteger, nullable=False),  # Random, and new with each reason to.
)
