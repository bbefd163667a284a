"""Which entries of different batches are reads of one plate. Reads are never replicates."""

from collections import defaultdict
from collections.abc import Mapping

from orthocall.schemas.batch import Batch, Plate
from orthocall.schemas.validation import entry_key

PlateName = tuple[str, str, str | None]


def read_order(read: int | None) -> int:
    return -1 if read is None else read


def latest_reads(batch: Batch) -> dict[PlateName, Plate]:
    """By plate, assay and inlet."""
    in_order = sorted(batch["plates"], key=lambda plate: read_order(plate.get("read")))
    return {entry_key(plate)[:3]: plate for plate in in_order}


def sample_layout(plate: Plate) -> list[str]:
    """What shows two plates of one name to be the same plate. Made-up names show nothing."""
    made_up = plate.get("made_up", ())
    if "plate_id" in made_up or "assay" in made_up:
        return []
    if "well" in made_up:
        return sorted([sample for well in plate["wells"] if (sample := well.get("sample"))])
    return sorted([f"{well['well']}\0{sample}" for well in plate["wells"] if (sample := well.get("sample"))])


def find_superseded(batches: Mapping[str, Batch]) -> set[tuple[str, PlateName]]:
    """Each batch's plates that another has a later read of, had they been submitted as jobs in this order."""
    plates: defaultdict[object, list[tuple[str, PlateName, int]]] = defaultdict(list)
    for job, batch in batches.items() if len(batches) > 1 else ():
        for name, plate in latest_reads(batch).items():
            if samples := sample_layout(plate):
                plates[name, tuple(samples)].append((job, name, read_order(plate.get("read"))))
    superseded = set()
    for reads in plates.values():
        # Only a numbered read supersedes an earlier one, so later ones without a number stand alone.
        while reads and reads[-1][2] < 0:
            reads.pop()
        superseded |= {(job, name) for job, name, _ in sorted(reads, key=lambda read: read[2])[:-1]}
    return superseded
