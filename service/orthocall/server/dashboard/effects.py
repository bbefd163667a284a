"""What a change did beyond what was asked, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict, get_args

from orthocall.plots.words import in_words, name_action, name_call, name_wells
from orthocall.schemas.genotypes import label_dosages
from orthocall.schemas.result import PlateResult
from orthocall.schemas.review import EditAction, HistoryItem, WellState

_Move = tuple[WellState, WellState]


class Effects(TypedDict):
    said: list[str]
    recalled: list[str]  # Wells that no one chose, and that have other calls now, so that the plot needs another look.


def further_effects(plate: PlateResult, history: Sequence[HistoryItem]) -> Effects:
    """Of the last line of the plate's history, which made it as it is."""
    *earlier, change = history
    labels = label_dosages(plate)
    moves = list(zip(change["before"].get("wells", ()), change["after"].get("wells", ()), strict=True))
    # Only scoring again, which makes a new run, calls wells that were not chosen.
    others = [
        (old, new)
        for old, new in moves
        if "run" in change["after"] and old["role"] == new["role"] and old["dosage"] != new["dosage"]
    ]
    said = [
        *_recalls(others, labels),
        *(_merges(plate, moves, labels) if change["action"] == "rename" else ()),
        *_others_edits(change, earlier, moves),
        *_standing(change),
    ]
    return {"said": said, "recalled": [new["well"] for _, new in others]}


def _recalls(moves: Sequence[_Move], labels: Sequence[str]) -> Iterator[str]:
    names = defaultdict(list)
    for old, new in moves:
        names[f"{name_call(old, labels)} → {name_call(new, labels)}"].append(new["well"])
    for move, wells in names.items():
        yield f"It changed other calls, {move}: {name_wells(wells)}."


def _merges(plate: PlateResult, moves: Sequence[_Move], labels: Sequence[str]) -> Iterator[str]:
    was = {old["well"]: old["dosage"] for old, _ in moves}
    sources = defaultdict(set)
    for well in plate["wells"]:
        if well["dosage"] is not None:
            sources[well["dosage"]].add(was.get(well["well"], well["dosage"]))
    for dosage, clusters in sources.items():
        if len(clusters) > 1:
            names = sorted("the extra cluster" if cluster is None else labels[cluster] for cluster in clusters)
            yield f"Clusters were merged: {' and '.join(names)} are now one, called {labels[dosage]}."


def _others_edits(change: HistoryItem, earlier: Sequence[HistoryItem], moves: Sequence[_Move]) -> Iterator[str]:
    standing: list[HistoryItem] = []
    for line in earlier:
        if line["action"] == "undo":
            standing.pop()
        elif line["action"] in get_args(EditAction):
            standing.append(line)
    if change["action"] == "undo":
        if (undone := standing[-1])["actor"] != change["actor"]:
            yield f"The edit that was undone was by {undone['actor']}: {name_action(undone['action']).lower()}."
        return
    authors = {well["well"]: line["actor"] for line in standing for well in line["after"].get("wells", ())}
    replaced = defaultdict(list)
    for old, _ in moves:
        if old["manual"] and (author := authors.get(old["well"], change["actor"])) != change["actor"]:
            replaced[author].append(old["well"])
    for author, wells in replaced.items():
        yield f"It replaced what {author} had set by hand on {name_wells(wells)}."


def _standing(change: HistoryItem) -> Iterator[str]:
    before, after = change["before"], change["after"]
    if before.get("review") == "approved":
        yield "The plate's approval was withdrawn, and so was what it had added to the assay's memory."
    elif before.get("review") == "none" and change["action"] != "reopen":
        yield "The plate now waits for review."
    if "status" in after:
        yield f"Its status went from {in_words(before['status'])} to {in_words(after['status'])}."
    if after.get("current_read"):
        yield "The read that was current is set aside, and its calls are not released."
    if "released" in after:
        yield "Its calls are now released." if after["released"] else "Its calls are held back until it is approved."
