"""Sums a plate's explanations into its layout, and into how sure its names are."""

import math

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.frames import Frame, Survey, place_in
from orthocall.engine.naming import Naming, Plate
from orthocall.engine.proportions import ANY, INBRED
from orthocall.engine.records import BLANK, EXTRA, FAMILIES, FEWEST_WELLS, NAMES, NONE, Floats, Record, Records
from orthocall.engine.search import Explanations


@step
def summarise(
    plate: Plate, survey: Survey, found: Explanations, may_be_noise: bool, fit: Record, priors: Record
) -> Floats:
    """Fill in `fit`, and give the chance of each fit, line and name, shape (fits, 2, lines, names).

    The first half sums over all namings. The second takes the best naming's clusters as rightly named.
    """
    best, counts, own_top = found.namings[found.best], np.empty(NAMES), -math.inf
    for naming in found.namings:
        own_top = max(own_top, naming.own_score)
    chances = np.zeros((len(found.fits), 2, len(found.room.core), NAMES))
    total = near = own_total = own_near = rival_weight = 0.0
    rival = best
    for naming in found.namings:
        lines = found.fits[naming.fit].mixture.lines
        weight, own_weight = math.exp(naming.score - best.score), math.exp(naming.own_score - own_top)
        own_weight *= not naming.is_blank
        is_near = _is_near(lines, naming, found.mixture.lines, best, counts, priors)
        total, near = total + weight, near + weight * is_near
        own_total, own_near = own_total + own_weight, own_near + own_weight * is_near
        if not is_near and max(weight, own_weight / 2) > rival_weight:
            rival, rival_weight = naming, max(weight, own_weight / 2)
        usual = 1e-300
        for family in range(FAMILIES):
            usual += naming.families[family] * plate.expectations[0].families[family]
        for family in range(FAMILIES):
            fit.families[family] += weight * naming.families[family] / usual
        for index, name in enumerate(naming.names):
            chances[naming.fit, 0, index, name] += weight
            chances[naming.fit, 1, index, name] += weight * is_near
    for number in range(len(chances)):
        for index in range(chances.shape[2]):
            for name in range(NAMES):
                chances[number, 0, index, name] /= total
                chances[number, 1, index, name] /= near

    fit.evidence, fit.doubt = found.evidence + math.log(total), 1 - near / total
    fit.own_doubt = 1 - own_near / own_total if own_total else 0.0
    fit.rival_chance = math.exp(rival.score - best.score) / total if rival_weight else 0.0
    for index in range(len(best.sources)):
        fit.sources[index] = best.sources[index]
    _describe(found, best, found.fits[rival.fit].mixture.lines, rival, fit)
    u, v = place_in(found.likeliest, survey.dimmest[0], survey.dimmest[1])
    fit.blank_height = math.hypot(u, v)
    fit.is_in_doubt = may_be_noise or _is_in_doubt(plate, fit, priors)
    # In a haploid, a dead dye renames no well.
    if plate.ploidy > 1 and (fit.is_in_doubt or not shows_both_dyes(found, plate.ploidy, priors)):
        fit.mute_dye = _mute_dye(survey, found.likeliest, plate, fit, priors)
    return chances


@step
def shows_both_dyes(found: Explanations, ploidy: int, priors: Record) -> bool:
    """Whether the best naming has both homozygotes, trading one dye for the other. Noise in a dye does not do that."""
    ends, x_lead, y_lead = 0, 0.0, 0.0
    for index in range(len(found.mixture.lines) if found.namings else 0):
        name, line = found.namings[found.best].placed[index], found.mixture.lines[index]
        if (name == 0 or name == ploidy) and line.wells > FEWEST_WELLS - 0.5:
            reach = -line.radius if name else line.radius
            ends, x_lead, y_lead = ends + 1, x_lead + reach * (1 - line.angle), y_lead - reach * line.angle
    return bool(ends == 2 and min(x_lead, y_lead) > priors.odd_spread)


@leaf
def _is_near(lines: Records, naming: Naming, best_lines: Records, best: Naming, counts: Floats, priors: Record) -> bool:
    """Whether two namings differ in only a few wells. Names rise with the angle, so counts tell."""
    total = gained = lost = 0.0
    for name in range(NAMES):
        counts[name] = 0
    for index, line in enumerate(lines):
        counts[naming.names[index]] += line.wells
    for index, line in enumerate(best_lines):
        counts[best.names[index]] -= line.wells
        total += line.wells
    for name in range(EXTRA + 1):
        gained, lost = gained + max(counts[name], 0.0), lost - min(counts[name], 0.0)
    # Weak wells come and go between fits, but most of a plate does not.
    moved = max(gained, lost) if max(gained, lost) > total / 2 else min(gained, lost)
    is_itself = naming.fit == best.fit and naming.score == best.score
    return bool(is_itself or moved < max(priors.renamed_share * total, min(FEWEST_WELLS - 0.5, total / 4)))


@leaf
def _describe(found: Explanations, best: Naming, rival_lines: Records, rival: Naming, fit: Record) -> None:
    layout, (origin, unit) = fit.layout, found.frame
    for name in range(EXTRA + 1):
        fit.rival[name] = name
    for index, line in enumerate(found.mixture.lines):
        name, least = best.placed[index], math.inf
        if name != BLANK and name != NONE and line.wells > layout.wells[name]:
            layout.wells[name] = line.wells
            layout.centres[name, 0] = origin[0] + line.radius * (1 - line.angle) * unit[0]
            layout.centres[name, 1] = origin[1] + line.radius * line.angle * unit[1]
            for place, other in enumerate(rival_lines):
                distance = abs(other.angle - line.angle) + abs(other.radius - line.radius) / 10
                if distance < least:
                    least, fit.rival[name] = distance, min(rival.names[place], EXTRA)


