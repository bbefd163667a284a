"""Which genotype each line is. A naming gives the genotypes of a casting rising dosages."""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import largest
from orthocall.engine.layout import Grids, forget_lines, layout_density
from orthocall.engine.mixture import Mixture, in_dye
from orthocall.engine.proportions import weigh_proportions
from orthocall.engine.records import BLANK, EXTRA, NONE, Floats, Integers, Record, Records
from orthocall.engine.roles import GENOTYPE, OF_HIGHER, castings_of, role_of

Triple = tuple[float, float, float]
_MOST_CASTINGS = 16
_LOG_PEAK = 2.2  # about the most that a further genotype adds to a layout's log density, or one more on its assay


class Plate(NamedTuple):
    """An entry's samples and controls, and all that is known of them beforehand."""

    signals: Floats  # shape (2, wells)
    shifts: Floats
    known: Integers  # shape (wells, 3): a well's place, a control's dosage or NONE, and which parent it is or NONE
    ploidy: int
    proportions: Records
    expectations: Records  # by Source


class Fit(NamedTuple):
    mixture: Mixture
    evidence: float
    belonging: Floats  # of the known wells, shape (wells, lines)


class Naming(NamedTuple):
    score: float  # the log of its probability with the wells'
    own_score: float  # without the controls and the reference
    fit: int
    names: Integers  # by line
    placed: Integers  # the same, with NONE for a line that is only part of another's genotype
    sources: Triple  # the chance that the layout follows each
    families: Triple  # the likelihood of the proportions under each
    has_genotype: bool
    is_blank: bool  # nothing amplified


class _Trial(NamedTuple):
    """Room for the naming that is being weighed."""

    names: Integers
    placed: Integers
    counts: Floats  # wells, by dosage
    parents: Floats  # the likelihood of each parent's wells, by dosage


@step
def name_lines(plate: Plate, fit: Fit, number: int, grids: Grids, floor: float, priors: Record) -> list[Naming]:
    """The namings of fit `number` that may score above `floor`, and within the margin of its best."""
    lines, ploidy, weight, extra_chance = fit.mixture.lines, plate.ploidy, 0.0, 0.0
    for source in range(len(grids)):
        expected = plate.expectations[source]
        weight += expected.weight
        extra_chance = max(extra_chance, expected.extra_chance * (expected.weight > 0))
    peak, base = _LOG_PEAK + (weight > 1), fit.evidence + math.log(weight)
    castings = castings_of(lines, ploidy, extra_chance, max(floor - base - peak * ploidy, -4 * priors.margin), priors)
    ceilings = np.empty(len(castings))
    for index, casting in enumerate(castings):
        is_possible = casting.genotypes <= ploidy + 1
        ceilings[index] = base + casting.log_chance + (casting.genotypes - 1) * peak if is_possible else -math.inf

    namings, top = [], -math.inf
    names, placed = np.empty(len(lines), np.int64), np.empty(len(lines), np.int64)
    trial = _Trial(names, placed, np.empty(ploidy + 1), np.empty((2, ploidy + 1)))
    forget_lines(grids)
    for _ in range(min(len(castings), _MOST_CASTINGS)):
        index = largest(ceilings)
        casting, ceiling, ceilings[index] = castings[index], ceilings[index], -math.inf
        if not ceiling > floor:
            break
        rest, least = fit.evidence + casting.log_chance, weight * math.exp(floor - ceiling)
        for dosages in range(1 << (ploidy + 1)):
            if not _spell(casting.roles, dosages, lines, trial) or _is_one_sided(lines, placed, ploidy):
                continue
            controls = _check_known(plate, names, fit.belonging, trial.parents, priors)
            families = weigh_proportions(trial.counts, trial.parents, plate.proportions, priors)
            sources = _weigh_sources(plate, lines, placed, grids, families, casting.extras, extra_chance, least, priors)
            own = 1e-300 + sources[0] + sources[1]
            total = own + sources[2]
            score, own_score = rest + math.log(total) + controls, rest + math.log(own)
            if not math.isnan(total) and max(score, own_score) > floor:
                shares = sources[0] / total, sources[1] / total, sources[2] / total
                kind = casting.genotypes > 0, not casting.genotypes and not casting.extras
                namings.append(Naming(score, own_score, number, names.copy(), placed.copy(), shares, families, *kind))
                top = max(top, min(score, own_score))
        floor = max(floor, top - priors.margin)
    return namings


