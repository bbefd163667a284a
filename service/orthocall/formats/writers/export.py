"""One export in progress: what a writer reads from, and what it has to tell the caller."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from orthocall.errors import Fault, InputError
from orthocall.formats.writers.summary import ExportSummary, Lack
from orthocall.samples.matrix import CallMatrix
from orthocall.schemas.assay import Assay
from orthocall.schemas.result import PlateResult
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State

NAMES_IN_A_NOTE = 10


class Export:
    def __init__(
        self,
        jobs: Mapping[str, Iterable[PlateResult]],
        assays: Mapping[str, Assay],
        *,
        merges: bool,
        unreleased: bool,
        skip_incomplete: bool,
    ) -> None:
        self.matrix = CallMatrix(assays, unreleased=unreleased, several_jobs=len(jobs) > 1)
        self.entries = self._walk(jobs)
        """Each plate with its job. It can be walked once."""
        self.held_controls = 0
        self.notes: list[str] = []
        self._merges = merges
        self._skip_incomplete = skip_incomplete
        self._lacking: list[Lack] = []
        self._has_current_read: dict[tuple[str, str, str | None], bool] = {}

    def close(self) -> None:
        self.matrix.close()

    def _walk(self, jobs: Mapping[str, Iterable[PlateResult]]) -> Iterator[tuple[str, PlateResult]]:
        for job, plates in jobs.items():
            for plate in plates:
                if self._merges:
                    self.matrix.add(job, plate)
                    key = plate["plate_id"], plate["assay"], plate.get("inlet")
                    self._has_current_read[key] = plate["current_read"] or self._has_current_read.get(key, False)
                yield job, plate

    def merge(self) -> CallMatrix:
        """The matrix, with every plate in it."""
        for _ in self.entries:
            pass
        return self.matrix

    def require(self, format_name: str, find_lacks: Callable[[Marker], list[str]]) -> list[Marker]:
        """The markers that lack nothing. Any other stops the export, unless the caller agreed to leave it out."""
        markers = [(marker, find_lacks(marker)) for marker in self.merge().markers]
        complete = [marker for marker, lacks in markers if not lacks]
        lacking = [Lack(assay=marker.name, lacks=lacks, left_out=True) for marker, lacks in markers if lacks]
        if lacking and not (complete and self._skip_incomplete):
            raise InputError(
                f"{format_name} cannot be written, since nothing is guessed: {_describe(lacking)}. "
                f"Complete the assay registry{', or ask to skip incomplete assays' if complete else ''}.",
                (Fault(assay=lack["assay"], message=_describe([lack])) for lack in lacking),
            )
        self._lacking += lacking
        return complete

    def report_blanks(self, markers: Iterable[Marker], fields: Sequence[str]) -> None:
        """Record which of the registry's fields the markers were written without."""
        for marker in markers:
            if lacks := missing_fields(marker, fields):
                self._lacking.append(Lack(assay=marker.name, lacks=lacks, left_out=False))

    def summarise(self, shows_status: bool) -> ExportSummary:
        held_back = 0 if shows_status else self.matrix.held_back + self.held_controls
        conflicts = repeats = 0
        for _, cells in self.matrix:
            conflicts += int((cells["state"] == State.CONFLICT.value).sum())
            repeats += int((cells["state"] != State.CALLED.value).sum())
        notes = self.notes.copy()
        if held_back:
            notes.append(
                f"Calls held back as missing: {held_back:,}. Their plates are not released: review them, "
                "or ask for unreleased calls."
            )
        if conflicts:
            notes.append(f"Samples and assays whose replicates disagree: {conflicts:,}. See the `conflicts` format.")
        if not shows_status:
            notes += [*self._superseded_notes(), *self._naming_notes()]
        for left_out, opening in ((True, "Left out"), (False, "Written with blanks")):
            if lacking := [lack for lack in self._lacking if lack["left_out"] == left_out]:
                notes.append(f"{opening}: {_describe(lacking)}.")
        return ExportSummary(
            held_back=held_back,
            conflicts=conflicts if self._merges else None,
            repeats=repeats if self._merges else None,
            lacking=self._lacking,
            notes=notes,
        )

    def _superseded_notes(self) -> Iterator[str]:
        if absent := [f"{plate} {assay}" for (plate, assay, _), has in self._has_current_read.items() if not has]:
            yield f"Left out, because their current read is in another job: {_shorten(absent)}. Export that job too."

    def _naming_notes(self) -> Iterator[str]:
        if self.matrix.unnamed:
            yield f"Wells with no sample name, and so named for their plate and well: {self.matrix.unnamed:,}."
        markers = self.matrix.markers
        uses = Counter(marker.assay for marker in markers)
        if apart := [marker.name for marker in markers if uses[marker.assay] > 1 or marker.name != marker.assay]:
            yield (
                "Kept apart, because their alleles differ from another entry's or the registry's, are not named, "
                f"or their assay's name was made up: {_shorten(apart)}."
            )


def missing_fields(marker: Marker, fields: Sequence[str]) -> list[str]:
    return [field for field in fields if not (marker.alleles if field == "alleles" else marker.registered(field))]


def _describe(lacking: Iterable[Lack]) -> str:
    assays: dict[str, list[str]] = {}
    for lack in lacking:
        assays.setdefault(", ".join(lack["lacks"]), []).append(lack["assay"])
    return "; ".join(
        f"{_shorten(names)} {'lacks' if len(names) == 1 else 'lack'} {lacks}" for lacks, names in assays.items()
    )


def _shorten(names: Sequence[str]) -> str:
    more = len(names) - NAMES_IN_A_NOTE
    return ", ".join(names[:NAMES_IN_A_NOTE]) + (f" and {more:,} more" if more > 0 else "")
