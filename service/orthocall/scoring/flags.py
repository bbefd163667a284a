"""Decides which plates need a person, and tells that person what to look at and what to do."""

from collections.abc import Iterator, Mapping
from math import hypot
from typing import Any, Literal

import numpy as np

from orthocall.engine.priors import Priors
from orthocall.engine.quality import Mark
from orthocall.engine.records import EXTRA, FEWEST_WELLS, NONE, Verdict
from orthocall.schemas.batch import Plate
from orthocall.schemas.genotypes import spell_calls
from orthocall.schemas.result import ClusterRenaming, Flag, Status
from orthocall.scoring.settings import EntrySettings

Figures = dict[str, Any]  # what the engine found on one entry, by name
Severity = Literal["note", "review", "fail"]

LIMITS = Priors()
DRIFT = LIMITS.significant
FEWEST_CALLS = 8
_HELP = "Check the plot. NTCs, controls and the assay's other plates help."
_FAILURES = {
    Verdict.TOO_FEW_WELLS: ("too_few_wells", "Fewer than three sample wells were read. Send the whole plate."),
    Verdict.NO_SIGNAL: ("no_signal", "Every well has the same signal. Check that the right columns were exported."),
    Verdict.NOT_AMPLIFIED: (
        "no_amplification",
        "The samples cannot be told from the baseline. Check that the NTCs are marked, then run more cycles and "
        "read again, or repeat the plate.",
    ),
}


def flags_for(plate: Plate, figures: Figures, settings: EntrySettings, is_classic: bool) -> list[Flag]:
    """The most severe first."""
    if failure := _FAILURES.get(figures["verdict"]):
        return [_flag(failure[0], "fail", failure[1], wells=_marked(plate, figures, Mark.SAMPLE))]
    flags = [
        *_setup_flags(figures, is_classic),
        *_control_flags(plate, figures, settings),
        *_cluster_flags(plate, figures, settings.ploidy),
        *_amplification_flags(plate, figures),
    ]
    return sorted(flags, key=lambda flag: flag["severity"] == "note")


def status_of(flags: list[Flag]) -> Status:
    return "pass" if not flags or flags[0]["severity"] == "note" else flags[0]["severity"]


def _flag(code: str, severity: Severity, message: str, **subjects: Any) -> Flag:
    return {"code": code, "severity": severity, "message": message, **subjects}  # type: ignore[typeddict-item]


def _names(plate: Plate, is_chosen: Any) -> list[str]:
    return sorted(plate["wells"][position]["well"] for position in np.flatnonzero(is_chosen).tolist())


def _marked(plate: Plate, figures: Figures, mark: Mark) -> list[str]:
    return _names(plate, figures["marks"] & mark)


def _genotypes(figures: Figures) -> list[int]:
    return [dosage for dosage, cluster in enumerate(figures["clusters"][:EXTRA]) if cluster[-1]]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)


def _setup_flags(figures: Figures, is_classic: bool) -> Iterator[Flag]:
    """Faults that touch every cluster."""
    if is_classic:
        message = "`classic` is for comparison. Score with `robust` to release."
        yield _flag("classic_method", "review", message, clusters=_genotypes(figures))
    if figures["mute_dye"] != NONE:
        message = f"The {'XY'[figures['mute_dye']]} dye reads the same in every well, so its allele would not be seen."
        yield _flag(
            "dye_without_signal", "review", f"{message} Check its probe and filter.", clusters=_genotypes(figures)
        )


def _cluster_flags(plate: Plate, figures: Figures, ploidy: int) -> Iterator[Flag]:
    called, unsure = sum(figures["genotype_counts"]), figures["unsure"]
    if figures["extra"] >= FEWEST_WELLS:
        message = f"A cluster of {figures['extra']} wells fits no genotype. Is the ploidy right?"
        advice = "Otherwise look for a second locus, a third allele or mixed DNA."
        yield _flag(
            "extra_cluster", "review", f"{message} {advice}", clusters=[None], wells=_marked(plate, figures, Mark.EXTRA)
        )
    if likelier := figures["likelier_ploidy"]:
        message = (
            f"The batch as a whole fits ploidy {likelier} better than {ploidy}. If that is right, score it again so."
        )
        yield _flag("ploidy_in_doubt", "review", message, clusters=_genotypes(figures), ploidy=likelier)
    renamed = _renamed(figures) if figures["is_in_doubt"] else []
    if renamed:
        yield _naming_flag(renamed, figures["rival_chance"], ploidy)
    elif figures["is_in_doubt"] and figures["doubt"] < LIMITS.most_guessed_doubt:
        yield _flag("naming_in_doubt", "review", f"Nothing proves the names. {_HELP}", clusters=_genotypes(figures))
    elif (
        figures["is_in_doubt"]
        or figures["expected_errors"] > LIMITS.most_doubt * called
        or unsure > LIMITS.most_unsure * (called + unsure) + 1
    ):
        calls = figures["calls"]
        is_doubtful = (calls["dosage"] != NONE) & (calls["confidence"] < 1 - LIMITS.most_doubt)
        wells = _names(plate, is_doubtful | (figures["marks"] & Mark.UNSURE))
        message = "The clusters are too close or too loose to call with certainty. Check the wells between them."
        yield _flag("clusters_too_close", "review", message, clusters=_genotypes(figures), wells=wells)
    if figures["oddness"] > 0.999:
        message = "The genotype proportions fit neither the population nor the batch's other assays."
        advice = "Check the clusters' names, and for a null allele."
        yield _flag("unexpected_proportions", "review", f"{message} {advice}", clusters=_genotypes(figures))
    if figures["has_drifted"]:
        moved = [dosage for dosage, drift in enumerate(figures["drifts"]) if drift >= min(DRIFT, figures["drift"])]
        message = "The clusters have moved from the assay's approved plates. Check their names, then the reagents."
        yield _flag(
            "reference_drift",
            "review",
            f"{message} Reset the assay's memory if the change is here to stay.",
            clusters=moved,
        )
    if called + unsure < FEWEST_CALLS:
        is_remembered = figures["drift"] >= 0 and not figures["has_drifted"] and called > 0
        is_supported = is_remembered or (figures["has_batch"] and called >= FEWEST_CALLS / 2)
        message = f"Only {_counted(called + unsure, 'sample')} amplified. Check the plot."
        yield _flag(
            "too_few_wells", "note" if is_supported else "review", message, wells=_marked(plate, figures, Mark.SAMPLE)
        )


