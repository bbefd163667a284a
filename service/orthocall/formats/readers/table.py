"""The wells under one header, gathered by columns, a block of rows at a time."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from orthocall.formats.readers.dyes import SIGNALS
from orthocall.formats.readers.header import Header
from orthocall.formats.readers.number_formats import shown
from orthocall.formats.readers.numbers import NUMBER, pack_cells
from orthocall.formats.readers.rows import refuse_shifted_cells, refuse_wells_above
from orthocall.formats.readers.sheets import Sheet

MAX_PREAMBLE_LINES = 2_000
_NAMES = ("plate_id", "assay", "sample", "alias", "source_plate", "inlet")


@dataclass
class Preamble:
    """What stands above a table."""

    lines: list[str] = field(default_factory=list)
    # The fields looked up by and the field found, then the names that the value belongs to.
    facts: dict[tuple[tuple[str, ...], str], dict[tuple[str, ...], str]] = field(default_factory=dict)
    # Some of its rows, by line, to be sure that they are not wells.
    rows: deque[tuple[int, list[str]]] = field(default_factory=lambda: deque(maxlen=MAX_PREAMBLE_LINES))
    # What each layout's `labels` found in it, since many tables may share it.
    labels: dict[str, dict[str, str]] = field(default_factory=dict)


class Table:
    def __init__(self, header: Header, sheet: Sheet, preamble: Preamble) -> None:
        self.header, self.sheet, self.preamble = header, sheet, preamble
        self.lines: list[int] = []
        # A packed text for each block.
        self.signals: defaultdict[str, list[str]] = defaultdict(list)
        # Names repeat, so each column shares one copy of each, and only those need tidying.
        self.names: defaultdict[str, list[str]] = defaultdict(list)
        self.distinct: defaultdict[str, dict[str, str]] = defaultdict(dict)
        # Some cells of the columns that are not read, which may show how the file writes numbers.
        self.other_cells: list[str] = []

    def add(self, rows: list[list[str]], lines: Sequence[int]) -> None:
        width = self.header.width
        columns = list(zip_longest(*rows, fillvalue=""))
        if any(map(any, columns[width:])) or self.sheet.delimiter == " ":
            refuse_shifted_cells(self.sheet, self.header, rows, lines)
        columns += [("",) * len(rows)] * (width - len(columns))
        if not self.lines:
            self._tell_alleles_from_signals(columns)
            refuse_wells_above(self.sheet.name, self.header, self.preamble.rows, rows[0])
            self.preamble.rows.clear()
            unused = set(range(width)) - set(self.header.columns.values())
            self.other_cells = [cell for column in unused for cell in columns[column][:32]]
        for name, column in self.header.columns.items():
            if name in SIGNALS:
                self.signals[name].append(pack_cells(columns[column]))
            elif self.sheet.delimiter:
                self._add_names(name, columns[column])
            else:
                self._add_names(name, list(map(shown if name in _NAMES else str, columns[column])))
        self.lines.extend(lines)

    def _tell_alleles_from_signals(self, cells: Sequence[Sequence[str]]) -> None:
        """Fluidigm heads an allele's base and its signal alike, and the two may come in either order."""
        columns = self.header.columns
        for axis in "xy" if self.header.layout.inlet_ends_well else "":
            allele = f"allele_{axis}"
            if columns.get(allele) == columns[axis]:
                del columns[allele]
            elif allele in columns:
                in_allele, in_signal = (
                    sum(map(bool, map(NUMBER.fullmatch, cells[columns[n]]))) for n in (allele, axis)
                )
                if in_allele > in_signal:
                    columns[allele], columns[axis] = columns[axis], columns[allele]

    def _add_names(self, name: str, cells: Sequence[str]) -> None:
        share, first = self.distinct[name].setdefault, cells[0]
        if first == cells[-1] and cells.count(first) == len(cells):
            self.names[name] += [share(first, first)] * len(cells)
        else:
            self.names[name] += map(share, cells, cells)
