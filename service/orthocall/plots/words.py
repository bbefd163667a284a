"""Codes and changes as a person would say them, for the report and the pages alike."""

from collections import defaultdict
from collections.abc import Sequence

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
    "failed_sample": "The sample failed on most assays",
}
_ACTIONS = {
    "override": "Recalled",
    "revert": "Back to automatic",
    "rename": "Renamed a cluster",
    "omit": "Changed the omitted wells",
    "rescore": "Scored again",
    "undo": "Undid an edit",
    "explain": "Gave a reason for an earlier change",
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


def in_words(code: str) -> str:
    return _WORDS.get(code) or code.replace("_", " ").capitalize()


def name_action(code: str) -> str:
    return _ACTIONS.get(code) or in_words(code)


def describe_change(change: HistoryItem, labels: Sequence[str]) -> list[tuple[str, list[str]]]:
    """What it did: a line for each kind of well, with those wells. `labels` names the plate's dosages."""
    before, after = change["before"], change["after"]
    moves = defaultdict(list)
    for old, new in zip(before.get("wells", ()), after.get("wells", ()), strict=True):
        moves[name_call(old, labels), name_call(new, labels)].append(new["well"])
    recalls = [
        (f"Still {new}" if old == new else f"{old} → {new}", names)
        for (old, new), names in sorted(moves.items(), key=lambda move: len(set(move[0])), reverse=True)
    ]
    lines = []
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
    return recalls + [(line, []) for line in lines]


def name_call(well: WellState | WellResult, labels: Sequence[str]) -> str:
    if well["dosage"] is not None:
        return labels[well["dosage"]]
    return "No call" if well["role"] in CALLED_ROLES else in_words(well["role"])


def name_wells(names: Sequence[str]) -> str:
    """For a passing message. The history names them all."""
    rest = len(names) - WELLS_NAMED
    return ", ".join(names[:WELLS_NAMED]) + (f" and {rest:,} more, named in the history" if rest > 0 else "")