@leaf
def _weigh_sources(
    plate: Plate, lines: Records, placed: Integers, grids: Grids, families: Triple, extras: int, extra_chance: float,
    least: float, priors: Record,
) -> Triple:  # fmt: skip
    """Each source's weight times its likelihood of the proportions and layout, or NaN if they cannot reach `least`."""
    instrument, assay, memory = plate.expectations[0], plate.expectations[1], plate.expectations[2]
    first = _before_layout(instrument, families, extras, extra_chance)
    second = _before_layout(assay, families, extras, extra_chance)
    third = _before_layout(memory, families, extras, extra_chance)
    if first + second + third < least:
        return math.nan, math.nan, math.nan
    return (
        first and first * layout_density(lines, placed, plate.ploidy, grids[0], instrument, priors),
        second and second * layout_density(lines, placed, plate.ploidy, grids[1], assay, priors),
        third and third * layout_density(lines, placed, plate.ploidy, grids[2], memory, priors),
    )


@leaf
def _before_layout(expected: Record, families: Triple, extras: int, extra_chance: float) -> float:
    chance = 0.0
    for family in range(len(families)):
        chance += families[family] * expected.families[family]
    return float(expected.weight * (expected.extra_chance / extra_chance) ** extras * chance)


@leaf
def _spell(roles: int, dosages: int, lines: Records, trial: _Trial) -> bool:
    """Fill in a naming and its wells by dosage, if `dosages` has just one bit for each genotype."""
    dosage, (names, placed, counts, _) = 0, trial
    for slot in range(len(counts)):
        counts[slot] = 0
    for index in range(len(lines)):
        role = role_of(roles, index)
        while dosages and not dosages & 1:
            dosages, dosage = dosages >> 1, dosage + 1
        if role in (GENOTYPE, OF_HIGHER):
            if not dosages:
                return False
            names[index], dosages = dosage, dosages - (role == GENOTYPE)
        else:
            names[index] = role if role in (EXTRA, BLANK) else names[index - 1]
        placed[index] = names[index] if role == GENOTYPE or role >= EXTRA else NONE
        if names[index] < EXTRA:
            counts[names[index]] += lines[index].wells
    return not dosages


@leaf
def _is_one_sided(lines: Records, placed: Integers, ploidy: int) -> bool:
    """Whether a homozygote has no more of its own dye than the other has. Such wells are dark, in any units."""
    first = last = NONE
    for index, name in enumerate(placed):
        first, last = index if name == 0 else first, index if name == ploidy else last
    for dye in range(2 if min(first, last) != NONE else 0):
        own, own_scatter = in_dye(lines[last if dye else first], dye)
        other, other_scatter = in_dye(lines[first if dye else last], dye)
        if own - other < math.sqrt(min(own_scatter, other_scatter)):
            return True
    return False


@leaf
def _check_known(plate: Plate, names: Integers, belonging: Floats, parents: Floats, priors: Record) -> float:
    """The log likelihood of the controls' labels. Fills in that of each parent's wells by dosage, 1 at the most."""
    total, right, wrong = 0.0, 1 - priors.misleading, priors.misleading / plate.ploidy
    for dosage in range(plate.ploidy + 1):
        parents[0, dosage], parents[1, dosage] = 1.0, 1.0
        for row in range(len(plate.known)):
            label, side = plate.known[row, 1], plate.known[row, 2]
            chance = unknown = 1 / (plate.ploidy + 1)  # a well on no genotype's line says nothing
            for index, name in enumerate(names):
                if name < EXTRA:
                    chance += belonging[row, index] * ((right if name == dosage else wrong) - unknown)
            if dosage == label:
                total += math.log(chance)
            if side != NONE:
                parents[side, dosage] *= chance
    for side in range(2):
        top = parents[side, largest(parents[side])] + 1e-300
        for dosage in range(plate.ploidy + 1):
            parents[side, dosage] /= top
    return total
