"""Calls each well, over all the fits and namings of its plate."""

import math

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.densities import largest, round_student, soft_step
from orthocall.engine.frames import Survey, place_in
from orthocall.engine.mixture import Memberships, Mixture, Points, e_step, narrowing
from orthocall.engine.naming import Plate
from orthocall.engine.records import BLANK, EXTRA, FEWEST_WELLS, NAMES, NONE, Floats, Reason, Record, Records
from orthocall.engine.search import Explanations

_NEGLIGIBLE = 1e-3


@step
def call_wells(
    plate: Plate, survey: Survey, found: Explanations, chances: Floats, min_confidence: float,
    fit: Record, calls: Records, probabilities: Floats, priors: Record,
) -> None:  # fmt: skip
    """`chances` is from `summarise`. `calls` and `probabilities`, shape (wells, dosages), are the plate's own."""
    points, best, frame = found.points, found.namings[found.best], found.likeliest
    by_name = np.zeros((2, NAMES, len(points.angle)))
    for number, other in enumerate(found.fits):
        if number != best.fit:
            _add_fit(points, other.mixture, chances[number], found.room, by_name)
    _add_fit(points, found.mixture, chances[best.fit], found.room, by_name)

    angles, radii, sizes, blanks = np.zeros(NAMES), np.zeros(NAMES), np.zeros(NAMES), 0.0
    for index, line in enumerate(found.mixture.lines):
        name = best.names[index]
        sizes[name] += line.wells
        angles[name] += (line.angle - angles[name]) * line.wells / sizes[name]
        radii[name] = max(radii[name], line.radius)
    # A well may be the only one of its genotype, so each that the plate lacks has its expected place.
    expected = plate.expectations[largest(fit.sources)]
    for dosage in range(plate.ploidy + 1):
        if not sizes[dosage]:
            x = frame.origin[0] + expected.shares[dosage, 0] * frame.unit[0]
            u, v = place_in(found.frame, x, frame.origin[1] + expected.shares[dosage, 1] * frame.unit[1])
            angles[dosage], radii[dosage] = v / (u + v), u + v
    for well in range(len(calls)):
        blanks += by_name[1, BLANK, well]
    limit = priors.amplified + priors.crowding * math.log1p(blanks / 10)
    blank = (0.0, 0.0) if math.isnan(survey.blanks[0]) else place_in(frame, survey.blanks[0], survey.blanks[1])
    blank_spread = priors.blank_spread * (1 + 2 * math.hypot(blank[0], blank[1]))
    # Names that rest on a guess, or on one dye, are never sure. But a person is better served by them than by none.
    is_guess = fit.is_in_doubt or fit.mute_dye != NONE
    trust = 0.5 if fit.mute_dye != NONE else min((1 - priors.most_doubt * is_guess) / (1 - fit.doubt + 1e-9), 1.0)

    for well, call in enumerate(calls):
        u, v = place_in(frame, plate.signals[0, well], plate.signals[1, well])
        amplified = soft_step(max(u, 0.0) ** 2 + max(v, 0.0) ** 2, limit**2)
        nearest, named = 0, 0.0
        for dosage in range(plate.ploidy + 1):
            probabilities[well, dosage] = trust * amplified * by_name[0, dosage, well]
            named += by_name[1, dosage, well]
            nearest = dosage if by_name[1, dosage, well] > by_name[1, nearest, well] else nearest
        call.nearest, call.residual = nearest, points.angle[well] - angles[nearest] if sizes[nearest] else 0.0
        kept = _share_with_neighbour(call, angles, radii, plate.ploidy, probabilities[well], priors)
        call.confidence = probabilities[well, nearest]
        sure = amplified * kept * by_name[1, nearest, well] if is_guess else call.confidence
        extra = by_name[1, EXTRA, well] * (fit.layout.wells[EXTRA] > FEWEST_WELLS - 0.5)
        failed = 1 - amplified * (1 - by_name[1, BLANK, well])
        call.reason = _reason(sure >= min_confidence, failed, extra, 1 - named - extra - by_name[1, BLANK, well])
        call.dosage = nearest if call.reason == Reason.CALLED else NONE

        at_origin = round_student(u, v, priors.blank_spread)
        with_dna = named / (found.room.scale[well] * points.radius[well]) + (blanks + 1) / len(calls) * at_origin
        near_blanks = round_student(u - blank[0], v - blank[1], blank_spread)
        at_blanks = round_student(u - blank[0], v - blank[1], priors.blank_spread / 2)
        call.blank_odds = (at_origin + near_blanks + at_blanks) / 3 / (with_dna + priors.outlier_share)


@leaf
def _add_fit(points: Points, mixture: Mixture, chances: Floats, room: Memberships, by_name: Floats) -> None:
    totals = 0.0, 0.0
    for name in range(NAMES):
        totals = totals[0] + chances[0, 0, name], totals[1] + chances[1, 0, name]
    if max(totals) < _NEGLIGIBLE:
        return
    e_step(points, mixture, room)
    scale = room.scale
    for half in range(2):
        out, chance = by_name[half, BLANK], mixture.shared.blank_share * totals[half]
        for well in range(len(out)):
            out[well] += chance * points.blank[well] * scale[well]
        for index in range(len(mixture.lines)):
            core, trail = room.core[index], room.trail[index]
            for name in range(NAMES):
                out, chance = by_name[half, name], chances[half, index, name]
                for well in range(len(out) if chance > 0 else 0):
                    out[well] += chance * (core[well] + trail[well]) * scale[well]


@leaf
def _share_with_neighbour(
    call: Record, angles: Floats, radii: Floats, ploidy: int, chances: Floats, priors: Record
) -> float:
    """A wide line can claim a well that is as near its neighbour, and people disagree about those. Gives its share."""
    side = 1 if call.residual > 0 else -1
    own, other = call.nearest, call.nearest + side
    while 0 <= other <= ploidy and radii[other] <= priors.dim * radii[own]:  # absent, or far dimmer
        other += side
    if not 0 <= other <= ploidy:
        return 1.0
    gap = max(abs(angles[other] - angles[own]), 3 * priors.trail_width * narrowing(ploidy))
    shared = soft_step(abs(call.residual), priors.between * gap) / 2
    moved = shared * (chances[own] - chances[other])
    chances[own], chances[other] = chances[own] - moved, chances[other] + moved
    return 1 - shared


@leaf
def _reason(is_sure: bool, failed: float, extra: float, outlier: float) -> int:
    if is_sure and max(failed, extra, outlier) < 0.5:
        return Reason.CALLED.value
    if failed > 0.25:
        return Reason.NO_AMPLIFICATION.value
    if max(extra, outlier) > 0.25:
        return Reason.EXTRA_CLUSTER.value if extra > outlier else Reason.OUTLIER.value
    return Reason.AMBIGUOUS.value
