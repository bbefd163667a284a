"""The rule for release. Whatever gives out a call, or stores whether it may, asks here."""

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


def flatten_well(plate: PlateSummary, well: WellResult, unreleased: bool) -> WellResult:
    """The well for a row of its own, where no status stands over it. `unreleased` leaves a held call in place too."""
    if held := well.get("held"):
        is_given = unreleased and held != "excluded"
        return {**well, "provisional_call": well["call"]} if is_given else {**hold_back(well), "reason": held}
    if plate["released"]:
        return well
    return {**well, "provisional_call": well["call"]} if unreleased else hold_back(well)


def hold_back_samples(plate: PlateResult) -> PlateResult:
    """For a result that is given out with its wells nested, where the plate's status cannot speak for a held sample."""
    return {**plate, "wells": [flatten_well(plate, well, False) if "held" in well else well for well in plate["wells"]]}
