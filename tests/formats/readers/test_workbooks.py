import io
import zipfile
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from orthocall.errors import TooLargeError
from orthocall.formats.assay_table import parse_assay_table
from tests.formats.readers.samples import EXPORTS, as_workbook, column, export, plates, read, rows_of

# A value, its number format, and the name.
FORMATTED = [
    (1, "000", "001"),
    (1, "0000", "0001"),
    (1, "General", "1"),
    (1.1, "0.00", "1.10"),
    (1.14, "0.0", "1.14"),
    (7, '"S-"000', "S-007"),
    (12345, "000\\-000", "012-345"),
    (100000, "0.00E+00", "1.00E+05"),
    (1234, "#,##0", "1,234"),
    (date(2026, 3, 1), "d-mmm", "1-Mar"),
    (date(2026, 9, 2), "dd/mm/yyyy", "02/09/2026"),
    (True, "General", "TRUE"),
]


def workbook_with(fill):
    """The table starts at C2."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        for row, cells in enumerate(fill, 1):
            for place, cell in enumerate(cells, 2):
                value, code = cell if isinstance(cell, tuple) else (cell, None)
                sheet.write(row, place, value, code and book.add_format({"num_format": code}))
    return out.getvalue()


def test_names_are_as_the_sheet_shows_them_and_signals_are_whole():
    data = workbook_with([["sample", "x", "y"], *([one[:2], (1.2345, "0.0"), (1234, "#,##0")] for one in FORMATTED)])
    assert column(data, "sample") == [name for *_, name in FORMATTED]
    assert (set(column(data, "x")), set(column(data, "y"))) == ({1.2345}, {1234})


def test_plate_maps_and_assay_tables_have_the_same_names():
    plate_map = workbook_with([["", 1, 2], ["A", (1, "000"), (1, "0000")]])
    assert column("well,x,y\nA1,1,2\nA2,1,2\n", "sample", plate_map=plate_map) == ["001", "0001"]
    table = workbook_with([["assay", "position"], [(7, "000"), (926132, "#,##0")]])
    assert parse_assay_table(table).assays == {"007": {"name": "007", "position": 926132}}


def test_old_excel_workbook():
    assert plates((EXPORTS / "old-excel/cfx.xls").read_bytes()) == plates(export("cfx.csv"))
    assert column((EXPORTS / "old-excel/formatted.xls").read_bytes(), "sample") == [name for *_, name in FORMATTED]


def test_old_workbook_whose_sectors_run_in_a_circle_is_read():
    data = bytearray((EXPORTS / "old-excel/formatted.xls").read_bytes())
    chain_of_small_sectors = 512 * (1 + int.from_bytes(data[60:64], "little"))
    end_of_chain = data.index(b"\xfe\xff\xff\xff", chain_of_small_sectors)
    data[end_of_chain : end_of_chain + 4] = bytes(4)
    assert column(bytes(data), "sample") == [name for *_, name in FORMATTED]


def test_part_names_as_cfx_writes_them():
    source, out = zipfile.ZipFile(io.BytesIO(as_workbook(Data=rows_of("cfx.csv")))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in source.namelist():
            archive.writestr(name.lower().replace("/", "\\"), source.read(name))
    assert plates(out.getvalue()) == plates(export("cfx.csv"))


def test_zip_bomb_is_refused_unopened():
    out = io.BytesIO(as_workbook(Data=[["x", "y"], [1, 2]]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 17 * 2**20)
    with pytest.raises(TooLargeError, match="unpacks"):
        read(out.getvalue())


def test_workbook_with_one_far_cell_is_refused():
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["CB1000000"] = "x"
    workbook.save(out)
    with pytest.raises(TooLargeError, match="cells"):
        read(out.getvalue())


def test_a_long_text_in_many_cells_is_refused_unopened(monkeypatch):
    long = "n" * 32_000
    assert len(column(workbook_with([[long], ["x", "y"], *[[1, 2]] * 1000]), "x")) == 1000
    monkeypatch.setattr("orthocall.formats.readers.workbooks.CalamineWorkbook", None)
    with pytest.raises(TooLargeError, match="16 MB of text"):
        read(workbook_with([[long, long]] * 500))
