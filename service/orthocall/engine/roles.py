"""What a line can be, before any has a dosage: a genotype, part of its neighbour's, an extra cluster, or blank."""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import round_student
from orthocall.engine.mixture import narrowing
from orthocall.engine.records import BLANK, EXTRA, FEWEST_WELLS, Integers, Record, Records

GENOTYPE, OF_LOWER, OF_HIGHER = -1, -2, -3
MOST_LESSER = 3  # lines of a fit that are no genotype of their own
_LESSER_ROLES = (EXTRA, BLANK, OF_LOWER, OF_HIGHER)


class Casting(NamedTuple):
    roles: Integers  # by line
    genotypes: int
    extras: int
    log_chance: float


@step
def castings_of(lines: Records, ploidy: int, extra_chance: float, floor: float, priors: Record) -> list[Casting]:
    """The ways to give each line a role, down to a log chance of `floor`."""
    total, roles = 2.0, np.empty(len(lines), np.int64)
    for index, line in enumerate(lines):
        total, roles[index] = total + line.wells, GENOTYPE
    # A later part can raise the chance a little, so the floor is not held to strictly.
    castings = [Casting(roles, len(lines), 0, 0.0)]
    for index in range(len(lines)):
        earlier = len(castings)
        for role in _LESSER_ROLES:
            log_chance = _log_chance(lines, index, role, total, ploidy, extra_chance, priors)
            for number in range(earlier if log_chance > -math.inf else 0):
                roles, genotypes, extras, before = castings[number]
                lower = roles[index - 1] if index else GENOTYPE
                is_orphan = (role == OF_LOWER and lower >= 0) or (lower == OF_HIGHER and role != OF_HIGHER)
                if (
                    before + log_chance > floor - priors.margin / 2
                    and not is_orphan
                    and genotypes > len(lines) - MOST_LESSER
                ):
                    roles = roles.copy()
                    roles[index] = role
                    castings.append(Casting(roles, genotypes - 1, extras + (role == EXTRA), before + log_chance))
    return castings


@leaf
def _log_chance(
    lines: Records, index: int, role: int, total: float, ploidy: int, extra_chance: float, priors: Record
) -> float:
    line = lines[index]
    if len(lines) == 1:
        return math.log(extra_chance * (role == EXTRA) / total + priors.blank_chance**2 * (role == BLANK))
    # Laplace's factor for its share of the wells, whose log is equally likely to be anything.
    share = math.sqrt(2 * math.pi / (line.wells + 1)) / math.log(total)
    rarity = priors.extra_rarity * math.log(1 - line.wells / total)
    if role == BLANK:
        return float(math.log(share * priors.blank_chance * (line.radius < priors.dim)) + rarity)
    if role == EXTRA:
        # Nothing is purer than a homozygote.
        if len(lines) > ploidy + 1 and line.wells > FEWEST_WELLS and (index == 0 or index == len(lines) - 1):
            share *= priors.odd_share
        return float(math.log(share * extra_chance) + rarity)
    other = index + (1 if role == OF_HIGHER else -1)
    return (
        math.log(share) + _log_part_density(line, lines[other], ploidy, priors)
        if 0 <= other < len(lines)
        else -math.inf
    )


@leaf
def _distance(first: Record, second: Record) -> float:
    """Between two lines' angles, in their widths. Up to 1 there is no gap between them."""
    return float(abs(first.angle - second.angle) / (math.sqrt(first.across) + math.sqrt(second.across)))


@leaf
def _log_part_density(part: Record, line: Record, ploidy: int, priors: Record) -> float:
    """Of a line's centre, if it is its neighbour's shoulder or hook. Those lean towards the other allele."""
    turn = part.angle - line.angle - priors.lean * narrowing(ploidy) * (1 - 2 * line.angle)
    squeeze = priors.widest / (2 * priors.length)
    density = round_student(turn, (part.radius - line.radius) * squeeze, priors.widest) * squeeze / part.radius
    density /= 1 + (part.across * part.radius**2 / priors.widest**2) ** 2
    distance = _distance(part, line)
    # A homozygote may be dim for want of DNA or of a copy, but dim heterozygotes are often a third allele.
    is_middling = abs(line.angle - 0.5) < priors.middle
    clear = priors.het_clear if is_middling else priors.clear
    if is_middling:
        distance = math.hypot(distance, (part.radius - line.radius) / (math.sqrt(part.along) + math.sqrt(line.along)))
    valley = priors.valley * narrowing(ploidy) ** 2 * min(part.wells, line.wells) * max(distance - clear, 0.0) ** 2
    return float(math.log(priors.part_chance * line.wells / (part.wells + line.wells) * density) - valley)


@leaf
def log_apartness(lines: Records, roles: Integers, ploidy: int, priors: Record) -> float:
    """Lines that touch are seldom of two kinds, though a polyploid's often are."""
    total = 0.0
    for index in range(1, len(lines)):
        lower, higher = roles[index - 1], roles[index]
        first, second = lines[index - 1], lines[index]
        is_dark = max(lower, higher) == BLANK and min(first.radius, second.radius) < 2 * priors.amplified
        if higher != OF_LOWER and lower != OF_HIGHER and not is_dark:
            distance, is_middling = _distance(first, second), abs(first.angle + second.angle - 1) < 2 * priors.middle
            if max(lower, higher) >= EXTRA and is_middling:
                distance = max(distance, abs(first.radius - second.radius) / (2 * priors.length))
            # The larger a plate, the more of a cluster's irregularities become lines.
            size = math.sqrt(1 + 3 * min(first.wells, second.wells) / priors.proportion_wells)
            total -= priors.touching * narrowing(ploidy) ** 2 * size * max(priors.gap - distance, 0.0) ** 2
    return total
