"""The sample-by-marker matrix, kept in a temporary file so that memory follows the names and not the wells."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import compress
from math import isnan, nan
from tempfile import SpooledTemporaryFile
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from orthocall.samples.screening import NO_FACTS, Marks, SampleFacts, Screening
from orthocall.schemas.assay import BY_SEX, MAY_BE_ABSENT, Assay
from orthocall.schemas.result import PlateResult, WellResult
from orthocall.schemas.wells import well_key
from orthocall.scoring.markers import Marker, MarkerIndex
from orthocall.scoring.replicates import CALL, Calls, Shows, State, merge_replicates
from orthocall.scoring.signals import number_column, plotted_signals

BYTES_IN_MEMORY = 4 << 20
_SILENCES: dict[str | None, int] = {"no_amplification": Shows.SILENCE, "absent": Shows.ABSENCE}

Key = TypeVar("Key", bound=Hashable)


class Entry(NamedTuple):
    job: str
    plate_id: str
    marker: int
    origin: tuple[float, float]
    """In the marker's dye order. NaN if the plate failed or was rejected, and so says nothing of its samples."""
    is_held: bool
    trouble: str
    """Why it is not released."""

    @property
    def worked(self) -> bool:
        return not isnan(self.origin[0])

    @property
    def waits(self) -> bool:
        return self.is_held and self.worked


class CallMatrix:
    """Takes entries in any order, and gives each marker's merged calls. Close it when done.

    Only current reads and the role `sample` count. Calls are held back, unless `unreleased`, where their plate is
    not released or their sample is a mixture.
    A well with no sample name is named for its plate and well, and for its job where there are `several_jobs`,
    since labs reuse plate names.
    """

    def __init__(
        self,
        assays: Mapping[str, Assay],
        *,
        unreleased: bool = False,
        several_jobs: bool = True,
        facts: SampleFacts = NO_FACTS,
    ) -> None:
        self.index = MarkerIndex(assays)
        self.samples: dict[str, int] = {}
        self.places: dict[tuple[str, str | None, str | None], int] = {}
        """Each well name, with its source plate and source well."""
        self.entries: list[Entry] = []
        self.held_back = 0
        self.excluded: set[str] = set()
        """Samples that a reviewer has excluded, whose wells are left out."""
        self.unnamed = 0
        self.takes_controls = False
        """Controls with a name count as samples, as the parents of a cross often are. Those in the sheet always do."""
        self.unreleased = unreleased
        self._several_jobs = several_jobs
        self._facts = facts
        self._marks = Marks(set(), defaultdict(set))
        self._well_names: dict[tuple[str, str], str] = {}
        self._file = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self._extents: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)

    @property
    def markers(self) -> list[Marker]:
        return self.index.markers

    def close(self) -> None:
        self._file.close()

    def holds_back(self, plate: PlateResult) -> bool:
        return not (plate["released"] or self.unreleased)

    def add(self, job: str, plate: PlateResult) -> None:
        if not plate["current_read"]:
            return
        marker, mirrored = self.index.place(job, plate)
        wells = [well for well in plate["wells"] if well["role"] == "sample" or self._takes_control(well)]
        if held := [well for well in wells if "held" in well]:
            names = list(zip(self.name_samples(job, plate, held), (well["held"] for well in held), strict=True))
            self._marks.mixed.update(name for name, why in names if why == "mixture")
            self.excluded.update(name for name, why in names if why == "excluded")
            wells = [well for well in wells if well.get("held") != "excluded"]
        if not wells:
            return
        if marker.inheritance in BY_SEX:
            single = [well for well in wells if "one_copy" in well]
            self._marks.one_copy[marker.inheritance].update(self.name_samples(job, plate, single))
        calls = np.zeros(len(wells), CALL)
        calls["sample"] = _number(self.name_samples(job, plate, wells), self.samples)
        calls["place"] = _number([(w["well"], w.get("source_plate"), w.get("source_well")) for w in wells], self.places)
        calls["entry"] = len(self.entries)
        calls["ploidy"] = plate["ploidy"]
        calls["confidence"] = number_column(wells, "confidence")
        x, y = plotted_signals(wells)
        calls["x"], calls["y"] = (y, x) if mirrored else (x, y)
        dosages = number_column(wells, "dosage")
        called = dosages >= 0
        calls["dosage"] = np.where(called, plate["ploidy"] - dosages if mirrored else dosages, 0)
        calls["shows"] = called * Shows.GENOTYPE.value
        if marker.inheritance in MAY_BE_ABSENT and (plate["qc"]["called"] or plate["clusters"]):
            calls["shows"] += np.array([_SILENCES.get(well["reason"], 0) for well in wells], np.uint8)
        is_held = self.holds_back(plate)
        self.held_back += is_held * int(called.sum())
        calls["state"] = np.where(called, (State.NOT_RELEASED if is_held else State.CALLED).value, State.NO_CALL.value)
        self.unnamed += [not well["sample"] for well in wells].count(True)
        self.entries.append(_describe_entry(job, plate, marker, mirrored, is_held))
        self._extents[marker.number].append((self._file.seek(0, os.SEEK_END), calls.nbytes))
        self._file.write(calls.tobytes())

    def _takes_control(self, well: WellResult) -> bool:
        name = well["sample"]
        return well["role"] == "control" and bool(name) and (self.takes_controls or name in self._named_in_sheet)

    @cached_property
    def _named_in_sheet(self) -> set[str | None]:
        records = self._facts.sheet.values()
        return {name for record in records for name in (record["sample"], record.get("mother"), record.get("father"))}

    def name_samples(self, job: str, plate: PlateResult, wells: Sequence[WellResult]) -> list[str]:
        prefix = f"{job}:{plate['plate_id']}:" if self._several_jobs else f"{plate['plate_id']}:"

        def name_well(well: str) -> str:
            return self._well_names.setdefault((prefix, well_key(well)), prefix + well)

        return [well["sample"] or (name_well(well["well"]) if well["role"] == "sample" else "") for well in wells]

    @cached_property
    def screening(self) -> Screening:
        """Ask for it, and for wells or cells, only once every entry is in."""
        origins = np.array([entry.origin for entry in self.entries]).reshape(-1, 2)
        is_held = np.array([entry.is_held for entry in self.entries], dtype=bool)
        return Screening(list(self.samples), self.markers, self._read, origins, is_held, self._facts, self._marks)

    @property
    def held_samples(self) -> NDArray[np.bool_]:
        return np.zeros(len(self.samples), dtype=bool) if self.unreleased else self.screening.is_mixed

    @cached_property
    def held_names(self) -> set[str]:
        return set(compress(self.samples, self.held_samples.tolist()))

    def wells(self, marker: Marker, *, unreleased: bool = False) -> Calls:
        """The marker's wells, before merging, with the copies that their samples have. `unreleased` holds none back."""
        wells = self.screening.answers(marker)
        self.screening.give_copies(marker, wells)
        if unreleased:
            held = wells["state"] == State.NOT_RELEASED.value
            wells["state"][held] = np.where(wells["shows"][held] == Shows.GENOTYPE.value, State.CALLED, State.ABSENT)
        else:
            has_answer = wells["state"] != State.NO_CALL.value
            wells["state"][self.held_samples[wells["sample"]] & has_answer] = State.NOT_RELEASED
        return wells

    def _read(self, marker: Marker) -> Calls:
        data = bytearray()
        for offset, size in self._extents[marker.number]:
            self._file.seek(offset)
            data += self._file.read(size)
        return np.frombuffer(data, CALL)

    def cells(self, marker: Marker) -> Calls:
        """One merged cell for each sample that was tested for the marker."""
        return merge_replicates(self.wells(marker))

    def __iter__(self) -> Iterator[tuple[Marker, Calls]]:
        return ((marker, self.cells(marker)) for marker in self.markers)


