"""What changes for a marker that is not autosomal. The engine knows nothing of it."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from orthocall.schemas.assay import MAY_BE_ABSENT
from orthocall.schemas.batch import Plate, Well
from orthocall.schemas.release import settle_release
from orthocall.schemas.result import PlateResult
from orthocall.scoring.counts import count_calls
from orthocall.scoring.flags import status_of
from orthocall.scoring.settings import EntrySettings
from orthocall.scoring.signals import plotted_signals

WORKING_CALL_RATE = 0.5
"""A sample works if at least this share of its other wells have a call."""
_FEWEST_ANSWERS = 8
_FEWEST_LIT = 3
_CLEAR_RISE = 20  # in median deviations of the baseline
_DARK_SHARE = 0.2  # of the lit wells' rise


def hide_absences(plates: Sequence[Plate], settings: Sequence[EntrySettings]) -> list[Plate]:
    """The plates as the engine is to see them."""
    return [
        _without_absences(plate) if setting.inheritance in MAY_BE_ABSENT else plate
        for plate, setting in zip(plates, settings, strict=True)
    ]


def _without_absences(plate: Plate) -> Plate:
    """No well has a name, so that silence counts against no sample. A dark majority become blanks."""
    wells: list[Well] = [{**well, "sample": None} for well in plate["wells"]]
    for position in _dark_majority(np.column_stack(plotted_signals(wells))):
        if wells[position].get("role", "sample") == "sample":
            wells[position]["role"] = "empty"
    return {**plate, "wells": wells}


def _dark_majority(signals: NDArray[np.float64]) -> list[int]:
    """Where most wells are dark and a few stand far above them, the dark ones. Alone, they look like a failed plate."""
    read = np.flatnonzero(~np.isnan(signals[:, 0]))
    if len(read) < _FEWEST_ANSWERS:
        return []
    baseline = np.median(signals[read], axis=0)
    offsets = signals[read] - baseline
    is_lit = (offsets > np.maximum(_CLEAR_RISE * np.median(np.abs(offsets), axis=0), np.abs(baseline))).any(axis=1)
    if not is_lit.any():
        return []
    darkness = _DARK_SHARE * np.median(offsets[is_lit].max(axis=1))
    is_lowest = offsets.min() > -darkness
    return read[np.abs(offsets).max(axis=1) < darkness].tolist() if is_lowest else []


def working_samples(names: Sequence[str], samples: NDArray[np.integer], dosages: NDArray[np.integer]) -> set[str]:
    """From each well's sample number and dosage, either of which is negative where there is none."""
    tested = np.bincount(samples[samples >= 0], minlength=len(names))
    called = np.bincount(samples[(samples >= 0) & (dosages >= 0)], minlength=len(names))
    return {names[number] for number in np.flatnonzero(called >= WORKING_CALL_RATE * tested).tolist()}


def apply_inheritance(plate: PlateResult, settings: EntrySettings, working: Set[str]) -> None:
    """Mark the wells whose silence is an answer, and take away the flags that the registry makes moot."""
    moot = {"unexpected_proportions"}
    plate["qc"] = plate["qc"] | {"proportion_test": None}
    if settings.inheritance in MAY_BE_ABSENT:
        moot |= _mark_absences(plate, settings, working)
    plate["flags"] = flags = [flag for flag in plate["flags"] if flag["code"] not in moot]
    plate["status"] = status = status_of(flags)
    plate["reason"] = None if status == "pass" else flags[0]["code"]
    settle_release(plate)


def keep_absences(old: PlateResult, new: PlateResult) -> None:
    """For an entry that was scored again alone, where nothing shows which samples work elsewhere."""
    if working := {well["sample"] or "" for well in old["wells"] if well["reason"] == "absent"}:
        _count_silences(new, working)


def _count_silences(plate: PlateResult, working: Set[str]) -> tuple[int, int]:
    """Gives the silent wells their reason. Returns how many wells are lit, and how many silent."""
    lit = sum(well["dosage"] is not None for well in plate["wells"])
    samples = [well for well in plate["wells"] if well["role"] == "sample"]
    silent = [well for well in samples if well["reason"] in ("no_amplification", "empty")]
    for well in silent:
        well["reason"] = "absent" if lit and well["sample"] in working else "no_amplification"
    asked = sum(well["reason"] != "absent" for well in samples)
    plate["qc"] = {**plate["qc"], **count_calls(asked, plate["qc"]["genotype_counts"])}
    return lit, len(silent)


def _mark_absences(plate: PlateResult, settings: EntrySettings, working: Set[str]) -> set[str]:
    """Returns the codes of the flags that no longer apply."""
    lit, silent = _count_silences(plate, working)
    if not lit:
        return set()

    moot = {"weak_amplification"}
    if lit >= _FEWEST_LIT and lit + silent >= _FEWEST_ANSWERS:
        moot.add("too_few_wells")
    # Dark wells prove that the others amplified. Which dye they lit matters only if it names an allele.
    has_dark_wells = silent or any(well["role"] == "ntc" for well in plate["wells"])
    asks_only_presence = settings.inheritance == "presence" or not settings.alleles
    if has_dark_wells and asks_only_presence and len(plate["clusters"]) == 1:
        moot.add("naming_in_doubt")
    return moot
