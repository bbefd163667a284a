"""Refusing a workbook that is small as a file and vast in memory, before it is opened."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile, ZipInfo

from orthocall.errors import TooLargeError

MAX_UNPACKED_BYTES = 512 * 2**20
MAX_PACKING_RATIO = 100
MAX_CELLS = 20_000_000

_PIECE_BYTES = 2**20
_FAR_COLUMN = re.compile(rb"""r=["']([A-Za-z]{2,3})\d""")
_ROW = re.compile(rb"""row r=["'](\d{1,9})""")
_SHARED_TEXTS = re.compile(rb"sst(?<=[<:]sst)[\s>]")
_CELLS = re.compile(rb"sheetData[\s>]")


def size_limit(data: bytes) -> int:
    """For the bytes that the workbook unpacks to, and again for the characters in its cells."""
    return min(MAX_UNPACKED_BYTES, max(16 * 2**20, MAX_PACKING_RATIO * len(data)))


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLargeError(f"The workbook spans more than {MAX_CELLS:,} cells. Save it as CSV.")


def check_text(characters: int, limit: int) -> None:
    if characters > limit:
        raise TooLargeError(f"The workbook's cells hold more than {limit // 2**20} MB of text. Remove long texts.")


def check_package(archive: ZipFile, limit: int) -> None:
    """Calamine allocates the whole rectangle up to the farthest cell, and copies a shared text into each of its cells.

    Reading each part to its end also makes zipfile refuse one that is larger than it claims to be.
    """
    if sum(part.file_size for part in archive.infolist()) > limit:
        raise TooLargeError(f"The workbook unpacks to more than {limit // 2**20} MB. Save it as CSV.")
    tables: dict[ZipInfo, None] = {}
    sheets: dict[ZipInfo, None] = {}
    tags = 0
    for part in archive.infolist():
        rows, columns = 1, 26
        for piece in _pieces(archive, part):
            rows = max([rows, *map(int, _ROW.findall(piece))])
            columns = max([columns, *map(column_number, set(_FAR_COLUMN.findall(piece)))])
            if columns > 26:
                check_cells(rows * columns)
            if _SHARED_TEXTS.search(piece):
                tables[part] = None
            if part in sheets or _CELLS.search(piece):
                sheets[part] = None
                tags += piece.count(b"<")
    for table in tables:
        lengths = [len("".join(text.itertext())) for text in _elements(archive, table, "si")]
        # A cell with a shared text has four tags. Few workbooks come near enough to need an exact count.
        if max(lengths, default=0) * (tags // 4) > limit:
            _count_shared_text(archive, list(sheets), lengths, limit)


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _count_shared_text(archive: ZipFile, sheets: list[ZipInfo], lengths: list[int], limit: int) -> None:
    characters, longest = 0, max(lengths)
    for sheet in sheets:
        for cell in _elements(archive, sheet, "c"):
            if cell.get("t") == "s":
                index = cell.findtext("{*}v") or ""
                characters += lengths[int(index)] if index.isdecimal() else longest
                check_text(characters, limit)


def _pieces(archive: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    """They overlap, so that no tag is cut in two."""
    tail = b""
    with archive.open(part) as stream:
        while piece := stream.read(_PIECE_BYTES):
            yield tail + piece
            tail = piece[-32:]


def _elements(archive: ZipFile, part: ZipInfo, tag: str) -> Iterator[Element]:
    with archive.open(part) as stream:
        for _, element in iterparse(stream):
            name = element.tag.rpartition("}")[2]
            if name == tag:
                yield element
            if name in (tag, "row"):
                element.clear()
