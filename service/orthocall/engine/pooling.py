"""What a plate's layout is expected to be: in general, on its instrument, and from its assay's other plates."""

import numpy as np
from numpy.typing import NDArray

from orthocall.engine.proportions import FAMILY_WEIGHTS
from orthocall.engine.records import EXPECTATION, EXTRA, FEWEST_WELLS, NONE, Floats, Record, Records, Source

_FEWEST_ANCHORS = 3


def _copies(entries: Records) -> Floats:
    """The share of each dosage's copies that each dye reports, shape (entries, clusters, 2)."""
    copies = np.minimum(np.arange(EXTRA + 1) / entries["ploidy"][:, None], 1)
    return np.stack([1 - copies, copies], axis=2)


def _general(entries: Records, priors: Record) -> Records:
    expected, copies, leak = np.zeros(len(entries), EXPECTATION), _copies(entries), priors["leak"]
    half = (priors["half_share"] - leak) / (1 - leak)
    expected["shares"] = leak + (1 - leak) * copies * half / (copies * half + (1 - copies) * (1 - half))
    expected["share_spreads"] = np.interp(abs(copies - 0.5), (0, 0.5), (priors["share_spread"], priors["leak_spread"]))
    expected["shares"][:, EXTRA], expected["share_spreads"][:, EXTRA] = priors["half_share"], 1.5 * priors["odd_spread"]
    for field in ("gain_spread", "odd_share", "odd_scale", "dark_blanks", "extra_chance"):
        expected[field] = priors[field]
    expected["weight"], expected["origin_spread"], expected["level_spread"] = 1, np.inf, np.inf
    expected["families"] = FAMILY_WEIGHTS[entries["population"]]
    return expected


def first_expectations(entries: Records, priors: Record) -> Records:
    """Shape (entries, sources): what holds for any plate, nothing yet of the assay, and the reference."""
    general = _general(entries, priors)
    expectations = np.repeat(general[:, None], len(Source), axis=1)
    expectations["weight"][:, Source.INSTRUMENT + 1 :] = 0
    has_reference = entries["reference"]["wells"].any(axis=1)
    if has_reference.any():
        expectations[has_reference, Source.REFERENCE] = _expect_reference(entries[has_reference], priors)
    return expectations


def _expect_reference(entries: Records, priors: Record) -> Records:
    layouts, general = entries["reference"].copy(), _general(entries, priors)
    # Each dye's unit comes from the genotypes that carry its allele. With none, the other dye's must do.
    signals = layouts["centres"] - layouts["origin"][:, None]
    weights = (_copies(entries) ** 4 * (signals > 0))[:, :EXTRA]
    is_known = weights.any(axis=1)
    units = np.nansum(weights * (signals / general["shares"])[:, :EXTRA], axis=1) / (weights.sum(axis=1) + 1e-300)
    layouts["unit"] = np.where(is_known, units, np.nanmax(np.abs(signals), axis=(1, 2))[:, None])
    expected = _expect_layouts(layouts, general, np.maximum(entries["variation"], priors["plate_spread"]), priors)
    expected["gain_spread"][~is_known.all(axis=1)] = priors["gain_spread"]
    return expected


def shares_of(layouts: Records) -> Floats:
    return np.asarray((layouts["centres"] - layouts["origin"][:, None]) / layouts["unit"][:, None])


def _expect_layouts(layouts: Records, fallback: Records, spread: Floats, priors: Record) -> Records:
    """What other plates of an assay lead one to expect, whether they are in the batch or were approved before it."""
    expected, shares, logs = fallback.copy(), shares_of(layouts), np.log(layouts["unit"])
    expected["weight"], expected["is_proof"] = 1 / priors["misleading"], True
    expected["odd_share"] = expected["odd_scale"] = priors["misleading"] / 10
    expected["origin"], expected["origin_spread"] = layouts["origin"], spread
    expected["gain"], expected["gain_spread"] = logs[:, 1] - logs[:, 0], 2 * priors["plate_spread"]
    expected["level"], expected["level_spread"] = logs.sum(axis=1), 6 * priors["plate_spread"]
    spreads = (spread[:, None] * np.sqrt(1 + 2 / np.maximum(layouts["wells"], 1)))[:, :, None]
    expected["shares"] = np.where(np.isnan(shares), expected["shares"], shares)
    expected["share_spreads"] = np.where(np.isnan(shares), expected["share_spreads"], spreads)
    expected["extra_chance"][layouts["wells"][:, EXTRA] > 2 * FEWEST_WELLS] = 1
    return expected