@leaf
def _is_in_doubt(plate: Plate, fit: Record, priors: Record) -> bool:
    """Names that rest on a guess need far more proof than others. Some guesses no plate can prove by itself."""
    layout, ploidy, genotypes = fit.layout, plate.ploidy, 0
    for dosage in range(ploidy + 1):
        genotypes += layout.wells[dosage] > 0
    instrument, assay, origin, unit = plate.expectations[0], plate.expectations[1], layout.origin, layout.unit
    is_vouched_for = fit.sources[0] < 0.5 or fit.doubt < fit.own_doubt / 10  # by its assay, or by controls
    is_alone = not (is_vouched_for or instrument.is_proof)

    has_anchor = fit.blank_height < priors.amplified
    has_odd_origin = max(abs(origin[0]) / unit[0], abs(origin[1]) / unit[1]) > 4 * priors.background
    has_odd_gain = abs(math.log(unit[1] / unit[0])) > 2 * priors.gain_spread
    is_sparse = is_alone and genotypes <= min(ploidy, 2) and not (ploidy == 1 and has_anchor)
    is_frame_guessed = (is_alone and has_odd_origin and not has_anchor) or (
        is_sparse and (genotypes == 1 or has_odd_origin or has_odd_gain or not has_anchor)
    )
    # Two homozygotes are the same under most guesses. A heterozygote could be one that a second locus has moved.
    lacks_homozygote = not (is_vouched_for or min(layout.wells[0], layout.wells[ploidy]))
    was_inbred = instrument.families[INBRED] > 0.5 > instrument.families[INBRED] * fit.families[INBRED]
    is_moved, is_unlikely = (False, False) if is_vouched_for else _judge_homozygotes(layout, ploidy, instrument, priors)

    is_unprovable = (
        is_unlikely
        or (lacks_homozygote and (was_inbred or (is_sparse and is_frame_guessed)))
        or (assay.weight > 0 and not assay.is_proof)
    )
    is_any_population = instrument.families[ANY] > priors.odd_assay
    is_guessed = is_moved or is_frame_guessed or (lacks_homozygote and is_sparse and is_any_population)
    most_doubt = priors.most_guessed_doubt if is_guessed else priors.most_doubt
    return bool(is_unprovable or fit.doubt > most_doubt or fit.own_doubt > priors.overturned)


@leaf
def _judge_homozygotes(layout: Record, ploidy: int, instrument: Record, priors: Record) -> tuple[bool, bool]:
    """Whether one lies where heterozygotes would, and whether the heterozygotes may be only a cluster's edge."""
    is_moved = is_unlikely = False
    for dye in range(2):
        pure, other, beside = (ploidy, 0, 1) if dye else (0, ploidy, ploidy - 1)
        if layout.centres[other, dye] - layout.origin[dye] > priors.most_leak * layout.unit[dye]:
            # A few heterozygotes will do only where the batch's other assays have second loci too.
            is_usual = instrument.is_proof and instrument.odd_share > priors.odd_share
            fewest = 0.0 if is_usual else priors.fewest_hets * layout.wells[other]
            is_moved = True
            is_unlikely |= ploidy > 1 and layout.wells[beside] < max(fewest, FEWEST_WELLS)
        # One copy cannot outshine two.
        is_brighter = ploidy == 2 and layout.centres[1, dye] > layout.centres[pure, dye]
        is_unlikely |= is_brighter and min(layout.wells[1], layout.wells[pure]) > FEWEST_WELLS - 0.5
    return is_moved, is_unlikely


@step
def _mute_dye(survey: Survey, frame: Frame, plate: Plate, fit: Record, priors: Record) -> int:
    """A dye that reads the same however strong the other is. A working one shows a genotype, or at least a leak."""
    signals, wells, expected = plate.signals, len(plate.shifts), plate.expectations[0]
    high = place_in(frame, survey.high[0], survey.high[1])
    for dye in range(2):
        # Three bands of the other dye. If this one is dead, they hold the wells with no copies, one and two.
        counts, sums, squares, other = np.zeros(3), np.zeros(3), 0.0, 1 - dye
        for well in range(wells):
            place = place_in(frame, signals[0, well], signals[1, well])
            band = int(place[other] > high[other] / 2) + int(place[other] > high[other] * (1 - 1.5 * priors.length))
            counts[band], sums[band], squares = counts[band] + 1, sums[band] + place[dye], squares + place[dye] ** 2
        within, gain = squares, math.exp(expected.gain if dye else -expected.gain)
        for band in range(3):
            within -= sums[band] ** 2 / max(counts[band], 1.0)
        between = squares - within - (sums[0] + sums[1] + sums[2]) ** 2 / wells
        mean, blown_up = (sums[0] + sums[1] + sums[2]) / wells, max(frame.unit[other] / frame.unit[dye] * gain, 1.0)
        is_flat = mean < priors.dim * blown_up and within < wells * (1.5 * priors.blank_spread * blown_up) ** 2
        # Where this instrument's homozygotes leak and this one does not, wells of the middle band are enough.
        leak = (expected.shares[0 if dye else plate.ploidy, dye] * (fit.sources[0] > 0.5) - priors.leak_spread) / 2
        dim = counts[0] + counts[1] / 3 * (abs(mean) < leak)
        is_spread = min(dim, wells - dim) > priors.renamed_share * wells + 1 and high[other] > priors.dim
        if is_flat and is_spread and between <= priors.significant**2 * within / wells + 1e-12:
            return dye
    return NONE
