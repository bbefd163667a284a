"""Scores each entry from its own wells and its context."""

import math

import numpy as np

from orthocall.engine.calls import call_wells
from orthocall.engine.clouds import describe_cloud
from orthocall.engine.compiling import inlined, kernel, leaf, step
from orthocall.engine.doubt import shows_both_dyes, summarise
from orthocall.engine.frames import Frame, Survey, first_frame, survey_plate
from orthocall.engine.mixture import in_dye
from orthocall.engine.naming import Plate
from orthocall.engine.proportions import tables_for
from orthocall.engine.records import (
    CALL,
    DOSAGES,
    FEWEST_WELLS,
    NONE,
    Context,
    Floats,
    Integers,
    Record,
    Records,
    Role,
    Scores,
    Verdict,
    no_calls,
    no_fits,
)
from orthocall.engine.roles import MOST_LESSER
from orthocall.engine.search import Explanations, explain

_MOST_REFITS = 2


def score_entries(
    wells: Records,
    entries: Records,
    chosen: Integers,
    context: Context,
    min_confidence: float,
    scores: Scores,
    priors: Record,
) -> None:
    """Replace the `scores` of the `chosen` entries."""
    if len(chosen):
        scores.fits[chosen] = no_fits(1)
        known = context.expectations, context.shifts, context.is_failed, *tables_for(entries)
        _score_entries(
            wells,
            entries,
            chosen,
            *known,
            min_confidence,
            no_calls(1),
            scores.fits,
            scores.calls,
            scores.probabilities,
            priors,
        )


@kernel
def _score_entries(
    wells: Records, entries: Records, chosen: Integers, expectations: Records, shifts: Floats, is_failed: Records,
    proportions: Records, rows: Integers, min_confidence: float, no_call: Records, fits: Records, calls: Records,
    probabilities: Floats, priors: Record,
) -> None:  # fmt: skip
    for index in chosen:
        entry, fit = entries[index], fits[index]
        for position in range(entry.start, entry.stop):
            calls[position] = no_call[0]
            for dosage in range(DOSAGES if len(probabilities) else 0):
                probabilities[position, dosage] = math.nan
        positions, signals, blanks, own_shifts, known = _gather(wells, entry, shifts, is_failed)
        if len(positions) < FEWEST_WELLS:
            fit.verdict = Verdict.TOO_FEW_WELLS.value
            continue
        survey = survey_plate(signals, blanks, priors)
        if survey.high[0] == survey.low[0] and survey.high[1] == survey.low[1]:
            fit.verdict = Verdict.NO_SIGNAL.value
            continue
        table = proportions[rows[index, 0] : rows[index, 1]]
        plate = Plate(signals, own_shifts, known, entry.ploidy, table, expectations[index])
        found, has_amplified, may_be_noise = _explain_in_own_frame(plate, survey, priors)
        for dye in range(2):
            fit.layout.origin[dye], fit.layout.unit[dye] = found.likeliest.origin[dye], found.likeliest.unit[dye]
        if not has_amplified:
            fit.verdict = Verdict.NOT_AMPLIFIED.value
            continue
        chances = summarise(plate, survey, found, may_be_noise, fit, priors)
        own_calls, by_dosage = np.empty(len(positions), CALL), np.zeros((len(positions), DOSAGES))
        call_wells(plate, survey, found, chances, min_confidence, fit, own_calls, by_dosage, priors)
        for well, position in enumerate(positions):
            calls[position] = own_calls[well]
            for dosage in range(DOSAGES if len(probabilities) else 0):
                probabilities[position, dosage] = by_dosage[well, dosage]


@step
def _gather(
    wells: Records, entry: Record, shifts: Floats, is_failed: Records
) -> tuple[Integers, Floats, Floats, Floats, Integers]:
    """The positions and signals of the wells to call, the signals of those with no DNA, and the rest of a Plate."""
    size = entry.stop - entry.start
    # Wells to call are listed from the front, and blanks from the back.
    positions, count, first_blank = np.empty(size, np.int64), 0, size
    for position in range(entry.start, entry.stop):
        well = wells[position]
        if not math.isnan(well.x) and well.role <= Role.CONTROL and not is_failed[position]:
            positions[count], count = position, count + 1
        elif not math.isnan(well.x) and well.role != Role.OMIT:
            positions[first_blank - 1], first_blank = position, first_blank - 1
    own_shifts, known, rows = np.empty(count), np.empty((count, 3), np.int64), 0
    for place in range(count):
        well, side, own_shifts[place] = wells[positions[place]], NONE, shifts[positions[place]]
        if well.sample != NONE and (well.sample == entry.first_parent or well.sample == entry.second_parent):
            side = int(well.sample == entry.second_parent)
        if side != NONE or well.expected_dosage != NONE:
            known[rows, 0], known[rows, 1], known[rows, 2] = place, well.expected_dosage, side
            rows += 1
    return (
        positions[:count],
        _signals(wells, positions[:count]),
        _signals(wells, positions[first_blank:]),
        own_shifts,
        known[:rows],
    )


