"""The metadata and column types that every feature's tables share, alike on Postgres and SQLite."""

from datetime import UTC, datetime

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers a primary key only if it is spelt INTEGER, which holds 64 bits there.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# Compared byte by byte, so that both databases sort alike and Postgres indexes it quickly.
Text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# Not JSONB, which would reorder a caller's metadata.
Json = sa.JSON(none_as_null=True)


class Timestamp(sa.TypeDecorator[datetime]):
    """A moment in UTC. A time that names no zone is taken as UTC."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and in_utc(value)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and in_utc(value)


def in_utc(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        return moment.replace(tzinfo=UTC)
    try:
        return moment.astimezone(UTC)
    except OverflowError:  # Within a day of either end of the calendar.
        return (datetime.min if moment.year == 1 else datetime.max).replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def project_column() -> sa.Column[int]:
    return sa.Column("project_id", Id, sa.ForeignKey("projects.id"), nullable=False)
