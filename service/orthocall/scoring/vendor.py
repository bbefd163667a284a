"""What a vendor's call means, and where it differs from ours."""

import re
from collections.abc import Sequence
from functools import lru_cache

from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import PlateResult, PlateSummary, VendorComparison, WellResult

_NO_CALL = re.compile(
    r"|\?|-|--|\./\.|n/?a|n/n|nn|ntc|no ?call|no ?amp.*|negative.*|und(etermined)?|unknown|uncallable|unused|empty"
    r"|invalid|missing|bad|dupe|over|short|none"
)
_HETEROZYGOUS = {"both", "both alleles", "het", "heterozygote", "heterozygous"}
_AXES = {"allele x": 0, "allele y": 1, "allele 1": 0, "allele 2": 1, "allele1": 0, "allele2": 1, "x": 0, "y": 1}
_UNREAD_SHOWN = 5
_BASES = re.compile(r"[acgt]+|-")


def vendor_dosage(vendor_call: str | None, alleles: Alleles | None, ploidy: int) -> int | None:
    """Copies of the Y allele. None for a no-call, and for a call that cannot be read without knowing the alleles."""
    if not vendor_call:
        return None
    names = (alleles["x"].lower(), alleles["y"].lower()) if alleles else ()
    return _dosage(_tidy(vendor_call), names, ploidy)


def compare_with_vendor(plate: PlateResult) -> VendorComparison | None:
    """None where no well has a vendor's call. A call that we cannot read counts neither way, and is reported."""
    wells = [well for well in plate["wells"] if "vendor_call" in well]
    calls = {well["vendor_call"] for well in wells}
    if not any(calls):
        return None
    dosages = {call: vendor_dosage(call, plate.get("alleles"), plate["ploidy"]) for call in calls}
    declined = {call for call in calls if _NO_CALL.fullmatch(_tidy(call or ""))}
    comparison = VendorComparison(compared=0, disagreeing_wells=[], only_vendor_called=0, only_we_called=0)
    unread = {call for call in calls - declined if call and dosages[call] is None}
    comparison["not_compared"] = sum(well["vendor_call"] in unread for well in wells) if unread else 0
    comparison["unread_calls"] = sorted(unread)[:_UNREAD_SHOWN]
    for well in wells:
        theirs, ours = dosages[well["vendor_call"]], well["dosage"]
        if theirs is None:
            comparison["only_we_called"] += ours is not None and well["vendor_call"] in declined
        elif ours is None:
            comparison["only_vendor_called"] += well["role"] in ("sample", "control")
        else:
            comparison["compared"] += 1
            if theirs != ours:
                comparison["disagreeing_wells"].append(well["well"])
    return comparison


def vendor_agreement(plate: PlateSummary, wells: Sequence[WellResult]) -> list[bool | None]:
    """For some of its wells: whether the two calls agree, or None unless there are two to compare."""
    if not (comparison := plate.get("vendor")):
        return [None] * len(wells)
    differing, alleles, ploidy = set(comparison["disagreeing_wells"]), plate.get("alleles"), plate["ploidy"]
    readable = {
        call for call in {w.get("vendor_call") for w in wells} if vendor_dosage(call, alleles, ploidy) is not None
    }
    return [
        well["well"] not in differing if well["dosage"] is not None and well.get("vendor_call") in readable else None
        for well in wells
    ]


def _tidy(call: str) -> str:
    return " ".join(call.lower().split())


@lru_cache(maxsize=4096)
def _dosage(call: str, alleles: tuple[str, ...], ploidy: int) -> int | None:
    if _NO_CALL.fullmatch(call):
        return None
    if call in _HETEROZYGOUS:
        return 1 if ploidy == 2 else None
    if re.fullmatch(r"[0-9](\.0+)?", call):
        return int(call[0]) if int(call[0]) <= ploidy else None
    call = re.sub(r"^(homo|hetero)zygous\s*", "", call)
    copies = [copy.strip() for copy in re.split(r"[:/|]", call)]
    if len(copies) == 1 and re.fullmatch(r"[xy]{2,}|[acgt]{2,}", call) and len(call) == ploidy:
        copies = list(call)
    axes = [_axis(copy, alleles) for copy in copies]
    if None in axes:
        # Two different bases are a heterozygote, whichever dye each has.
        unlike_bases = len(set(copies)) == len(copies) == ploidy == 2 and all(map(_BASES.fullmatch, copies))
        return 1 if unlike_bases and not alleles else None
    if len(axes) == ploidy:
        return axes.count(1)
    # `Allele X` or `A:A` is a homozygote at any ploidy.
    return ploidy * (axes[0] == 1) if len(set(axes)) == 1 else None


def _axis(copy: str, alleles: tuple[str, ...]) -> int | None:
    # Applied Biosystems puts the assay's name first, as in `C__361257_10-G`.
    for name in (copy, copy.rpartition("-")[2]):
        if name in alleles:
            return alleles.index(name)
    return _AXES.get(copy)
