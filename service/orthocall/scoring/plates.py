"""Turns the engine's outcome into each entry's result."""

from cmath import rect
from collections.abc import Iterator
from math import isnan, radians
from typing import Any, cast

import numpy as np

from orthocall.engine.quality import Outcome
from orthocall.engine.records import NONE, Reason, Records, Source, Verdict
from orthocall.schemas.batch import Plate
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.release import is_released
from orthocall.schemas.result import PlateQc, PlateResult, PlateSummary, WellResult
from orthocall.scoring.clusters import list_clusters
from orthocall.scoring.counts import count_calls
from orthocall.scoring.flags import Figures, flags_for, status_of
from orthocall.scoring.settings import EntrySettings

_REASONS = [None if reason == Reason.CALLED else reason.name.lower() for reason in Reason]
_FIT_FIELDS = ("verdict", "is_in_doubt", "doubt", "rival", "rival_chance", "mute_dye")
_UNCALLED: dict[str, Any] = dict.fromkeys(
    ("well", "sample", "role", "x", "y", "call", "dosage", "genotype", "confidence", "reason")
) | {"role": "sample"}
_CROSSES = ("f1", "f2", "backcross")


def figures_by_entry(entries: Records, outcome: Outcome) -> Iterator[Figures]:
    fits = outcome.fits
    columns = outcome.figures | {name: fits[name] for name in _FIT_FIELDS}
    columns |= {"origin": fits["layout"]["origin"], "unit": fits["layout"]["unit"], "clusters": outcome.clusters}
    columns["likelier_ploidy"] = outcome.context.likelier_ploidies
    columns["has_batch"] = np.isfinite(outcome.context.expectations["origin_spread"][:, Source.INSTRUMENT])
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    for row, (start, stop) in zip(rows, entries[["start", "stop"]].tolist(), strict=True):
        yield dict(zip(columns, row, strict=True), marks=outcome.marks[start:stop], calls=outcome.calls[start:stop])


def summarise_plate(
    plate: Plate, settings: EntrySettings, figures: Figures, is_classic: bool, reference_version: int | None
) -> PlateSummary:
    """As if it were the plate's only read."""
    flags = flags_for(plate, figures, settings, is_classic)
    status = status_of(flags)
    has_origin = figures["verdict"] not in (Verdict.TOO_FEW_WELLS, Verdict.NO_SIGNAL)
    summary = {
        **{name: value for name, value in plate.items() if name != "wells"},
        "alleles": settings.alleles,
        "ploidy": settings.ploidy,
        "ploidy_source": settings.ploidy_source,
        "status": status,
        "reason": None if status == "pass" else flags[0]["code"],
        "flags": flags,
        "origin": dict(zip("xy", figures["origin"], strict=True)) if has_origin else None,
        "clusters": list_clusters(figures["clusters"]),
        "qc": _qc(figures, settings),
        "reference_version": reference_version,
        "current_read": True,
        "best_read": True,
        "released": is_released(True, "none", status),
    }
    return cast(PlateSummary, summary)


def _qc(figures: Figures, settings: EntrySettings) -> PlateQc:
    counts = figures["genotype_counts"][: settings.ploidy + 1]
    qc: PlateQc = {
        **count_calls(figures["sample"], counts),
        "separation": _rounded(figures["separation"]),
        "mean_silhouette": _rounded(figures["silhouette"]),
        "proportion_test": None,
        "drift": _rounded(figures["drift"]),
    }
    if not isnan(figures["p_value"]):
        is_cross = settings.population["kind"] in _CROSSES
        qc["proportion_test"] = {"kind": "segregation" if is_cross else "hardy_weinberg", "p_value": figures["p_value"]}
    return qc


def _rounded(value: float) -> float | None:
    return None if isnan(value) else round(value, 4)


def well_results(plate: Plate, settings: EntrySettings, calls: Records) -> list[WellResult]:
    # Each outcome is spelt once, and merged into its wells.
    spelt, genotypes = spell_calls(settings.ploidy), spell_genotypes(settings.ploidy, settings.alleles)
    outcomes = [
        _UNCALLED | {"call": spelt[dosage], "dosage": dosage, "genotype": genotypes[dosage]}
        for dosage in range(settings.ploidy + 1)
    ]
    wells: list[dict[str, Any]] = []
    rows = zip(plate["wells"], calls["dosage"].tolist(), calls["confidence"].round(4).tolist(), strict=True)
    for sent, dosage, confidence in rows:
        if dosage == NONE:
            well = _UNCALLED | sent
            well["reason"] = _REASONS[calls["reason"][len(wells)]]
        else:
            well = outcomes[dosage] | sent
            well["confidence"] = confidence
        wells.append(well)
    return cast(list[WellResult], wells)


def add_details(plate: PlateResult, wells: Records, outcome: Outcome, own: slice) -> None:
    signals, probabilities, silhouettes = wells[own], outcome.probabilities[own], outcome.silhouettes[own]
    origin = complex(plate["origin"]["x"], plate["origin"]["y"]) if plate["origin"] else 0j
    lines = {cluster["dosage"]: rect(1, radians(cluster["angle"])) for cluster in plate["clusters"]}
    points = (signals["x"] + 1j * signals["y"] - origin).tolist()
    rows = np.round(probabilities[:, : plate["ploidy"] + 1], 6).tolist()
    for well, point, chances, silhouette in zip(plate["wells"], points, rows, silhouettes.tolist(), strict=True):
        well["probabilities"] = None if isnan(chances[0]) else chances
        well["projection"], well["silhouette"] = None, _rounded(silhouette)
        if well["dosage"] is not None:
            foot = origin + (point / lines[well["dosage"]]).real * lines[well["dosage"]]
            well["projection"] = {"x": foot.real, "y": foot.imag}
