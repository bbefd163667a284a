"""The axes of a cluster plot, chosen so that noise never fills the frame."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.schemas.result import PlateResult

MARGIN = 0.05
UNCALLED_REACH = 0.75
"""How far past the called wells an uncalled one may stretch an axis, as a share of their span."""
LARGEST = 1e300
SMALLEST_SPAN = 1e-300


class Axis(NamedTuple):
    low: float
    high: float

    def ticks(self) -> list[float]:
        """Three to seven round values."""
        rough = (self.high - self.low) / 7
        power = 10.0 ** math.floor(math.log10(rough))
        step = next((power * factor for factor in (1, 2, 5) if power * factor >= rough), power * 10)
        return [step * n for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


def choose_axes(
    plate: PlateResult, x: NDArray[np.float64], y: NDArray[np.float64], dosages: NDArray[np.int64]
) -> tuple[Axis, Axis]:
    """Axes for wells with finite signals, where a negative dosage is no call.

    Both hold the origin and have one scale. Only where the calls show both dyes at work may the dimmer one be
    magnified, and then at most twice.
    """
    called = dosages >= 0
    genotypes = np.unique(dosages[called])
    origin = plate["origin"] or {"x": 0.0, "y": 0.0}
    inner = [
        _extent(signals[called] if called.any() else signals, start, several_genotypes=len(genotypes) > 1)
        for signals, start in ((x, origin["x"]), (y, origin["y"]))
    ]
    reach = UNCALLED_REACH * max(high - low for low, high in inner)
    extents = []
    for signals, (low, high) in zip((x, y), inner, strict=True):
        near = signals[(signals >= low - reach) & (signals <= high + reach)]
        extents.append((float(near.min(initial=low)), float(near.max(initial=high))))
    widest = max(high - low for low, high in extents)
    if not len(genotypes):
        # Wells that never left the baseline belong at the lower left, and not where heterozygotes would be.
        widest = max(widest, 3 * min(max(origin["x"], origin["y"]), LARGEST))
    least = (widest if widest > SMALLEST_SPAN else 1.0) * (0.5 if len(genotypes) > 1 else 1.0)
    x_axis, y_axis = (_pad(low, max(high - low, least)) for low, high in extents)
    return x_axis, y_axis


def _extent(signals: NDArray[np.float64], origin: float, *, several_genotypes: bool) -> tuple[float, float]:
    low = float(np.clip(signals.min(initial=origin), -LARGEST, LARGEST))
    high = float(np.clip(signals.max(initial=origin), -LARGEST, LARGEST))
    # Zero shows how little a dead plate's wells differ, but would squeeze real clusters on a high baseline.
    if several_genotypes and 1e-6 * abs(low) < high - low < abs(low):
        return low, high
    return min(low, 0.0), max(high, 0.0)


def _pad(low: float, span: float) -> Axis:
    span = max(span, 1e-6 * abs(low))
    return Axis(low - MARGIN * span, low + (1 + MARGIN) * span)
