from itertools import product, starmap
from typing import NamedTuple

import sqlalchemy as sa

from orthocall.schemas.release import is_released
from orthocall.schemas.result import Review, Status
from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column
from orthocall.server.store.tables.jobs import job_column

# An entry's id is its job's number times this, plus its position. So ids are known before any row is written, rise
# in the order of submission, and give each job one range of the wells' primary key.
ENTRY_IDS_PER_JOB = 10_000_000


class EntryState(NamedTuple):
    current_read: bool
    review: Review
    status: Status

    @property
    def released(self) -> bool:
        return is_released(*self)


# `entries.state` is an index into this list, which starts with the entries that most need a person.
ENTRY_STATES = list(
    starmap(EntryState, product((True, False), ("pending", "none", "rejected", "approved"), ("fail", "review", "pass")))
)


def entry_id(job_number: int, position: int) -> int:
    return job_number * ENTRY_IDS_PER_JOB + position


def entry_column() -> sa.Column[int]:
    return sa.Column("entry_id", Id, sa.ForeignKey("entries.id", ondelete="CASCADE"), primary_key=True)


entries = sa.Table(
    "entries",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    project_column(),
    job_column(),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("plate_id", Text, nullable=False),
    sa.Column("assay", Text, nullable=False),
    sa.Column("assay_made_up", sa.Boolean, nullable=False),  # If so, its name must not join it to another job.
    sa.Column("inlet", Text),
    sa.Column("read", sa.Integer),
    sa.Column("read_key", Text, nullable=False),  # Shared by reads of one plate: see reads.py.
    sa.Column("instrument", Text),
    sa.Column("dated_at", Timestamp, nullable=False),  # Its `read_at`, or else when it was submitted.
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("well_count", sa.Integer, nullable=False),
    sa.Column("context", Json, nullable=False),  # What the engine took from the rest of the batch.
    # The run in force, and its figures, copied here for filters and trends.
    sa.Column("run", sa.Integer, nullable=False),
    sa.Column("ploidy", sa.SmallInteger, nullable=False),
    sa.Column("allele_x", Text),
    sa.Column("allele_y", Text),
    sa.Column("status", Text, nullable=False),
    sa.Column("sample_count", sa.Integer, nullable=False),
    sa.Column("called_count", sa.Integer, nullable=False),
    sa.Column("call_rate", sa.Double),
    sa.Column("drift", sa.Double),
    # What has been decided about it since.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("review", Text, nullable=False),
    sa.Column("current_read", sa.Boolean, nullable=False),
    sa.Column("picked_at", Timestamp),  # When it was last put before the other reads, for a person's sake.
    sa.Column(
        "state",
        sa.SmallInteger,
        sa.Computed(
            "CASE WHEN current_read THEN 0 ELSE 12 END"
            " + CASE review WHEN 'pending' THEN 0 WHEN 'none' THEN 3 WHEN 'rejected' THEN 6 ELSE 9 END"
            " + CASE status WHEN 'fail' THEN 0 WHEN 'review' THEN 1 ELSE 2 END",
            True,
        ),
        nullable=False,
    ),
    sa.Column("signals", Text),  # These two digests find copies: see scoring/reads.py.
    sa.Column("samples", Text),
    sa.Column("alleles_source", Text),
    sa.Column("findings", Json),  # The fields of its run's summary that a later change of alleles has altered.
    sa.UniqueConstraint("job_id", "position"),
    sa.Index(None, "signals"),
    sa.Index(None, "read_key", "read"),
    # Any filter on status, review, read or release is a set of states, so these serve every mix of those with names.
    sa.Index(None, "job_id", "state", "id"),
    sa.Index(None, "project_id", "state", "dated_at", "id"),
    sa.Index(None, "project_id", "assay", "state", "dated_at", "id"),
    sa.Index(None, "project_id", "instrument", "state", "dated_at", "id"),
    sa.Index(None, "project_id", "assay", "instrument", "state", "dated_at", "id"),
    sa.Index(None, "project_id", "plate_id", "state", "dated_at", "id"),
    sa.Index(None, "project_id", "plate_id", "assay", "state", "dated_at", "id"),
)

IS_RELEASED = entries.c.state.in_(
    [sa.literal_column(str(number)) for number, state in enumerate(ENTRY_STATES) if state.released]
).label("released")
IS_WAITING = entries.c.state.in_(
    [number for number, state in enumerate(ENTRY_STATES) if state.current_read and state.review == "pending"]
)

# One scoring of an entry, numbered from 1. The database refuses to update a run or its wells.
runs = sa.Table(
    "runs",
    metadata,
    entry_column(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("engine_version", Text, nullable=False),
    sa.Column("options", Json, nullable=False),
    sa.Column("summary", Json, nullable=False),  # A PlateSummary.
)

# A well's stable id is (entry_id, position); each run has a row for it. Every index and foreign key here is paid
# for on each of a million rows, so there is one index beside the primary key, and ending.py clears the rows.
wells = sa.Table(
    "wells",
    metadata,
    sa.Column("entry_id", Id, primary_key=True),
    sa.Column("run", sa.Integer, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("project_id", Id, nullable=False),
    sa.Column("x", sa.Double),
    sa.Column("y", sa.Double),
    sa.Column("confidence", sa.Double),
    sa.Column("dosage", sa.SmallInteger),  # The engine's. An override, if any, is the final call.
    sa.Column("well", Text, nullable=False),
    sa.Column("sample", Text),
    sa.Column("role", Text, nullable=False),
    sa.Column("reason", Text),
    sa.Column("extras", Json),  # Whichever optional fields of a WellResult it has.
    sa.Index(None, "project_id", "sample", "role", "entry_id"),
    sqlite_with_rowid=False,
)
