"""One export in progress: what a writer reads from, and what it has to tell the caller."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import Literal

import numpy as np
import orjson

from orthocall.errors import Fault, InputError
from orthocall.formats.writers.summary import ExportSummary, Lack
from orthocall.samples.matrix import BYTES_IN_MEMORY, CallMatrix
from orthocall.samples.screening import SampleFacts
from orthocall.samples.sheet import Sheet
from orthocall.samples.study import Study
from orthocall.samples.verdicts import Verdicts
from orthocall.samples.wells import screen_plate
from orthocall.schemas.assay import Assay
from orthocall.schemas.result import PlateResult, WellResult
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State, is_gap

NAMES_IN_A_NOTE = 10
_AS_A_LINE = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
_DIPLOID_CALLS = "calls of ploidy 2 or less"


class Export:
    def __init__(
        self,
        jobs: Mapping[str, Iterable[PlateResult]],
        assays: Mapping[str, Assay],
        *,
        unreleased: bool,
        skip_incomplete: bool,
        with_controls: bool,
        with_wells: bool = False,
        facts: SampleFacts,
    ) -> None:
        self.matrix = CallMatrix(assays, unreleased=unreleased, several_jobs=len(jobs) > 1, facts=facts)
        self.matrix.takes_controls = with_controls
        self.facts = facts
        self._jobs = dict(jobs)
        # Reading the plates again would take twice as long, and they might have been reviewed in between.
        self._kept = SpooledTemporaryFile(BYTES_IN_MEMORY) if with_wells else None  # noqa: SIM115
        self._job_of_plate: list[str] = []
        self._is_merged = False
        self.notes: list[str] = []
        self.unreleased = unreleased
        self._skip_incomplete = skip_incomplete
        self._disputed: dict[int, set[int]] = {}
        self._lacking: list[Lack] = []
        self._has_current_read: dict[tuple[str, str, str | None], bool] = {}

    def close(self) -> None:
        self.matrix.close()
        if self._kept:
            self._kept.close()

    @property
    def entries(self) -> Iterator[tuple[str, PlateResult]]:
        """Each plate with its job, for an export `with_wells`. No well is given until its sample is screened."""
        self.merge()
        assert self._kept
        self._kept.seek(0)
        for job, plate in zip(self._job_of_plate, map(orjson.loads, self._kept), strict=True):
            yield job, screen_plate(self.matrix, job, plate)

    def merge(self) -> CallMatrix:
        """The matrix, with every plate in it."""
        if not self._is_merged:
            self._is_merged = True
            for job, plates in self._jobs.items():
                for plate in plates:
                    self.matrix.add(job, plate)
                    if self._kept:
                        self._kept.write(orjson.dumps(plate, option=_AS_A_LINE))
                        self._job_of_plate.append(job)
                    key = plate["plate_id"], plate["assay"], plate.get("inlet")
                    self._has_current_read[key] = plate["current_read"] or self._has_current_read.get(key, False)
        return self.matrix

    def find_conflicts(self, job: str, plate: PlateResult, wells: Sequence[WellResult]) -> list[bool]:
        """For some of a plate's wells: whether its sample's replicates for the assay conflict."""
        if not plate["current_read"]:
            return [False] * len(wells)
        marker, _ = self.matrix.index.place(job, plate)
        if marker.number not in self._disputed:
            cells = self.matrix.cells(marker)
            self._disputed[marker.number] = set(cells["sample"][cells["state"] == State.CONFLICT.value].tolist())
        disputed, numbers = self._disputed[marker.number], self.matrix.samples
        if not disputed:
            return [False] * len(wells)
        return [well["role"] == "sample" and numbers.get(well["sample"] or "") in disputed for well in wells]

    @cached_property
    def study(self) -> Study:
        return Study(self.merge())

    @cached_property
    def verdicts(self) -> Verdicts:
        verdicts = Verdicts(self.study)
        self.notes += verdicts.notes() if self.facts.sheet else ()
        return verdicts

    def require(self, format_name: str, find_lacks: Callable[[Marker], list[str]]) -> list[Marker]:
        """The markers that lack nothing. Any other stops the export, unless the caller agreed to leave it out."""
        markers = [(marker, find_lacks(marker)) for marker in self.merge().markers]
        complete = [marker for marker, lacks in markers if not lacks]
        lacking = [Lack(assay=marker.name, lacks=lacks, left_out=True) for marker, lacks in markers if lacks]
        if lacking and not (complete and self._skip_incomplete):
            is_polyploid = any(_DIPLOID_CALLS in lack["lacks"] for lack in lacking)
            remedy = "Use `vcf` or `structure` for polyploids" if is_polyploid else "Complete the assay registry"
            raise InputError(
                f"{format_name} cannot be written, since nothing is guessed: {_describe(lacking)}. "
                f"{remedy}{', or ask to skip incomplete assays' if complete else ''}. "
                "The formats `grid` and `dosage` take any assay.",
                (Fault(assay=lack["assay"], message=_describe([lack])) for lack in lacking),
            )
        self._lacking += lacking
        return complete

    def sheet_column(self, field: Literal["sex", "population"]) -> list[str | None]:
        """What the sample sheet says of each sample."""
        return Sheet(self.facts.sheet, list(self.merge().samples)).column(field)

    def note_names(self, opening: str, names: Sequence[str]) -> None:
        self.notes.append(f"{opening}: {_shorten(names)}.")

    def report_blanks(self, markers: Iterable[Marker], fields: Sequence[str]) -> None:
        """Record which of the registry's fields the markers were written without."""
        for marker in markers:
            if lacks := missing_fields(marker, fields):
                self._lacking.append(Lack(assay=marker.name, lacks=lacks, left_out=False))

    def summarise(self, shows_status: bool) -> ExportSummary:
        held_back = self.matrix.held_back
        conflicts = repeats = 0
        for _, cells in self.matrix:
            conflicts += int((cells["state"] == State.CONFLICT.value).sum())
            repeats += int(is_gap(cells).sum())
        notes = self.notes.copy()
        if held_back:
            notes.append(
                f"Calls held back {'in `provisional_call`' if shows_status else 'as missing'}: {held_back:,}. "
                "Their plates are not released: review them, or ask for unreleased calls."
            )
        if mixed := self.matrix.held_names:
            notes.append(
                f"Samples of mixed DNA, whose calls are held back: {_shorten(sorted(mixed))}. "
                "See the `samples` format, and accept any that are meant to be mixed."
            )
        if self.matrix.excluded:
            notes.append(f"Samples that a reviewer has excluded: {_shorten(sorted(self.matrix.excluded))}.")
        if conflicts:
            notes.append(f"Samples and assays whose replicates disagree: {conflicts:,}. See the `conflicts` format.")
        notes += self._superseded_notes("Held back" if shows_status else "Left out")
        if not shows_status:
            notes += self._naming_notes()
        for left_out, opening in ((True, "Left out"), (False, "Written with blanks")):
            if lacking := [lack for lack in self._lacking if lack["left_out"] == left_out]:
                notes.append(f"{opening}: {_describe(lacking)}.")
        return ExportSummary(
            held_back=held_back,
            conflicts=conflicts,
            repeats=repeats,
            lacking=self._lacking,
            notes=notes,
        )

    def _superseded_notes(self, fate: str) -> Iterator[str]:
        if absent := [f"{plate} {assay}" for (plate, assay, _), has in self._has_current_read.items() if not has]:
            yield f"{fate}, because their current read is in another job: {_shorten(absent)}. Export that job too."

    def _naming_notes(self) -> Iterator[str]:
        if self.matrix.unnamed:
            yield f"Wells with no sample name, and so named for their plate and well: {self.matrix.unnamed:,}."
        if borrowers := sorted(self.matrix.index.borrowers):
            yield (
                f"Plates that name no alleles were given those of their assay's other plates: {_shorten(borrowers)}. "
                "Register the alleles and dyes to be sure of their order."
            )
        markers = self.matrix.markers
        uses = Counter(marker.assay for marker in markers)
        if apart := [marker.name for marker in markers if uses[marker.assay] > 1 or marker.name != marker.assay]:
            yield (
                "Kept apart, because their alleles differ from another plate's or the registry's, are not named, "
                f"or their assay's name was made up: {_shorten(apart)}."
            )


def ploidies(matrix: CallMatrix, marker: Marker) -> set[int]:
    return set(np.unique(matrix.wells(marker)["ploidy"]).tolist()) or {marker.ploidy}


def find_polyploidy(matrix: CallMatrix, marker: Marker) -> list[str]:
    """What the marker lacks for a format that holds two alleles."""
    return [_DIPLOID_CALLS] * (max(ploidies(matrix, marker)) > 2)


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
