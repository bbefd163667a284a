"""What a line can be, before any has a dosage: a genotype, part of its neighbour's, an extra cluster, or blank."""

import math
from typing import NamedTuple

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import round_student
from orthocall.engine.mixture import narrowing
from orthocall.engine.records import BLANK, EXTRA, FEWEST_WELLS, Record, Records

GENOTYPE, OF_LOWER, OF_HIGHER = 0, 1, 2  # or EXTRA or BLANK
MOST_LESSER = 3  # lines of a fit that are no genotype of their own
_LESSER_ROLES = (EXTRA, BLANK, OF_LOWER, OF_HIGHER)


class Casting(NamedTuple):
    roles: int  # a hexadecimal digit a line, which `role_of` reads
    genotypes: int
    extras: int
    log_chance: float


@leaf
def role_of(roles: int, index: int) -> int:
    return roles >> 4 * index & 15


@step
def castings_of(lines: Records, ploidy: int, extra_chance: float, floor: float, priors: Record) -> list[Casting]:
    """The ways to give each line a role, down to a log chance of `floor`."""
    total = 2.0
    for index in range(len(lines)):
        total += lines[index].wells
    # A later part can raise the chance a little, so the floor is not held to strictly.
    castings, least = [Casting(0, len(lines), 0, 0.0)], floor - priors.margin / 2
    for index in range(len(lines)):
        earlier = len(castings)
        for role in _LESSER_ROLES:
            log_chance = _log_chance(lines, index, role, total, ploidy, extra_chance, priors)
            for number in range(earlier if log_chance > -math.inf else 0):
                roles, genotypes, extras, before = castings[number]
                lower = role_of(roles, index - 1) if index else GENOTYPE
                is_orphan = (role == OF_LOWER and lower >= EXTRA) or (lower == OF_HIGHER and role != OF_HIGHER)
                if before + log_chance > least and not is_orphan and genotypes > len(lines) - MOST_LESSER:
                    roles |= role << 4 * index
                    castings.append(Casting(roles, genotypes - 1, extras + (role == EXTRA), before + log_chance))
    return castings


@leaf
def _log_chance(
    lines: Records, index: int, role: int, total: float, ploidy: int, extra_chance: float, priors: Record
) -> float:
    line = lines[index]
    if len(lines) == 1:
        return math.log(extra_chance * (role == EXTRA) / total + priors.extra_chance * (role == BLANK))
    # Laplace's factor for its share of the wells, whose log is equally likely to be anything.
    share = math.sqrt(2 * math.pi / (line.wells + 1)) / math.log(total)
    rarity = priors.extra_rarity * math.log(1 - line.wells / total)
    if role == BLANK:
        return float(math.log(share * priors.extra_chance * (line.radius < priors.dim)) + rarity)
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
def _log_part_density(part: Record, line: Record, ploidy: int, priors: Record) -> float:
    """Of a line's centre, if it is its neighbour's shoulder or hook. Those lean towards the other allele."""
    turn = part.angle - line.angle - priors.lean * narrowing(ploidy) * (1 - 2 * line.angle)
    squeeze = priors.trail_width / (2 * priors.length)
    density = round_student(turn, (part.radius - line.radius) * squeeze, priors.trail_width) * squeeze / part.radius
    density /= 1 + (part.across * part.radius**2 / priors.trail_width**2) ** 2
    # Between the two angles, in their widths. Up to 1 there is no gap between them.
    distance = abs(part.angle - line.angle) / (math.sqrt(part.across) + math.sqrt(line.across))
    # A homozygote may be dim for want of DNA or of a copy, but dim heterozygotes are often a third allele.
    if abs(line.angle - 0.5) < priors.middle:
        distance = math.hypot(distance, (part.radius - line.radius) / (math.sqrt(part.along) + math.sqrt(line.along)))
    depth = max(distance - priors.clear, 0.0) * narrowing(ploidy)
    valley = priors.valley * min(part.wells, line.wells) * depth**2
    return float(math.log(line.wells / (part.wells + line.wells) * density) - valley)
