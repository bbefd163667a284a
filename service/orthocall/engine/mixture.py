"""The one density of the default method, and its fit by EM.

A well at (u, v) in a frame has radius u + v and angle v / radius. Each line has a core, which is a bivariate t whose
long axis is the orthogonal regression line, and a trail, which runs from the origin through the core.
"""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import STUDENT_PEAK, log_product, round_student, soft_step, student
from orthocall.engine.frames import Frame, Pair, place_in
from orthocall.engine.records import Floats, Record, Records

# `wells` is how many the line holds. The last three are its core's scale matrix.
LINE = np.dtype([(name, "f8") for name in ["weight", "wells", "angle", "radius", "across", "covariance", "along"]])
_MOST_STEPS, _STEPS_PER_CHECK = 500, 6
_LEAST_RADIUS = 0.02
_LANES = 8  # the wells that a processor takes at once. Any left over would cost as much as dozens


class Points(NamedTuple):
    """A plate's wells in one frame, with the parts of their density that EM does not change.

    After the `wells`, the arrays are filled to a whole number of lanes with points that belong to no line.
    """

    wells: int
    angle: Floats
    radius: Floats
    trail_angle: Floats
    trail_precision: Floats
    trail_peak: Floats
    blank: Floats
    stray: Floats  # outliers, and wells like the NTCs that amplified
    width: float  # the prior's, at this ploidy


class Shared(NamedTuple):
    """What a plate's lines have in common."""

    blank_share: float
    trail_share: float
    along: float  # the variance that they are expected to have along their length


class Mixture(NamedTuple):
    lines: Records  # LINE, by rising angle
    shared: Shared


class Memberships(NamedTuple):
    """Each part's density at each well, shape (lines, wells). Times `scale`, it is the chance of belonging there."""

    core: Floats
    trail: Floats
    core_pull: Floats  # the weights by which a t discounts far wells
    trail_pull: Floats
    scale: Floats


@leaf
def narrowing(ploidy: int) -> float:
    """Angles between dosages, against a diploid's."""
    return 2 / max(ploidy, 2)


@leaf
def _determinant(line: Record) -> float:
    return float(line.across * line.along - line.covariance**2)


@leaf
def in_dye(line: Record, dye: int) -> Pair:
    """A line's centre in one dye, and its variance."""
    part, sign = (line.angle, 1.0) if dye else (1 - line.angle, -1.0)
    centre = line.radius * part
    return centre, line.radius**2 * line.across + 2 * sign * centre * line.covariance + part**2 * line.along


