import sqlalchemy as sa

from orthocall.server.db.columns import Id, Text, metadata

# Stands for every assay, or every instrument. No real name is empty.
EVERY = ""
COUNTS = ("plates", "review_plates", "failed_plates", "sample_wells", "called_wells", "drift_plates")
FIGURES = (*COUNTS, "drift_sum")


def _series_columns() -> list[sa.Column[int] | sa.Column[str]]:
    return [
        sa.Column("project_id", Id, primary_key=True),
        sa.Column("assay", Text, primary_key=True),
        sa.Column("instrument", Text, primary_key=True),
    ]


def _figure_columns() -> list[sa.Column[int] | sa.Column[float]]:
    return [
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in COUNTS),
        sa.Column("drift_sum", sa.Double, nullable=False),
    ]


# Running sums over plates as they were first scored, kept by totals.py.
totals = sa.Table(
    "totals",
    metadata,
    *_series_columns(),
    *_figure_columns(),
    sa.Index(None, "project_id", "instrument", "assay"),
    sqlite_with_rowid=False,
)

daily_totals = sa.Table(
    "daily_totals",
    metadata,
    *_series_columns(),
    sa.Column("day", sa.Date, primary_key=True),
    *_figure_columns(),
    sqlite_with_rowid=False,
)

# A row for each sample name that any well has, kept by sample_totals.py.
sample_totals = sa.Table(
    "sample_totals",
    metadata,
    sa.Column("project_id", Id, primary_key=True),
    sa.Column("sample", Text, primary_key=True),
    sa.Column("tested", sa.Integer, nullable=False),
    sa.Column("called", sa.Integer, nullable=False),
    sa.Column("call_rate", sa.Double, sa.Computed("CAST(called AS DOUBLE PRECISION) / nullif(tested, 0)", True)),
    sa.Index(None, "project_id", "call_rate", "sample"),
    sqlite_with_rowid=False,
)
