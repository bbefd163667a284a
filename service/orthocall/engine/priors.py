"""The tuned numbers of the default method.

Signals are in units: a homozygote's own dye, above the origin. Angles run from 0 on the x axis to 1 on the y axis, and
are a diploid's: with more copies they shrink in proportion.
"""

from typing import NamedTuple

import numpy as np

from orthocall.engine.records import Record


class Priors(NamedTuple):
    # Wells about their line
    width: float = 0.022  # of a line, in angle, before its wells are seen
    length: float = 0.1  # the same along the line
    shape_wells: float = 6.6  # how many wells those two guesses are worth
    length_wells: float = 6.5  # and how many `length` is worth, against the plate's other lines
    trail_share: float = 0.05  # wells that trail along their line, or stray from it
    trail_width: float = 0.045  # their angle from it
    trail_reach: float = 0.9  # half of them are spread evenly out to here, and half lie near full strength
    lean: float = 0.077  # how far a homozygote's strongest strays, or its shoulder, turn to the other allele
    noise: float = 0.017  # the scatter that does not grow with the signal
    outlier_share: float = 0.00063  # wells that belong to no line
    between: float = 0.42  # a well this far towards the next cluster is as likely to be of it

    # Amplification
    blank_spread: float = 0.03  # of wells with no DNA
    risen_blanks: float = 0.32  # the share of those that lie with the NTCs instead, if the NTCs are dim
    amplified: float = 0.21  # a weaker well has failed
    crowding: float = 0.023  # how fast that limit rises with the number of wells at the origin
    dim: float = 0.46  # a line nearer the origin may be wells that are failing
    wild: float = 3.0  # a stronger well is an artefact, such as a bubble
    contrast: float = 0.25  # the least that a unit is likely to be, beside its background

    # Telling clusters from lumps
    seed_credit: float = 0.72  # in seeding lines: 1 needs a gap between two, and less cuts more
    one_cluster: float = 0.29  # lines that share more of the lesser's wells have no valley between them
    middle: float = 0.23  # heterozygotes lie within this angle of the diagonal
    clear: float = 1.6  # parts more widths apart than this have a valley between them
    valley: float = 0.081  # the log odds against that, for each well and each further width
    extra_chance: float = 0.021  # that a cluster is no genotype
    extra_rarity: float = 6.9  # how fast that, and the chance of a blank line, fall with its share of the wells

    # Where clusters lie on any plate
    leak: float = 0.1  # a homozygote's share of the other dye
    leak_spread: float = 0.091
    half_share: float = 0.59  # a dye's share, with half the copies
    share_spread: float = 0.12
    odd_share: float = 0.089  # the chance that a share is out of place
    least_odd_share: float = 0.018  # the least that a batch can make that
    odd_spread: float = 0.17  # the spread of such a share
    second_locus: float = 1.1  # the chance that a fixed second locus shifts every cluster, over `odd_share`
    locus_spread: float = 0.024  # of the shares then
    gain_spread: float = 0.36  # of the log ratio of the dyes' units
    background: float = 0.099  # the origin's height above zero, and its spread
    odd_scale: float = 0.22  # the chance that the gain or the origin is anything at all
    high_origin: float = 1.0  # an origin this far from zero is then half as likely as one near it
    dark_blanks: float = 0.93  # the chance that the dimmest blanks lie at the origin
    proportion_wells: float = 120.0  # real proportions are never exact, so no plate counts for more wells than this
    crosses: float = 0.37  # the chance that a plate of no known population is F1s or a backcross
    misleading: float = 0.01  # the chance that a control is mislabelled, or that a plate does not follow its assay

    # What plates and samples share
    teacher_doubt: float = 0.11  # the most that a plate may have, and teach its instrument
    teacher_share: float = 0.06  # of an instrument's assays, that must have a plate that proves its own names
    instrument_plates: float = 1.8  # how many plates the general spreads are worth, against an instrument's own
    plate_spread: float = 0.035  # of a share or the origin, between plates of one assay
    effect_wells: float = 15.0  # how many wells it takes to show that a sample is turned
    odd_assay: float = 0.16  # the chance that an assay's proportions are of another kind than its samples' others
    no_dna: float = 0.004  # the chance that a sample has none

    # The search
    margin: float = 7.0  # in log odds: a fit or naming this far behind is dropped
    tolerance: float = 0.05  # EM has settled when no line moves by this many standard errors

    # When a plate needs a person
    most_doubt: float = 0.026  # the chance that a cluster has another name
    most_guessed_doubt: float = 0.0048  # the same, where the names rest on a guess
    most_leak: float = 0.5  # a homozygote with more of the other dye is such a guess
    fewest_hets: float = 0.088  # for each of its wells, to show that it is not heterozygous itself
    overturned: float = 0.9  # the doubt of the plate alone, without its controls or reference
    renamed_share: float = 0.065  # of the wells, for two namings to count as different
    most_unsure: float = 0.1  # as a share of the wells that amplified
    many_failed: float = 0.2  # the share of samples that did not amplify
    significant: float = 4.0  # standard deviations: a cloud above the blanks, a working dye, or drift from memory
    least_drift: float = 0.5  # that drift, where the plate alone would have other names
    odd_assays: float = 0.15  # the share that are hard to name, at which other ploidies are tried


def as_record(priors: Priors) -> Record:
    """The form that kernels take, which numba passes faster than a tuple."""
    return np.array([tuple(priors)], dtype=[(name, "f8") for name in priors._fields])[0]


DEFAULT_PRIORS = as_record(Priors())
