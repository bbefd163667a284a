"""The fit's coordinates: an origin, and a unit for each dye. A pair has a value for x, then for y."""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import extreme, ranked
from orthocall.engine.records import Floats, Record

Pair = tuple[float, float]


class Frame(NamedTuple):
    origin: Pair  # in units of signal
    unit: Pair


class Survey(NamedTuple):
    """The extent of a plate's signals. The last two are NaN where there are no such wells."""

    low: Pair
    high: Pair  # no lone well can move either
    dimmest: Pair  # the blanks or failed samples that may show the origin
    blanks: Pair  # where most blanks lie, amplified or not


@leaf
def place_in(frame: Frame, x: float, y: float) -> Pair:
    return (x - frame.origin[0]) / frame.unit[0], (y - frame.origin[1]) / frame.unit[1]


@step
def survey_plate(signals: Floats, blanks: Floats, priors: Record) -> Survey:
    """`signals` and `blanks` have shape (2, wells)."""
    skipped = min(1 + (signals.shape[1] - 1) // 100, 16)
    low = extreme(signals[0], skipped, -1.0), extreme(signals[1], skipped, -1.0)
    high = extreme(signals[0], skipped, 1.0), extreme(signals[1], skipped, 1.0)
    # A blank as far below zero as the samples are above it has failed to read.
    xs, ys, count = np.empty(blanks.shape[1]), np.empty(blanks.shape[1]), 0
    for well in range(blanks.shape[1]):
        if min(blanks[0, well], blanks[1, well]) > 2 * min(low[0], low[1], 0.0) - abs(high[0]) - abs(high[1]):
            xs[count], ys[count], count = blanks[0, well], blanks[1, well], count + 1
    xs, ys, usual_blank = xs[:count], ys[:count], (math.nan, math.nan)
    if count:
        usual_blank = _median(xs), _median(ys)
        low = min(low[0], ranked(xs, count // 4)), min(low[1], ranked(ys, count // 4))

    extent = Frame(low, (high[0] - low[0] + 1e-300, high[1] - low[1] + 1e-300))
    brightness = np.empty(count)
    for well in range(count):
        u, v = place_in(extent, xs[well], ys[well])
        brightness[well] = u + v
    pivot = ranked(brightness, count // 4) if count else math.inf
    dimmest = _mean_near(xs, ys, extent, pivot, priors)[0]
    # Samples in the lowest corner have failed, and show the origin better than blanks that amplified.
    # The edge of a cloud is there too, but has more wells just above it.
    corner, failed = _mean_near(signals[0], signals[1], extent, 0.0, priors)
    if (
        pivot > priors.amplified
        and failed > _mean_near(signals[0], signals[1], extent, priors.amplified, priors)[1] + 1
    ):
        dimmest = corner
    return Survey(low, high, dimmest, usual_blank)


@step
def _median(values: Floats) -> float:
    return (ranked(values, len(values) // 2) + ranked(values, (len(values) - 1) // 2)) / 2


@leaf
def _mean_near(xs: Floats, ys: Floats, extent: Frame, brightness: float, priors: Record) -> tuple[Pair, float]:
    """The mean and the count of the wells about that bright."""
    x = y = count = 0.0
    for well in range(len(xs)):
        u, v = place_in(extent, xs[well], ys[well])
        if abs(u + v - brightness) < priors.amplified / 2:
            x, y, count = x + xs[well], y + ys[well], count + 1
    return (x / count, y / count) if count else (math.nan, math.nan), count


@leaf
def first_frame(signals: Floats, survey: Survey, expected: Record, priors: Record) -> Frame:
    """Where EM starts. Each dye is scaled by its own range, so that its units do not matter."""
    x, y = _first_origin(survey, expected, 0), _first_origin(survey, expected, 1)
    usual_x = max(survey.high[0] - x, (survey.high[1] - y) * math.exp(-expected.gain))
    usual_y = usual_x * math.exp(expected.gain)
    unit_x = _first_unit(signals[0], x, survey.high[0], usual_x, expected, priors)
    return Frame((x, y), (unit_x, _first_unit(signals[1], y, survey.high[1], usual_y, expected, priors)))


@leaf
def _first_origin(survey: Survey, expected: Record, dye: int) -> float:
    low = survey.low[dye]
    if expected.origin_spread < math.inf:
        return float(min(low, expected.origin[dye]))
    return max(min(low, 0.0), 2 * low - survey.high[dye]) if math.isnan(survey.dimmest[dye]) else low


@leaf
def _first_unit(signals: Floats, origin: float, high: float, usual: float, expected: Record, priors: Record) -> float:
    """One well may be all that shows a dye, so the highest counts unless it is wild."""
    for signal in signals:
        if high < signal < origin + usual * priors.wild / 2:
            high = signal
    least = usual * math.exp(-expected.gain_spread) if expected.level_spread < math.inf else usual / 1e6
    return float(max((high - origin) / (1 + priors.length), priors.contrast * abs(origin), least))
