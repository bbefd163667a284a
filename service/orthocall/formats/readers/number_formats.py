"""A workbook's numbers and dates as its sheet shows them, which is how people know their samples: `007`, `1-Mar`."""

import re
from datetime import date, datetime

_PIECES = re.compile(
    r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|(;.*)|([#0,]*[#0](?:\.[#0]*)?(?:E\+0+)?|y+|m+|d+|h+|s+)|(.)', re.I
)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
# Formats that a workbook gives by number alone. Those that vary with the locale are left out.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    11: "0.00E+00",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
}


class Formatted(str):
    """A cell's plain text, which is right for a signal, with what it takes to show it as a name."""

    value: object
    code: str


def shown(cell: str) -> str:
    """The plain text stands where a format would hide digits, so that two names never become one."""
    if type(cell) is not Formatted:
        return cell
    if isinstance(cell.value, date):
        return _show_date(cell.value, cell.code) or str(cell)
    if type(cell.value) in (int, float) and not re.search(r"general|[%/@?]", cell.code, re.I):
        return _show_number(float(cell), cell.code) or str(cell)
    return str(cell)


def _pieces(code: str) -> list[tuple[str, str]]:
    """Each piece's field, or else its literal text."""
    return [(field, quoted or escaped or other) for quoted, escaped, _, field, other in _PIECES.findall(code)]


def _show_number(value: float, code: str) -> str | None:
    pieces = _pieces(code)
    fields = [field for field, _ in pieces if field[:1] in ("#", "0")]
    if not fields or value < 0:
        return None
    if len(fields) == 1:
        digits = _digits(value, fields[0])
        parts = [digits] if digits else []
    else:
        # Digits with something between them, such as 000-00.
        digits, parts = _digits(value, "0" * len("".join(fields))), []
        for field in reversed(fields[1:]) if digits else ():
            digits, parts = digits[: -len(field)], [digits[-len(field) :], *parts]
        parts = [digits, *parts] if digits else []
    return "".join(parts.pop(0) if field in fields else field or text for field, text in pieces) if parts else None


def _digits(value: float, field: str) -> str:
    """Empty where the field cannot show all of the value."""
    mantissa, scientific, _ = field.upper().partition("E")
    whole, _, fraction = mantissa.partition(".")
    places = fraction.count("0")
    width = whole.count("0") + places + bool(places)
    text = format(value, f".{places}E" if scientific else f"0{width}{',' * (',' in whole)}.{places}f")
    return text if float(text.replace(",", "")) == value else ""


def _show_date(value: date, code: str) -> str | None:
    """Only dates with no time, since a name that a spreadsheet took for a date has none."""
    pieces = [(field.lower(), text) for field, text in _pieces(code)]
    month = _MONTHS[value.month - 1]
    texts = {"d": value.day, "dd": f"{value.day:02}", "yy": f"{value.year % 100:02}", "yyyy": value.year}
    texts |= {"m": value.month, "mm": f"{value.month:02}", "mmm": month[:3], "mmmm": month}
    if isinstance(value, datetime) or any(field and field not in texts for field, _ in pieces):
        return None
    return "".join(str(texts.get(field, text)) for field, text in pieces)
