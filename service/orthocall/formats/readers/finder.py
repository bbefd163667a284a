"""Finding the tables of wells in a file, and accounting for every other line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.readers.frame import listed, unescape
from orthocall.formats.readers.header import Header, HeaderMatcher, Lookups
from orthocall.formats.readers.layouts import PLAIN, REFUSALS
from orthocall.formats.readers.number_formats import shown
from orthocall.formats.readers.numbers import NUMBER, all_numbers
from orthocall.formats.readers.rows import POSITION, cell_at, fills_the_table, names_a_well
from orthocall.formats.readers.sheets import Block, Sheet, name_line
from orthocall.formats.readers.table import MAX_PREAMBLE_LINES, Preamble, Table
from orthocall.schemas.fields import MAX_NAME_LENGTH
from orthocall.schemas.validation import MAX_WELLS

MAX_TABLES = 25_000
_TOTALS = re.compile(r"(grand )?totals?:?|sum|mean|average", re.IGNORECASE)


class TableFinder:
    """Walks a file once. Whole blocks of wells are taken by columns; only unusual rows are looked at one by one."""

    def __init__(self, named_columns: Mapping[str, str], last_resort: bool = False) -> None:
        self.tables: list[Table] = []
        self._unread: list[str] = []
        self._unread_count = 0
        self._matcher = HeaderMatcher(named_columns, last_resort)
        self._preamble = Preamble()
        self._open: Table | None = None
        self._lookup: Lookups | None = None
        # The section that closed the last table, until it turns out to be the next one's preamble.
        self._section: str | None = None
        self._widest: tuple[str, list[str]] = ("", [])
        self._wells = 0

    def read(self, sheet: Sheet) -> None:
        self._open = self._lookup = self._section = None
        self._preamble.rows.clear()
        found = len(self.tables)
        for block in sheet.blocks:
            if self._open and self._are_wells(block.rows):
                self._add_wells(self._open, block.rows, block.lines)
            elif self._open or self._lookup or not _has_no_header(block.rows):
                self._read_rows(sheet, block)
            else:
                self._preamble.rows.append((block.lines[0], block.rows[0]))
        if self._section:
            self._pass_over(self._section)
        if sheet.name and len(self.tables) == found:
            self._pass_over(f"sheet {sheet.name!r}")

    def notes(self) -> list[str]:
        return [f"No wells were read from {listed(self._unread, self._unread_count)}."] if self._unread else []

    def refusal(self) -> InputError:
        """Why no wells were found."""
        if self.tables:
            return InputError(f"The {self.tables[0].header.layout.name} has a header but no wells under it.")
        text = "\n".join(self._preamble.lines[:200])
        for pattern, message in REFUSALS.items():
            if re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
                return InputError(message)
        place, cells = self._widest
        if not cells:
            return InputError("The file is empty, or has no header row.")
        has_calls = any(re.search("call|genotype", cell, re.IGNORECASE) for cell in cells)
        return InputError(
            f"No two columns of signals were found{', and calls alone cannot be scored' * has_calls}."
            f" The likeliest header is {place}:"
            f" {', '.join(cell[:40] for cell in cells[:30])}. Export the results with their signals, or name the"
            " columns that hold them, such as x=FAM and y=HEX."
        )

    def _pass_over(self, place: str) -> None:
        self._unread_count += 1
        if len(self._unread) < 100:
            self._unread.append(place)

    def _read_rows(self, sheet: Sheet, block: Block) -> None:
        rows, lines = block
        start = 0
        for index, row in enumerate(rows):
            if table := self._open:
                x = table.header.columns["x"]
                if (len(row) > x and NUMBER.fullmatch(row[x])) or names_a_well(table.header, row):
                    continue
                self._add_wells(table, rows[start:index], lines[start:index])
            start = index + 1
            if not table and row and row[0].isdigit():
                self._read_numbered_row(lines[index], row)
                continue
            cells = [shown(cell).strip() for cell in row]
            if cells and cells[0].startswith("\ufeff"):
                # Where files were joined, each brought its byte-order mark.
                cells[0] = cells[0].strip('\ufeff" \t')
            if any(cells) and self._read_odd_row(sheet, lines[index], cells):
                start = index
            elif self._open is not table and self._are_wells(rows[start:]):
                break
        if self._open:
            self._add_wells(self._open, rows[start:], lines[start:])

    def _are_wells(self, rows: list[list[str]]) -> bool:
        return self._open is not None and all_numbers(_column(rows, self._open.header.columns["x"]))

    def _read_numbered_row(self, line: int, row: list[str]) -> None:
        """Above the wells, it belongs to another table, and is neither a header nor a label."""
        if self._lookup:
            self._look_up(self._lookup, row)
        else:
            self._preamble.rows.append((line, row))

    def _read_odd_row(self, sheet: Sheet, line: int, cells: list[str]) -> bool:
        """Deal with a row that has no x signal, and say whether it is a well all the same."""
        table = self._open
        if table and names_a_well(table.header, cells):  # Now that it has lost any byte-order mark.
            return True
        match = None if POSITION.fullmatch(cells[0]) else self._matcher.match(cells)
        if isinstance(match, Header) and not (self._lookup and match.layout is PLAIN):
            self._start_table(match, sheet)
            return False
        text = "\t".join(cells).strip()
        if table:
            ends, place = (
                table.header.layout.ends,
                f"{name_line(sheet.name, line)} ({next(filter(None, cells))[:40]!r})",
            )
            if ends and re.match(ends, text[:300], re.IGNORECASE):
                self._open, self._section = None, f"the section from {place}"
            elif fills_the_table(table.header, cells, is_first=not table.lines):
                return True
            else:
                self._pass_over(place)
        elif "\t" not in text or (match and not isinstance(match, Header)):
            self._lookup = None if isinstance(match, Header) else match
        elif self._lookup:
            self._look_up(self._lookup, cells)
            return False
        if not self._open:
            self._preamble.rows.append((line, cells))
        if not text[:1].isdigit() and len(self._preamble.lines) < MAX_PREAMBLE_LINES:
            self._preamble.lines.append(text[:1000])
            filled = list(filter(None, cells))
            if len(filled) > len(self._widest[1]) and not any(map(NUMBER.fullmatch, filled)):
                self._widest = (name_line(sheet.name, line), filled)
        return False

    def _start_table(self, header: Header, sheet: Sheet) -> None:
        if len(self.tables) == MAX_TABLES:
            raise TooLargeError(f"The file has more than {MAX_TABLES:,} tables. Send it in parts.")
        preamble, self._preamble = self._preamble, Preamble()
        if self._open and not self._open.lines:
            # What looked like a header, such as `Dyes, FAM, HEX`, was part of the preamble.
            preamble = replace(
                self._open.preamble, lines=(self._open.preamble.lines + preamble.lines)[:MAX_PREAMBLE_LINES]
            )
        elif self._open and self._open.header.cells == header.cells and not preamble.lines:
            # A header repeated at a page break stands under the same preamble as the first.
            preamble = self._open.preamble
        self._open = Table(header, sheet, preamble)
        self._lookup = self._section = None
        self.tables.append(self._open)

    def _look_up(self, lookups: Lookups, cells: list[str]) -> None:
        for lookup, columns in lookups:
            key = tuple(unescape(cell_at(cells, columns[name])) for name in lookup.by)
            for name, column in columns.items():
                if name not in lookup.by and (value := unescape(cell_at(cells, column))[:MAX_NAME_LENGTH]):
                    known = self._preamble.facts.setdefault((lookup.by, name), {})
                    # Two answers are no answer.
                    known[key] = value if known.get(key, value) == value else ""

    def _add_wells(self, table: Table, rows: list[list[str]], lines: Sequence[int]) -> None:
        while rows and _TOTALS.fullmatch(title := rows[-1][0].strip()) and not names_a_well(table.header, rows[-1]):
            self._pass_over(f"{name_line(table.sheet.name, lines[-1])} ({title!r})")
            rows, lines = rows[:-1], lines[:-1]
        if not rows:
            return
        self._wells += len(rows)
        if self._wells > MAX_WELLS:
            raise TooLargeError(f"The file has more than {MAX_WELLS:,} wells. Send it in parts.")
        table.add(rows, lines)


def _column(rows: list[list[str]], column: int) -> list[str]:
    try:
        return list(map(itemgetter(column), rows))
    except IndexError:
        return [""]


def _has_no_header(rows: list[list[str]]) -> bool:
    """True where some column is numbers from top to bottom."""
    return any(all_numbers(_column(rows, column)) for column, cell in enumerate(rows[0]) if NUMBER.fullmatch(cell))
