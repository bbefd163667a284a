"""Which dyes are read through the same filter, and so stand for each other."""

import re

from orthocall.schemas.batch import Alleles, Dyes

FAM_NAMES = r"fam|fluorescein"
HEX_NAMES = r"hex|vic|joe|tet|yakima|cal ?(fluor ?)?(orange|gold)"
_CHANNELS = {
    channel: re.compile(rf"(?<![a-z])(?:{names})(?![a-z])", re.I)
    for channel, names in (("FAM", FAM_NAMES), ("HEX", HEX_NAMES))
}


def find_dye(text: str) -> str | None:
    """The one dye that a heading names, in capitals."""
    found = [match[0].upper() for pattern in _CHANNELS.values() if (match := pattern.search(text))]
    return found[0] if len(found) == 1 else None


def channels(dyes: Dyes) -> tuple[str, str]:
    """Of x and of y. A dye that is like neither FAM nor HEX goes by its own name."""
    x, y = (
        next((channel for channel, pattern in _CHANNELS.items() if pattern.search(name)), name.upper())
        for name in (dyes["x"], dyes["y"])
    )
    return x, y


def is_swapped(dyes: Dyes | None, other: Dyes | None) -> bool | None:
    """Whether one has its dyes the other way round. None if that cannot be told.

    Where neither names them, or one names FAM as x, which is the custom, x is taken to be x.
    """
    if dyes and other:
        return {channels(other): False, channels(other)[::-1]: True}.get(channels(dyes))
    named = dyes or other
    return None if named and channels(named)[0] != "FAM" else False


def turned(pair: Alleles) -> Alleles:
    """Alleles or dyes, the other way round."""
    return {"x": pair["y"], "y": pair["x"]}
