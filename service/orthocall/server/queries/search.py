"""Lists in order of date."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

import sqlalchemy as sa

from orthocall.server.db.columns import Id, Timestamp, in_utc
from orthocall.server.db.database import is_postgres

Condition: TypeAlias = sa.ColumnElement[bool]
Ids: TypeAlias = sa.Select[*tuple[Any, ...]]
Place: TypeAlias = tuple[datetime, int]


@dataclass(frozen=True)
class Window:
    """The dates that a list covers, less the pages already read."""

    since: datetime | None
    until: datetime | None
    after: Place | None
    newest_first: bool = True

    def holds(self, moment: sa.ColumnElement[datetime], number: sa.ColumnElement[int]) -> list[Condition]:
        # One bound each way, since SQLite would seek to only one of two. No id is 0, so (date, 0) lies between rows.
        lows = [(self.since, 0), None if self.newest_first else self.after]
        highs = [(self.until, 0), self.after if self.newest_first else None]
        low, high = max(_given(lows), default=None), min(_given(highs), default=None)
        place = sa.tuple_(moment, number)
        return [*([place > _literal(low)] if low else []), *([place < _literal(high)] if high else [])]

    def order(self, *columns: sa.ColumnElement[Any]) -> list[sa.UnaryExpression[Any]]:
        return [column.desc() if self.newest_first else column.asc() for column in columns]

    def walk(self, moment: sa.ColumnElement[datetime], number: sa.ColumnElement[int], *where: Condition) -> Ids:
        rows = sa.select(moment.label("moment"), number.label("id")).where(*where, *self.holds(moment, number))
        return rows.order_by(*self.order(moment, number))


def keep_to_indexes(connection: sa.Connection) -> None:
    """For the rest of the transaction. A plan that Postgres has kept for a rare name is slow for a common one."""
    if is_postgres(connection):
        connection.exec_driver_sql(
            "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_seqscan = off;"
            "SET LOCAL max_parallel_workers_per_gather = 0"
        )


def probe(*where: Condition) -> Condition:
    """EXISTS, in a form that Postgres runs once for each outer row and never turns into a join."""
    return sa.select(sa.literal_column("1")).where(*where).limit(1).scalar_subquery().is_not(None)


def _given(bounds: Sequence[tuple[datetime | None, int] | None]) -> list[Place]:
    return [(in_utc(bound[0]), bound[1]) for bound in bounds if bound and bound[0]]


def _literal(place: Place) -> sa.Tuple:
    return sa.tuple_(sa.literal(place[0], Timestamp), sa.literal(place[1], Id))
