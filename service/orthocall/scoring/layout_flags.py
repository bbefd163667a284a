"""Flags for a plate whose samples' names show that it was not laid out as it was scored."""

from collections import defaultdict
from collections.abc import Iterator

from orthocall.schemas.result import Flag, PlateResult

_MOST_DIFFERING = 0.1  # of the samples that have several wells


def layout_flags(plate: PlateResult, likely_blanks: set[str]) -> Iterator[Flag]:
    if "assay" in plate.get("made_up", ()):
        yield from _several_assays(plate)
    if likely_blanks:
        yield from _called_blanks(plate, likely_blanks)


def _several_assays(plate: PlateResult) -> Iterator[Flag]:
    """Assays that share a plate share its samples, whose wells then disagree."""
    calls: defaultdict[str, list[int]] = defaultdict(list)
    for well in plate["wells"]:
        if well["role"] == "sample" and well["sample"] and well["dosage"] is not None:
            calls[well["sample"]].append(well["dosage"])
    repeated = {sample: own for sample, own in calls.items() if len(own) > 1}
    differing = {sample for sample, own in repeated.items() if len(set(own)) > 1}
    are_most_repeated = 2 * sum(map(len, repeated.values())) >= plate["qc"]["called"]
    if are_most_repeated and len(differing) > _MOST_DIFFERING * len(repeated):
        message = (
            f"The file names no assay, and the wells of {len(differing):,} of its {len(repeated):,} repeated samples "
            "disagree, as if it held several. Score it again with a plate map that gives each well's assay."
        )
        wells = [well["well"] for well in plate["wells"] if well["sample"] in differing]
        yield {"code": "several_assays", "severity": "review", "message": message, "wells": wells}


def _called_blanks(plate: PlateResult, names: set[str]) -> Iterator[Flag]:
    """They would hold the plate if they had been marked as NTCs."""
    blanks = [well for well in plate["wells"] if well["role"] == "sample" and well["sample"] in names]
    if (called := [well for well in blanks if well["dosage"] is not None]) and 2 * len(called) >= len(blanks):
        message = (
            f"{called[0]['sample']!r} is named like a blank, and was called like a sample. If it has no DNA, check for "
            "contamination, and give it the role ntc."
        )
        yield {"code": "blank_called", "severity": "review", "message": message, "wells": [w["well"] for w in called]}