def _renamed(figures: Figures) -> list[ClusterRenaming]:
    """The clusters that the likeliest other naming names otherwise."""
    return [
        {"dosage": None if old == EXTRA else old, "new_dosage": None if new == EXTRA else new}
        for old, new in enumerate(figures["rival"])
        if old != new and figures["clusters"][old][-1]
    ]


def describe_renaming(renamed: list[ClusterRenaming], names: Mapping[int | None, str | None]) -> str:
    changes = ", and ".join(
        f"the {names[each['dosage']] or 'extra'} cluster could be {names[each['new_dosage']] or 'no genotype'}"
        for each in renamed
    )
    return f"Nothing proves the names: {changes}. {_HELP}"


def _naming_flag(renamed: list[ClusterRenaming], chance: float, ploidy: int) -> Flag:
    message = describe_renaming(renamed, spell_calls(ploidy))
    clusters = [each["dosage"] for each in renamed]
    return _flag(
        "naming_in_doubt",
        "review",
        message,
        clusters=clusters,
        renaming={"chance": round(chance, 4), "clusters": renamed},
    )


def _amplification_flags(plate: Plate, figures: Figures) -> Iterator[Flag]:
    failed_share = figures["unamplified"] / max(figures["sample"], 1)
    advice = "Run more cycles and read again, or check the DNA."
    if failed_share > LIMITS.many_failed:
        message = f"{failed_share:.0%} of the samples did not amplify. {advice}"
        wells = _marked(plate, figures, Mark.UNAMPLIFIED)
        # Beside one genotype, dark wells could be the other allele, with a probe that has failed.
        is_held = failed_share > 0.5 or len(_genotypes(figures)) == 1
        yield _flag("weak_amplification", "review" if is_held else "note", message, wells=wells)
    elif figures["ntc"] and max(figures["unit"]) < hypot(*figures["origin"]) / 2:
        yield _flag("weak_amplification", "note", f"The signal is faint. {advice}", clusters=_genotypes(figures))


def _control_flags(plate: Plate, figures: Figures, settings: EntrySettings) -> Iterator[Flag]:
    if count := figures["mismatched_control"]:
        message = f"{_counted(count, 'positive control')} fell in another genotype's cluster."
        advice = "Check the plate's layout and the clusters' names."
        yield _flag(
            "control_mismatch", "review", f"{message} {advice}", wells=_marked(plate, figures, Mark.MISMATCHED_CONTROL)
        )
    if count := figures["amplified_ntc"]:
        message, wells = (
            f"{count} of {_counted(figures['ntc'], 'NTC')} amplified",
            _marked(plate, figures, Mark.AMPLIFIED_NTC),
        )
        if 2 * figures["genotyped_ntc"] >= figures["ntc"]:
            advice = "Check for contamination, and that the plate was not turned round."
            yield _flag("ntc_amplified", "review", f"{message}, like a sample. {advice}", wells=wells)
        else:
            yield _flag(
                "ntc_amplified", "note", f"{message}. If it recurs, check the water and the cycle count.", wells=wells
            )
    if count := figures["amplified_empty"]:
        message = f"{_counted(count, 'empty well')} amplified. Check the plate map."
        yield _flag("empty_well_amplified", "note", message, wells=_marked(plate, figures, Mark.AMPLIFIED_EMPTY))
    if settings.population["kind"] == "f1" and figures["called_parents"] < 2:
        message = "A parent is not on this plate, or has no call, so only segregation named the clusters."
        advice = "Check the parents' names, and put them on each plate."
        yield _flag("parents_absent", "note", f"{message} {advice}", clusters=_genotypes(figures))
