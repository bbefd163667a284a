"""When two spellings name one well."""

import re
from functools import lru_cache

_POSITION = re.compile(r"(?<![^\W_])([A-Za-z]{1,2}) ?0*([0-9]+)(?![^\W_])|^0*([0-9]+)$")


@lru_cache(maxsize=16_384)
def well_key(well: str) -> str:
    """The same for `A1`, `A01` and `a 01`, also as part of a longer name such as `S01-A01`."""
    return _POSITION.sub(lambda match: f"{match[1].upper()}{match[2]}" if match[1] else match[3], well)
