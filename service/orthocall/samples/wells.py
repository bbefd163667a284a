"""What screening the samples means for single wells: mixed DNA is held back, and one copy is called haploid."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from orthocall.samples.matrix import CallMatrix, filled_matrix
from orthocall.samples.mixtures import FEWEST_BETWEEN, find_mixtures
from orthocall.samples.profiles import Mask
from orthocall.samples.screening import SampleFacts
from orthocall.schemas.assay import BY_SEX, ONE_COPY, Assay
from orthocall.schemas.release import give_out
from orthocall.schemas.result import PlateResult
from orthocall.scoring import ScoredBatch
from orthocall.scoring.markers import Marker

ROLES_WITH_DNA = ("sample", "control", "omit")
LINKED = (*BY_SEX, *ONE_COPY)
"""The kinds of inheritance that can halve a diploid call."""


class Screened(NamedTuple):
    mixed: set[str]
    """Accepted or not."""
    one_copy: dict[tuple[str, int], list[int]]
    """The wells' positions, by job and the plate's place in it."""


def needs_screening(scored: ScoredBatch, assays: Mapping[str, Assay]) -> bool:
    """Most batches have nothing to hold back. The engine's arrays show that in a third of the time that plates take."""
    gathered = scored.sample_wells
    if any(record.get("inheritance") not in (None, "autosomal") for record in assays.values()):
        return True
    if len(gathered.markers) < FEWEST_BETWEEN:
        return False
    markers = (wells for _, wells in gathered.by_marker())
    return gathered.has_unnamed or bool(find_mixtures(markers, gathered.origins, len(gathered.names)))


def linked_assays(assays: Mapping[str, Assay]) -> set[str]:
    return {name for name, record in assays.items() if record.get("inheritance") in LINKED}


def screen_jobs(jobs: Mapping[str, Iterable[PlateResult]], assays: Mapping[str, Assay], facts: SampleFacts) -> Screened:
    """Afresh, whatever marks the wells have. It walks each job's plates once."""
    linked, diploid = linked_assays(assays), {}

    def keeping_linked(job: str) -> Iterator[PlateResult]:
        for n, plate in enumerate(jobs[job]):
            if plate["assay"] in linked and plate["ploidy"] == 2:
                diploid[job, n] = plate
            yield plate

    with filled_matrix({job: keeping_linked(job) for job in jobs}, assays, facts) as matrix:
        names, screening = list(matrix.samples), matrix.screening
        one_copy = {
            (job, n): _one_copy_positions(matrix, job, plate, screening.shows_one_copy)
            for (job, n), plate in diploid.items()
        }
        return Screened({names[sample] for sample in screening.mixtures}, one_copy)


def screen_plate(matrix: CallMatrix, job: str, plate: PlateResult) -> PlateResult:
    """The plate as it is given out. `plate` is not changed."""
    single, mixed = _one_copy_positions(matrix, job, plate, matrix.screening.has_one_copy), matrix.held_names
    if not (single or mixed or matrix.excluded):
        return plate
    wells = plate["wells"].copy()
    for position in single:
        wells[position] = {**wells[position], "one_copy": True}
    for position, name in _named_wells(matrix, job, plate) if mixed else ():
        if name in mixed:
            wells[position] = {**wells[position], "held": wells[position].get("held", "mixture")}
    return give_out({**plate, "wells": wells}, matrix.unreleased)


def _one_copy_positions(
    matrix: CallMatrix, job: str, plate: PlateResult, of_marker: Callable[[Marker], Mask | None]
) -> list[int]:
    marker, _ = matrix.index.place(job, plate)
    if plate["ploidy"] != 2 or (is_single := of_marker(marker)) is None:
        return []
    numbers = matrix.samples
    return [place for place, name in _named_wells(matrix, job, plate) if name in numbers and is_single[numbers[name]]]


def _named_wells(matrix: CallMatrix, job: str, plate: PlateResult) -> Iterator[tuple[int, str]]:
    wells = plate["wells"]
    names = enumerate(matrix.name_samples(job, plate, wells))
    return ((position, name) for position, name in names if wells[position]["role"] in ROLES_WITH_DNA)
