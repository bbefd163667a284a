"""CSV with a row a well."""

from typing import IO

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.text import CSV, join_rows, number_cells, write_lines
from orthocall.formats.writers.well_table import COLUMNS, column_blocks


def write_csv(export: Export, out: IO[bytes]) -> None:
    write_lines(out, [",".join(column.name for column in COLUMNS)])
    for job, plate in export.entries:
        for block in column_blocks(export, job, plate):
            columns = [CSV.cells(values) if kind == "text" else number_cells(values) for kind, values in block]
            write_lines(out, join_rows(columns, ","))
