"""Codes and figures as a person would say them. These are the templates' filters."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

from orthocall.plots.plot import describe_entry, label_dosages
from orthocall.plots.words import describe_change, in_words, name_action
from orthocall.schemas.job import Job
from orthocall.schemas.result import PlateSummary


class Standing(NamedTuple):
    label: str
    tone: str  # a class in base.css


def standing(plate: Mapping[str, Any]) -> Standing:
    """An entry's status, review and read in one word. It takes an entry, a read or a listed call."""
    status = plate.get("status") or plate["plate_status"]
    if not plate["current_read"]:
        return Standing("Other read", "note")
    if plate["review"] in ("approved", "rejected"):
        return Standing(in_words(plate["review"]), "pass" if plate["released"] else "fail")
    if status == "fail":
        return Standing("Failed", "fail")
    if plate["review"] == "pending":
        return Standing("To review", "review")
    return Standing("Passed", "pass")


def identify_plate(job_id: str, n: int, plate: PlateSummary) -> dict[str, object]:
    """What a script needs to decide on a plate, and to say what that did."""
    standing = {"version": plate["version"], "review": plate["review"], "released": plate["released"]}
    return {"job": job_id, "n": n, "name": describe_entry(plate), **standing}


def job_name(job: Job) -> str:
    return job["external_id"] or job["file_name"] or f"Job {job['id'][:8]}"


def percent(share: float | None, places: int = 1) -> str:
    """Anything short of all stays short of 100%."""
    return (
        "\N{EN DASH}" if share is None else f"{share if share >= 1 else min(share, 1 - 0.01 / 10**places):.{places}%}"
    )


FILTERS = {
    "action": name_action,
    "counted": lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    "describe_change": describe_change,
    "figure": lambda value, form=".1f": "\N{EN DASH}" if value is None else format(value, form),
    "file_stem": lambda job: job["external_id"] or PurePath(job_name(job)).stem,
    "genotypes": label_dosages,
    "identity": lambda plate: identify_plate(plate["job_id"], plate["n"], plate),
    "in_words": in_words,
    "job_name": job_name,
    "number": "{:,}".format,
    "percent": percent,
    "standing": standing,
}
