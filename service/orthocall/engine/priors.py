"""The tuned numbers of the default method.

Signals are in units: a homozygote's own dye, above the origin. Angles run from 0 on the x axis to 1 on the y axis, and
are a diploid's: with more copies they shrink in proportion.
"""

from typing import NamedTuple

import numpy as np

from orthocall.engine.records import Record


class Priors(NamedTuple):
    # Wells about their line
    width: float = 0.02  # of a line, in angle, before its wells are seen
    length: float = 0.1  # the same along the line
    shape_wells: float = 4.0  # how many wells those two guesses are worth
    trail_share: float = 0.06  # wells that trail along their line, or stray from it
    trail_width: float = 0.045  # their angle from it
    lean: float = 0.08  # how far a homozygote's strongest strays, or its shoulder, turn to the other allele
    noise: float = 0.025  # the scatter that does not grow with the signal
    outlier_share: float = 0.004  # wells that belong to no line
    between: float = 0.41  # a well this far towards the next cluster is as likely to be of it

    # Amplification
    blank_spread: float = 0.06  # of wells with no DNA
    amplified: float = 0.19  # a weaker well has failed
    crowding: float = 0.054  # how fast that limit rises with the number of wells at the origin
    dim: float = 0.55  # a line nearer the origin may be wells that are failing
    blank_chance: float = 0.12  # that such a line is
    wild: float = 3.0  # a stronger well is an artefact, such as a bubble
    contrast: float = 0.25  # the least that a unit is likely to be, beside its background
    rise: float = 3.6  # in its own spreads, how far a lone cloud must stand above the blanks

    # Telling clusters from lumps
    seed_credit: float = 0.8  # in seeding lines: 1 needs a gap between two, and less cuts more
    overlap: float = 1.0  # the log odds against two lines, for each well that they share
    gap: float = 2.0  # in their widths, how far apart two genotypes usually are at the least
    touching: float = 2.5  # the log odds against their being nearer, for each width squared
    part_chance: float = 1.4  # the weight of a genotype's having a second line
    widest: float = 0.06  # the angle between such parts, and the most that either or a homozygote scatters
    longest: float = 0.29  # the most that a cluster scatters in a dye that it has
    clear: float = 1.7  # parts more widths apart than this have a valley between them
    valley: float = 0.12  # the log odds against that, for each well and each further width
    extra_chance: float = 0.012  # that a cluster is no genotype
    extra_rarity: float = 6.0  # how fast that falls with its share of the wells

    # Where clusters lie on any plate
    leak: float = 0.12  # a homozygote's share of the other dye
    leak_spread: float = 0.07
    half_share: float = 0.62  # a dye's share, with half the copies
    share_spread: float = 0.12
    own_spread: float = 0.06  # of a homozygote's own dye
    odd_share: float = 0.1  # the chance that a share is out of place, as a second locus makes it
    odd_leak: float = 0.36  # the leak then
    odd_spread: float = 0.17  # and any share's spread
    gain_spread: float = 0.55  # of the log ratio of the dyes' units
    background: float = 0.1  # the origin's height above zero, and its spread
    odd_scale: float = 0.35  # the chance that the gain or the origin is anything at all
    dark_blanks: float = 0.85  # the chance that the dimmest blanks lie at the origin
    proportion_wells: float = 130.0  # real proportions are never exact, so no plate counts for more wells than this
    mislabelled: float = 0.02  # controls and parents

    # What plates and samples share
    teacher_doubt: float = 0.05  # a plate with less doubt teaches the others
    teacher_share: float = 0.06  # of an instrument's assays, that must have such a plate
    instrument_plates: float = 1.2  # how many plates the general spreads are worth, against an instrument's own
    plate_spread: float = 0.04  # of a share or the origin, between plates of one assay
    plate_gain_spread: float = 0.1  # the same of the gain
    drift_chance: float = 0.03  # that a plate does not follow its assay at all
    effect_wells: float = 8.0  # how many wells it takes to show that a sample is turned
    no_dna: float = 0.005  # the chance that a sample has none
    least_odds: float = 0.015  # the most that one well can say against that

    # The search
    margin: float = 7.0  # in log odds: a fit or naming this far behind is dropped
    tolerance: float = 0.05  # EM has settled when no line moves by this many standard errors

    # When a plate needs a person
    most_doubt: float = 0.04  # the chance that a cluster has another name
    most_guessed_doubt: float = 0.002  # the same, where the names rest on a guess at the gain or origin
    overturned: float = 0.9  # the same by the plate alone, without its controls or reference
    renamed_share: float = 0.06  # of the wells, for two namings to count as different
    most_errors: float = 0.035  # expected, as a share of the calls
    most_unsure: float = 0.07  # as a share of the wells that amplified
    drift: float = 4.0  # from the reference, in standard deviations
    least_drift: float = 0.5  # the same, where the plate alone would have other names
    odd_assays: float = 0.18  # the share that are hard to name, at which other ploidies are tried


def as_record(priors: Priors) -> Record:
    """The form that kernels take, which numba passes faster than a tuple."""
    return np.array([tuple(priors)], dtype=[(name, "f8") for name in priors._fields])[0]


DEFAULT_PRIORS = as_record(Priors())
