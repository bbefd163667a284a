"""Which genotype each line is. A naming gives the genotypes of a casting rising dosages."""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import largest
from orthocall.engine.layout import Grid, layout_density, room_for_terms
from orthocall.engine.mixture import Mixture, in_dye
from orthocall.engine.proportions import weigh_proportions
from orthocall.engine.records import BLANK, EXTRA, NONE, Floats, Integers, Record, Records
from orthocall.engine.roles import GENOTYPE, OF_HIGHER, castings_of, log_apartness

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


@step
def name_lines(plate: Plate, fit: Fit, number: int, grids: list[Grid], floor: float, priors: Record) -> list[Naming]:
    """The namings of fit `number` that may score above `floor`, and within the margin of its best."""
    lines, ploidy, expectations = fit.mixture.lines, plate.ploidy, plate.expectations
    terms, weight, extra_chance = [], 0.0, 0.0
    for expected in expectations:
        terms.append(room_for_terms(len(lines) if expected.weight else 0))
        weight, extra_chance = (
            weight + expected.weight,
            max(extra_chance, expected.extra_chance * (expected.weight > 0)),
        )
    peak, base = _LOG_PEAK + (weight > 1), fit.evidence + math.log(weight)
    castings = castings_of(lines, ploidy, extra_chance, max(floor - base - peak * ploidy, -4 * priors.margin), priors)
    chances, ceilings = np.empty(len(castings)), np.empty(len(castings))
    for index, casting in enumerate(castings):
        chances[index] = casting.log_chance + log_apartness(lines, casting.roles, ploidy, priors)
        ceilings[index] = (
            base + chances[index] + (casting.genotypes - 1) * peak if casting.genotypes <= ploidy + 1 else -math.inf
        )

    namings, top = [], -math.inf
    names, placed = np.empty(len(lines), np.int64), np.empty(len(lines), np.int64)
    counts, parents, sources = np.empty(ploidy + 1), np.empty((2, ploidy + 1)), np.empty(len(expectations))
    for _ in range(min(len(castings), _MOST_CASTINGS)):
        index = largest(ceilings)
        casting, ceiling, ceilings[index] = castings[index], ceilings[index], -math.inf
        if not ceiling > floor:
            break
        for dosages in range(1 << (ploidy + 1)):
            if not _spell(casting.roles, dosages, lines, names, placed, counts) or _is_one_sided(lines, placed, ploidy):
                continue
            controls = _check_known(plate, names, fit.belonging, parents, priors)
            families = weigh_proportions(counts, parents, plate.proportions, priors)
            for source, expected in enumerate(expectations):
                sources[source] = expected.weight * (expected.extra_chance / extra_chance) ** casting.extras
                sources[source] *= (
                    families[0] * expected.families[0]
                    + families[1] * expected.families[1]
                    + families[2] * expected.families[2]
                )
            if ceiling + math.log((sources[0] + sources[1] + sources[2]) / weight) < floor:
                continue
            for source, expected in enumerate(expectations):
                if expected.weight:
                    sources[source] *= layout_density(
                        lines, placed, ploidy, grids[source], terms[source], expected, priors
                    )
            own = 1e-300 + sources[0] + sources[1]
            total, rest = own + sources[2], fit.evidence + chances[index]
            score, own_score = rest + math.log(total) + controls, rest + math.log(own)
            shares = sources[0] / total, sources[1] / total, sources[2] / total
            is_blank = not casting.genotypes and not casting.extras
            namings.append(
                Naming(
                    score,
                    own_score,
                    number,
                    names.copy(),
                    placed.copy(),
                    shares,
                    families,
                    casting.genotypes > 0,
                    is_blank,
                )
            )
            top = max(top, min(score, own_score))
        floor = max(floor, top - priors.margin)
    return namings


@leaf
def _spell(roles: Integers, dosages: int, lines: Records, names: Integers, placed: Integers, counts: Floats) -> bool:
    """Fill in a naming and its wells by dosage, if `dosages` has just one bit for each genotype."""
    dosage = 0
    for slot in range(len(counts)):
        counts[slot] = 0
    for index, role in enumerate(roles):
        while dosages and not dosages & 1:
            dosages, dosage = dosages >> 1, dosage + 1
        if role in (GENOTYPE, OF_HIGHER):
            if not dosages:
                return False
            names[index], dosages = dosage, dosages - (role == GENOTYPE)
        else:
            names[index] = role if role in (EXTRA, BLANK) else names[index - 1]
        placed[index] = names[index] if role >= GENOTYPE else NONE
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
    total, right, wrong = 0.0, 1 - priors.mislabelled, priors.mislabelled / plate.ploidy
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
