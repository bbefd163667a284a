"""The figures of an entry that depend on its calls, worked out again from the final ones."""

from collections import Counter
from typing import NotRequired

from typing_extensions import TypedDict

from orthocall.schemas.result import Cluster, PlateQc, PlateResult, VendorComparison
from orthocall.scoring.clusters import clusters_of
from orthocall.scoring.counts import count_calls
from orthocall.scoring.vendor import compare_with_vendor


class Recount(TypedDict):
    clusters: list[Cluster]
    qc: PlateQc
    vendor: NotRequired[VendorComparison]


def recount(plate: PlateResult) -> Recount:
    figures = Recount(clusters=clusters_of(plate), qc=_qc(plate))
    if comparison := compare_with_vendor(plate):
        figures["vendor"] = comparison
    return figures


def _qc(plate: PlateResult) -> PlateQc:
    qc, ploidy = plate["qc"], plate["ploidy"]
    tally = Counter(well["dosage"] for well in plate["wells"] if well["role"] == "sample")
    counts = [tally[dosage] for dosage in range(ploidy + 1)]
    return {**qc, **count_calls(qc["samples"], counts)}
