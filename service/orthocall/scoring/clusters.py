"""An entry's clusters, as a result lists them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from orthocall.engine.geometry import describe_clusters
from orthocall.engine.records import DOSAGES, EXTRA, NONE
from orthocall.schemas.result import Cluster, PlateResult, WellResult
from orthocall.scoring.signals import plotted_signals


def list_clusters(rows: list[tuple[Any, ...]]) -> list[Cluster]:
    """From one entry's row of `describe_clusters`."""
    return [
        {
            "dosage": dosage if dosage < DOSAGES else None,
            "angle": angle,
            "spread": spread,
            "weight": weight,
            "count": count,
            "centre": {"x": x, "y": y},
        }
        for dosage, (angle, spread, weight, x, y, count) in enumerate(rows)
        if count
    ]


def cluster_members(wells: Sequence[WellResult]) -> dict[int | None, list[int]]:
    """The positions of each cluster's wells, by dosage. None is the extra cluster, which fits no genotype."""
    members = defaultdict(list)
    for position, well in enumerate(wells):
        if well["dosage"] is not None or well["reason"] == "extra_cluster":
            members[well["dosage"]].append(position)
    return dict(members)


def clusters_of(plate: PlateResult) -> list[Cluster]:
    """From its wells' final calls."""
    names = np.full(len(plate["wells"]), NONE)
    for dosage, positions in cluster_members(plate["wells"]).items():
        names[positions] = EXTRA if dosage is None else dosage
    x, y = plotted_signals(plate["wells"])
    members = np.flatnonzero((names != NONE) & ~np.isnan(x))
    origin = [plate["origin"]["x"], plate["origin"]["y"]] if plate["origin"] else [0.0, 0.0]
    rows = describe_clusters(x[members], y[members], np.zeros_like(members), names[members], np.array([origin]))
    return list_clusters(rows[0].tolist())
