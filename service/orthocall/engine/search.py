"""Looks for every fit and naming that could explain a plate, in one frame."""

import math
from typing import NamedTuple

import numpy as np

from orthocall.engine.compiling import inlined, leaf, step
from orthocall.engine.densities import largest, log_product
from orthocall.engine.frames import Frame, Survey
from orthocall.engine.layout import forget_lines, grid_for, layout_density, likeliest_frame
from orthocall.engine.mixture import (
    Memberships,
    Mixture,
    Points,
    fit_mixture,
    log_evidence,
    points_in,
    room_for,
)
from orthocall.engine.naming import Fit, Naming, Plate, name_lines
from orthocall.engine.records import Floats, Record
from orthocall.engine.seeding import joinings, seed_mixture, with_dim_line


class Explanations(NamedTuple):
    frame: Frame
    points: Points
    room: Memberships
    fits: list[Fit]
    namings: list[Naming]  # none if no well stands off the origin
    best: int
    mixture: Mixture  # the best naming's
    evidence: float  # the log probability of the wells and the best naming, in units of signal
    likeliest: Frame  # under the best naming


@step
def explain(plate: Plate, survey: Survey, frame: Frame, most_lines: int, priors: Record) -> Explanations:
    points = points_in(plate.signals, plate.shifts, survey.blanks, frame, plate.ploidy, priors)
    room = room_for(most_lines, points)
    mixture = seed_mixture(points, max(most_lines - 1, 1), priors)
    fits = _fit_all(plate, points, mixture, room, priors)
    sources = plate.expectations
    instrument = grid_for(frame, survey, most_lines, sources[0], priors)
    assay = grid_for(frame, survey, most_lines, sources[1], priors) if sources[1].weight else instrument
    memory = grid_for(frame, survey, most_lines, sources[2], priors) if sources[2].weight else instrument
    grids = instrument, assay, memory

    # The best fits are named first, so that the rest can be cut short.
    namings: list[Naming] = []
    best, top, own_top, evidences = 0, -1e300, -1e300, np.empty(len(fits))
    for number, fit in enumerate(fits):
        evidences[number] = fit.evidence
    for _ in fits:
        number, floor = largest(evidences), min(top, own_top) - priors.margin
        if evidences[number] < floor - 2 * priors.margin:
            break
        evidences[number] = -math.inf
        for naming in name_lines(plate, fits[number], number, grids, floor, priors):
            # A naming with nothing but extra clusters casts doubt on the others, but is no best guess.
            if naming.score > top and (naming.has_genotype or naming.is_blank):
                best, top = len(namings), naming.score
            own_top = max(own_top, naming.own_score)
            namings.append(naming)

    likeliest = frame
    if namings:
        naming = namings[best]
        mixture = fits[naming.fit].mixture
        source = 0
        for other in range(len(naming.sources)):
            source = other if naming.sources[other] > naming.sources[source] else source
        forget_lines(grids)
        layout_density(mixture.lines, naming.placed, plate.ploidy, grids[source], sources[source], priors)
        likeliest = likeliest_frame(frame, grids[source])
    stretch = len(plate.shifts) * (math.log(frame.unit[0]) + math.log(frame.unit[1])) + log_product(points.radius)
    return Explanations(frame, points, room, fits, namings, best, mixture, top - stretch, likeliest)


@inlined
def _fit_all(plate: Plate, points: Points, seed: Mixture, room: Memberships, priors: Record) -> list[Fit]:
    """Start from too many lines, and join the pair that fits best, for as long as one might."""
    fits: list[Fit] = []
    starts, best, top, highest, is_last = [seed], seed, -math.inf, -math.inf, False
    while starts and len(seed.lines):
        leader, leading = starts[0], -math.inf
        for start in starts:
            mixture = fit_mixture(points, start, room, priors)
            evidence = log_evidence(points, mixture, room, priors)
            if evidence > -math.inf:
                belonging = np.empty((len(plate.known), len(mixture.lines)))
                _fill_belonging(plate, room, belonging)
                fit = Fit(mixture, evidence, belonging)
                if not _has_twin(fits, fit):
                    fits.append(fit)
            if evidence >= leading:
                leader, leading = mixture, evidence
        if leading > highest:
            best, highest = leader, leading
        # Naming will charge for each line that there is no genotype for.
        slack = priors.margin * (1 + max(len(leader.lines) - plate.ploidy - 1, 0))
        top = max(top, leading - slack)
        starts = starts[:0]
        if not is_last and not -math.inf < leading < top:
            starts = joinings(points, leader, max(top - leading, -slack) if leading > -math.inf else -math.inf, priors)
        if not is_last and not starts:
            # Angles alone cannot show a dim cluster on the heterozygotes' line.
            is_last = True
            for index in range(len(best.lines) if len(best.lines) < len(room.core) else 0):
                cut = (
                    with_dim_line(points, best, index, priors)
                    if abs(best.lines[index].angle - 0.5) < priors.middle
                    else best
                )
                if len(cut.lines) > len(best.lines):
                    starts.append(cut)
    return fits


@step
def _has_twin(fits: list[Fit], new: Fit) -> bool:
    """Two starts often end in one fit, which must not count twice. The better of the two is kept."""
    for number, fit in enumerate(fits):
        if len(fit.mixture.lines) == len(new.mixture.lines) and abs(fit.evidence - new.evidence) < 0.3:
            fits[number] = new if new.evidence > fit.evidence else fit
            return True
    return False


@leaf
def _fill_belonging(plate: Plate, seen: Memberships, out: Floats) -> None:
    for row in range(len(out)):
        well = plate.known[row, 0]
        for index in range(out.shape[1]):
            out[row, index] = (seen.core[index, well] + seen.trail[index, well]) * seen.scale[well]
