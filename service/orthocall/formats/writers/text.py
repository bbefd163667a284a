"""Names and numbers as cells of a text file. They are handled a column at a time, because most need no escaping."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, repeat
from typing import IO, Any

import numpy as np
import orjson
from numpy.typing import NDArray

LINE_BREAKERS = "".join(map(chr, [*range(1, 32), 0x7F, 0x85, 0x2028, 0x2029]))

# Apostrophes count too, so that the names `=1` and `'=1` stay different.
_FORMULA = re.compile(r"['\s]*[=+\-@]|[\t\r]")
_NUMBER_OR_GENOTYPE = re.compile(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]([:/]([-+]|\w+))*", re.ASCII)
_SUSPECT_START = re.compile(r"\x00['\s=+\-@]")


class Dialect:
    """How a format keeps a name inside its cell. Two different names never come out the same.

    Args:
        encoded: Characters that the format's loaders cannot take at all. They are percent-encoded.
        quoted: Characters that are safe inside double quotes.
        reserved: A pattern for names that loaders take for something else. Their first character is encoded.
        ascii_only: Every other character is encoded too.
        spreadsheet: The file may be opened in one, so what would be a formula gets an apostrophe.
    """

    def __init__(
        self,
        *,
        encoded: str = "",
        quoted: str = "",
        reserved: str = "",
        ascii_only: bool = False,
        spreadsheet: bool = True,
    ) -> None:
        self._quoted = frozenset(quoted)
        self._spreadsheet = spreadsheet
        self._suspect = re.compile(f"[{re.escape(encoded + quoted)}%]" + r"|[^\0-\x7f]" * ascii_only)
        self._reserved = re.compile(reserved) if reserved else None
        codes = "|".join(percent_encode(character)[1:] for character in encoded + "% ")
        # Loaders trim names, so a space at either end is encoded as well.
        patterns = [f"[{re.escape(encoded)}]", f"%(?={codes})", r"\A | \Z"]
        patterns += [rf"\A(?={reserved}|%[0-9A-F]{{2}})."] if reserved else []
        patterns += [r"[^\0-\x7f]|%(?=[89A-F][0-9A-F])"] if ascii_only else []
        self._encoded = re.compile("|".join(patterns)) if encoded else None

    def cell(self, name: str) -> str:
        if self._encoded:
            name = self._encoded.sub(lambda match: percent_encode(match[0]), name)
        if self._spreadsheet and _FORMULA.match(name) and not _NUMBER_OR_GENOTYPE.fullmatch(name):
            name = "'" + name
        return name if self._quoted.isdisjoint(name) else '"' + name.replace('"', '""') + '"'

    def cells(self, names: Iterable[str | None]) -> list[str]:
        texts = [name or "" for name in names]
        joined = "\0" + "\0".join(texts) + "\0"
        is_suspect = self._suspect.search(joined) or _SUSPECT_START.search(joined) or " \0" in joined
        if not (is_suspect or (self._reserved and any(map(self._reserved.match, texts)))):
            return texts
        escaped = {text: self.cell(text) for text in set(texts)}
        return [escaped[text] for text in texts]


def percent_encode(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())


CSV = Dialect(quoted=LINE_BREAKERS + '",;')
TABBED = Dialect(encoded=LINE_BREAKERS + '"')
PLINK = Dialect(encoded=LINE_BREAKERS + " ", reserved=r"#|0\Z", spreadsheet=False)
"""PLINK 2 cuts a name at its first space, and refuses one that starts with # or is 0."""


def number_cells(numbers: Sequence[object] | NDArray[Any], missing: str = "") -> list[str]:
    """The shortest text that reads back as each number. orjson is ten times as fast at this as `repr`."""
    if not len(numbers):
        return []
    if isinstance(numbers, np.ndarray):
        numbers = np.ascontiguousarray(numbers)
    return orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY).decode()[1:-1].replace("null", missing).split(",")


def join_rows(columns: Sequence[list[str]], separator: str) -> Iterator[str]:
    """Rows from columns. A column of one cell has it in every row."""
    rows = max(map(len, columns)) if all(columns) else 0
    parts: list[Iterable[str]] = []
    for is_constant, run in groupby(columns, lambda column: len(column) == 1):
        if is_constant:
            parts.append(repeat(separator.join(cell for [cell] in run), rows))
        else:
            parts.extend(run)
    return map(separator.join, zip(*parts, strict=True))


def write_lines(out: IO[bytes], lines: Iterable[str]) -> None:
    out.write("\n".join([*lines, ""]).encode())
