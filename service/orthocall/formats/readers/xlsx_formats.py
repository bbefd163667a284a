"""Which cells of an xlsx workbook have a number format, which calamine does not say."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, repeat
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from orthocall.formats.readers.number_formats import BUILT_IN
from orthocall.formats.readers.other_files import part_name
from orthocall.formats.readers.workbook_limits import column_number

_MAX_INDEX_BYTES = 16 * 2**20
_STYLED_CELL = re.compile(rb'<(?:\w{1,9}:)?c (?=[^>]{,99}?\bs="(\d+)")[^>]{,99}?\br="([A-Z]{1,3})(\d{1,7})"')


class NumberFormats:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {part_name(part.filename): part for part in archive.infolist()}
        styles = self._xml("xl/styles.xml")
        codes = {str(key): code for key, code in BUILT_IN.items()}
        codes |= {one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/*")}
        used = (codes.get(style.get("numFmtId", ""), "General") for style in styles.iterfind("{*}cellXfs/*"))
        self._codes = {b"%d" % index: code[:255] for index, code in enumerate(used) if code.lower() != "general"}
        links = {link.get("Id"): link.get("Target", "") for link in self._xml("xl/_rels/workbook.xml.rels")}
        self._sheets = {
            sheet.get("name"): "xl/" + part_name(links.get(link, "")).removeprefix("xl/")
            for sheet in self._xml("xl/workbook.xml").iterfind("{*}sheets/*")
            for name, link in sheet.items()
            if name.endswith("}id")
        }

    def of_rows(self, sheet: str, first_column: int) -> Iterator[list[tuple[int, str]]]:
        """For each row from row 1, without end: its formatted columns, counted from `first_column`."""
        part = self._parts.get(self._sheets.get(sheet, ""))
        cells = _STYLED_CELL.finditer(self._archive.read(part) if part and self._codes else b"")
        column_of, done = cache(lambda letters: column_number(letters) - 1 - first_column), 0
        for row, found in groupby((cell for cell in cells if cell[1] in self._codes), lambda cell: int(cell[3])):
            if row > done:
                yield from repeat([], row - done - 1)
                yield [(column_of(cell[2]), self._codes[cell[1]]) for cell in found]
                done = row
        yield from repeat([])

    def _xml(self, name: str) -> Element:
        part = self._parts.get(name)
        return fromstring(self._archive.read(part) if part and part.file_size < _MAX_INDEX_BYTES else b"<none/>")
