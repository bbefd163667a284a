"""Grids drawn like the plate, in which plate readers save each dye's signals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.readers.dyes import field_of, wavelengths
from orthocall.formats.readers.frame import quoted
from orthocall.formats.readers.header import Header
from orthocall.formats.readers.headings import choice_keys, heading_key
from orthocall.formats.readers.layouts import GRIDS, PLAIN
from orthocall.formats.readers.number_formats import shown
from orthocall.formats.readers.numbers import NUMBER
from orthocall.formats.readers.sheets import Block, Sheet, line_error
from orthocall.formats.readers.table import Preamble, Table
from orthocall.schemas.validation import MAX_WELLS

ROW_LETTERS = re.compile(r"[A-Za-z]{1,2}")
MAP_FIELDS = ("sample", "assay", "role")
_MAP_TITLES = {key: name for name in MAP_FIELDS for key in choice_keys(PLAIN.columns[name])}
_LINES_ABOVE = 60
_FILTER = re.compile(r"(?:excitation|emission) wavelength\D*(\d{3})", re.IGNORECASE)
_LABEL = re.compile(r"(?:label:|name\b) *(.+)", re.IGNORECASE)
_NUMBERING = re.compile(r"([0-9]{1,3})(?:[.,]0)?")
_WELL = re.compile(r"[A-O]\d\d?")
_COLUMNS = ("well", "dye", "x", "sheet", *MAP_FIELDS)


def grid_columns(cells: Sequence[str]) -> dict[int, str]:
    """Where the row is a corner and then 1, 2, 3...: each number by its column."""
    numbers = {column: int(match[1]) for column, cell in enumerate(cells) if (match := _NUMBERING.fullmatch(cell))}
    if len(numbers) < 2 or 0 in numbers:
        return {}
    first = min(numbers)
    counts_up = len({number - column for column, number in numbers.items()}) == 1
    is_header = counts_up and sum(map(bool, cells[first:])) == len(numbers)
    return {c: str(n) for c, n in numbers.items()} if is_header and not ROW_LETTERS.fullmatch(cells[first - 1]) else {}


def map_field(titles: Iterable[str]) -> str | None:
    """What a grid of names holds. A whole title comes before its words, since `Sample type` holds roles."""
    phrases = (phrase for title in titles for phrase in [title, *re.findall(r"[A-Za-z]+", title)])
    keys = (heading_key(phrase).removesuffix("s") for phrase in phrases)
    return next((_MAP_TITLES[key] for key in keys if key in _MAP_TITLES), None)


@dataclass
class _Grid:
    title: str
    sheet: Sheet
    above: list[str]
    # Each well's line and text.
    cells: dict[str, tuple[int, str]] = field(default_factory=dict)

    def holds_signals(self) -> bool:
        if field_of(self.title):
            return True
        numbers = sum(bool(NUMBER.fullmatch(text)) for _, text in self.cells.values())
        is_named = map_field([self.title]) and not wavelengths(self.title)
        return numbers > len(self.cells) / 2 and not is_named


@dataclass
class _Frame:
    """What one row of column numbers heads: a grid, or several whose rows alternate and end in their titles."""

    span: slice
    columns: dict[int, str]
    title: str
    above: list[str]
    grids: dict[str, _Grid] = field(default_factory=dict)
    letter: str = ""


class GridFinder:
    """Takes the grids out of a file's sheets, and leaves the other rows to be searched for tables."""

    def __init__(self, named_columns: Mapping[str, str]) -> None:
        self._named = named_columns
        self._grids: list[_Grid] = []
        self._cells = 0
        self._stray: InputError | None = None

    def without_grids(self, sheet: Sheet) -> Sheet:
        first = next(sheet.blocks, Block([], []))
        blocks = chain([first] if first.rows else [], sheet.blocks)
        rows = [row for row in first.rows if any(row)]
        if any(_starts_a_grid(row, below) for row, below in pairwise(rows)):
            return sheet._replace(blocks=self._take_grids(sheet, blocks))
        return sheet._replace(blocks=blocks)

    def outweigh(self, tables: Sequence[Table]) -> bool:
        """A file with a table of its wells is read by that, but settings above a grid can pass for a short table."""
        sizes = [len(grid.cells) for grid in self._grids if grid.holds_signals()]
        wells = sum(len(table.lines) for table in tables)
        return len(sizes) > bool(tables) and wells < sizes[0] / 2

    def tables(self) -> Iterator[Table]:
        """One for each plate, with a row for each well and dye. A dye that comes again starts the next plate."""
        if self._stray:
            raise self._stray
        plate: dict[str, _Grid] = {}
        above: list[str] = []
        seen: Counter[str] = Counter()
        for grid in self._grids:
            is_signal = grid.holds_signals()
            title = grid.title if is_signal else map_field([grid.title])
            if title and is_signal and not (field_of(title) or wavelengths(title) or self._is_named(title)):
                seen[title] += 1
                title += f"#{seen[title]}" * (seen[title] > 1)
            if title in plate:
                yield self._table(plate, above)
                plate, above = {}, []
            above += grid.above
            if title:
                plate[title] = grid
        yield self._table(plate, above)

    def notes(self) -> list[str]:
        unread = [grid.title for grid in self._grids if not (grid.holds_signals() or map_field([grid.title]))]
        return [f"Nothing was read from the grids titled {quoted(unread)}."] if unread else []

    def _is_named(self, title: str) -> bool:
        names = self._named.values()
        return heading_key(title) in map(heading_key, names) and not any("#" in name for name in names)

    def _table(self, plate: Mapping[str, _Grid], above: list[str]) -> Table:
        signals = {title: grid for title, grid in plate.items() if grid.holds_signals()}
        maps = [plate[name].cells if name in plate and name not in signals else {} for name in MAP_FIELDS]
        first = next(iter(plate.values()))
        columns = {name: column for column, name in enumerate(_COLUMNS)}
        header = Header(GRIDS, [""] * len(_COLUMNS), columns | {"y": columns["x"]}, len(_COLUMNS))
        # Spaces are no longer what separates the cells.
        sheet = first.sheet._replace(delimiter=first.sheet.delimiter and ",")
        table = Table(header, sheet, Preamble(above))
        for title, grid in signals.items():
            rows = [
                [well, title, text, grid.sheet.name, *(names.get(well, (0, ""))[1] for names in maps)]
                for well, (_, text) in grid.cells.items()
            ]
            table.add(rows, [line for line, _ in grid.cells.values()])
        return table

    def _take_grids(self, sheet: Sheet, blocks: Iterable[Block]) -> Iterator[Block]:
        frames: list[_Frame] = []
        above: list[list[str]] = []
        for block in blocks:
            for index, (line, row) in enumerate(zip(block.lines, block.rows, strict=True)):
                cells = [cell if cell == cell.strip() else cell.strip() for cell in row]
                if not any(cells):
                    continue
                if any([self._read_row(sheet, line, cells[frame.span], frame) for frame in frames]):  # noqa: C419
                    block.rows[index], above = [], []
                elif frames := _frames(cells, above, sheet.name):
                    block.rows[index] = []
                else:
                    above = [*above[-_LINES_ABOVE:], cells]
                    letter, *rest = filter(None, cells)
                    if len(letter) == 1 and letter.isalpha() and rest[1:] and all(map(NUMBER.fullmatch, rest)):
                        problem = f"row {letter} of a grid does not follow a line of column numbers, 1, 2, 3..."
                        self._stray = self._stray or line_error(sheet.name, line, problem)
            yield block

    def _read_row(self, sheet: Sheet, line: int, cells: list[str], frame: _Frame) -> bool:
        """Says whether the row belongs to the grid."""
        first, last = min(frame.columns), max(frame.columns)
        letter = cells[first - 1].removesuffix(":").upper() if len(cells) >= first else ""
        beyond = " ".join(filter(None, cells[last + 1 :]))
        is_title = bool(field_of(beyond) or wavelengths(beyond) or re.search("[A-Za-z]", beyond))
        if not (ROW_LETTERS.fullmatch(letter) and (len(letter) == 1 or frame.letter >= "A" == letter[0])):
            if letter or not (frame.letter and is_title):
                return False
        elif not any(cells[first:]) and field_of(letter):
            return False  # It is the title X or Y.
        if beyond and not is_title:
            raise line_error(sheet.name, line, f"{beyond[:40]!r} is under no column number, so cells may be shifted.")
        frame.letter = letter or frame.letter
        # Gen5 ends every row in its title. A word beside a later row is only a remark.
        title = beyond if "" not in frame.grids else ""
        if title not in frame.grids:
            frame.grids[title] = _Grid((title or frame.title)[:150], sheet, frame.above)
        grid = frame.grids[title]
        wells = {
            frame.letter + number: (line, cells[c]) for c, number in frame.columns.items() if any(cells[c : c + 1])
        }
        if not grid.cells.keys().isdisjoint(wells):
            raise line_error(sheet.name, line, f"row {frame.letter} comes twice. Head each grid with its columns.")
        if wells and not grid.cells:
            self._grids.append(grid)
        grid.cells |= wells
        self._cells += len(wells)
        if self._cells > MAX_WELLS:
            raise TooLargeError(f"The file's grids have more than {MAX_WELLS:,} cells. Send it in parts.")
        return True


