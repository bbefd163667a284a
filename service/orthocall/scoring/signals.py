"""The signals that are clustered and plotted."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LARGEST = 1e150  # beyond it squares overflow; no instrument comes near


def number_column(wells: Sequence[Mapping[str, Any]], field: str) -> NDArray[np.float64]:
    """With NaN for None."""
    return np.fromiter(map(itemgetter(field), wells), float, len(wells))


def plotted_signals(
    wells: Sequence[Mapping[str, Any]], starts: Sequence[int] = (0,)
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """x and y after division by `rox`. Both are NaN for a failed read, which includes a `rox` of zero or less.

    Where the wells are those of several entries, `starts` gives the position of each entry's first.
    """
    x, y = number_column(wells, "x"), number_column(wells, "y")
    rox = [well.get("rox") for well in wells]
    if rox.count(None) < len(rox):
        # Where others on its plate have a rox, a well without one is on another scale.
        divisor = np.array(rox, dtype=float)
        has_rox = np.logical_or.reduceat(~np.isnan(divisor), starts)
        divisor[~(divisor > 0)] = np.nan
        divisor[~np.repeat(has_rox, np.diff([*starts, len(wells)]))] = 1
        with np.errstate(over="ignore"):
            x, y = x / divisor, y / divisor
    failed = ~(np.maximum(np.abs(x), np.abs(y)) < _LARGEST)
    x[failed] = y[failed] = np.nan
    return x, y
