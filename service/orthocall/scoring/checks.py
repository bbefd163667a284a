"""Flags that come from an entry's labels and not from the engine: its alleles, its dyes and the vendor's calls."""

from collections.abc import Iterator

from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Alleles
from orthocall.schemas.dyes import is_swapped, turned
from orthocall.schemas.genotypes import label_dosages, spelt_ploidy
from orthocall.schemas.release import settle_release
from orthocall.schemas.result import Flag, PlateResult
from orthocall.scoring.flags import describe_renaming, status_of
from orthocall.scoring.settings import registered_alleles
from orthocall.scoring.vendor import compare_with_vendor, vendor_dosage

CODES = ("allele_conflict", "vendor_mirrored", "vendor_disagrees", "vendor_ploidy", "dye_order_unknown")
MOST_DISAGREEING = 0.25  # as a share of the wells that both called
_MIRRORED = 0.75  # of the wells that differ


def check_labels(plate: PlateResult, record: Assay) -> None:
    """Give a plate that has the engine's calls its vendor comparison and these flags, in place of any that it had."""
    if comparison := compare_with_vendor(plate):
        plate["vendor"] = comparison
    if plate["status"] == "fail":
        return
    found: list[Flag] = [{"code": code, "severity": "review", "message": text} for code, text in _doubts(plate, record)]
    for flag in found:
        if flag["code"] == "vendor_disagrees":
            flag["wells"] = plate["vendor"]["disagreeing_wells"]
        else:
            flag["clusters"] = [cluster["dosage"] for cluster in plate["clusters"]]
    plate["flags"] = flags = [
        *found,
        *(_in_alleles(plate, flag) for flag in plate["flags"] if flag["code"] not in CODES),
    ]
    plate["status"] = status_of(flags)
    plate["reason"] = None if plate["status"] == "pass" else flags[0]["code"]
    settle_release(plate)


def _in_alleles(plate: PlateResult, flag: Flag) -> Flag:
    """Its message names the clusters as the plot does."""
    if "renaming" not in flag:
        return flag
    names: dict[int | None, str | None] = {None: None} | dict(enumerate(label_dosages(plate)))
    return {**flag, "message": describe_renaming(flag["renaming"]["clusters"], names)}


def _doubts(plate: PlateResult, record: Assay) -> Iterator[tuple[str, str]]:
    alleles, registered = plate.get("alleles"), registered_alleles(plate, record)
    if alleles and registered and _spelt(alleles).upper() != _spelt(registered).upper():
        seen = f"The plate's alleles are {_spelt(alleles)}, and the assay registry's are {_spelt(registered)}."
        yield "allele_conflict", f"{seen} Correct one of them."
    calls = {well.get("vendor_call") for well in plate["wells"]} if "vendor" in plate else set()
    if (ploidy := spelt_ploidy(calls)) and ploidy != plate["ploidy"]:
        seen = f"The vendor's calls spell {ploidy} alleles, but the plate was scored at ploidy {plate['ploidy']}."
        yield "vendor_ploidy", f"{seen} Score it again with the right one."
    if disagreement := _disagreement(plate):
        yield disagreement
    elif alleles and (lack := _missing_dyes(plate, record)):
        # Vendor's calls that name the bases, and agree with ours, show the order.
        readings = (
            [vendor_dosage(call, pair, plate["ploidy"]) for call in calls] for pair in (alleles, turned(alleles))
        )
        if next(readings) == next(readings) or not plate["vendor"]["compared"]:
            yield "dye_order_unknown", f"The alleles {_spelt(alleles)} may be the wrong way round. {lack}"


def _disagreement(plate: PlateResult) -> tuple[str, str] | None:
    comparison = plate.get("vendor")
    if (
        not comparison
        or len(differing := set(comparison["disagreeing_wells"])) <= MOST_DISAGREEING * comparison["compared"]
    ):
        return None
    alleles, ploidy = plate.get("alleles"), plate["ploidy"]
    mirrored = sum(
        vendor_dosage(well.get("vendor_call"), alleles, ploidy) == ploidy - (well["dosage"] or 0)
        for well in plate["wells"]
        if well["well"] in differing
    )
    seen = f"{len(differing):,} of the vendor's {comparison['compared']:,} calls differ from ours"
    if mirrored >= _MIRRORED * len(differing):
        advice = "The alleles, or the dyes, are swapped here or at the vendor. Check which dye reports which allele."
        return "vendor_mirrored", f"{seen}, and are their mirror image. {advice}"
    return "vendor_disagrees", f"{seen}. Check the clusters' names, the ploidy and the alleles."


def _missing_dyes(plate: PlateResult, record: Assay) -> str | None:
    """What would settle the order, if it is open."""
    dyes, registered, source = plate.get("dyes"), record.get("dyes"), plate.get("alleles_source")
    if dyes and plate.get("y_first") and source != "reviewer" and not (registered and record.get("alleles")):
        x, y = dyes["x"], dyes["y"]
        return f"The file has {y} first, but x is {x}. Register the assay's dyes, or confirm the file's as {x},{y}."
    if source != "registry":
        return None
    if registered and not dyes:
        return "The registry gives them by dye, and the plate does not name its dyes. Send it with `dyes`."
    if not dyes or not record.get("alleles") or is_swapped(dyes, registered) is not None:
        return None
    advice = "Say in the registry which dye reports each allele, and give the file's dyes if it does not name them."
    if registered:
        return f"The plate's dyes are {_spelt(dyes)}, and the registry's are {_spelt(registered)}. {advice}"
    return f"Here x is {dyes['x']}, and in most files it is FAM. {advice}"


def _spelt(pair: Alleles) -> str:
    return f"{pair['x']}/{pair['y']}"
