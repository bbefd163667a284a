"""How likely the clusters' places are under a naming, whatever the origin and the dyes' units.

Each dye's origin and unit are summed over a grid. The dyes meet only in the prior on the two units.
"""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import student
from orthocall.engine.frames import Frame, Pair, Survey, place_in
from orthocall.engine.mixture import in_dye
from orthocall.engine.records import BLANK, EXTRA, NAMES, NONE, Floats, Integers, Record, Records

# The units tried, against the frame's: finely near it, and coarsely up to that of a dye that no cluster shows.
_LOG_UNITS = np.array([-1.0, -0.62, -0.36, -0.2, -0.06, 0.08, 0.22, 0.37, 0.54, 0.75, 1.05, 1.45, 2.0, 2.7, 3.5, 4.4])
_UNITS, _UNIT_STEPS = np.exp(_LOG_UNITS), np.gradient(_LOG_UNITS)
# The origins tried are the dimmest blanks', the expected one, three about the usual background, and these depths
# below the wells.
_BACKGROUNDS, _DEPTHS, _DEPTH_STEPS = (
    np.array([-0.5, 0.7, 2.2]),
    np.array([0.03, 0.25, 0.62]),
    np.array([0.2, 0.3, 0.4]),
)
_STEPS, _ORIGINS = len(_UNITS), 2 + len(_BACKGROUNDS) + len(_DEPTHS)
_POINTS = _STEPS * _ORIGINS
# Of an origin in units and of a log level, where nothing is known; and the spread of the log gain then.
_ANY_ORIGIN, _ANY_LEVEL, _ANY_GAIN = 0.5, 0.1, 2.5
_PEAK_OF_T7 = 0.385


class Grid(NamedTuple):
    """One source's prior in a frame's coordinates, with room for the sums of one fit.

    Points are pairs of origin and unit, with units running fastest. The 4 rows of the sums are the two dyes, then the
    two with a second locus.
    """

    origins: Floats  # shape (2, points)
    weights: Floats
    unit_prior: Floats  # shape (units, units)
    dimmest: Pair
    centres: Floats  # each line's density under each name, shape (lines, names, 4, points)
    weighed: Integers  # by line, a bit for each name and row of those that has been filled in
    product: Floats  # over the lines, for the last naming, shape (4, points)
    by_unit: Floats  # its sum over origins, shape (2, units)


Grids = tuple[Grid, Grid, Grid]  # by Source


@step
def grid_for(frame: Frame, survey: Survey, most_lines: int, expected: Record, priors: Record) -> Grid:
    origins, weights, unit_prior = np.empty((2, _POINTS)), np.empty((2, _POINTS)), np.empty((_STEPS, _STEPS))
    zero, low = place_in(frame, 0.0, 0.0), place_in(frame, survey.low[0], survey.low[1])
    dimmest = place_in(frame, survey.dimmest[0], survey.dimmest[1])
    hoped = place_in(frame, expected.origin[0], expected.origin[1])
    for dye in range(2):
        _place_origins(origins[dye], weights[dye], zero[dye], low[dye], dimmest[dye], hoped[dye], expected, priors)

    level, gain = math.log(frame.unit[0]) + math.log(frame.unit[1]), math.log(frame.unit[1] / frame.unit[0])
    odd, level_spread, gain_spread = expected.odd_scale, min(expected.level_spread, 1e6), expected.gain_spread
    any_level = _ANY_LEVEL * (odd if expected.level_spread < math.inf else 1.0)
    level_offset, gain_offset = level - expected.level, gain - expected.gain
    for x in range(_STEPS):
        for y in range(_STEPS):
            ratio, product = _LOG_UNITS[y] - _LOG_UNITS[x], _LOG_UNITS[y] + _LOG_UNITS[x]
            gains = (1 - odd) * student(gain_offset + ratio, gain_spread) + odd * student(gain + ratio, _ANY_GAIN)
            levels = (1 - odd) * student(level_offset + product, level_spread) + any_level
            unit_prior[x, y] = 2 * gains * levels * _UNIT_STEPS[x] * _UNIT_STEPS[y]
    centres, weighed = np.empty((most_lines, NAMES, 4, _POINTS)), np.empty(most_lines, np.int64)
    return Grid(origins, weights, unit_prior, dimmest, centres, weighed, np.empty((4, _POINTS)), np.empty((2, _STEPS)))


