"""Keeping the sums that trends are read from.

They are of the current reads, as first scored. Whatever changes them holds `lock_reads`, which keeps two writers of
the same rows from deadlocking.
"""

from collections import defaultdict
from datetime import date, datetime
from functools import cache
from itertools import product
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from orthocall.schemas.result import PlateSummary
from orthocall.server.db.database import is_postgres, to_json
from orthocall.server.store.sample_totals import count_samples
from orthocall.server.store.tables.entries import entries, runs
from orthocall.server.store.tables.totals import EVERY, FIGURES, daily_totals, totals


class Tally:
    """What some plates add to the sums."""

    def __init__(self, project_id: int) -> None:
        self._project_id = project_id
        self._days: defaultdict[tuple[str, str, date], list[tuple[float, ...]]] = defaultdict(list)

    def count(self, plate: PlateSummary, dated_at: datetime) -> None:
        qc, status = plate["qc"], plate["status"]
        drift = qc["drift"]
        figures = (1, status == "review", status == "fail", qc["samples"], qc["called"], drift is not None, drift or 0)
        assay = EVERY if "assay" in plate.get("made_up", ()) else plate["assay"]
        for key in product({EVERY, assay}, {EVERY, plate.get("instrument") or EVERY}, [dated_at.date()]):
            self._days[key].append(figures)

    def add_to_totals(self, connection: sa.Connection, sign: int = 1) -> None:
        series: defaultdict[tuple[str, str], list[tuple[float, ...]]] = defaultdict(list)
        for (assay, instrument, _), plates in self._days.items():
            series[assay, instrument] += plates
        for table, groups in ((totals, series), (daily_totals, self._days)):
            names = [str(column.name) for column in table.columns]
            rows = [
                dict(
                    zip(
                        names,
                        (self._project_id, *key, *(sign * sum(f) for f in zip(*plates, strict=True))),
                        strict=True,
                    )
                )
                for key, plates in groups.items()
            ]
            if is_postgres(connection):  # In one statement, since other jobs of the project are waiting.
                connection.execute(_add_to(table, postgres=True), {"rows": to_json(rows)})
            elif rows:
                connection.execute(_add_to(table, postgres=False), rows)


def recount_entries(connection: sa.Connection, project_id: int, which: sa.ColumnElement[bool], sign: int) -> None:
    """Add entries that become current reads, or with a `sign` of -1 take out those that stop being so."""
    first_runs = (
        sa.select(runs.c.summary, entries.c.dated_at)
        .join_from(entries, runs, (runs.c.entry_id == entries.c.id) & (runs.c.number == 1))
        .where(which)
    )
    tally = Tally(project_id)
    for summary, dated_at in connection.execute(first_runs):
        tally.count(summary, dated_at)
    tally.add_to_totals(connection, sign)
    count_samples(connection, project_id, which, sign, all_reads=True)
    if sign < 0:
        assays = sa.select(entries.c.assay).where(which).union(sa.select(sa.literal(EVERY)))
        for table in (totals, daily_totals):
            empty = table.c.project_id == project_id, table.c.assay.in_(assays), table.c.plates == 0
            connection.execute(table.delete().where(*empty))


@cache
def _add_to(table: sa.Table, *, postgres: bool) -> sa.Executable:
    insert: Any = sqlite.insert(table)
    if postgres:
        rows = sa.text(f"* FROM json_populate_recordset(NULL::{table.name}, CAST(:rows AS json))")
        insert = postgresql.insert(table).from_select(table.columns.keys(), sa.select(rows))
    sums = {name: table.c[name] + insert.excluded[name] for name in FIGURES}
    statement: sa.Executable = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums)
    return statement