def _starts_a_grid(row: list[str], below: list[str]) -> bool:
    letter = next((cell.strip() for cell in below if cell.strip()), "")
    return (
        len(letter.removesuffix(":")) == 1 and letter[0].isalpha() and bool(_frames([c.strip() for c in row], [], ""))
    )


def _frames(cells: list[str], above: Sequence[list[str]], sheet: str) -> list[_Frame]:
    """If the row is one of column numbers, what it heads. Grids may stand side by side."""
    if _NUMBERING.fullmatch(cells[0]):
        cells = ["", *cells]  # The corner is missing, and not just empty.
    if any(_WELL.fullmatch(cell) for cell in cells[1:2]) or _WELL.fullmatch(cells[0]):
        return []
    numbered = [bool(_NUMBERING.fullmatch(cell)) for cell in cells]
    corners = [column for column, pair in enumerate(pairwise(numbered)) if pair == (False, True)]
    frames = []
    for span in map(slice, [0, *corners[1:]], [*corners[1:], None]):
        if not (columns := grid_columns(cells[span])):
            return []
        corner = " ".join(cells[span][: min(columns)])
        lines = [text for row in above if (text := " ".join(filter(None, map(shown, row[span]))))]
        preamble = ["\t".join(row).strip() for row in above]
        frames.append(_Frame(span, columns, _title(corner.strip(" <>"), lines, sheet), preamble))
    return frames


def _title(corner: str, lines: list[str], sheet: str) -> str:
    """Tecan's readers list a grid's label and filters some way above it, and others title it just above."""
    labels = [match[1] for line in lines if (match := _LABEL.match(line))][-1:]
    filters = [match[1] for line in lines if (match := _FILTER.match(line))][-2:]
    if len(filters) == 2:
        return " ".join([*labels, "/".join(filters)])
    titles = [title for title in (corner, *lines[-1:], *labels, sheet) if title]
    telling = chain(
        (title for title in titles if field_of(title) or wavelengths(title) or map_field([title])),
        filter(field_of, lines[:-4:-1]),
    )
    return next(chain(telling, labels, titles), "grid")