@step
def _signals(wells: Records, positions: Integers) -> Floats:
    signals = np.empty((2, len(positions)))
    for well, position in enumerate(positions):
        signals[0, well], signals[1, well] = wells[position].x, wells[position].y
    return signals


@inlined
def _explain_in_own_frame(plate: Plate, survey: Survey, priors: Record) -> tuple[Explanations, bool, bool]:
    """The origin and units are parameters too: fit again in those that the best naming implies, until they stay.

    Also says whether anything amplified, and whether that is only a guess.
    """
    general, most_lines = plate.expectations[0], plate.ploidy + 1 + MOST_LESSER
    frame = first_frame(plate.signals, survey, general, priors)
    found, may_be_noise = explain(plate, survey, frame, most_lines, priors), False
    if general.level_spread == math.inf:
        # With nothing to say how large a unit is, that frame can blow up one dye's noise, or both, into clusters.
        larger, evidence = max(frame.unit), found.evidence
        if larger > priors.wild * min(frame.unit) and not shows_both_dyes(found, plate.ploidy, priors):
            level = explain(plate, survey, Frame(frame.origin, (larger, larger)), most_lines, priors)
            is_noise = _is_alike_in(found, int(frame.unit[1] < larger)) and _has_genotype(level)
            found = level if is_noise or level.evidence > evidence else found
            evidence = max(evidence, level.evidence)
        cloud = describe_cloud(plate.signals, survey, priors)
        lead = 0.0 if cloud.has_risen else min(priors.margin, len(plate.shifts) / 3)
        may_be_noise = -cloud.grace < evidence - cloud.evidence < lead and _has_genotype(found)
        if (evidence < cloud.evidence + lead and not may_be_noise) or (cloud.has_risen and not _has_genotype(found)):
            found = explain(plate, survey, cloud.frame, min(most_lines, 1), priors)
            if found.namings and found.namings[found.best].sources[0] < 0.5:
                # Its assay gives the scale after all.
                found = explain(plate, survey, found.likeliest, most_lines, priors)
            elif cloud.has_risen:
                most_lines = 1
            else:
                return found, False, False
    for refit in range(_MOST_REFITS + 1):
        if not _has_genotype(found):
            return found, False, False
        if refit < _MOST_REFITS and not _is_close(found.frame, found.likeliest, priors):
            found = explain(plate, survey, found.likeliest, most_lines, priors)
    return found, not _is_dark(survey, general, priors), may_be_noise


@leaf
def _is_dark(survey: Survey, expected: Record, priors: Record) -> bool:
    """Whether a plate rises by less than its own background, and is as weak as its instrument's failed wells."""
    limit = priors.amplified * math.exp(expected.level / 2)
    for dye in range(2):
        if survey.high[dye] > min(2 * survey.low[dye], expected.origin[dye] + limit):
            return False
    return bool(expected.level_spread < math.inf)


@step
def _is_alike_in(found: Explanations, dye: int) -> bool:
    """Whether the best naming has several genotypes, and they differ in a dye by less than each varies in it."""
    wells, sums, squares = np.zeros(DOSAGES), np.zeros(DOSAGES), 0.0
    for index in range(len(found.mixture.lines) if found.namings else 0):
        name, line = found.namings[found.best].names[index], found.mixture.lines[index]
        if name < DOSAGES:
            centre, scatter = in_dye(line, dye)
            wells[name], sums[name] = wells[name] + line.wells, sums[name] + line.wells * centre
            squares += line.wells * (centre**2 + scatter)
    total, least, most = 0.0, math.inf, -math.inf
    for name in range(DOSAGES):
        if wells[name]:
            mean = sums[name] / wells[name]
            total, squares = total + wells[name], squares - mean * sums[name]
            least, most = min(least, mean), max(most, mean)
    return bool(least < most and (most - least) ** 2 * total < 4 * squares)


@step
def _has_genotype(found: Explanations) -> bool:
    return len(found.namings) > 0 and found.namings[found.best].has_genotype


@leaf
def _is_close(frame: Frame, other: Frame, priors: Record) -> bool:
    for dye in range(2):
        moved, grown = abs(other.origin[dye] - frame.origin[dye]) / other.unit[dye], other.unit[dye] / frame.unit[dye]
        if moved > 2 * priors.blank_spread or not priors.half_share < grown < 1 / priors.half_share:
            return False
    return True
