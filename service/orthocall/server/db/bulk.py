"""Writing and reading many rows at the driver's own speed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from orthocall.server.db.columns import Timestamp
from orthocall.server.db.database import is_postgres


def copy_rows(connection: sa.Connection, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that have a value for each column but the computed ones, in order. JSON is given as text."""
    cursor: Any = connection.connection.cursor()
    columns = [column for column in table.columns if column.computed is None]
    names = ", ".join(f'"{column.name}"' for column in columns)
    try:
        if is_postgres(connection):
            with cursor.copy(f"COPY {table.name} ({names}) FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types([_wire_type(column) for column in columns])
                for row in rows:
                    copy.write_row(row)
        else:
            insert = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join('?' * len(columns))})"
            cursor.executemany(insert, _with_sqlite_times(connection, columns, rows))
    finally:
        cursor.close()


def fetch_rows(connection: sa.Connection, query: sa.Executable, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
    """The driver's own tuples. SQLAlchemy converts nothing, so select only numbers and text."""
    with connection.execute(query, parameters) as result:
        return list(result.cursor.fetchall())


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
