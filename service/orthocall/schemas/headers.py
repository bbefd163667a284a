"""The values of HTTP headers that have more than one spelling."""

import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz


def seconds_to_wait(retry_after: str) -> float | None:
    """`Retry-After` holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        if date := parsedate_tz(retry_after):
            return max(0, mktime_tz(date) - time.time())
    return None


def unquoted(value: str) -> str:
    """The standard for `Idempotency-Key` puts a key in quotes, and most callers do not."""
    quoted = re.fullmatch(r'"((?:[^"\\]|\\["\\])+)"', value)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else value