@leaf
def _place_origins(
    origins: Floats, weights: Floats, zero: float, low: float, dimmest: float, hoped: float,
    expected: Record, priors: Record,
) -> None:  # fmt: skip
    """The origin is as expected, a little above zero, or anywhere. The dimmest blanks are at it, or amplified."""
    known = 1 - expected.odd_scale if expected.origin_spread < math.inf else 0.0
    usual, anywhere = (1 - known) * (1 - priors.odd_scale), (1 - known) * priors.odd_scale * _ANY_ORIGIN
    spread, has_blanks = min(expected.origin_spread, 1e6), not math.isnan(dimmest)
    for point in range(_POINTS):
        kind, unit = point // _STEPS, _UNITS[point % _STEPS]
        free = anywhere / (1 + ((low - zero) / unit / priors.high_origin) ** 2)  # but seldom far above the signal
        if kind == 0:
            origin = dimmest if has_blanks else 0.0
            weight = known * student((origin - hoped) / unit, spread) + free
            weight += usual * student((origin - zero) / unit - priors.background, priors.background)
            weight *= has_blanks * expected.dark_blanks / unit
        elif kind == 1:
            origin, weight = hoped * (known > 0), known
        elif kind < 2 + len(_BACKGROUNDS):
            origin, weight = zero + _BACKGROUNDS[kind - 2] * priors.background * unit, usual / len(_BACKGROUNDS)
        else:
            origin = low - _DEPTHS[kind - _ORIGINS] * unit
            weight = (free + known * student((origin - hoped) / unit, spread)) * _DEPTH_STEPS[kind - _ORIGINS]
        if kind and has_blanks:
            risen = (dimmest - origin) / unit
            reach = 1.0 if 0 < risen < 1 else student(risen, priors.noise) / student(0.0, priors.noise)
            weight *= (1 - expected.dark_blanks) * reach / unit
        origins[point], weights[point] = origin, weight


@leaf
def forget_lines(grids: Grids) -> None:
    """Before the first naming of each fit."""
    for grid in grids:
        for index in range(len(grid.weighed)):
            grid.weighed[index] = 0


