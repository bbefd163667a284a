"""Call rate, review rate and drift, in all and over time."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from orthocall.server.db.matching import contains
from orthocall.server.db.paging import BY_NAME, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.filters import Grouping, Interval, TrendFilter
from orthocall.server.queries.schemas import Figures, Series, Total, Trend, TrendPoint
from orthocall.server.store.tables.totals import EVERY, FIGURES, daily_totals, totals

_FIRST_DAY: dict[Interval, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
}


def list_totals(
    connection: sa.Connection,
    project_id: int,
    by: Grouping,
    paging: PageRequest,
    assay: str | None = None,
    instrument: str | None = None,
    search: str = "",
) -> Page[Total]:
    """The assays or the instruments seen, in order of name."""
    rows, next_cursor = _find_series(connection, project_id, TrendFilter(assay, instrument, by, search=search), paging)
    return {"items": [{**_series(row), **_figures(*row[2:])} for row in rows], "next_cursor": next_cursor}


def list_trends(connection: sa.Connection, project_id: int, filters: TrendFilter, paging: PageRequest) -> Page[Trend]:
    """One series, or with `by` a page of them in order of name."""
    rows, next_cursor = _find_series(connection, project_id, filters, paging)
    columns = daily_totals.c
    days = sa.select(columns.assay, columns.instrument, columns.day, *columns[*FIGURES]).where(
        columns.project_id == project_id,
        columns.assay.in_({row.assay for row in rows}),
        columns.instrument.in_({row.instrument for row in rows}),
    )
    if filters.since:
        days = days.where(columns.day >= filters.since)
    if filters.until:
        days = days.where(columns.day < filters.until)
    in_order = connection.execute(days.order_by(columns.assay, columns.instrument, columns.day))
    points = {key: _points(list(series), filters.interval) for key, series in groupby(in_order, lambda row: row[:2])}
    return {"items": [{**_series(row), "points": points.get(row[:2], [])} for row in rows], "next_cursor": next_cursor}


def _find_series(
    connection: sa.Connection, project_id: int, filters: TrendFilter, paging: PageRequest
) -> tuple[Sequence[sa.Row[*tuple[Any, ...]]], str | None]:
    after = read_cursor(paging, BY_NAME) or EVERY
    found = sa.select(*totals.c["assay", "instrument", *FIGURES]).where(totals.c.project_id == project_id)
    for column, name in (("assay", filters.assay), ("instrument", filters.instrument)):
        if column == filters.by:
            matches = contains(connection, filters.search, totals.c[column])
            found = found.where(totals.c[column] > after, matches).order_by(totals.c[column])
        if name or column != filters.by:
            found = found.where(totals.c[column] == (name or EVERY))
    rows = connection.execute(found.limit(paging.limit + 1)).all()
    return cut_page(rows, paging, lambda row: row.assay if filters.by == "assay" else row.instrument)


def _series(row: sa.Row[*tuple[Any, ...]]) -> Series:
    return {"assay": row.assay or None, "instrument": row.instrument or None}


def _points(days: Sequence[Sequence[Any]], interval: Interval) -> list[TrendPoint]:
    first_day = _FIRST_DAY[interval]
    return [
        {"period": period, **_figures(*map(sum, zip(*(row[3:] for row in rows), strict=True)))}
        for period, rows in groupby(days, lambda row: first_day(row[2]))
    ]


def _figures(
    plates: int, for_review: int, failed: int, sample_wells: int, called: int, drift_plates: int, drift_sum: float
) -> Figures:
    return {
        "plates": plates,
        "sample_wells": sample_wells,
        "call_rate": round(called / sample_wells, 6) if sample_wells else None,
        "review_rate": round(for_review / plates, 6),
        "fail_rate": round(failed / plates, 6),
        "drift": round(drift_sum / drift_plates, 6) if drift_plates else None,
    }
