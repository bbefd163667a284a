"""Turns the engine's outcome into each entry's result."""

from collections.abc import Iterator
from math import isnan
from typing import Any, cast

import numpy as np
from scipy.special import chdtrc

from orthocall.engine.outcome import Outcome
from orthocall.engine.records import DOSAGES, NONE, Reason, Records, Verdict
from orthocall.schemas.batch import Plate
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.release import is_released
from orthocall.schemas.result import Cluster, PlateQc, PlateSummary, WellResult
from orthocall.scoring.counts import count_calls
from orthocall.scoring.flags import Figures, flags_for, status_of
from orthocall.scoring.settings import EntrySettings

_REASONS = [None if reason == Reason.CALLED else reason.name.lower() for reason in Reason]
_FIT_FIELDS = (
    "origin_x",
    "origin_y",
    "unit_x",
    "unit_y",
    "doubt",
    "drift",
    "overturned",
    "oddness",
    "surplus",
    "anchor",
    "verdict",
)
_UNCALLED: dict[str, Any] = dict.fromkeys(
    ("well", "sample", "role", "x", "y", "call", "dosage", "genotype", "confidence", "reason")
) | {"role": "sample"}
_CROSSES = ("f1", "f2", "backcross")


def figures_by_entry(outcome: Outcome) -> Iterator[Figures]:
    qualities = outcome.qualities
    columns = {name: outcome.fits[name] for name in _FIT_FIELDS}
    columns |= {name: qualities[name] for name in qualities.dtype.names or ()}
    columns["p_value"] = chdtrc(qualities["degrees_of_freedom"], qualities["chi_square"])
    columns["has_batch"] = outcome.context.entries["has_level"]
    columns["clusters"] = outcome.clusters
    for row in zip(*(column.tolist() for column in columns.values()), strict=True):
        yield dict(zip(columns, row, strict=True))


def summarise_plate(
    plate: Plate, settings: EntrySettings, figures: Figures, is_classic: bool, reference_version: int | None
) -> PlateSummary:
    """As if it were the plate's only read."""
    flags = flags_for(figures, settings, is_classic)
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
        "origin": {"x": figures["origin_x"], "y": figures["origin_y"]} if has_origin else None,
        "clusters": _clusters(figures["clusters"]),
        "qc": _qc(figures, settings),
        "reference_version": reference_version,
        "current_read": True,
        "best_read": True,
        "released": is_released(True, "none", status),
    }
    return cast(PlateSummary, summary)


def _clusters(rows: list[tuple[Any, ...]]) -> list[Cluster]:
    return [
        {
            "dosage": dosage if dosage < DOSAGES else None,
            "angle": angle,
            "spread": spread,
            "weight": weight,
            "count": count,
            "centre": {"x": x, "y": y},
        }
        for dosage, (angle, spread, weight, x, y, count, _) in enumerate(rows)
        if count
    ]


def _qc(figures: Figures, settings: EntrySettings) -> PlateQc:
    counts = [row[-1] for row in figures["clusters"][: settings.ploidy + 1]]
    qc: PlateQc = {
        **count_calls(figures["samples"], counts),
        "separation": _rounded(figures["separation"]),
        "mean_silhouette": _rounded(figures["silhouette"]),
        "proportion_test": None,
        "drift": _rounded(figures["drift"]),
    }
    if figures["degrees_of_freedom"]:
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


def add_details(wells: list[WellResult], ploidy: int, calls: Records, probabilities: Records) -> None:
    rows = np.round(probabilities[:, : ploidy + 1], 6).tolist()
    extras = calls[["projection_x", "projection_y", "silhouette"]].tolist()
    for well, chances, (x, y, silhouette) in zip(wells, rows, extras, strict=True):
        well["probabilities"] = None if isnan(chances[0]) else chances
        well["projection"] = None if well["dosage"] is None else {"x": x, "y": y}
        well["silhouette"] = _rounded(silhouette)
