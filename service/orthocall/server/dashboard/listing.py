"""The one kind of list that pages show. It is searched, sorted, counted, paged and downloaded by its address.

Its rows are a query, or are at hand. `lists.html` draws it.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import chain, islice
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

import sqlalchemy as sa
from fastapi import Depends, Query, Request, Response

from orthocall.formats.writers import CSV as CSV_TYPE
from orthocall.formats.writers.text import CSV
from orthocall.server.dashboard.rendering import render
from orthocall.server.db.matching import contains, pattern_for
from orthocall.server.db.paging import PageRequest

ROWS_A_PAGE = 50
EVERYTHING = PageRequest(2**31)
_ROWS_AT_ONCE = 1000

Row = Mapping[str, Any]
Select = sa.Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Asked:
    request: Request
    search: Annotated[str, Query(max_length=200)] = ""
    show: str = ""
    sort: str = ""
    """A column's key, after a minus sign for the highest first."""
    page: Annotated[int, Query(ge=1, le=10**9)] = 1
    download: bool = False


Asking = Annotated[Asked, Depends()]


class View(NamedTuple):
    """A tab that keeps some of the rows, by a condition for a query and by a function for rows at hand."""

    label: str
    keeps: Any = None
    sort: str = ""


@dataclass(frozen=True)
class Rows:
    """Rows at hand, in their usual order. A search looks in their text."""

    rows: Sequence[Row]

    def select(self, columns: Mapping[str, str], search: str, keeps: Any, key: str, descending: bool) -> "Rows":
        rows = list(filter(keeps, self.rows))
        if pattern := pattern_for(search):
            find = re.compile(pattern).search
            texts = ((row, [cell for cell in map(row.get, columns) if isinstance(cell, str | list)]) for row in rows)
            rows = [row for row, cells in texts if find("\0".join(map(as_text, cells)))]
        if key:
            known = sorted(
                (row for row in rows if row.get(key) is not None), key=partial(_rank, key), reverse=descending
            )
            rows = known + [row for row in rows if row.get(key) is None]
        return Rows(rows)

    def can_sort(self, key: str) -> bool:
        return True

    def count(self) -> int:
        return len(self.rows)

    def read(self, start: int, count: int) -> Sequence[Row]:
        return self.rows[start : start + count]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)


@dataclass(frozen=True)
class Stored:
    """A query, whose own order must tell every row apart. It sorts by the columns that it selects."""

    connection: sa.Connection
    query: Select
    order: Sequence[sa.ColumnElement[Any]]
    matching: Callable[[str], sa.ColumnElement[bool]] | None = None
    """By default a search looks in the text columns that are shown."""
    describe: Callable[[list[Any]], Sequence[Row]] | None = None
    """Gives whole rows for values of the first column, so that only that one is carried through a sort."""

    def select(self, columns: Mapping[str, str], search: str, keeps: Any, key: str, descending: bool) -> "Stored":
        selected, order = self.query.selected_columns, list(self.order)
        query = self.query if keeps is None else self.query.where(keeps)
        if search.strip():
            texts = [selected[key] for key in columns if key in selected and isinstance(selected[key].type, sa.Text)]
            query = query.where(self.matching(search) if self.matching else contains(self.connection, search, *texts))
        if key:
            first = selected[key].desc() if descending else selected[key].asc()
            indexes = order[0].table.indexes if isinstance(order[0], sa.Column) else ()
            if descending and any({key, order[0].key} <= set(index.columns.keys()) for index in indexes):
                order[0] = order[0].desc()  # That index then gives the order of ties too.
            order.insert(0, first.nulls_last() if getattr(selected[key], "nullable", True) else first)
        return Stored(self.connection, query, order, describe=self.describe)

    def can_sort(self, key: str) -> bool:
        return key in self.query.selected_columns

    def count(self) -> int:
        return self.connection.scalar(self.query.with_only_columns(sa.func.count(), maintain_column_froms=True)) or 0

    def read(self, start: int, count: int) -> Sequence[Row]:
        return self._rows(self.connection.execute(self._ordered().offset(start).limit(count)).all())

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(map(self._rows, self.connection.execute(self._ordered()).partitions(_ROWS_AT_ONCE)))

    def _ordered(self) -> Select:
        query = self.query.order_by(*self.order)
        return (
            query.with_only_columns(query.selected_columns[0], maintain_column_froms=True) if self.describe else query
        )

    def _rows(self, found: Sequence[sa.Row[*tuple[Any, ...]]]) -> Sequence[Row]:
        return self.describe([row[0] for row in found]) if self.describe else [row._asdict() for row in found]


class Shown(NamedTuple):
    """A page of a list, for its template."""

    columns: Mapping[str, str]
    sortable: list[str]
    views: Mapping[str, View]
    view: str
    sort: str
    rows: Sequence[Row]
    total: int
    page: int
    size: int


@dataclass(frozen=True)
class Listing:
    name: str
    """Of the downloaded file."""
    columns: Mapping[str, str]
    """Each key of a row, with its heading."""
    source: Rows | Stored
    views: Mapping[str, View] = field(default_factory=dict)
    size: int = ROWS_A_PAGE

    def answer(self, asked: Asked, template: str, /, **context: object) -> Response:
        """The page, with the list as `listing`, or else all its pages as a file."""
        view = asked.show if asked.show in self.views else next(iter(self.views), "")
        _, keeps, usual_sort = self.views.get(view, View(""))
        sortable = [key for key in self.columns if self.source.can_sort(key)]
        sort = asked.sort if asked.sort.removeprefix("-") in sortable else usual_sort
        chosen = self.source.select(self.columns, asked.search, keeps, sort.removeprefix("-"), sort.startswith("-"))
        if asked.download:
            return self._as_file(iter(chosen))
        page, rows = asked.page, chosen.read((asked.page - 1) * self.size, self.size)
        is_last = len(rows) < self.size and (rows or page == 1)
        total = (page - 1) * self.size + len(rows) if is_last else chosen.count()
        if not rows and total:  # The list has shrunk since the link was made.
            page = -(-total // self.size)
            rows = chosen.read((page - 1) * self.size, self.size)
        shown = Shown(self.columns, sortable, self.views, view, sort, rows, total, page if rows else 1, self.size)
        return render(asked.request, template, listing=shown, **context)

    def _as_file(self, rows: Iterator[Row]) -> Response:
        lines = ["\N{BYTE ORDER MARK}" + ",".join(CSV.cells(self.columns.values()))]
        while block := list(islice(rows, _ROWS_AT_ONCE)):
            cells = (CSV.cells(as_text(row.get(key)) for row in block) for key in self.columns)
            lines += map(",".join, zip(*cells, strict=True))
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(self.name, safe='')}.csv"}
        return Response("\n".join([*lines, ""]), media_type=CSV_TYPE, headers=headers)


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case float():
            return str(round(value, 4))
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S} UTC"
        case list():
            return "; ".join(map(as_text, value))
    return str(value)


def _rank(key: str, row: Row) -> tuple[object, ...]:
    """Text sorts as people expect, with S2 before S10."""
    if isinstance(value := row[key], int | float | datetime):
        return 0, value
    return 1, re.sub("[0-9]+", lambda digits: digits[0].zfill(20), as_text(value).casefold())