def count_genotypes(fits: Records) -> NDArray[np.intp]:
    return np.asarray((fits["layout"]["wells"][:, :EXTRA] > 0).sum(axis=1))


def _are_mixed(fits: Records) -> NDArray[np.bool_]:
    """Plates whose clusters can prove their own names. A lone cluster cannot."""
    return np.asarray((fits["mute_dye"] == NONE) & (count_genotypes(fits) > 1))


def pool_instruments(entries: Records, fits: Records, expectations: Records, priors: Record) -> Records:
    """`expectations`, moved to the middle of each instrument's teachers, and narrowed as far as they agree."""
    pooled, order = expectations.copy(), np.argsort(entries["instrument"], kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(entries["instrument"][order])) + 1):
        if len(members) > 1 and len(teachers := _choose_teachers(entries[members], fits[members], priors)):
            expected = expectations[members, Source.INSTRUMENT]
            pooled[members, Source.INSTRUMENT] = _expect_instrument(teachers, expected, priors)
    return pooled


def _choose_teachers(entries: Records, fits: Records, priors: Record) -> Records:
    """The fits that one instrument is learnt from."""
    chosen = np.flatnonzero(_are_mixed(fits) & (fits["own_doubt"] < priors["teacher_doubt"]))
    # An assay's plates share their faults, so only its surest one counts.
    chosen = chosen[np.lexsort((fits["own_doubt"][chosen], fits["is_in_doubt"][chosen]))]
    chosen = chosen[np.unique(entries["assay"][chosen], return_index=True)[1]]

    # For want of better, lone homozygotes of both kinds teach. No gain makes heterozygotes look like both.
    is_only = _own_homozygotes(entries, fits) & ((count_genotypes(fits) == 1) & (fits["mute_dye"] == NONE))[:, None]
    lone = np.flatnonzero(is_only.any(axis=1))
    if is_only.sum(axis=0).min() > priors["teacher_share"] * len(fits) and len(chosen) < len(lone) / 3:
        chosen = np.concatenate([chosen, lone])

    # Among many plates of one genotype, the few that seem to have two are likely flukes.
    if len(np.unique(entries["assay"][chosen])) <= priors["teacher_share"] * len(np.unique(entries["assay"])):
        return fits[:0]
    teachers = fits[chosen]
    for units, is_unseen in zip(teachers["layout"]["unit"].T, is_only[chosen, ::-1].T, strict=True):
        if is_unseen.any():
            units[is_unseen] = np.median(units[~is_unseen])
    return teachers


def _expect_instrument(fits: Records, expected: Records, priors: Record) -> Records:
    layouts, guess = fits["layout"], priors["instrument_plates"]
    logs = np.log(layouts["unit"])
    expected["gain"], expected["gain_spread"] = _middle(logs[:, 1] - logs[:, 0], priors["gain_spread"], guess)
    expected["level"], expected["level_spread"] = _middle(logs.sum(axis=1), 2 * priors["gain_spread"], guess)
    expected["odd_scale"] *= guess / (guess + len(fits))
    expected["origin"] = origin = np.median(layouts["origin"], axis=0)
    offsets = (layouts["origin"] - origin) / layouts["unit"]
    expected["origin_spread"] = _middle(offsets.ravel(), priors["background"], 2 * guess)[1]
    dark, seen = (fits["blank_height"] < priors["amplified"]).sum(), (fits["blank_height"] >= 0).sum()
    expected["dark_blanks"] = min((dark + guess * priors["dark_blanks"]) / (seen + guess), priors["dark_blanks"])
    # Plates in doubt may all share one wrong origin, unless blanks show it.
    expected["is_proof"] = dark >= _FEWEST_ANCHORS or not fits["is_in_doubt"].all()

    shares, spreads = expected["shares"][:, :EXTRA], expected["share_spreads"][:, :EXTRA]
    offsets = shares_of(layouts)[:, :EXTRA] - shares[0]
    leaks = (offsets / spreads[0])[:, shares[0] <= priors["leak"]]
    odd, seen = (leaks > 3).sum(), np.isfinite(leaks).sum()
    learnt = (odd + 2 * guess * priors["odd_share"]) / (seen + 2 * guess)  # a plate has two homozygotes
    expected["odd_share"] = max(learnt, priors["least_odd_share"])
    offsets = np.clip(offsets, -3 * spreads[0], 3 * spreads[0])
    count = (~np.isnan(offsets)).sum(axis=0) + guess
    mean = np.nansum(offsets, axis=0) / count
    squares = np.nansum((offsets - mean) ** 2, axis=0) + guess * spreads[0] ** 2
    shares += mean
    spreads[:] = np.sqrt(squares / count + priors["noise"] ** 2)
    return expected


