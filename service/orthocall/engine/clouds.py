"""Whether a plate with nothing to set its scale is only one cloud of noise."""

import math
from typing import NamedTuple

from orthocall.engine.compiling import leaf
from orthocall.engine.frames import Frame, Survey
from orthocall.engine.records import Floats, Record


class Cloud(NamedTuple):
    """A plate's wells as one normal cloud."""

    evidence: float  # their log probability, by BIC; minus infinity where they cannot be noise
    has_risen: bool  # it is clear of the blanks or, with none, far brighter in one dye than a background would be
    grace: float  # how far lines may trail it and still be the best guess, if it varies more than a background does
    frame: Frame  # in which it is one narrow line


@leaf
def describe_cloud(signals: Floats, survey: Survey, priors: Record) -> Cloud:
    count, low, high = signals.shape[1], survey.low, survey.high
    x = y = xx = xy = yy = 0.0
    for well in range(count):
        a, b = signals[0, well] - high[0], signals[1, well] - high[1]
        x, y, xx, xy, yy = x + a / count, y + b / count, xx + a * a / count, xy + a * b / count, yy + b * b / count
    spread_x, spread_y = math.sqrt(max(xx - x * x, 0.0)), math.sqrt(max(yy - y * y, 0.0))
    unit = max(8 * spread_x, high[0] - low[0]), max(8 * spread_y, high[1] - low[1])
    frame = Frame((high[0] - unit[0], high[1] - unit[1]), unit)
    if not min(spread_x, spread_y) > 0:
        return Cloud(-math.inf, True, -math.inf, frame)

    # In noise the dyes rise and fall together. Genotypes trade one for the other.
    correlation = min(max((xy - x * y) / spread_x / spread_y, -0.99), 1 - 1e-6)
    log_area = math.log(2 * math.pi * spread_x) + math.log(spread_y) + math.log(1 - max(correlation, 0.0) ** 2) / 2
    # Rounded noise has some structure too, so a signal that is faint beside its background must show more.
    is_faint = max(high[0] - low[0] * (1 + 2 * priors.contrast), high[1] - low[1] * (1 + 2 * priors.contrast)) < 0
    evidence = -count * (log_area + (-0.5 if is_faint else 1.0)) - 3 * math.log(count)

    x, y, has_blanks = x + high[0], y + high[1], not math.isnan(survey.blanks[0])
    floor = survey.dimmest if has_blanks else (0.0, 0.0)
    rise_x, rise_y = (x - floor[0]) / spread_x, (y - floor[1]) / spread_y
    rise = max(rise_x, rise_y, (rise_x + rise_y) / math.sqrt(2 + 2 * correlation)) / priors.significant
    if has_blanks:
        # A long cloud may reach down to the blanks, but no background is several times theirs, unless that is zero.
        is_bright = max(x - priors.wild * abs(floor[0]), y - priors.wild * abs(floor[1])) > 0
        has_risen = rise > (1.5 if is_faint else 1.0 if not is_bright else 0.25 if min(floor) > 0 else 0.5)
        return Cloud(-math.inf if has_risen else evidence, has_risen, -math.inf, frame)
    has_risen = rise > 1 and max(x, y) > priors.significant * abs(min(x, y))
    is_wide = rise > 0.5 and min(rise_x, rise_y) < 2 * priors.significant and not has_risen
    return Cloud(evidence, has_risen, 2 * priors.margin * (1 - correlation) if is_wide else -math.inf, frame)
