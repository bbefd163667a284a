"""What the plate page knows of each well: its call in words, and where it is drawn."""

import math
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from orthocall.plots.plot import frame_plate, label_dosages
from orthocall.plots.words import CALLED_ROLES, in_words, name_call
from orthocall.schemas.result import PlateResult, WellResult
from orthocall.scoring.clusters import cluster_members
from orthocall.scoring.vendor import vendor_dosage
from orthocall.server.dashboard.plate_map import Grid
from orthocall.server.dashboard.wording import percent

Place = tuple[float, float] | None


class ShownWell(TypedDict):
    name: str
    sample: str
    role: str
    call: str
    remark: str
    cluster: int | str | None  # its dosage, or "extra"
    vendor: str | None  # only where the vendor made a call, and ours is not that
    plot: Place
    map: Place


def describe_wells(plate: PlateResult, grid: Grid | None) -> list[ShownWell]:
    wells, labels = plate["wells"], label_dosages(plate)
    frame, x, y = frame_plate(plate, titled=False)
    on_plot = _places(frame.across(x), frame.down(y))
    on_map = _places(*grid.centres()) if grid else [None] * len(wells)
    extra = set(cluster_members(wells).get(None, ()))
    return [
        ShownWell(
            name=well["well"],
            sample=well["sample"] or "",
            role=well["role"],
            call=name_call(well, labels),
            remark=_remark(well, labels),
            cluster="extra" if position in extra else well["dosage"],
            vendor=_differing_vendor_call(plate, well, labels),
            plot=on_plot[position],
            map=on_map[position],
        )
        for position, well in enumerate(wells)
    ]


def _places(across: NDArray[np.float64], down: NDArray[np.float64]) -> list[Place]:
    """On whole pixels, as the symbols are."""
    pairs = zip(np.rint(across).tolist(), np.rint(down).tolist(), strict=True)
    return [None if math.isnan(x) else (x, y) for x, y in pairs]


def _remark(well: WellResult, labels: Sequence[str]) -> str:
    if well["role"] not in CALLED_ROLES:
        return ""
    if well["manual"]:
        automatic = well["auto_dosage"]
        remark = f"Set by hand; automatic: {'no call' if automatic is None else labels[automatic]}"
    else:
        remark = in_words(well["reason"]) if well["reason"] else f"{percent(well['confidence'])} sure"
    expected = well.get("expected_dosage")
    if expected is not None and expected < len(labels):
        remark += f"; control for {labels[expected]}"
    return remark


def _differing_vendor_call(plate: PlateResult, well: WellResult, labels: Sequence[str]) -> str | None:
    theirs = vendor_dosage(well.get("vendor_call"), plate.get("alleles"), plate["ploidy"])
    if theirs is None or theirs == well["dosage"] or well["role"] not in CALLED_ROLES:
        return None
    return labels[theirs]
