"""What the names of a well and its sample say."""

import re
from collections.abc import Iterable
from functools import lru_cache

_POSITION = re.compile(r"(?<![^\W_])([A-Za-z]{1,2}) ?0*([0-9]+)(?![^\W_])|^0*([0-9]+)$")
_LIKE_A_BLANK = re.compile(r"\0((?:ntc|h2o|water|blank|empty)[ _.-]*\d{0,2})(?=\0)", re.IGNORECASE)


def find_likely_blanks(samples: Iterable[str]) -> set[str]:
    return set(_LIKE_A_BLANK.findall("\0".join(["", *samples, ""])))


@lru_cache(maxsize=16_384)
def well_key(well: str) -> str:
    """The same for `A1`, `A01` and `a 01`, also as part of a longer name such as `S01-A01`."""
    return _POSITION.sub(lambda match: f"{match[1].upper()}{match[2]}" if match[1] else match[3], well)
