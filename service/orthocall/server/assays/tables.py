import sqlalchemy as sa

from orthocall.server.db.columns import Id, Json, Text, Timestamp, metadata, project_column
from orthocall.server.store.tables.entries import entry_column

assays = sa.Table(
    "assays",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("name", Text, nullable=False),
    sa.Column("allele_x", Text),
    sa.Column("allele_y", Text),
    sa.Column("ploidy", sa.SmallInteger),
    sa.Column("chromosome", Text),
    sa.Column("position", sa.BigInteger),
    sa.Column("strand", Text),
    sa.Column("reference_allele", Text),
    sa.Column("anchor_base", Text),
    sa.Column("inheritance", Text),
    sa.Column("trait", Text),
    sa.Column("favourable_allele", Text),
    sa.Column("updated_at", Timestamp, nullable=False),
    sa.Column("updated_by", Text, nullable=False),
    sa.Column("dye_x", Text),
    sa.Column("dye_y", Text),
    sa.UniqueConstraint("project_id", "name"),
    sa.Index(None, "project_id", "id"),
)

# A change to a record. The database refuses to update a row.
assay_history = sa.Table(
    "assay_history",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("assay", Text, nullable=False),
    sa.Column("actor", Text, nullable=False),
    sa.Column("key_id", Id, sa.ForeignKey("keys.id")),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("reason", Text),
    sa.Column("before", Json),  # Null where the record is new.
    sa.Column("after", Json),  # Null where it was removed.
    sa.Index(None, "project_id", "id"),
    sa.Index(None, "project_id", "assay", "id"),
)

# One for each ReferenceKey. An unknown allele or instrument is the empty text, since nulls are never equal.
memories = sa.Table(
    "memories",
    metadata,
    sa.Column("id", Id, primary_key=True),
    project_column(),
    sa.Column("assay", Text, nullable=False),
    sa.Column("allele_x", Text, nullable=False),
    sa.Column("allele_y", Text, nullable=False),
    sa.Column("ploidy", sa.SmallInteger, nullable=False),
    sa.Column("instrument", Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),  # Its latest in `reference_versions`.
    sa.UniqueConstraint("project_id", "assay", "allele_x", "allele_y", "ploidy", "instrument", name="uq_memories_key"),
)

# What each approved plate teaches.
layouts = sa.Table(
    "layouts",
    metadata,
    entry_column(),
    sa.Column("memory_id", Id, sa.ForeignKey("memories.id"), nullable=False),
    sa.Column("layout", Json, nullable=False),
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Index(None, "memory_id", "created_at"),
)

# Every version is kept, so that a result can be reproduced from the one that it names.
# The numbers come from one counter a project, so those of one memory have gaps.
reference_versions = sa.Table(
    "reference_versions",
    metadata,
    sa.Column("memory_id", Id, sa.ForeignKey("memories.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("reference", Json),  # Null after a reset, or once no approved plate is left.
    sa.Column("created_at", Timestamp, nullable=False),
    sa.Column("created_by", Text, nullable=False),
    sa.Column("reason", Text),
)
