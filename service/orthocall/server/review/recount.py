"""The figures of an entry that depend on its calls, worked out again from the final ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NotRequired

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict

from orthocall.schemas.result import Cluster, PlateQc, PlateResult, VendorComparison, WellResult
from orthocall.scoring.counts import count_calls
from orthocall.scoring.signals import plotted_signals
from orthocall.scoring.vendor import compare_with_vendor


class Recount(TypedDict):
    clusters: list[Cluster]
    qc: PlateQc
    vendor: NotRequired[VendorComparison]


def recount(plate: PlateResult) -> Recount:
    figures = Recount(clusters=_clusters(plate), qc=_qc(plate))
    if comparison := compare_with_vendor(plate):
        figures["vendor"] = comparison
    return figures


def cluster_members(wells: Sequence[WellResult]) -> dict[int | None, list[int]]:
    """The positions of each cluster's wells, by dosage. None is the extra cluster, which fits no genotype."""
    members = defaultdict(list)
    for position, well in enumerate(wells):
        if well["dosage"] is not None or well["reason"] == "extra_cluster":
            members[well["dosage"]].append(position)
    return dict(members)


def _clusters(plate: PlateResult) -> list[Cluster]:
    members = cluster_members(plate["wells"])
    total = sum(map(len, members.values()))
    x, y = plotted_signals(plate["wells"])
    points = x + 1j * y
    origin = complex(plate["origin"]["x"], plate["origin"]["y"]) if plate["origin"] else 0j
    dosages = [dosage for dosage in (*range(plate["ploidy"] + 1), None) if dosage in members]
    return [_cluster(dosage, points[members[dosage]], origin, total) for dosage in dosages]


def _cluster(dosage: int | None, points: NDArray[np.complex128], origin: complex, total: int) -> Cluster:
    centre = complex(points.mean())
    angle = np.angle(centre - origin)
    across = ((points - origin) * np.exp(-1j * angle)).imag
    return {
        "dosage": dosage,
        "angle": float(np.degrees(angle)),
        "spread": float(np.hypot.reduce(across, initial=0) / np.sqrt(len(points))),
        "weight": len(points) / total,
        "count": len(points),
        "centre": {"x": centre.real, "y": centre.imag},
    }


def _qc(plate: PlateResult) -> PlateQc:
    qc, ploidy = plate["qc"], plate["ploidy"]
    tally = Counter(well["dosage"] for well in plate["wells"] if well["role"] == "sample")
    counts = [tally[dosage] for dosage in range(ploidy + 1)]
    return {**qc, **count_calls(qc["samples"], counts)}
