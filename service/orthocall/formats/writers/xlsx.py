"""A workbook with a row a well, and a row a plate. Text is never evaluated or converted."""

import pickle
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from rustpy_xlsxwriter import write_worksheets

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.well_table import COLUMNS, column_blocks, plate_values
from orthocall.schemas.result import PlateResult

WELLS_ON_A_SHEET = 1_048_575
WELL_COLUMNS = [column.name for column in COLUMNS]
PLATE_COLUMNS = (
    "plate_id",
    "assay",
    "plate_status",
    "released",
    "review",
    "samples",
    "called",
    "call_rate",
    "separation",
    "ploidy",
    "read",
    "current_read",
    "inlet",
    "instrument",
    "job",
    "flags",
)

Row = dict[str, Any]


def write_xlsx(export: Export, out: IO[bytes]) -> None:
    # The library needs to know the sheets beforehand, so the wells wait on disk while they are counted.
    with TemporaryFile() as spool, TemporaryDirectory() as folder:
        plates, wells = [], 0
        for job, plate in export.entries:
            plates.append(_plate_row(job, plate))
            wells += len(plate["wells"])
            for block in column_blocks(export, job, plate):
                pickle.dump([values for _, values in block], spool)
        # It takes the headings from the first row, so a sheet with none gets a blank one.
        rows = _well_rows(spool) if wells else iter([dict.fromkeys(WELL_COLUMNS)])
        titles = ["Calls", *(f"Calls {number + 2}" for number in range((wells - 1) // WELLS_ON_A_SHEET))]
        path = Path(folder, "export.xlsx")
        write_worksheets(
            [
                *((title, islice(rows, WELLS_ON_A_SHEET)) for title in titles),
                ("Plates", plates or [dict.fromkeys(PLATE_COLUMNS)]),
            ],
            path,
            bold_headers=True,
            freeze_panes={"general": {"row": 1}},
            column_width={"general": 14},
        )
        with path.open("rb") as workbook:
            copyfileobj(workbook, out)


def _well_rows(spool: IO[bytes]) -> Iterator[Row]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        columns = pickle.load(spool)
        height = max(map(len, columns))
        for row in zip(*(column * (height // len(column)) for column in columns), strict=True):
            yield dict(zip(WELL_COLUMNS, row, strict=True))


def _plate_row(job: str, plate: PlateResult) -> Row:
    values = {**plate_values(job, plate), **plate["qc"], "flags": " ".join(flag["message"] for flag in plate["flags"])}
    return {name: values.get(name) for name in PLATE_COLUMNS}