@contextmanager
def filled_matrix(
    jobs: Mapping[str, Iterable[PlateResult]], assays: Mapping[str, Assay], facts: SampleFacts, unreleased: bool = False
) -> Iterator[CallMatrix]:
    with closing(CallMatrix(assays, unreleased=unreleased, several_jobs=len(jobs) > 1, facts=facts)) as matrix:
        for job, plates in jobs.items():
            for plate in plates:
                matrix.add(job, plate)
        yield matrix


def _describe_entry(job: str, plate: PlateResult, marker: Marker, mirrored: bool, is_held: bool) -> Entry:
    is_rejected = plate.get("review") == "rejected"
    has_failed = is_rejected or (plate["status"] == "fail" and not plate["released"])
    origin = plate["origin"] or {"x": 0.0, "y": 0.0}
    x, y = (nan, nan) if has_failed else (origin["x"], origin["y"])
    trouble = next(
        (flag["message"] for flag in plate["flags"] if flag["code"] == plate["reason"]), "It needs approval."
    )
    trouble = "It was rejected." if is_rejected else trouble
    return Entry(job, plate["plate_id"], marker.number, (y, x) if mirrored else (x, y), is_held, trouble)


def _number(keys: Sequence[Key], numbers: dict[Key, int]) -> NDArray[np.int32]:
    """Each key's number. New keys are numbered as they come."""
    try:
        return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))
    except KeyError:
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
