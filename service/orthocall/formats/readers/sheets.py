"""Bytes to rows of text, from delimited text or a workbook, with the line that each row came from."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.readers.number_formats import shown
from orthocall.formats.readers.other_files import describe_other_file
from orthocall.formats.readers.workbooks import is_workbook, workbook_sheets

MAX_FILE_BYTES = 256 * 2**20
MAX_LINES = 16_000_000
MAX_COLUMNS = 16_384
MAX_LINE_BYTES = 2**18
# Small blocks stay in the processor's cache.
BLOCK_ROWS = 256
SAMPLE_CHARACTERS = 16_384

_QUOTED = re.compile(r'"[^"\r\n]*"')
_COMMA_IN_NUMBER = re.compile(r",(?<=\d,)(?=\d)")


class Block(NamedTuple):
    """Consecutive rows, as they are in the file: not stripped, perhaps empty, of any length."""

    rows: list[list[str]]
    lines: Sequence[int]


class Sheet(NamedTuple):
    """A worksheet, or the whole of a text file, which has no name."""

    name: str
    blocks: Iterator[Block]
    delimiter: str = ""


def read_sheets(data: bytes) -> Iterator[Sheet]:
    if len(data) > MAX_FILE_BYTES:
        raise TooLargeError(f"The file is larger than {MAX_FILE_BYTES // 2**20} MB. Send it in parts.")
    if refusal := describe_other_file(data):
        raise InputError(refusal)
    if is_workbook(data):
        for name, rows in workbook_sheets(data):
            yield Sheet(name, _sheet_blocks(rows))
    else:
        yield _text_sheet(data)


def filled_rows(sheet: Sheet, show: Callable[[str], str] = shown) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, as its line number and its stripped cells, as a workbook shows them."""
    for block in sheet.blocks:
        for line, row in zip(block.lines, block.rows, strict=True):
            cells = [show(cell.strip() if type(cell) is str else cell) for cell in row]
            if any(cells):
                yield line, cells


def line_error(sheet: str, line: int, problem: str) -> InputError:
    message = f"{name_line(sheet, line).replace('line', 'Line', 1)}: {problem}"
    return InputError(message, [{"message": message, "line": line}])


def name_line(sheet: str, line: int) -> str:
    return f"line {line} of sheet {sheet!r}" if sheet else f"line {line}"


def _sheet_blocks(rows: Iterator[list[str]]) -> Iterator[Block]:
    line = 1
    while block := list(islice(rows, BLOCK_ROWS)):
        yield Block(block, range(line, line + len(block)))
        line += len(block)


def _text_sheet(data: bytes) -> Sheet:
    for end in range(MAX_LINE_BYTES, len(data), MAX_LINE_BYTES):
        if all(data.find(ending, end - MAX_LINE_BYTES, end) < 0 for ending in (b"\n", b"\r")):
            raise TooLargeError(
                f"The file has a line of over {MAX_LINE_BYTES // 1024} KB, so it is not a table of wells."
            )
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    sample = text[:SAMPLE_CHARACTERS]
    if "\0" in sample or (text and decoded.contains_replacement_characters):
        raise InputError("The file is neither text in a known encoding nor a workbook. Save it as UTF-8 or for Excel.")
    # Some Fluidigm exports end each line with CR CR LF.
    lines = io.StringIO(text.replace("\r\r\n", "\n") if "\r\r\n" in sample else text, newline="")
    delimiter = _delimiter(sample)
    return Sheet("", _text_blocks(lines, delimiter), delimiter)


def _text_blocks(text: Iterable[str], delimiter: str) -> Iterator[Block]:
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
    while True:
        first = reader.line_num + 1
        try:
            rows = list(islice(reader, BLOCK_ROWS))
        except csv.Error:
            raise line_error("", reader.line_num, "a cell is too long. Is a quotation mark left open above?") from None
        if not rows:
            return
        if reader.line_num > MAX_LINES or max(map(len, rows)) > MAX_COLUMNS:
            raise TooLargeError(f"The file has more than {MAX_LINES:,} lines or {MAX_COLUMNS:,} columns.")
        lines = range(first, reader.line_num + 1)
        yield Block(rows, lines if len(lines) == len(rows) else list(_first_lines(rows, first, delimiter)))


def _delimiter(sample: str) -> str:
    """The commonest one. `csv.Sniffer` needs every line to be alike, which a preamble is not."""
    unquoted = _QUOTED.sub("", sample)
    counts: dict[str, float] = {mark: unquoted.count(mark) for mark in "\t;,|"}
    # A comma between digits may be part of a number.
    if sum(counts.values()) > counts[","]:
        counts[","] -= len(_COMMA_IN_NUMBER.findall(unquoted)) / 2
    return max(counts, key=counts.__getitem__) if any(counts.values()) else " "


def _first_lines(rows: list[list[str]], line: int, delimiter: str) -> Iterator[int]:
    """The line on which each row starts, where some have a line break inside quotation marks."""
    for row in rows:
        yield line
        for cell in row:
            breaks = cell.count("\n") + cell.count("\r") - cell.count("\r\n")
            if breaks and cell.count(delimiter) >= max(2, len(row) - 1):
                raise line_error("", line, "a quotation mark is left open, which hides the lines after it.")
            line += breaks
        line += 1
