"""What the plate page's scripts know of a plate: each well's call in words, and all that they need to draw it."""

import math
from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np

from orthocall.plots.layout import frame_plate, group_wells, name_axes
from orthocall.plots.symbols import outline
from orthocall.plots.words import CALLED_ROLES, in_words, name_call
from orthocall.schemas.genotypes import label_dosages
from orthocall.schemas.result import ClusterRenaming, Flag, PlateResult, WellResult
from orthocall.scoring.clusters import cluster_members
from orthocall.scoring.vendor import vendor_dosage
from orthocall.server.dashboard.plate_map import Grid
from orthocall.server.dashboard.wording import percent

SYMBOL_RADIUS = 10
MOST_RINGED = 40


class ShownWell(TypedDict):
    name: str
    sample: str
    role: str
    call: str
    remark: str
    manual: bool
    cluster: int | str | None  # its dosage, or "extra"
    groups: list[int]  # of the legend, its call's first
    flags: list[int]  # those that are about it
    vendor: str | None  # only where the vendor made a call, and ours is not that
    signal: tuple[float, float] | None
    place: tuple[int, int] | None  # its column and row


def describe_plate(plate: PlateResult, grid: Grid | None) -> dict[str, Any]:
    wells, labels, series = plate["wells"], label_dosages(plate), list(group_wells(plate))
    frame, x, y = frame_plate(plate)
    extra = set(cluster_members(wells).get(None, ()))
    flagged = [_flagged_wells(plate, flag) for flag in plate["flags"]]
    named = [flag.get("wells", []) for flag in plate["flags"]]
    in_group = np.column_stack([group.members for group in series]).tolist()
    shown = [
        ShownWell(
            name=well["well"],
            sample=well["sample"] or "",
            role=well["role"],
            call=name_call(well, labels),
            remark=_remark(well, labels),
            manual=well["manual"],
            cluster="extra" if position in extra else well["dosage"],
            groups=[n for n, is_member in enumerate(in_group[position]) if is_member],
            flags=[n for n, names in enumerate(flagged) if well["well"] in names],
            vendor=_differing_vendor_call(plate, well, labels),
            signal=None if math.isnan(signal[0]) else signal,
            place=grid.places[position][::-1] if grid else None,
        )
        for position, (well, signal) in enumerate(zip(wells, zip(x.tolist(), y.tolist(), strict=True), strict=True))
    ]
    origin = plate["origin"]
    lines = [
        {"angle": cluster["angle"], "cluster": "extra" if cluster["dosage"] is None else cluster["dosage"]}
        for cluster in plate["clusters"]
    ]
    return {
        "wells": shown,
        "labels": labels,
        "symbols": [
            {
                "path": outline(symbol.shape, SYMBOL_RADIUS),
                "colour": symbol.colour,
                "scale": symbol.scale,
                **({"fill": f"{symbol.colour}b3", "width": 0.7} if symbol.filled else {"width": 1.3}),
            }
            for _, symbol, _ in series
        ],
        "domains": [frame.x, frame.y],
        "unread": int(np.isnan(x).sum()),
        "off_scale": frame.count_outside(x, y),
        "titles": name_axes(plate),
        "origin": (origin["x"], origin["y"]) if origin else (0, 0),
        "lines": lines if origin else None,
        "grid": grid and {"rows": grid.row_labels, "columns": grid.columns, "numbered": grid.is_plate},
        "flagged": [len(names) for names in flagged],
        "ringed": [name for names in named if len(names) <= MOST_RINGED for name in names],
        "renaming": _open_renaming(plate),
    }


def _engine_cluster(plate: PlateResult, dosage: int | None) -> list[WellResult]:
    """A flag speaks of clusters as the engine named them, whatever a person has called them since."""
    if dosage is None:
        return [well for well in plate["wells"] if well["reason"] == "extra_cluster"]
    return [well for well in plate["wells"] if well["auto_dosage"] == dosage]


def _flagged_wells(plate: PlateResult, flag: Flag) -> set[str]:
    in_clusters = (well["well"] for dosage in flag.get("clusters", ()) for well in _engine_cluster(plate, dosage))
    return set(flag.get("wells") or in_clusters)


def _open_renaming(plate: PlateResult) -> list[ClusterRenaming] | None:
    """A flag's other naming, unless its clusters have been renamed: taking it then would give a third naming."""
    names = next((flag["renaming"]["clusters"] for flag in plate["flags"] if "renaming" in flag), [])
    for name in names:
        members = _engine_cluster(plate, name["dosage"])
        if 2 * sum(well["dosage"] == name["dosage"] for well in members) <= len(members):
            return None
    return names or None


def _remark(well: WellResult, labels: Sequence[str]) -> str:
    if well["role"] not in CALLED_ROLES:
        return ""
    if well["manual"]:
        automatic = well["auto_dosage"]
        remark = f"Set by hand; automatic: {'no call' if automatic is None else labels[automatic]}"
    else:
        remark = in_words(well["reason"]) if well["reason"] else f"{percent(well['confidence'])} sure"
    if "held" in well:
        remark += "; its sample is held back"
    if "one_copy" in well:
        remark += "; its sample has one copy, so a heterozygote is no call"
    expected = well.get("expected_dosage")
    if expected is not None and expected < len(labels):
        remark += f"; control for {labels[expected]}"
    return remark


def _differing_vendor_call(plate: PlateResult, well: WellResult, labels: Sequence[str]) -> str | None:
    theirs = vendor_dosage(well.get("vendor_call"), plate.get("alleles"), plate["ploidy"])
    if theirs is None or theirs == well["dosage"] or well["role"] not in CALLED_ROLES:
        return None
    return labels[theirs]
