"""Which read of a plate is the current one: in a batch, among files, and among stored jobs.

Reads are never replicates.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import orjson

from orthocall.schemas.batch import Batch, Plate, PlateLabels
from orthocall.schemas.result import PlateSummary
from orthocall.schemas.validation import entry_key

_STATUS_RANKS = {"fail": 0, "review": 1, "pass": 2}


class Read(NamedTuple):
    """What the rule needs to know of an entry."""

    id: int
    """It rises in the order of submission."""
    job: str
    key: str
    """Equal for reads of one plate."""
    number: int | None
    created_at: datetime | None = None
    picked_at: datetime | None = None
    """When a reviewer chose it over the others."""


def group_rivals(reads: Iterable[Read]) -> list[list[Read]]:
    """The reads in groups, of each of which just one is current."""
    plates = defaultdict(list)
    for read in sorted(reads):
        plates[read.key].append(read)
    groups: list[list[Read]] = []
    for of_plate in plates.values():
        # Only a numbered read supersedes one in an earlier job, so later jobs without a number stand alone.
        last = next((read for read in reversed(of_plate) if read.number is not None), None)
        rivals = [read for read in of_plate if last and (read.id <= last.id or read.job == last.job)]
        groups += [rivals] if rivals else []
        groups += [[read] for read in of_plate[len(rivals) :]]
    return groups


def current_of(rivals: Sequence[Read]) -> Read:
    """The highest number, sent last. A reviewer's pick holds until a later read arrives, which they have not seen."""
    latest = max(rivals, key=lambda read: (_order(read.number), read.id))
    picks = [(read.picked_at, read) for read in rivals if read.picked_at]
    if picks and latest.created_at and max(picks)[0] >= latest.created_at:
        return max(picks)[1]
    return latest


def describe_reads(batch: Batch, job: str, first_id: int = 0, project_id: int = 0) -> list[Read]:
    """A key is equal across jobs only if the samples of the plate's latest reads match."""
    plates = batch["plates"]
    latest = {entry_key(plate)[:3]: plate for plate in sorted(plates, key=_plate_order)}
    keys = {
        name: hashlib.sha256(orjson.dumps([project_id, name, _sample_layout(plate) or job])).hexdigest()[:32]
        for name, plate in latest.items()
    }
    return [Read(n, job, keys[entry_key(plate)[:3]], plate.get("read")) for n, plate in enumerate(plates, first_id)]


def find_current(batches: Mapping[str, Batch]) -> dict[str, list[bool]]:
    """Whether each entry would be a current read, had the batches been submitted as jobs in this order."""
    reads: list[Read] = []
    for job, batch in batches.items():
        reads += describe_reads(batch, job, len(reads))
    current = {current_of(rivals).id for rivals in group_rivals(reads)}
    found: dict[str, list[bool]] = {job: [] for job in batches}
    for read in reads:
        found[read.job].append(read.id in current)
    return found


def rank_reads(plates: Sequence[PlateSummary]) -> None:
    """Within one batch, mark each plate's current read, and the one that separates best."""
    reads = (Read(n, "", repr(entry_key(plate)[:3]), plate.get("read")) for n, plate in enumerate(plates))
    for rivals in group_rivals(reads):
        if len(rivals) > 1:
            current, best = current_of(rivals), max(rivals, key=lambda read: _merit(plates[read.id]))
            for read in rivals:
                plates[read.id]["current_read"], plates[read.id]["best_read"] = read is current, read is best
                plates[read.id]["released"] &= read is current


def _sample_layout(plate: Plate) -> list[str]:
    """What shows two plates of one name to be the same plate. Made-up names show nothing."""
    made_up = plate.get("made_up", ())
    if "plate_id" in made_up or "assay" in made_up:
        return []
    if "well" in made_up:
        return sorted([sample for well in plate["wells"] if (sample := well.get("sample"))])
    return sorted([f"{well['well']}\0{sample}" for well in plate["wells"] if (sample := well.get("sample"))])


def _order(number: int | None) -> int:
    return -1 if number is None else number


def _plate_order(plate: PlateLabels) -> int:
    return _order(plate.get("read"))


def _merit(plate: PlateSummary) -> tuple[int, float, int]:
    qc = plate["qc"]
    return _STATUS_RANKS[plate["status"]], (qc["call_rate"] or 0) * (qc["separation"] or 1), _plate_order(plate)
