"""A study merged as for the grid export, in arrays from which any page can be cut."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import orjson
from numpy.typing import NDArray

from orthocall.formats.writers import FORMATS
from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import genotype_codes
from orthocall.samples.sheet import Sheet
from orthocall.scoring.markers import Marker
from orthocall.server.runtime.service import Service
from orthocall.server.store.lookup import JobRow
from orthocall.server.studies.scope import load_scope

_UNSAFE = re.compile(r"[^A-Za-z0-9_-]+")


def to_id(name: str) -> str:
    """Clients paste ids into URLs unquoted, or quote them twice. So an id has nothing to quote, and no dot."""
    return _UNSAFE.sub(lambda found: "~" + found[0].encode(errors="replace").hex("~").upper(), name)


@dataclass(frozen=True)
class Outline:
    """A variant's or a call set's id is the study's, a dot, and its own."""

    study: str
    samples: list[str]
    germplasm: list[str]
    """Each sample's individual in the sample sheet, or else its own name."""
    markers: list[Marker]
    starts: list[int]
    """Where each marker's cells begin, and where the last one's end."""

    @cached_property
    def id(self) -> str:
        return to_id(self.study)

    @cached_property
    def sample_ids(self) -> list[str]:
        return [f"{self.id}.{to_id(sample)}" for sample in self.samples]

    @cached_property
    def sample_numbers(self) -> dict[str, int]:
        return {sample_id: number for number, sample_id in enumerate(self.sample_ids)}

    @cached_property
    def call_openings(self) -> NDArray[np.object_]:
        """How the JSON of each sample's calls begins."""
        pairs = zip(self.sample_ids, self.samples, strict=True)
        return np.array(
            [orjson.dumps({"callSetDbId": one, "callSetName": name})[:-1] + b"," for one, name in pairs], object
        )

    @cached_property
    def germplasm_ids(self) -> list[str]:
        return list(map(to_id, self.germplasm))

    @cached_property
    def marker_ids(self) -> list[str]:
        return [f"{self.id}.{to_id(marker.name)}" for marker in self.markers]


@dataclass(frozen=True)
class Cells:
    """One for each sample that was tested for a marker: by marker, and then by sample."""

    outline: Outline
    samples: NDArray[np.int32]
    codes: NDArray[np.uint8]
    """As in `formats/writers/spelling.py`."""
    signals: NDArray[np.float64]
    """(cells, 2)"""


def merge_study(service: Service, jobs: Sequence[JobRow]) -> Cells:
    plates, assays, facts = load_scope(service.database, jobs)
    with_controls = FORMATS["grid"].with_controls
    most = sum(job.well_count for job in jobs)
    samples, codes, signals = np.empty(most, np.int32), np.empty(most, np.uint8), np.empty((most, 2))
    starts = [0]
    with closing(
        Export(plates, assays, unreleased=False, skip_incomplete=False, with_controls=with_controls, facts=facts)
    ) as export:
        for _, cells in export.merge():
            place = slice(starts[-1], starts[-1] + len(cells))
            samples[place], codes[place] = cells["sample"], genotype_codes(cells)
            signals[place, 0], signals[place, 1] = cells["x"], cells["y"]
            starts.append(place.stop)
    names = list(export.matrix.samples)
    sheet = Sheet(facts.sheet, names)
    germplasm = [sheet.individuals[number] for number in sheet.individual.tolist()]
    outline = Outline(jobs[0].study, names, germplasm, export.matrix.markers, starts)
    return Cells(outline, *(column[: starts[-1]] for column in (samples, codes, signals)))
