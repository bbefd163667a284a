"""Turns what a reviewer asks for into an Edit, or refuses it. Nothing here touches the database."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan

from orthocall.errors import Fault, InputError
from orthocall.schemas.batch import ReferenceChoice, Role
from orthocall.schemas.result import PlateResult
from orthocall.schemas.review import ClusterName, EditAction, State, WellCall, WellOmission
from orthocall.schemas.wells import well_key
from orthocall.scoring.clusters import cluster_members
from orthocall.scoring.signals import plotted_signals

_NEVER_CALLED = {"ntc": "is a no-template control", "empty": "is empty", "omit": "is omitted"}


@dataclass(frozen=True)
class Edit:
    """Wells are given by position. A change of role, or a `reference`, has the entry scored again."""

    calls: Mapping[int, int | None] = field(default_factory=dict)
    reverted: Collection[int] = ()
    roles: Mapping[int, Role] = field(default_factory=dict)
    reference: ReferenceChoice | None = None
    is_undo: bool = False


def plan_overrides(plate: PlateResult, calls: Sequence[WellCall]) -> Edit:
    positions = _find_wells(plate, [call["well"] for call in calls])
    dosages = dict(zip(positions, (call["dosage"] for call in calls), strict=True))
    x, _ = plotted_signals(plate["wells"])
    problems = {}
    for position, dosage in dosages.items():
        well = plate["wells"][position]
        if well["role"] in _NEVER_CALLED:
            problems[well["well"]] = f"{_NEVER_CALLED[well['role']]}, so it takes no call"
        elif dosage is not None and isnan(x[position]):
            problems[well["well"]] = "is a failed read, with no signal to call"
        elif problem := _beyond_ploidy(plate, dosage):
            problems[well["well"]] = problem
    _refuse_wells(problems)
    return Edit(calls=dosages)


def plan_revert(plate: PlateResult, names: Sequence[str] | None) -> Edit:
    return Edit(reverted=range(len(plate["wells"])) if names is None else _find_wells(plate, names))


def plan_renaming(plate: PlateResult, names: Sequence[ClusterName]) -> Edit:
    """All at once, so that two clusters can swap names."""
    members = cluster_members(plate["wells"])
    if problem := next(_renaming_problems(plate, members, names), None):
        raise InputError(f"{problem} Nothing was changed.", [{"field": "clusters", "message": problem}])
    return Edit(calls={position: name["new_dosage"] for name in names for position in members[name["dosage"]]})


def plan_omissions(
    plate: PlateResult, sent_roles: Sequence[Role], omissions: Sequence[WellOmission], lost: Mapping[str, int | None]
) -> Edit:
    """A well that is taken back gets the role that it was sent with, and any manual call that it `lost` meanwhile."""
    positions = _find_wells(plate, [omission["well"] for omission in omissions])
    roles: dict[int, Role] = {}
    problems = {}
    for position, omission in zip(positions, omissions, strict=True):
        roles[position] = "omit" if omission["omit"] else sent_roles[position]
        if sent_roles[position] == "omit" and not omission["omit"]:
            problems[omission["well"]] = "was submitted as omitted, so what it holds is not known"
    _refuse_wells(problems)
    omitted = [position for position, role in roles.items() if role == "omit"]
    back = {position: plate["wells"][position]["well"] for position, role in roles.items() if role != "omit"}
    return Edit({position: lost[name] for position, name in back.items() if name in lost}, omitted, roles)


def carry_renaming(old: PlateResult, scored: PlateResult, calls: Mapping[int, int | None]) -> dict[int, int | None]:
    """Calls for wells that a re-score has newly put in a cluster, where a person has given that cluster another name.

    Most of its other wells decide. If it has no others, and any cluster was renamed, its name cannot be told.
    """
    names: dict[int | None, int | None] = {}
    newcomers: dict[int, int | None] = {}
    for cluster, members in cluster_members(scored["wells"]).items():
        before = {position: old["wells"][position] for position in members if position not in calls}
        new = {position for position, well in before.items() if well["dosage"] != cluster or well["role"] == "omit"}
        newcomers |= dict.fromkeys(new, cluster)
        if votes := Counter(calls.get(position, cluster) for position in members if position not in new):
            names[cluster] = votes.most_common(1)[0][0]
    if all(name == cluster for cluster, name in names.items()):
        return {}
    return {position: names.get(cluster) for position, cluster in newcomers.items() if names.get(cluster) != cluster}


def plan_undo(plate: PlateResult, action: EditAction, before: State) -> Edit:
    """Put back what the history says that an edit replaced."""
    states = before.get("wells", [])
    wells = dict(zip(_find_wells(plate, [well["well"] for well in states]), states, strict=True))
    version = before.get("reference_version", plate["reference_version"])
    return Edit(
        calls={position: well["dosage"] for position, well in wells.items() if well["manual"]},
        reverted=[position for position, well in wells.items() if not well["manual"]],
        roles={position: well["role"] for position, well in wells.items()},
        reference=(version or "none") if action == "rescore" else None,
        is_undo=True,
    )


def _find_wells(plate: PlateResult, names: Sequence[str]) -> list[int]:
    # An entry that was stored with both A1 and A01 keeps them apart.
    exact = {well["well"]: position for position, well in enumerate(plate["wells"])}
    positions = {well_key(name): position for name, position in exact.items()}
    found = [exact.get(name, positions.get(well_key(name), -1)) for name in names]
    counts = Counter(found)
    _refuse_wells(
        {
            name: "is not on this plate" if position < 0 else "is given twice"
            for name, position in zip(names, found, strict=True)
            if position < 0 or counts[position] > 1
        }
    )
    return found


def _renaming_problems(
    plate: PlateResult, members: Collection[int | None], names: Sequence[ClusterName]
) -> Iterator[str]:
    for dosage, count in Counter(name["dosage"] for name in names).items():
        cluster = "extra cluster" if dosage is None else f"cluster of dosage {dosage}"
        if dosage not in members:
            yield f"This plate has no {cluster}."
        elif count > 1:
            yield f"The {cluster} is given twice."
    for name in names:
        if problem := _beyond_ploidy(plate, name["new_dosage"]):
            yield f"A cluster {problem}."


def _beyond_ploidy(plate: PlateResult, dosage: int | None) -> str | None:
    if dosage is None or 0 <= dosage <= plate["ploidy"]:
        return None
    return f"cannot have dosage {dosage}: at this plate's ploidy, a dosage is from 0 to {plate['ploidy']}"


def _refuse_wells(problems: Mapping[str, str]) -> None:
    faults = [Fault(well=name, message=f"Well {name!r} {problem}.") for name, problem in problems.items()]
    if faults:
        raise InputError(f"{faults[0]['message']} Nothing was changed.", faults)
