"""Which read of a plate is the current one: in a batch, among files, and among stored jobs.

Reads are never replicates, and nor are copies: the same wells sent twice.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

import numpy as np
import orjson

from orthocall.schemas.batch import Batch, Plate, PlateLabels, Well
from orthocall.schemas.release import settle_release
from orthocall.schemas.result import PlateSummary
from orthocall.schemas.validation import entry_key
from orthocall.schemas.wells import well_key
from orthocall.scoring.signals import plotted_signals

_AXES: tuple[Literal["x", "y"], ...] = ("x", "y")
_STATUS_RANKS = {"fail": 0, "review": 1, "pass": 2}


class Read(NamedTuple):
    """What the rule needs to know of an entry."""

    id: int
    """It rises in the order of submission."""
    job: str
    key: str
    """Equal for reads of one plate."""
    number: int | None
    signals: str = ""
    """A digest of them, equal for copies."""
    samples: str = ""
    """A digest of their names."""
    plate_id: str = ""
    assay: str | None = None
    """None if a reader made it up."""
    inlet: str | None = None
    created_at: datetime | None = None
    picked_at: datetime | None = None
    """When it was last put before the others, for a person's sake."""
    is_replaced: bool = False
    """Its job was scored again."""
    is_file: bool = False
    """It came as a file. Instruments do not number their reads."""
    brightness: float = 0
    """Orders the reads in files that are given together, since signals rise with each cycle."""


def group_rivals(reads: Iterable[Read]) -> list[list[Read]]:
    """The reads in groups, of each of which no more than one is current. Each is in the order of submission."""
    ordered = sorted(reads)
    leaders = {read.id: read.id for read in ordered}

    def leader(member: int) -> int:
        while leaders[member] != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    for first, *others in (*_reads_of_one_plate(ordered), *_copies(ordered)):
        for other in others:
            leaders[leader(other.id)] = leader(first.id)
    return _grouped(ordered, lambda read: leader(read.id))


def _reads_of_one_plate(reads: Sequence[Read]) -> Iterator[list[Read]]:
    """Only a numbered read or a file supersedes one in an earlier job. Other later jobs stand alone."""
    for of_plate in _grouped(reads, lambda read: read.key):
        if last := next((read for read in reversed(of_plate) if read.number is not None or read.is_file), None):
            yield [read for read in of_plate if read.id <= last.id or read.job == last.job]


def _copies(reads: Sequence[Read]) -> Iterator[list[Read]]:
    """Entries of several jobs with the same signals and assay, and either the same plate name or the same samples."""
    for alike in _grouped([read for read in reads if read.signals], lambda read: (read.signals, read.inlet)):
        are_named = all(read.assay for read in alike)
        for of_assay in _grouped(alike, lambda read: read.assay) if are_named else [alike]:
            groups = *_grouped(of_assay, lambda read: read.plate_id), *_grouped(of_assay, lambda read: read.samples)
            yield from (group for group in groups if group[0].job != group[-1].job)


def _grouped(reads: Iterable[Read], key: Callable[[Read], Hashable]) -> list[list[Read]]:
    groups = defaultdict(list)
    for read in reads:
        groups[key(read)].append(read)
    return list(groups.values())


def current_of(rivals: Sequence[Read]) -> Read | None:
    """The highest number, the brightest, the last sent. A pick holds until a later read, which no one has seen."""
    rivals = [read for read in rivals if not read.is_replaced]
    latest = max(rivals, key=lambda read: (_order(read.number), read.brightness, read.id), default=None)
    picks = [(read.picked_at, read) for read in rivals if read.picked_at]
    if picks and latest and latest.created_at and max(picks)[0] >= latest.created_at:
        return max(picks)[1]
    return latest


def describe_reads(batch: Batch, job: str, first_id: int = 0, project_id: int = 0) -> list[Read]:
    """A key is equal across jobs only if the samples of the plate's latest reads match."""
    plates = batch["plates"]
    latest = {entry_key(plate)[:3]: plate for plate in sorted(plates, key=_plate_order)}
    keys = {name: _digest(orjson.dumps([project_id, name, _sample_layout(p) or job])) for name, p in latest.items()}
    return [
        Read(
            n,
            job,
            keys[entry_key(plate)[:3]],
            plate.get("read"),
            *_digest_wells(project_id, plate["wells"]),
            plate["plate_id"],
            None if "assay" in plate.get("made_up", ()) else plate["assay"],
            plate.get("inlet"),
        )
        for n, plate in enumerate(plates, first_id)
    ]