def _middle(values: Floats, usual_spread: float, guess: float) -> tuple[float, float]:
    middle = float(np.median(values))
    squares = np.minimum((values - middle) ** 2, (2 * usual_spread) ** 2).sum()
    return middle, float(np.sqrt((squares + guess * usual_spread**2) / (len(values) - 1 + guess)))


def _own_homozygotes(entries: Records, fits: Records) -> NDArray[np.bool_]:
    """Which of the two each entry has, shape (entries, 2)."""
    return np.take_along_axis(fits["layout"]["wells"], entries["ploidy"][:, None] * [0, 1], 1) > 0


def _assay_teachers(entries: Records, fits: Records) -> tuple[NDArray[np.bool_], ...]:
    """Which entries teach their assay, which are taught by another, and whose teachers have proved their names.

    Plates with both homozygotes come first, since a hook on one can pass for two genotypes. Other mixed ones follow.
    """
    assay, is_sure, is_mixed = entries["assay"], fits["is_in_doubt"] == 0, _are_mixed(fits) & (fits["doubt"] < 0.5)
    has_both = _own_homozygotes(entries, fits).all(axis=1)
    standing, highest = is_mixed * (1 + is_sure + 2 * has_both), np.zeros(assay.max() + 1, int)
    np.maximum.at(highest, assay, standing)
    is_teacher = is_mixed & (standing == highest[assay])
    is_proved, have_both = (np.bincount(assay, is_teacher & is_so)[assay] > 0 for is_so in (is_sure, has_both))
    # Plates in doubt cannot vouch for each other, but their guess is still better than a lesser plate's.
    would_gain = is_proved | (~is_teacher & (have_both | ~is_sure))
    is_taught = would_gain & (np.bincount(assay, is_teacher)[assay] > is_teacher)
    return is_teacher, is_taught, is_proved


def are_taught(entries: Records, fits: Records) -> NDArray[np.bool_]:
    """Whether some other plate of each entry's assay has proved its names."""
    _, is_taught, is_proved = _assay_teachers(entries, fits)
    return is_taught & is_proved


def pool_assays(entries: Records, fits: Records, expectations: Records, priors: Record) -> Records:
    """`expectations`, with the mean layout of the other teachers of each entry's assay."""
    layouts, assay, pooled = fits["layout"], entries["assay"], expectations.copy()
    is_teacher, is_taught, is_proved = _assay_teachers(entries, fits)
    if not is_taught.any():
        return pooled

    def others(values: Floats) -> Floats:
        """The sum over each taught entry's fellow teachers."""
        values, totals = np.nan_to_num(values.T * is_teacher).T, np.zeros((assay.max() + 1, *values.shape[1:]))
        np.add.at(totals, assay, values)
        return np.asarray((totals[assay] - values)[is_taught])

    mean, teachers = layouts[is_taught], others(np.ones((len(entries), 1)))
    mean["origin"] = others(layouts["origin"]) / teachers
    mean["unit"] = np.exp(others(np.log(layouts["unit"])) / teachers)
    mean["wells"] = others(layouts["wells"])
    weights = (layouts["wells"] / (layouts["wells"] + 2))[:, :, None]
    shares = others(shares_of(layouts) * weights) / np.where(mean["wells"][:, :, None] > 0.25, others(weights), np.nan)
    mean["centres"] = mean["origin"][:, None] + shares * mean["unit"][:, None]
    fallback = expectations[is_taught, Source.INSTRUMENT]
    fallback["families"] = FAMILY_WEIGHTS[entries["population"][is_taught]]  # a plate may well hold one family
    pooled[is_taught, Source.ASSAY] = _expect_layouts(
        mean, fallback, np.full(len(mean), priors["plate_spread"]), priors
    )
    pooled["is_proof"][:, Source.ASSAY] = is_proved
    return pooled
