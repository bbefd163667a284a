"""Decides which plates need a person, and tells that person what to do."""

from collections.abc import Iterator
from math import hypot
from typing import Any, Literal

from orthocall.engine.evidence import DRIFT
from orthocall.engine.records import Anchor, Verdict
from orthocall.schemas.result import Flag, Status
from orthocall.scoring.settings import EntrySettings

Figures = dict[str, Any]  # one row of the engine's FIT and QUALITY, by field

NAMING_DOUBT = 0.04
OVERTURNED = 0.9  # the plate alone speaks this strongly against the naming that controls or a reference chose
EXPECTED_ERRORS = 0.03  # as a share of the calls
UNSURE_WELLS = 0.08  # as a share of the amplified wells
LEAST_SEPARATION = 4.0  # in spreads
FEWEST_CALLS = 8

_FAILURES = {
    Verdict.TOO_FEW_WELLS: ("too_few_wells", "Fewer than three sample wells were read. Send the whole plate."),
    Verdict.NO_SIGNAL: ("no_signal", "Every well has the same signal. Check that the right columns were exported."),
    Verdict.NOT_AMPLIFIED: (
        "no_amplification",
        "The samples cannot be told from the baseline. Run more cycles and read again, or repeat the plate.",
    ),
    Verdict.NO_BASELINE: (
        "no_amplification",
        "The wells form one cloud, and nothing shows that it amplified. Mark the NTCs, or send it with other plates.",
    ),
}


def flags_for(figures: Figures, settings: EntrySettings, is_classic: bool) -> list[Flag]:
    """The most severe first."""
    if failure := _FAILURES.get(figures["verdict"]):
        return [_flag(failure[0], "fail", failure[1])]
    flags = [
        *_control_flags(figures, settings),
        *_cluster_flags(figures, settings.ploidy),
        *_amplification_flags(figures),
    ]
    if is_classic:
        flags.insert(
            0, _flag("classic_method", "review", "`classic` is for comparison. Score with `robust` to release.")
        )
    return sorted(flags, key=lambda flag: flag["severity"] == "note")


def status_of(flags: list[Flag]) -> Status:
    return "pass" if not flags or flags[0]["severity"] == "note" else flags[0]["severity"]


def _flag(code: str, severity: Literal["note", "review", "fail"], message: str) -> Flag:
    return {"code": code, "severity": severity, "message": message}


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)


def _cluster_flags(figures: Figures, ploidy: int) -> Iterator[Flag]:
    called, unsure = figures["called"], figures["unsure"]
    if figures["extra"] > 2 or figures["surplus"] > 0.3:
        message = "There are more clusters than genotypes to name them. Is the ploidy right?"
        yield _flag("extra_cluster", "review", f"{message} Otherwise look for a second locus or mixed DNA.")
    # A plate of little but heterozygotes is rarer than a homozygote out of place.
    is_one_mixed_dosage = any(cluster[-1] > 0.8 * called for cluster in figures["clusters"][1:ploidy])
    most_doubt = NAMING_DOUBT / 3 if is_one_mixed_dosage else NAMING_DOUBT
    if figures["doubt"] > most_doubt or figures["overturned"] > OVERTURNED or figures["verdict"] == Verdict.UNPROVEN:
        message = "A cluster could be another genotype. Check its name on the plot. NTCs and positive controls help."
        yield _flag("naming_in_doubt", "review", message)
    if (
        figures["separation"] < LEAST_SEPARATION
        or figures["expected_errors"] > EXPECTED_ERRORS * called + 0.2
        or unsure > UNSURE_WELLS * (called + unsure) + 1
    ):
        message = "The clusters are too close or too loose to call with certainty. Check the wells between them."
        yield _flag("clusters_too_close", "review", message)
    if figures["oddness"] > 0.999 and not figures["drift"] < DRIFT:
        message = "The genotype proportions fit neither the population nor the batch's other assays."
        yield _flag("unexpected_proportions", "review", f"{message} Check the clusters' names, and for a null allele.")
    if called + unsure < FEWEST_CALLS:
        message = f"Only {_counted(called + unsure, 'sample')} amplified. Check the plot."
        is_supported = (figures["drift"] < DRIFT and called) or (figures["has_batch"] and called >= FEWEST_CALLS / 2)
        yield _flag("too_few_wells", "note" if is_supported else "review", message)
    if figures["drift"] >= DRIFT:
        message = "The clusters have moved from the assay's approved plates. Check their names, then the reagents."
        yield _flag("reference_drift", "review", f"{message} Reset the reference if the change is here to stay.")


def _amplification_flags(figures: Figures) -> Iterator[Flag]:
    failed_share = figures["unamplified"] / max(figures["samples"], 1)
    baseline = hypot(figures["origin_x"], figures["origin_y"])
    is_faint = figures["anchor"] == Anchor.BLANKS and max(figures["unit_x"], figures["unit_y"]) < baseline / 2
    if failed_share > 0.2 or is_faint:
        seen = f"{failed_share:.0%} of the samples did not amplify" if failed_share > 0.2 else "The signal is faint"
        severity: Literal["note", "review"] = "review" if failed_share > 0.5 else "note"
        yield _flag("weak_amplification", severity, f"{seen}. Run more cycles and read again, or check the DNA.")


def _control_flags(figures: Figures, settings: EntrySettings) -> Iterator[Flag]:
    if count := figures["mismatched_controls"]:
        message = f"{_counted(count, 'positive control')} fell in another genotype's cluster."
        yield _flag("control_mismatch", "review", f"{message} Check the plate's layout and the clusters' names.")
    if count := figures["amplified_ntcs"]:
        message = f"{count} of {_counted(figures['ntcs'], 'NTC')} amplified"
        if 2 * figures["genotyped_ntcs"] >= figures["ntcs"]:
            advice = "Check for contamination, and that the plate was not turned round."
            yield _flag("ntc_amplified", "review", f"{message}, like a sample. {advice}")
        else:
            yield _flag("ntc_amplified", "note", f"{message}. If it recurs, check the water and the cycle count.")
    if count := figures["amplified_empties"]:
        yield _flag("empty_well_amplified", "note", f"{_counted(count, 'empty well')} amplified. Check the plate map.")
    if settings.population["kind"] == "f1" and figures["called_parents"] < 2:
        message = "A parent is not on this plate, or has no call, so only segregation named the clusters."
        yield _flag("parents_absent", "note", f"{message} Check the parents' names, and put them on each plate.")