@step
def points_in(signals: Floats, shifts: Floats, blanks: Pair, frame: Frame, ploidy: int, priors: Record) -> Points:
    out = np.zeros((7, -(-len(shifts) // _LANES) * _LANES))
    angle, radius, leaning, precision, peak, blank, stray = out[0], out[1], out[2], out[3], out[4], out[5], out[6]
    blank_u, blank_v = (0.0, 0.0) if math.isnan(blanks[0]) else place_in(frame, blanks[0], blanks[1])
    width, lean = priors.trail_width * narrowing(ploidy), 2 * priors.lean * narrowing(ploidy)
    risen = priors.risen_blanks * (1 - soft_step(math.hypot(blank_u, blank_v), 1.5 * priors.dim))
    for well in range(len(shifts)):
        u, v = place_in(frame, signals[0, well], signals[1, well])
        u, v = min(max(u, -100.0), 100.0), min(max(v, -100.0), 100.0)
        reach, main = max(u + v, _LEAST_RADIUS), max(u, v, _LEAST_RADIUS)
        radius[well], angle[well] = reach, 0.5 + (v - u) / (2 * reach) - shifts[well]
        # A trail bends: as a homozygote's own dye saturates, the other rises.
        leaning[well] = angle[well] - lean * (min(main, 1.0) - 0.5) * min(max(1 - 2 * angle[well], -1.0), 1.0)
        precision[well] = reach**2 / ((width * reach) ** 2 + priors.noise**2)
        along = 1 / (priors.trail_reach + (main / priors.trail_reach) ** 8)
        along += student(main - 1 + priors.length, 2 * priors.length)
        peak[well] = STUDENT_PEAK * math.sqrt(precision[well]) * along / 2 * main / reach
        # Times the radius, a density of (u, v) is one of (angle, radius).
        like_blanks = round_student(u - blank_u, v - blank_v, priors.blank_spread)
        blank[well] = reach * ((1 - risen) * round_student(u, v, priors.blank_spread) + risen * like_blanks)
        stray[well] = reach * priors.outlier_share * (1 / priors.wild + like_blanks)
    for well in range(len(shifts), len(angle)):
        angle[well], radius[well], stray[well] = 1e3, 1.0, 1.0
    return Points(len(shifts), angle, radius, leaning, precision, peak, blank, stray, priors.width * narrowing(ploidy))


@step
def room_for(lines: int, points: Points) -> Memberships:
    room = np.empty((4, lines, len(points.angle)))
    return Memberships(room[0], room[1], room[2], room[3], np.empty(len(points.angle)))


@leaf
def e_step(points: Points, mixture: Mixture, out: Memberships) -> None:
    total = out.scale
    for well in range(len(total)):
        total[well] = points.stray[well] + mixture.shared.blank_share * points.blank[well]
    for index, line in enumerate(mixture.lines):
        core, core_pull = out.core[index], out.core_pull[index]
        trail, trail_pull = out.trail[index], out.trail_pull[index]
        determinant = _determinant(line)
        aa, ar, rr = line.along / determinant / 4, -line.covariance / determinant / 2, line.across / determinant / 4
        core_peak = line.weight * (1 - mixture.shared.trail_share) / (2 * math.pi * math.sqrt(determinant))
        trail_weight, angle, radius = line.weight * mixture.shared.trail_share, line.angle, line.radius
        for well in range(len(total)):
            a, r = points.angle[well] - angle, points.radius[well] - radius
            core_pull[well] = 1 / (1 + aa * a * a + ar * a * r + rr * r * r)
        for well in range(len(total)):
            trail_pull[well] = 3 / (3 + (points.trail_angle[well] - angle) ** 2 * points.trail_precision[well])
        for well in range(len(total)):
            core[well] = core_peak * core_pull[well] ** 3
            trail[well] = trail_weight * points.trail_peak[well] * trail_pull[well] ** 2
            total[well] += core[well] + trail[well]
    for well in range(len(total)):
        total[well] = 1 / total[well]


@leaf
def m_step(points: Points, mixture: Mixture, seen: Memberships, lines: Records, priors: Record) -> Shared:
    """Fill in the next mixture's `lines`, and give the rest of it."""
    held = trailing = blanks = 0.0
    for index, line in enumerate(lines):
        trailing += _move_line(points, seen, index, mixture, line, priors)
        held += line.wells
    for well in range(len(seen.scale)):
        blanks += points.blank[well] * seen.scale[well]
    blanks = blanks * mixture.shared.blank_share + 1
    precision = priors.length_wells / priors.length**2
    for line in lines:
        line.weight = line.wells / (held + blanks)
        precision += priors.shape_wells * line.across / _determinant(line)
    trail_share = (trailing + priors.shape_wells * priors.trail_share) / (held + priors.shape_wells)
    along = max((priors.shape_wells * len(lines) + priors.length_wells) / precision, (3 * priors.noise) ** 2)
    return Shared(blanks / (held + blanks), trail_share, along)


@leaf
def _move_line(points: Points, seen: Memberships, index: int, mixture: Mixture, new: Record, priors: Record) -> float:
    """Its centre, from its core and trail, and then its core's shape. Gives the wells in its trail."""
    core, core_pull = seen.core[index], seen.core_pull[index]
    trail, trail_pull = seen.trail[index], seen.trail_pull[index]
    cores = trails = sum_a = sum_r = sum_aa = sum_ar = sum_rr = ray_pull = ray_a = 0.0
    old = mixture.lines[index]
    angle, radius, pull = old.angle, old.radius, 1e-9
    for well in range(len(core)):
        a, r = points.angle[well] - angle, points.radius[well] - radius
        in_core, in_trail = core[well] * seen.scale[well], trail[well] * seen.scale[well]
        weight = 6 / 4 * in_core * core_pull[well]
        ray_weight = 4 / 3 * in_trail * trail_pull[well] * points.trail_precision[well]
        cores, pull, sum_a, sum_r = cores + in_core, pull + weight, sum_a + weight * a, sum_r + weight * r
        sum_aa, sum_ar, sum_rr = sum_aa + weight * a * a, sum_ar + weight * a * r, sum_rr + weight * r * r
        trails, ray_pull = trails + in_trail, ray_pull + ray_weight
        ray_a += ray_weight * (points.trail_angle[well] - angle)
    a = (sum_a / old.across + ray_a) / (pull / old.across + ray_pull)
    r = sum_r / pull + old.covariance / old.across * (a - sum_a / pull)
    guess = priors.shape_wells
    new.wells, new.angle, new.radius = cores + trails + 1e-9, angle + a, radius + r
    new.across = (sum_aa - 2 * a * sum_a + a * a * pull + guess * points.width**2) / (cores + guess)
    new.covariance = (sum_ar - a * sum_r - r * sum_a + a * r * pull) / (cores + guess)
    new.along = (sum_rr - 2 * r * sum_r + r * r * pull + guess * mixture.shared.along) / (cores + guess)
    return trails


@step
def fit_mixture(points: Points, start: Mixture, room: Memberships, priors: Record) -> Mixture:
    """Run EM until it settles, or proves to have a line too many. `room` is left with the result's memberships."""
    lines = start.lines.copy()
    return Mixture(lines, _settle(points, Mixture(lines, start.shared), np.empty(len(lines), LINE), room, priors))


@leaf
def _settle(points: Points, mixture: Mixture, moved: Records, room: Memberships, priors: Record) -> Shared:
    lines = mixture.lines
    e_step(points, mixture, room)
    for steps in range(1, _MOST_STEPS):
        mixture = Mixture(lines, m_step(points, mixture, room, moved, priors))
        change = _largest_change(lines, moved)
        for index, line in enumerate(moved):
            lines[_rank(moved, index)] = line
        e_step(points, mixture, room)
        if change < priors.tolerance:
            break
        if steps % _STEPS_PER_CHECK == 0 and _shared_wells(mixture, room, priors) == math.inf:
            break
    return mixture.shared


@leaf
def _rank(lines: Records, index: int) -> int:
    rank, angle = 0, lines[index].angle
    for place, other in enumerate(lines):
        rank += other.angle < angle or (other.angle == angle and place < index)
    return rank


@leaf
def _largest_change(before: Records, after: Records) -> float:
    change = 0.0
    for index, line in enumerate(after):
        old, root = before[index], math.sqrt(line.wells + 1)
        moved = abs(line.angle - old.angle) / math.sqrt(line.across) + abs(line.across / old.across - 1) / 2
        change = max(change, moved * min(line.wells, root), 2 * abs(line.wells - old.wells) / root)
    return change


@leaf
def log_posterior(points: Points, mixture: Mixture, seen: Memberships, priors: Record) -> float:
    """What EM raises: the log likelihood, and the log prior of the lines' shapes and the two shares."""
    across, along, stretch = points.width**2, mixture.shared.along, mixture.shared.along / priors.length**2
    total = priors.length_wells / 2 * (math.log(stretch) - stretch + 1) - log_product(seen.scale)
    for line in mixture.lines:
        trace = (across * line.along + along * line.across) / _determinant(line)
        total -= priors.shape_wells / 2 * (math.log(_determinant(line) / (across * along)) + trace - 2)
    trailing = priors.trail_share * math.log(mixture.shared.trail_share / priors.trail_share)
    trailing += (1 - priors.trail_share) * math.log((1 - mixture.shared.trail_share) / (1 - priors.trail_share))
    return float(total + priors.shape_wells * trailing + math.log(mixture.shared.blank_share))


@leaf
def log_evidence(points: Points, mixture: Mixture, seen: Memberships, priors: Record) -> float:
    """Laplace's integral over the lines' places and shapes, less a charge for overlap. Naming adds the places' prior.

    Without that charge a large plate would cut any cluster that is not exactly a t.
    """
    total = log_posterior(points, mixture, seen, priors) - _shared_wells(mixture, seen, priors)
    for line in mixture.lines:
        if line.wells < 0.5 or line.radius < _LEAST_RADIUS:
            return -math.inf  # the same mixture with a line fewer
        area = 2 * math.pi * math.sqrt(_determinant(line)) * line.radius
        total += math.log(area / max(line.wells, 1)) - 1.5 * math.log1p(line.wells / priors.shape_wells)
    return float(total)


@leaf
def _shared_wells(mixture: Mixture, seen: Memberships, priors: Record) -> float:
    """Between all pairs of lines. Infinite if two share so many that they are one cluster, with no valley in it."""
    total = 0.0
    for index, line in enumerate(mixture.lines):
        core, trail, scale = seen.core[index], seen.trail[index], seen.scale
        for other in range(index):
            shared, other_core, other_trail = 0.0, seen.core[other], seen.trail[other]
            for well in range(len(scale)):
                shared += (core[well] + trail[well]) * (other_core[well] + other_trail[well]) * scale[well] ** 2
            is_one = shared > max(priors.one_cluster * min(line.wells, mixture.lines[other].wells), 2 * priors.margin)
            total += math.inf if is_one else shared
    return total