@leaf
def _weigh_centre(
    out: Floats, lines: Records, index: int, name: int, row: int, ploidy: int, grid: Grid,
    expected: Record, priors: Record,
) -> None:  # fmt: skip
    """The density of one dye of a line's centre: a t about its expected share, or a wider one about an odd share."""
    line, dye = lines[index], row % 2
    (centre, scatter), copies = in_dye(line, dye), name / ploidy if dye else 1 - name / ploidy
    is_dark = name == BLANK or (copies == 0 and name != EXTRA and row == dye)
    scattering = is_dark * scatter / (2 * priors.trail_width) ** 2
    if name == BLANK:
        share, spread, odd_share, odd_spread = 0.0, priors.blank_spread / 2, priors.amplified / 2, priors.amplified / 2
        usual, odd = (0.5, 0.5) if len(lines) > 1 else (1.0, 0.0)
        if len(lines) == 1 and grid.dimmest[dye] < centre:
            usual /= 1 + ((centre - grid.dimmest[dye]) ** 2 / (priors.significant**2 * scatter)) ** 4
    else:
        share, spread = expected.shares[name, dye], expected.share_spreads[name, dye]
        odd_share, odd_spread = copies + (1 - copies) * priors.half_share / 2, priors.odd_spread
        usual, odd = 1 - expected.odd_share, expected.odd_share
        if row != dye:
            half = expected.shares[(ploidy + dye) // 2, dye]
            share, spread = half + (1 - half) * copies, priors.locus_spread
        if name == EXTRA:
            odd_share, odd_spread, usual, odd = priors.half_share, 1.5 * priors.odd_spread, 0.5, 0.5
    spread = math.sqrt(spread**2 + scatter / max(line.wells, 1))
    usual, odd = usual * _PEAK_OF_T7 * spread**7, odd * _PEAK_OF_T7 * odd_spread**7
    origins, lowest = grid.origins[dye], -2 * priors.leak_spread
    for start in range(0, _POINTS, _STEPS):
        for unit in range(_STEPS):
            seen = (centre - origins[start + unit]) / _UNITS[unit]
            near = (spread**2 + (seen - share) ** 2 / 7) ** 4
            far = (odd_spread**2 + (seen - odd_share) ** 2 / 7) ** 4
            # No cluster scatters widely in a dye that it lacks, or lies far below the origin.
            excess = (1 + (scattering / _UNITS[unit] ** 2) ** 4) * (1 + (min(seen, 0.0) / lowest) ** 4)
            out[start + unit] = (usual * far + odd * near) / (near * far * excess * _UNITS[unit])


@leaf
def _multiply(
    lines: Records, names: Integers, row: int, ploidy: int, chance: float, grid: Grid,
    expected: Record, priors: Record,
) -> None:  # fmt: skip
    """Fill in one row of `grid.product`."""
    product, weights = grid.product[row], grid.weights[row % 2]
    for point in range(_POINTS):
        product[point] = chance * weights[point]
    for index, name in enumerate(names):
        if name != NONE:
            densities, bit = grid.centres[index, name, row], 1 << (4 * name + row)
            if not grid.weighed[index] & bit:
                grid.weighed[index] |= bit
                _weigh_centre(densities, lines, index, name, row, ploidy, grid, expected, priors)
            for point in range(_POINTS):
                product[point] *= densities[point]


@leaf
def _is_in_every_cluster(lines: Records, names: Integers, dye: int) -> bool:
    """A second locus that is fixed for one allele adds that dye to every genotype."""
    least, most, count = math.inf, 0.0, 0
    for index, name in enumerate(names):
        if NONE < name < EXTRA:
            signal = in_dye(lines[index], dye)[0]
            least, most, count = min(least, signal), max(most, signal), count + 1
    return count > 1 and least > most / 4


@leaf
def layout_density(lines: Records, names: Integers, ploidy: int, grid: Grid, expected: Record, priors: Record) -> float:
    """The density of the centres of the lines whose name is not NONE."""
    for dye in range(2):
        chance = expected.odd_share * priors.second_locus
        _multiply(lines, names, dye, ploidy, 1 - chance, grid, expected, priors)
        product = grid.product[dye]
        if ploidy > 1 and _is_in_every_cluster(lines, names, dye):
            _multiply(lines, names, dye + 2, ploidy, chance, grid, expected, priors)
            for point in range(_POINTS):
                product[point] += grid.product[dye + 2, point]
        by_unit = grid.by_unit[dye]
        for unit in range(_STEPS):
            total = 0.0
            for origin in range(_ORIGINS):
                total += product[origin * _STEPS + unit]
            by_unit[unit] = total
    total, by_x, by_y = 1e-300, grid.by_unit[0], grid.by_unit[1]
    for x in range(_STEPS):
        prior = grid.unit_prior[x]
        for y in range(_STEPS):
            total += by_x[x] * prior[y] * by_y[y]
    return total


@leaf
def likeliest_frame(frame: Frame, grid: Grid) -> Frame:
    """The posterior mean of the origin and log units, for the naming that `layout_density` last weighed."""
    (x, unit_x), (y, unit_y) = _likeliest(frame, grid, 0), _likeliest(frame, grid, 1)
    return Frame((x, y), (unit_x, unit_y))


@leaf
def _likeliest(frame: Frame, grid: Grid, dye: int) -> Pair:
    total, origin, log_unit = 1e-300, 0.0, 0.0
    for own in range(_STEPS):
        prior = 0.0
        for other in range(_STEPS):
            prior += grid.by_unit[1 - dye, other] * (
                grid.unit_prior[other, own] if dye else grid.unit_prior[own, other]
            )
        for point in range(own, _POINTS, _STEPS):
            weight = prior * grid.product[dye, point]
            total, origin = total + weight, origin + weight * grid.origins[dye, point]
            log_unit += weight * _LOG_UNITS[own]
    return frame.origin[dye] + origin / total * frame.unit[dye], frame.unit[dye] * math.exp(log_unit / total)
