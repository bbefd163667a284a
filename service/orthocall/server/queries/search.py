"""Finding the first rows, in order of date, that pass several filters.

A planner picks one index and walks it until the page is full, which is the whole index when the other filters
match little. Here each filter's index is tried in turn, on a budget that grows, so the best of them sets the cost.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from orthocall.server.db.columns import Id, Timestamp, in_utc
from orthocall.server.db.database import is_postgres

Condition: TypeAlias = sa.ColumnElement[bool]
Ids: TypeAlias = sa.Select[*tuple[Any, ...]]
Place: TypeAlias = tuple[datetime, int]

FIRST_BUDGET = 250
GROWTH = 4
# Sorting so many rows is quicker than walking another index to look for them.
FEW_ENOUGH_TO_SORT = 8000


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


class Source(NamedTuple):
    """One filter, in the two ways that it can be used."""

    first: Callable[[int | None], Ids]
    """So many rows, or all, that pass it, straight from an index, with a column `id`."""
    test: Condition
    """Whether a given row passes it. It must not name the row's project, or the planner may use that index."""
    in_order: bool = True
    """Whether `first` keeps to the window and its order, with a column `moment`. If not, only all of it will do."""


def search(
    connection: sa.Connection,
    moment: sa.Column[datetime],
    number: sa.Column[int],
    window: Window,
    sources: Sequence[Source],
    count: int,
) -> list[Place]:
    """The first `count` rows of the columns' table. At least one source must be in order."""
    if len(sources) == 1:
        return [(row.moment, row.id) for row in connection.execute(sources[0].first(count))]
    budget = max(FIRST_BUDGET, count)
    while True:
        # Counting in an index is cheap beside testing rows, so first look further ahead for a filter that ends.
        reaches = [2 * budget if source.in_order else max(8 * budget, FEW_ENOUGH_TO_SORT) for source in sources]
        sizes = _count_up_to(connection, sources, reaches)
        best = min(range(len(sources)), key=lambda index: sizes[index] / reaches[index])
        if sizes[best] < reaches[best]:
            return _tested(connection, moment, number, window, sources[best], sources, sizes[best], count)
        for source in sources:
            if source.in_order:
                found = _tested(connection, moment, number, window, source, sources, budget, count)
                if len(found) == count:
                    return found
        if all(source.in_order for source in sources):  # Each matches much, but they seldom agree.
            return _merged(connection, window, sources, count)
        budget *= GROWTH


def keep_to_indexes(connection: sa.Connection) -> None:
    """For the rest of the transaction. A plan that Postgres has kept for a rare name is ruinous for a common one."""
    if is_postgres(connection):
        connection.exec_driver_sql(
            "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_seqscan = off;"
            "SET LOCAL max_parallel_workers_per_gather = 0"
        )


def probe(*where: Condition) -> Condition:
    """EXISTS, in a form that Postgres runs once for each outer row and never turns into a join."""
    return sa.select(sa.literal_column("1")).where(*where).limit(1).scalar_subquery().is_not(None)


def _count_up_to(connection: sa.Connection, sources: Sequence[Source], reaches: Sequence[int]) -> Sequence[int]:
    rows = (source.first(reach).subquery() for source, reach in zip(sources, reaches, strict=True))
    counts = (sa.select(sa.func.count()).select_from(some) for some in rows)
    return connection.execute(sa.select(*(count.scalar_subquery() for count in counts))).one()


def _tested(
    connection: sa.Connection,
    moment: sa.Column[datetime],
    number: sa.Column[int],
    window: Window,
    source: Source,
    sources: Sequence[Source],
    budget: int,
    count: int,
) -> list[Place]:
    candidates = sa.select(source.first(budget).subquery().c.id).distinct().subquery()
    tests = [other.test for other in sources if other is not source]
    passing = sa.select(moment).where(number == candidates.c.id, *tests, *window.holds(moment, number))
    dated = passing.scalar_subquery().label("moment")
    order = [column.nulls_last() for column in window.order(dated, candidates.c.id)]
    rows = connection.execute(sa.select(dated, candidates.c.id).order_by(*order).limit(count))
    return [(row.moment, row.id) for row in rows if row.moment is not None]


def _merged(connection: sa.Connection, window: Window, sources: Sequence[Source], count: int) -> list[Place]:
    """Not a join, which takes quadratic time wherever Postgres takes the filters for rare ones."""
    common = sa.intersect(*(source.first(None).order_by(None) for source in sources))
    in_order = common.order_by(*window.order(*common.selected_columns)).limit(count)
    return [(moment, number) for moment, number in connection.execute(in_order)]


def _given(bounds: Sequence[tuple[datetime | None, int] | None]) -> list[Place]:
    return [(in_utc(bound[0]), bound[1]) for bound in bounds if bound and bound[0]]


def _literal(place: Place) -> sa.Tuple:
    return sa.tuple_(sa.literal(place[0], Timestamp), sa.literal(place[1], Id))
