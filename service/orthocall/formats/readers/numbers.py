"""Signals as people's locales write them."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from math import isfinite

from orthocall.errors import InputError

CELLS_TO_JUDGE = 200
NUMBER = re.compile(r"[ \xa0]*[-+\u2212]?[.,]?\d[\d.,'\u2019 \xa0\u202f]*+(?:[eE][-+]?\d+)?\s*")
_NUMBERS = re.compile(r"(?:-?[0-9.,]++(?:[eE][-+]?[0-9]++)?+\n)*+")
_SPACING = str.maketrans({"\u2212": "-"} | dict.fromkeys("'\u2019\xa0\u202f", " "))
NO_READING = {
    "",
    "-",
    "--",
    ".",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "undetermined",
    "overflow",
    "ovrflw",
    "over",
    "invalid",
    "?????",
}
_OTHER = {".": ",", ",": "."}
_MARKS = {"point": ".", "comma": ","}


def _proof_of(mark: str) -> re.Pattern[str]:
    """A number that can only be read with this decimal mark."""
    m, other = re.escape(mark), re.escape(_OTHER[mark])
    return re.compile(
        rf"{m}(?:\d{{1,2}}(?![\d.,])|\d{{4}}|\d+[eE])"
        rf"|(?<![\d.,])0?{m}\d|\d{{4}}{m}|[ {other}]\d{{3}}{m}|{other}\d+{other}"
    )


_PROOF = {mark: _proof_of(mark) for mark in _OTHER}
_GROUPED = re.compile(r"[-+]?\d{1,3}(?:[., ]\d{2,3})*[., ]\d{3}")
_GROUPED_BY_COMMAS = re.compile(r",\d{3}[.,]")
_THREE_DIGITS = re.compile(r"^-?[1-9]\d\d$", re.MULTILINE)

Signals = list[float | None]
Complain = Callable[[int, str], InputError]


def all_numbers(cells: Sequence[str]) -> bool:
    text = "\n".join(cells) + "\n"
    return all(cells) and (not text.encode().translate(None, b"0123456789.,\n") or bool(_NUMBERS.fullmatch(text)))


def pack_cells(cells: Sequence[str]) -> str:
    """Stripped, and a line each. That takes a tenth of the memory of a list, and can be searched and parsed whole."""
    text = "\n".join(cells)
    if text.count("\n") < len(cells) and text.isascii() and not any(space in text for space in " \t\r"):
        return text
    return "\n".join([cell.strip().replace("\n", " ") for cell in cells])


def read_signals(
    columns: dict[str, list[str]],
    other_cells: Sequence[str],
    decimal: str | None,
    complain: Complain,
    *,
    in_workbook: bool,
) -> dict[str, Signals]:
    """Columns of one table, in packed blocks. `complain` makes the error for a row. No reading gives None."""
    text = "\n".join(chain(*columns.values()))
    mark = _MARKS[decimal] if decimal else _decimal_mark(text, other_cells)
    if in_workbook and not decimal and mark == "." and "," in text and not _GROUPED_BY_COMMAS.search(text):
        mark = None  # A workbook's own numbers have a point, whatever a comma in its text means.
    signals = {name: _read_column(name, blocks, mark, complain) for name, blocks in columns.items()}
    if not decimal:
        for axis in sorted(signals.keys() - {"rox"}):
            _refuse_lost_marks(axis, signals[axis][:CELLS_TO_JUDGE], complain)
    return signals


def _refuse_lost_marks(name: str, signals: Signals, complain: Complain) -> None:
    """A spreadsheet set for the other decimal mark turns 2,784 into 2784, and leaves 0,973 and 2,78 as they are."""
    if max(filter(None, signals), default=0) < 1000:
        return
    fractions = [signal for signal in signals if signal and signal % 1]
    thousands = [row for row, signal in enumerate(signals) if signal and 1000 <= signal < 100_000]
    if fractions and max(fractions) < 10 and len(thousands) > max(1, len(signals) / 10):
        raise complain(
            thousands[0],
            f"{name} is {signals[thousands[0]]:g} beside the likes of {fractions[0]:g}, so a spreadsheet may have taken"
            " decimal marks for thousands separators. Send the original export, or set `decimal` to keep these values.",
        )


def _decimal_mark(signals: str, other_cells: Sequence[str]) -> str | None:
    """None where the table leaves it open, or uses both."""
    if "," not in signals and ("." not in signals or _PROOF["."].search(signals)):
        return "."
    for text in (signals, "\n".join(cell.strip() for cell in other_cells if NUMBER.fullmatch(cell))):
        proven = [mark for mark, proof in _PROOF.items() if proof.search(text)]
        if proven:
            return proven[0] if len(proven) == 1 else None
    # 1.234 is taken at its word, unless it stands beside the likes of 987.
    return None if "," in signals or _THREE_DIGITS.search(signals) else "."


def _read_column(name: str, blocks: list[str], mark: str | None, complain: Complain) -> Signals:
    signals: Signals = []
    for block in blocks:
        if mark and (numbers := _read_plain_block(block, mark)):
            signals += numbers
            continue
        for cell in block.split("\n"):
            try:
                signals.append(_read_cell(cell, mark))
            except ValueError as error:
                raise complain(len(signals), f"{name} is {cell[:40]!r}, which {error}") from None
    return signals


def _read_plain_block(block: str, mark: str) -> list[float] | None:
    """Most blocks have no gap and no thousands separator, and need no closer look."""
    if block.encode().translate(None, f"0123456789+-eE\n{mark}".encode()):
        return None
    try:
        numbers = list(map(float, block.replace(mark, ".").split("\n")))
    except ValueError:
        return None
    return numbers if isfinite(sum(numbers)) else None


def _read_cell(cell: str, mark: str | None) -> float | None:
    if mark == "." and len(cell) < 100 and cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return float(cell)
    if not NUMBER.fullmatch(cell):
        if cell.lower() in NO_READING:
            return None
        raise ValueError("is not a number. Leave the cell empty for a failed read.")
    text = cell if cell.isascii() and "'" not in cell else cell.translate(_SPACING)
    if mark is None:
        mark = next((mark for mark, proof in _PROOF.items() if proof.search(text)), None)
        if mark is None and ("," in text or "." in text):
            raise ValueError(
                "could have a decimal mark or a thousands separator, and the file does not settle which."
                " Set `decimal` to point or comma."
            )
        mark = mark or "."
    whole, _, fraction = text.partition(mark)
    if _OTHER[mark] in whole or " " in whole:
        if not _GROUPED.fullmatch(whole):
            raise ValueError(f"is not a number with {mark!r} as its decimal mark.")
        text = f"{whole.replace(_OTHER[mark], '').replace(' ', '')}{mark}{fraction}"
    try:
        value = float(text.replace(mark, "."))
    except ValueError:
        raise ValueError("is not a number.") from None
    if not isfinite(value):
        raise ValueError("is too large.")
    return value
