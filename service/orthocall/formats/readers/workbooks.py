"""The cells of an xls or xlsx workbook, as text."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from zipfile import ZipFile

import xlrd
from olefile import OleFileIO
from python_calamine import CalamineWorkbook, SheetTypeEnum

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.readers.number_formats import BUILT_IN, Formatted
from orthocall.formats.readers.workbook_limits import check_cells, check_package, check_text, size_limit
from orthocall.formats.readers.xlsx_formats import NumberFormats

_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_PASSWORD = "The workbook has a password. Save a copy without one."

# A row's values, and the number format of each column that has one.
_Row = tuple[Sequence[object], Iterable[tuple[int, str]]]
# A sheet's name, the number of cells that it spans, and its rows from row 1.
_Sheet = tuple[str, int, Iterable[_Row]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def workbook_sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each worksheet's name and its rows, from row 1."""
    cells, characters, limit = 0, 0, size_limit(data)

    def as_text(rows: Iterable[_Row]) -> Iterator[list[str]]:
        nonlocal characters
        with _damage_as_input_error():
            for values, formats in rows:
                row = [cell if type(cell) is str else _as_text(cell) for cell in values]
                characters += sum(map(len, row))
                check_text(characters, limit)
                for column, code in formats:
                    if 0 <= column < len(row) and type(values[column]) is not str:
                        cell = row[column] = Formatted(row[column])
                        cell.value, cell.code = values[column], code
                yield row

    with _damage_as_input_error():
        for name, span, rows in _xlsx_sheets(data) if data.startswith(_ZIP) else _xls_sheets(data):
            cells += span
            check_cells(cells)
            yield name, as_text(rows)


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except MemoryError:
        raise TooLargeError("The workbook does not fit in memory. Save it as CSV.") from None
    except BaseException as error:  # A panic in the Rust library is not an Exception.
        if "Workbook is encrypted" in str(error):
            raise InputError(_PASSWORD) from None
        raise InputError(f"The workbook is damaged and cannot be read ({error}). Save it again.") from None


def _xlsx_sheets(data: bytes) -> Iterator[_Sheet]:
    archive = ZipFile(io.BytesIO(data))
    check_package(archive, size_limit(data))
    workbook, formats = CalamineWorkbook.from_filelike(io.BytesIO(data)), NumberFormats(archive)
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
            if sheet.start and sheet.end:
                rows = zip(sheet.iter_rows(), formats.of_rows(about.name, first_column=sheet.start[1]), strict=False)
                yield about.name, (sheet.end[0] + 1) * sheet.width, rows


def _xls_sheets(data: bytes) -> Iterator[_Sheet]:
    """Calamine would copy a shared text into each of its cells before anything could be counted, and xlrd does not."""
    # xlrd's own reader of the container never returns from some damaged files.
    container = OleFileIO(io.BytesIO(data))
    if container.exists("EncryptedPackage"):
        raise InputError(_PASSWORD)
    book = xlrd.open_workbook(
        file_contents=container.openstream("Workbook" if container.exists("Workbook") else "Book").read(),
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    codes = {key: about.format_str for key, about in book.format_map.items() if key >= 164} | BUILT_IN
    styles = {index: codes[style.format_key] for index, style in enumerate(book.xf_list) if style.format_key in codes}

    def row_of(cells: Sequence[xlrd.sheet.Cell]) -> _Row:
        formats = [(column, styles[cell.xf_index]) for column, cell in enumerate(cells) if cell.xf_index in styles]
        return [_xls_value(cell, book.datemode) for cell in cells], formats

    for sheet in book:
        if sheet.nrows:
            yield sheet.name, sheet.nrows * sheet.ncols, map(row_of, sheet.get_rows())
        book.unload_sheet(sheet.name)


def _xls_value(cell: xlrd.sheet.Cell, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE and 1 <= cell.value < 2_900_000:
        moment: datetime = xlrd.xldate_as_datetime(cell.value, date_mode)
        return moment.date() if moment.time() == time() else moment
    return {xlrd.XL_CELL_BOOLEAN: bool(cell.value), xlrd.XL_CELL_ERROR: ""}.get(cell.ctype, cell.value)


def _as_text(cell: object) -> str:
    if type(cell) is float:
        return repr(cell).removesuffix(".0")
    return cell.isoformat() if isinstance(cell, date) else str(cell).upper() if type(cell) is bool else str(cell)
