"""The sample-by-marker matrix, kept in a temporary file so that memory follows the names and not the wells."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from tempfile import SpooledTemporaryFile
from typing import NamedTuple, TypeVar

import numpy as np

from orthocall.schemas.assay import Assay
from orthocall.schemas.result import PlateResult, WellResult
from orthocall.scoring.markers import Marker, MarkerIndex
from orthocall.scoring.replicates import CALL, Calls, State, merge_replicates
from orthocall.scoring.signals import plotted_signals

BYTES_IN_MEMORY = 4 << 20

Key = TypeVar("Key", bound=Hashable)


class Entry(NamedTuple):
    job: str
    plate_id: str


class CallMatrix:
    """Takes entries in any order, and gives each marker's merged calls. Close it when done.

    Only current reads and the role `sample` count. A call that is not released is held back, unless `unreleased`.
    A well with no sample name is named for its plate and well, and for its job where there are `several_jobs`,
    since labs reuse plate names.
    """

    def __init__(self, assays: Mapping[str, Assay], *, unreleased: bool = False, several_jobs: bool = True) -> None:
        self.index = MarkerIndex(assays)
        self.samples: dict[str, int] = {}
        self.places: dict[tuple[str, str | None, str | None], int] = {}
        """Each well name, with its source plate and source well."""
        self.entries: list[Entry] = []
        self.held_back = 0
        self.unnamed = 0
        self._unreleased = unreleased
        self._several_jobs = several_jobs
        self._file = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self._extents: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)

    @property
    def markers(self) -> list[Marker]:
        return self.index.markers

    def close(self) -> None:
        self._file.close()

    def holds_back(self, plate: PlateResult) -> bool:
        return not (plate["released"] or self._unreleased)

    def add(self, job: str, plate: PlateResult) -> None:
        if not plate["current_read"]:
            return
        marker, mirrored = self.index.place(job, plate)
        wells = [well for well in plate["wells"] if well["role"] == "sample"]
        if not wells:
            return
        calls = np.zeros(len(wells), CALL)
        calls["sample"] = _number(self.name_samples(job, plate, wells), self.samples)
        calls["place"] = _number([(w["well"], w.get("source_plate"), w.get("source_well")) for w in wells], self.places)
        calls["entry"] = len(self.entries)
        calls["ploidy"] = plate["ploidy"]
        calls["confidence"] = [np.nan if well["confidence"] is None else well["confidence"] for well in wells]
        x, y = plotted_signals(wells)
        calls["x"], calls["y"] = (y, x) if mirrored else (x, y)
        dosages = np.array([-1 if well["dosage"] is None else well["dosage"] for well in wells])
        called = dosages >= 0
        if self.holds_back(plate):
            self.held_back += int(called.sum())
            calls["state"] = np.where(called, State.NOT_RELEASED.value, State.NO_CALL.value)
        else:
            calls["dosage"] = called * (plate["ploidy"] - dosages if mirrored else dosages)
            calls["state"] = np.where(called, State.CALLED.value, State.NO_CALL.value)
        self.unnamed += [not well["sample"] for well in wells].count(True)
        self.entries.append(Entry(job, plate["plate_id"]))
        self._extents[marker.number].append((self._file.seek(0, os.SEEK_END), calls.nbytes))
        self._file.write(calls.tobytes())

    def name_samples(self, job: str, plate: PlateResult, wells: Sequence[WellResult]) -> list[str]:
        prefix = f"{job}:{plate['plate_id']}:" if self._several_jobs else f"{plate['plate_id']}:"
        return [well["sample"] or (prefix + well["well"] if well["role"] == "sample" else "") for well in wells]

    def wells(self, marker: Marker) -> Calls:
        """The marker's wells, before merging."""
        parts = []
        for offset, size in self._extents[marker.number]:
            self._file.seek(offset)
            parts.append(self._file.read(size))
        return np.frombuffer(b"".join(parts), CALL)

    def cells(self, marker: Marker) -> Calls:
        """One merged cell for each sample that was tested for the marker."""
        return merge_replicates(self.wells(marker))

    def __iter__(self) -> Iterator[tuple[Marker, Calls]]:
        return ((marker, self.cells(marker)) for marker in self.markers)


def _number(keys: Sequence[Key], numbers: dict[Key, int]) -> list[int]:
    """Each key's number. New keys are numbered as they come."""
    try:
        return [numbers[key] for key in keys]
    except KeyError:
        return [numbers.setdefault(key, len(numbers)) for key in keys]