def _digest_wells(project_id: int, wells: Sequence[Well]) -> tuple[str, str]:
    """Of the signals, and of the samples that go with them, in any order. Both are stored, so neither may change."""
    x, y = (np.array([well[axis] for well in wells], dtype="<f8") + 0.0 for axis in _AXES)  # No negative zero.
    read = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
    order = read[np.lexsort((y[read], x[read]))]
    signals = b"%d %d " % (project_id, len(wells)) + x[order].tobytes() + y[order].tobytes()
    return _digest(signals), _digest(orjson.dumps([wells[place].get("sample") or "" for place in order.tolist()]))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def compare_files(batches: Mapping[str, Batch]) -> tuple[dict[str, list[bool]], list[str]]:
    """Whether each entry of each file is current, and sentences that say which file's wells were used."""
    reads: list[Read] = []
    for file, batch in batches.items():
        described = zip(describe_reads(batch, file, len(reads)), batch["plates"], strict=True)
        reads += [read._replace(is_file=True, brightness=_brightness(plate)) for read, plate in described]
    repeats = {read.job: first.job for first, *later in _copies(reads) for read in later if read.job != first.job}
    notes = [f"{copy} repeats wells of {first}. They count once." for copy, first in repeats.items()]
    current, replaced = set(), defaultdict(list)
    for rivals in group_rivals(reads):
        if chosen := current_of(rivals):
            current.add(chosen.id)
            for other in {read.job for read in rivals if read.signals != chosen.signals} - {chosen.job}:
                replaced[chosen.job, other].append(f"{chosen.plate_id} {chosen.assay or ''}".strip())
    for (file, other), plates in sorted(replaced.items()):
        notes.append(f"{name_plates(plates)} read again. The later read, in {file}, is used, and not that in {other}.")
    found: dict[str, list[bool]] = {file: [] for file in batches}
    for read in reads:
        found[read.job].append(read.id in current)
    return found, notes


def name_plates(plates: Sequence[str]) -> str:
    return f"Plate {plates[0]} was" if len(plates) == 1 else f"Plate {plates[0]} and {len(plates) - 1:,} more were"


def _brightness(plate: Plate) -> float:
    """A median, so that the same wells in any order give the same figure."""
    signals = np.add(*plotted_signals(plate["wells"]))
    read = signals[~np.isnan(signals)]
    return float(np.median(read)) if len(read) else -np.inf


def rank_reads(plates: Sequence[PlateSummary]) -> None:
    """Within one batch, mark each plate's current read, and the one that separates best."""
    reads = (Read(n, "", repr(entry_key(plate)[:3]), plate.get("read")) for n, plate in enumerate(plates))
    for rivals in group_rivals(reads):
        if len(rivals) > 1:
            current, best = current_of(rivals), max(rivals, key=lambda read: _merit(plates[read.id]))
            for read in rivals:
                plates[read.id]["current_read"], plates[read.id]["best_read"] = read is current, read is best
                settle_release(plates[read.id])


def _sample_layout(plate: Plate) -> list[str]:
    """What shows two plates of one name to be the same plate. Made-up names show nothing."""
    made_up = plate.get("made_up", ())
    if "plate_id" in made_up or "assay" in made_up:
        return []
    if "well" in made_up:
        return sorted([sample for well in plate["wells"] if (sample := well.get("sample"))])
    return sorted([f"{well_key(well['well'])}\0{sample}" for well in plate["wells"] if (sample := well.get("sample"))])


def _order(number: int | None) -> int:
    return -1 if number is None else number


def _plate_order(plate: PlateLabels) -> int:
    return _order(plate.get("read"))


def _merit(plate: PlateSummary) -> tuple[int, float, int]:
    qc = plate["qc"]
    return _STATUS_RANKS[plate["status"]], (qc["call_rate"] or 0) * (qc["separation"] or 1), _plate_order(plate)
