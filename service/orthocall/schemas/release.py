"""The rule for release. Whatever gives out a call, or stores whether it may, asks here."""

from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.result import PlateResult, PlateSummary, Review, Status, WellResult


def is_released(current_read: bool, review: Review, status: Status) -> bool:
    """A person vouches for it, or it passed and has never been put before one."""
    return current_read and (review == "approved" or (review == "none" and status == "pass"))


def is_well_released(plate: PlateSummary, well: WellResult) -> bool:
    return plate["released"] and "held" not in well


def settle_release(plate: PlateSummary) -> None:
    """After a change to its status, review or read."""
    plate["released"] = is_released(plate["current_read"], plate.get("review", "none"), plate["status"])


def hold_back(well: WellResult) -> WellResult:
    """The well as a flat output gives it when its call is not released."""
    call = well["call"] or well.get("provisional_call")
    engines = well.get("auto_dosage", well["dosage"])
    return {**well, "call": None, "dosage": None, "genotype": None, "provisional_call": call, "auto_dosage": engines}


def halve_call(plate: PlateSummary, well: WellResult) -> WellResult:
    """For a well that has `one_copy`, where a heterozygote is no genotype."""
    if (dosage := well["dosage"]) is None or len(well["call"] or "") == 1:
        return well
    copies = None if dosage == 1 else dosage // 2
    call, genotype = spell_calls(1)[copies], spell_genotypes(1, plate.get("alleles"))[copies]
    engines = well.get("auto_dosage", dosage)
    halved: WellResult = {**well, "call": call, "dosage": copies, "genotype": genotype, "auto_dosage": engines}
    return halved if call else {**halved, "confidence": None, "reason": "outlier"}


def flatten_well(plate: PlateSummary, well: WellResult, unreleased: bool) -> WellResult:
    """The well for a row of its own, where no status stands over it. `unreleased` leaves a held call in place too."""
    if "one_copy" in well:
        well = halve_call(plate, well)
    if held := well.get("held"):
        is_given = unreleased and held != "excluded"
        return {**well, "provisional_call": well["call"]} if is_given else {**hold_back(well), "reason": held}
    if plate["released"]:
        return well
    return {**well, "provisional_call": well["call"]} if unreleased else hold_back(well)


def give_out(plate: PlateResult, unreleased: bool = False) -> PlateResult:
    """For a result with its wells nested, where the plate's status and ploidy cannot speak for every sample."""
    wells = plate["wells"].copy()
    for position, well in enumerate(wells):
        if "held" in well:
            wells[position] = flatten_well(plate, well, unreleased)
        elif "one_copy" in well:
            wells[position] = halve_call(plate, well)
    return {**plate, "wells": wells}
