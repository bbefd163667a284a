"""Writing and reading many rows at the driver's own speed."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from orthocall.server.db.columns import Timestamp
from orthocall.server.db.database import is_postgres

_ROWS_A_STATEMENT = 32


def copy_rows(connection: sa.Connection, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that have a value for each column but the computed ones, in order. JSON is given as text."""
    cursor: Any = connection.connection.cursor()
    columns = [column for column in table.columns if column.computed is None]
    names = ", ".join(f'"{column.name}"' for column in columns)
    try:
        if is_postgres(connection):
            with cursor.copy(f"COPY {table.name} ({names}) FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types([_wire_type(column) for column in columns])
                write_row = copy.write_row
                for row in rows:
                    write_row(row)
        else:
            # The default, OR ABORT, keeps a journal for each statement. The caller's transaction rolls back anyway.
            insert = f"INSERT OR FAIL INTO {table.name} ({names}) VALUES "
            _insert_in_groups(cursor, insert, len(columns), iter(_with_sqlite_times(connection, columns, rows)))
    finally:
        cursor.close()


def fetch_rows(connection: sa.Connection, query: sa.Executable, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
    """The driver's own tuples. SQLAlchemy converts nothing, so select only numbers and text."""
    with connection.execute(query, parameters) as result:
        return list(result.cursor.fetchall())


def _insert_in_groups(cursor: sqlite3.Cursor, insert: str, width: int, rows: Iterator[Sequence[Any]]) -> None:
    """A quarter faster than a statement a row."""
    one_row = f"({', '.join('?' * width)})"
    of_group = insert + ", ".join([one_row] * _ROWS_A_STATEMENT)
    while len(group := list(islice(rows, _ROWS_A_STATEMENT))) == _ROWS_A_STATEMENT:
        cursor.execute(of_group, list(chain.from_iterable(group)))
    cursor.executemany(insert + one_row, group)


@cache
def _wire_type(column: sa.Column[Any]) -> str:
    if isinstance(column.type, sa.Text | sa.JSON):
        return "text"
    return column.type.compile(postgresql.dialect()).lower()  # type: ignore[no-untyped-call]


def _with_sqlite_times(
    connection: sa.Connection, columns: Sequence[sa.Column[Any]], rows: Iterable[Sequence[Any]]
) -> Iterable[Sequence[Any]]:
    timed = {index for index, column in enumerate(columns) if isinstance(column.type, Timestamp)}
    if not timed:
        return rows
    spell: Any = columns[min(timed)].type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    return ([spell(value) if index in timed else value for index, value in enumerate(row)] for row in rows)
