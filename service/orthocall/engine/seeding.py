"""Where EM starts: a line for each lump in the histogram of angles, and the ways to join two lines or cut one."""

import math

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import largest, student
from orthocall.engine.mixture import LINE, Mixture, Points, Shared
from orthocall.engine.records import FEWEST_WELLS, Record, Records

_LOWEST_ANGLE, _HIGHEST_ANGLE = -0.4, 1.4
_RADIUS_BINS = 32


@step
def seed_mixture(points: Points, most_lines: int, priors: Record) -> Mixture:
    """Join neighbouring bins, likeliest pair first, until every cut that is left may be real."""
    width = points.width
    lines: Records = np.zeros(int((_HIGHEST_ANGLE - _LOWEST_ANGLE) / width) + 1, LINE)
    for well in range(points.wells):
        angle, radius = points.angle[well], points.radius[well]
        if 1.5 * priors.amplified < radius < priors.wild and _LOWEST_ANGLE < angle < _HIGHEST_ANGLE:
            line = lines[int((angle - 0.5) / width + len(lines) / 2)]
            line.wells, line.angle, line.radius = line.wells + 1, line.angle + angle, line.radius + radius
    count = 0
    for line in lines:
        if line.wells:
            _set(lines[count], line.wells, line.angle / line.wells, line.radius / line.wells, width**2 / 12, priors)
            count += 1

    gains = np.empty(count)
    for index in range(count - 1):
        gains[index] = _joining_gain(lines[index], lines[index + 1], width, priors)
    while count > 1:
        best = largest(gains[: count - 1])
        if gains[best] < 0 and count <= most_lines:
            break
        _join(lines[best], lines[best + 1], width, priors)
        count -= 1
        for index in range(best + 1, count):
            lines[index], gains[index] = lines[index + 1], gains[index + 1]
        for index in range(max(best - 1, 0), min(best + 1, count - 1)):
            gains[index] = _joining_gain(lines[index], lines[index + 1], width, priors)

    left = points.wells + 1.0
    for line in lines[:count]:
        line.weight, left = line.wells / (points.wells + 1), left - line.wells
        line.across, line.covariance = _shrunk(line.wells, line.across, width, priors), 0.0
    return Mixture(lines[:count], Shared(left / (points.wells + 1), priors.trail_share, priors.length**2))


@leaf
def _set(line: Record, wells: float, angle: float, radius: float, across: float, priors: Record) -> None:
    line.wells, line.angle, line.radius = wells, angle, radius
    line.across, line.covariance, line.along = across, 0.0, priors.length**2


@leaf
def _shrunk(wells: float, across: float, width: float, priors: Record) -> float:
    return float((wells * across + priors.shape_wells * width**2) / (wells + priors.shape_wells))


@leaf
def _joining_gain(first: Record, second: Record, width: float, priors: Record) -> float:
    """Roughly, the log odds that two lines are one, from their angles alone."""
    return max(_merging_gain(first, second, width, priors), _straying_gain(first, second, width, priors))


@leaf
def _straying_gain(first: Record, second: Record, width: float, priors: Record) -> float:
    lesser, greater = (first, second) if first.wells < second.wells else (second, first)
    if lesser.wells > greater.wells / 4:
        return -math.inf
    strays = priors.trail_share * student(
        first.angle - second.angle, priors.trail_width * width / priors.width + math.sqrt(greater.across)
    )
    own = lesser.wells / math.sqrt(2 * math.pi * _shrunk(lesser.wells, lesser.across, width, priors))
    return float(
        math.log(1 / width) / 2 + lesser.wells * (1 + math.log(greater.wells * (strays + priors.outlier_share) / own))
    )


@leaf
def _merging_gain(first: Record, second: Record, width: float, priors: Record) -> float:
    wells = first.wells + second.wells
    share = first.wells / wells
    across = (
        share * first.across + (1 - share) * second.across + share * (1 - share) * (first.angle - second.angle) ** 2
    )
    joined = _shrunk(wells, across + width**2 / 4, width, priors)
    gain = math.log(1 / width) / 2
    for side in range(2):
        line = second if side else first
        narrowing = math.log(joined / _shrunk(line.wells, line.across + width**2 / 4, width, priors)) / 2
        gain -= line.wells * (narrowing + priors.seed_credit * math.log(line.wells / wells))
    return float(gain)


