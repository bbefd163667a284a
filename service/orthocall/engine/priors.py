"""The tuned numbers of the default method.

Signals are in units: a homozygote's own dye, above the origin. Angles run from 0 on the x axis to 1 on the y axis, and
are a diploid's: with more copies they shrink in proportion.
"""

from typing import NamedTuple

import numpy as np

from orthocall.engine.records import Record


class Priors(NamedTuple):
    # Wells about their line
    width: float = 0.024  # of a line, in angle, before its wells are seen
    length: float = 0.12  # the same along the line
    shape_wells: float = 5.6  # how many wells those two guesses are worth
    trail_share: float = 0.045  # wells that trail along their line, or stray from it
    trail_width: float = 0.042  # their angle from it
    trail_wells: float = 12.0  # how many wells the guess at their share is worth
    trail_reach: float = 1.3  # half of them are spread evenly out to here, and half lie near full strength
    lean: float = 0.076  # how far a homozygote's strongest strays, or its shoulder, turn to the other allele
    noise: float = 0.024  # the scatter that does not grow with the signal
    outlier_share: float = 0.0024  # wells that belong to no line
    between: float = 0.42  # a well this far towards the next cluster is as likely to be of it

    # Amplification
    blank_spread: float = 0.05  # of wells with no DNA
    blank_wells: float = 0.3  # how many a plate is guessed to have
    amplified: float = 0.2  # a weaker well has failed
    crowding: float = 0.045  # how fast that limit rises with the number of wells at the origin
    dim: float = 0.51  # a line nearer the origin may be wells that are failing
    blank_chance: float = 0.13  # that such a line is
    wild: float = 3.0  # a stronger well is an artefact, such as a bubble
    contrast: float = 0.25  # the least that a unit is likely to be, beside its background
    rise: float = 3.6  # in its own spreads, how far a lone cloud must stand above the blanks
    trade: float = 0.3  # a wide cloud is genotypes if its dyes have a correlation this far below zero

    # Telling clusters from lumps
    seed_credit: float = 0.8  # in seeding lines: 1 needs a gap between two, and less cuts more
    overlap: float = 0.83  # the log odds against two lines, for each well that they share
    one_cluster: float = 0.2  # lines that share more of the lesser's wells have no valley between them
    gap: float = 1.9  # in their widths, how far apart two genotypes usually are at the least
    touching: float = 5.0  # the log odds against their being nearer, for each width squared
    part_chance: float = 1.9  # the weight of a genotype's having a second line
    middle: float = 0.3  # heterozygotes lie within this angle of the diagonal
    widest: float = 0.051  # the angle between such parts, and the most that either or a homozygote scatters
    longest: float = 0.34  # the most that a cluster scatters in a dye that it has
    clear: float = 1.6  # parts more widths apart than this have a valley between them
    het_clear: float = 1.3  # the same beside heterozygotes, which have no hook
    valley: float = 0.099  # the log odds against that, for each well and each further width
    extra_chance: float = 0.021  # that a cluster is no genotype
    extra_rarity: float = 4.8  # how fast that, and the chance of a blank line, fall with its share of the wells

    # Where clusters lie on any plate
    leak: float = 0.1  # a homozygote's share of the other dye
    leak_spread: float = 0.085
    half_share: float = 0.68  # a dye's share, with half the copies
    share_spread: float = 0.12
    own_spread: float = 0.095  # of a homozygote's own dye
    odd_share: float = 0.06  # the chance that a share is out of place
    odd_plates: float = 6.8  # how many homozygotes that guess is worth, against an instrument's own
    least_odd_share: float = 0.021  # however many they are
    odd_leak: float = 0.35  # the leak of one that is out of place
    odd_spread: float = 0.19  # and any share's spread
    second_locus: float = 0.7  # the chance that a fixed second locus shifts every cluster, over `odd_share`
    locus_spread: float = 0.043  # of the shares then
    gain_spread: float = 0.51  # of the log ratio of the dyes' units
    background: float = 0.088  # the origin's height above zero, and its spread
    odd_scale: float = 0.35  # the chance that the gain or the origin is anything at all
    high_origin: float = 2.0  # an origin this far from zero is then half as likely as one near it
    dark_blanks: float = 0.85  # the chance that the dimmest blanks lie at the origin
    proportion_wells: float = 110.0  # real proportions are never exact, so no plate counts for more wells than this
    crosses: float = 0.57  # the chance that a plate of no known population is F1s or a backcross
    mislabelled: float = 0.02  # controls and parents

    # What plates and samples share
    teacher_share: float = 0.06  # of an instrument's assays, that must have a plate that proves its own names
    instrument_plates: float = 3.2  # how many plates the general spreads are worth, against an instrument's own
    plate_spread: float = 0.045  # of a share or the origin, between plates of one assay
    plate_gain_spread: float = 0.092  # the same of the gain
    drift_chance: float = 0.03  # that a plate does not follow its assay at all
    effect_wells: float = 8.0  # how many wells it takes to show that a sample is turned
    odd_assay: float = 0.19  # the chance that an assay's proportions are of another kind than its samples' others
    no_dna: float = 0.005  # the chance that a sample has none
    least_odds: float = 0.015  # the most that one well can say against that

    # The search
    margin: float = 7.0  # in log odds: a fit or naming this far behind is dropped
    tolerance: float = 0.05  # EM has settled when no line moves by this many standard errors

    # When a plate needs a person
    most_doubt: float = 0.036  # the chance that a cluster has another name
    most_guessed_doubt: float = 0.005  # the same, where the names rest on a guess
    most_leak: float = 0.5  # a homozygote with more of the other dye is such a guess
    overturned: float = 0.9  # the doubt of the plate alone, without its controls or reference
    renamed_share: float = 0.065  # of the wells, for two namings to count as different
    most_errors: float = 0.035  # expected, as a share of the calls
    most_unsure: float = 0.065  # as a share of the wells that amplified
    many_failed: float = 0.2  # the share of samples that did not amplify
    least_leak: float = 5.0  # in standard errors, how far a dye must follow the other to show that it works
    drift: float = 4.0  # from the reference, in standard deviations
    least_drift: float = 0.5  # the same, where the plate alone would have other names
    odd_assays: float = 0.15  # the share that are hard to name, at which other ploidies are tried


def as_record(priors: Priors) -> Record:
    """The form that kernels take, which numba passes faster than a tuple."""
    return np.array([tuple(priors)], dtype=[(name, "f8") for name in priors._fields])[0]


DEFAULT_PRIORS = as_record(Priors())
