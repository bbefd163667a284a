"""Codes and figures as a person would say them. These are the templates' filters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from orthocall.schemas.job import Job
from orthocall.schemas.result import WellResult
from orthocall.schemas.review import HistoryItem, WellState

WELLS_NAMED = 8
CALLED_ROLES = ("sample", "control")

# Any other code reads well enough with spaces for its underscores.
_WORDS = {
    "ntc": "NTC",
    "ntc_amplified": "NTC amplified",
    "omit": "Omitted",
    "manual": "Set by hand",
    "hardy_weinberg": "Hardy-Weinberg",
    "failed_sample": "The sample failed on every assay",
}
_ACTIONS = {
    "override": "Recalled",
    "revert": "Back to automatic",
    "rename": "Renamed a cluster",
    "omit": "Changed the omitted wells",
    "rescore": "Scored again",
    "undo": "Undid an edit",
    "choose": "Chose this read",
    "approve": "Approved",
    "reject": "Rejected",
    "reopen": "Reopened",
    "supersede": "Replaced by another read",
    "reinstate": "Made the current read again",
    "pass_over": "Chose another read",
    "hold": "Held for a person",
    "replace": "Replaced by scoring the job again",
    "alleles": "Corrected the alleles",
    "follow_registry": "Changed the registry",
    "score_again": "Made this job, by scoring another again",
    "move": "Changed the study",
    "mend": "Changed the samples",
    "cancel": "Cancelled the job",
}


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


def in_words(code: str) -> str:
    return _WORDS.get(code) or code.replace("_", " ").capitalize()


def job_name(job: Job) -> str:
    return job["external_id"] or job["file_name"] or f"Job {job['id'][:8]}"


def describe_change(change: HistoryItem, labels: Sequence[str]) -> list[str]:
    """What it did, in a line for each kind of well. `labels` names the entry's dosages."""
    before, after = change["before"], change["after"]
    moves = defaultdict(list)
    for old, new in zip(before.get("wells", ()), after.get("wells", ()), strict=True):
        moves[name_call(old, labels), name_call(new, labels)].append(new["well"])
    lines = [
        f"{f'Still {new}' if old == new else f'{old} → {new}'}: {_name_wells(names)}"
        for (old, new), names in sorted(moves.items(), key=lambda move: len(set(move[0])), reverse=True)
    ]
    if "alleles" in after:
        old_pair, new_pair = (
            "{x}/{y}".format_map(pair) if pair else "none" for pair in (before["alleles"], after["alleles"])
        )
        lines.append(f"Alleles: {old_pair} → {new_pair}")
    if "samples" in after:
        lines.append(after["samples"])
    if "study" in after:
        lines.append(f"Study: {before['study'] or 'none'} → {after['study'] or 'none'}")
    if "status" in after:
        lines.append(f"Status: {before['status']} → {after['status']}")
    if "released" in after:
        lines.append("Calls released" if after["released"] else "Calls held back")
    return lines


def name_call(well: WellState | WellResult, labels: Sequence[str]) -> str:
    if well["dosage"] is not None:
        return labels[well["dosage"]]
    return "No call" if well["role"] in CALLED_ROLES else in_words(well["role"])


def _name_wells(names: Sequence[str]) -> str:
    rest = len(names) - WELLS_NAMED
    return ", ".join(names[:WELLS_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def percent(share: float | None, places: int = 1) -> str:
    """Anything short of all stays short of 100%."""
    return (
        "\N{EN DASH}" if share is None else f"{share if share >= 1 else min(share, 1 - 0.01 / 10**places):.{places}%}"
    )


FILTERS = {
    "action": lambda code: _ACTIONS.get(code) or in_words(code),
    "counted": lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    "describe_change": describe_change,
    "figure": lambda value, form=".1f": "\N{EN DASH}" if value is None else format(value, form),
    "file_stem": lambda job: job["external_id"] or PurePath(job_name(job)).stem,
    "in_words": in_words,
    "job_name": job_name,
    "number": "{:,}".format,
    "percent": percent,
    "standing": standing,
}