@leaf
def _join(line: Record, other: Record, width: float, priors: Record) -> None:
    """Give `line` the moments of both, or of the greater if the lesser is only its strays."""
    share = other.wells / (line.wells + other.wells)
    if _straying_gain(line, other, width, priors) > _merging_gain(line, other, width, priors):
        share = 1.0 if share > 0.5 else 0.0
    a, r, both = other.angle - line.angle, other.radius - line.radius, share * (1 - share)
    line.weight, line.wells = line.weight + other.weight, line.wells + other.wells
    line.angle, line.radius = line.angle + share * a, line.radius + share * r
    line.across += share * (other.across - line.across) + both * a * a
    line.covariance += share * (other.covariance - line.covariance) + both * a * r
    line.along += share * (other.along - line.along) + both * r * r


@step
def _without(mixture: Mixture, dropped: int) -> Mixture:
    lines = np.empty(len(mixture.lines) - 1, LINE)
    for index in range(len(lines)):
        lines[index] = mixture.lines[index + (index >= dropped)]
    return Mixture(lines, mixture.shared)


@step
def joinings(points: Points, mixture: Mixture, least_gain: float, priors: Record) -> list[Mixture]:
    """The mixtures with one line fewer that are worth fitting."""
    lines, starts = mixture.lines, []
    gains = np.empty(len(lines))
    for index, line in enumerate(lines):
        if len(lines) > 1 and line.wells < 0.5:
            return [_without(mixture, index)]
        if index:
            gains[index] = _joining_gain(lines[index - 1], line, points.width, priors)
            least_gain = max(least_gain, gains[index] - priors.margin / 3)
    for index in range(1, len(lines)):
        if gains[index] >= least_gain:
            starts.append(_without(mixture, index))
            _join(starts[-1].lines[index - 1], lines[index], points.width, priors)
    return starts


@step
def with_dim_line(points: Points, mixture: Mixture, index: int, priors: Record) -> Mixture:
    """With a line cut in two along its length, if its wells have a clear gap there. Otherwise as it is."""
    line, bins = mixture.lines[index], np.zeros((3, _RADIUS_BINS))
    reach = 2 * (math.sqrt(line.across) + priors.trail_width)
    for well in range(points.wells):
        angle, radius = points.angle[well], points.radius[well]
        if abs(angle - line.angle) < reach and 1.5 * priors.amplified < radius < priors.wild:
            slot = int(radius / priors.wild * _RADIUS_BINS)
            bins[0, slot] += 1
            bins[1, slot] += radius
            bins[2, slot] += radius**2
    for slot in range(1, _RADIUS_BINS):
        for moment in range(3):
            bins[moment, slot] += bins[moment, slot - 1]
    best, dim_share, dim_radius, bright_radius = 1.5 * priors.clear, 0.0, 0.0, 0.0
    for slot in range(_RADIUS_BINS):
        dim, bright = bins[0, slot], bins[0, -1] - bins[0, slot]
        if min(dim, bright) > max(FEWEST_WELLS, priors.trail_share * bins[0, -1]):
            low, high = bins[1, slot] / dim, (bins[1, -1] - bins[1, slot]) / bright
            spread = math.sqrt(
                bins[2, slot] / dim - low**2 + (bins[2, -1] - bins[2, slot]) / bright - high**2 + priors.length**2
            )
            if (high - low) / spread > best:
                best, dim_share, dim_radius, bright_radius = (high - low) / spread, dim / bins[0, -1], low, high
    if not dim_share:
        return mixture
    lines: Records = np.empty(len(mixture.lines) + 1, LINE)
    for place in range(len(lines)):
        lines[place] = mixture.lines[place - (place > index)]
    for place in range(index, index + 2):
        share, radius = (dim_share, dim_radius) if place == index else (1 - dim_share, bright_radius)
        _set(lines[place], line.wells * share, line.angle, radius, line.across, priors)
        lines[place].weight = line.weight * share
    return Mixture(lines, mixture.shared)
