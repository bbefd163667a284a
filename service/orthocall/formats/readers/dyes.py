"""Telling x, y and the passive reference by a dye's name or wavelengths."""

import re
from collections.abc import Mapping, Sequence

from orthocall.errors import InputError
from orthocall.formats.readers.frame import quoted
from orthocall.formats.readers.headings import heading_key
from orthocall.schemas.dyes import FAM_NAMES, HEX_NAMES, find_dye

SIGNALS = ("x", "y", "rox")

_NAMES = {
    "x": rf"{FAM_NAMES}|^x$",
    "y": rf"{HEX_NAMES}|^y$",
    "rox": r"rox|texas ?red",
}
_NAME_PATTERNS = {field: re.compile(rf"(?<![a-z])(?:{names})(?![a-z])", re.I) for field, names in _NAMES.items()}
# A spreadsheet may have made one number of 485,528.
_WAVELENGTHS = re.compile(r"(?<!\d)([4-6]\d\d)([4-6]\d\d)?(?!\d)")
# The longest wavelength that excites each, in nm.
_EXCITED_UP_TO = {"x": 505, "y": 555, "rox": 600}


def wavelengths(title: str) -> list[int]:
    return [int(number) for pair in _WAVELENGTHS.findall(title) for number in pair if number]


def field_of(title: str) -> str | None:
    """By the dye's name, or else by a pair of filters."""
    named = [field for field, pattern in _NAME_PATTERNS.items() if pattern.search(title)]
    if named:
        return None if {"x", "y"} <= set(named) else named[0]
    if len(filters := wavelengths(title)) == 2:
        return next((field for field, longest in _EXCITED_UP_TO.items() if 440 <= min(filters) <= longest), None)
    return None


def dye_of(title: str) -> str:
    """As the title names it, or by its filters. Empty if it says neither."""
    return find_dye(title) or ({"x": "FAM", "y": "HEX"}.get(field_of(title) or "", "") if wavelengths(title) else "")


def choose_dyes(titles: Sequence[str], named: Mapping[str, str]) -> dict[str, str]:
    """The title of x, of y and of any reference. `named` has those that the user chose."""
    fields = {title: field_of(title) for title in titles}
    # A lone wavelength may be for excitation or for emission, so only their order tells.
    lone = sorted((found[0], title) for title in titles if len(found := wavelengths(title)) == 1)
    if not any(fields.values()) and len(dict(lone)) == len(lone) in (2, 3):
        fields |= {title: field for (_, title), field in zip(lone, SIGNALS, strict=False)}
    chosen = {field: _find(titles, named[field]) for field in SIGNALS if named.get(field)}
    for field in (field for field in SIGNALS if field not in named):
        rivals = [title for title in titles if fields[title] == field and title not in chosen.values()]
        rivals = [title for title in rivals if re.search(r"\braw\b", title, re.I)] or rivals
        if len(rivals) > 1:
            raise InputError(f"Any of {quoted(rivals)} could be {field}. Name one, as {field}={rivals[0]}.")
        is_divided = field == "rox" and _NAME_PATTERNS["rox"].search(chosen.get("x", ""))
        if rivals and not is_divided:
            chosen[field] = rivals[0]
    if not {"x", "y"} <= chosen.keys() or chosen["x"] == chosen["y"]:
        advice = f"Name them, as x={titles[0]} and y={titles[1]}" if titles[1:] else "Export both dyes in one file"
        raise InputError(f"The file has signals for {quoted(titles)}, and two dyes cannot be told in that. {advice}.")
    return chosen


def _find(titles: Sequence[str], name: str) -> str:
    """A part of a title will do, if no other has it."""
    key = heading_key(name)
    found = [title for title in titles if heading_key(title) == key] or [t for t in titles if key in heading_key(t)]
    if len(found) != 1:
        raise InputError(f"{name!r} does not name one of the file's dyes, which are {quoted(titles, most=20)}.")
    return found[0]
