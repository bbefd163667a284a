"""Which entries measure the same thing, so that their calls can share a column."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from orthocall.schemas.assay import Assay, Inheritance
from orthocall.schemas.batch import Alleles, Dyes
from orthocall.schemas.dyes import channels, is_swapped, turned
from orthocall.schemas.result import PlateSummary
from orthocall.scoring.settings import registered_alleles


class Marker(NamedTuple):
    """An assay with one pair of alleles, in one dye order."""

    number: int
    name: str
    """The assay's name, with a suffix where another marker has a claim to it."""
    assay: str
    alleles: Alleles | None
    ploidy: int
    """That of its first entry; others may differ."""
    record: Assay | None
    """The registry's record, unless the name was made up or the record is of other alleles."""

    @property
    def inheritance(self) -> Inheritance:
        return (self.record and self.record.get("inheritance")) or "autosomal"

    def registered(self, field: str) -> object:
        return self.record.get(field) if self.record else None


class MarkerIndex:
    """Sorts entries into markers, in the order that they come."""

    def __init__(self, assays: Mapping[str, Assay]) -> None:
        self.markers: list[Marker] = []
        self._assays = assays
        self.borrowers: set[str] = set()
        """Assays where an entry that names no alleles was given those of another."""
        self._dyes: list[Dyes | None] = []  # By marker, in its order.
        self._by_assay: defaultdict[tuple[str, str | None], list[int]] = defaultdict(list)
        self._placed: dict[Hashable, tuple[int, bool]] = {}
        self._two_way: set[int] = set()
        self._names: set[str] = set()

    def place(self, job: str, plate: PlateSummary) -> tuple[Marker, bool]:
        """The entry's marker, and whether the entry has the marker's alleles in the opposite dye order.

        An entry that names no alleles takes the registry's. Failing that it shares a marker with the assay's other
        entries, unless its dye order is in doubt. So a marker may gain its alleles from a later entry.
        """
        made_up = "assay" in plate.get("made_up", ())
        record = None if made_up else self._assays.get(plate["assay"])
        alleles, dyes = (
            plate.get("alleles") or (record and registered_alleles(plate, record)) or None,
            plate.get("dyes"),
        )
        assay = plate["assay"], job if made_up else None
        kind = assay, _pair(alleles), dyes and channels(dyes)
        if kind not in self._placed:
            markers = [self.markers[number] for number in self._by_assay[assay]]
            if not (place := self._join(markers, alleles, dyes)):
                place = self._add(plate, alleles, record, job if made_up else None)
                self._by_assay[assay].append(place[0])
            number, is_mirrored = self._placed[kind] = place
            if dyes and not self._dyes[number]:
                self._dyes[number] = turned(dyes) if is_mirrored else dyes
        number, is_mirrored = self._placed[kind]
        return self.markers[number], is_mirrored

    def _join(self, markers: list[Marker], alleles: Alleles | None, dyes: Dyes | None) -> tuple[int, bool] | None:
        for marker in markers:
            if set(_pair(marker.alleles)) == set(_pair(alleles)):
                if not alleles:
                    swapped = is_swapped(dyes, known := self._dyes[marker.number])
                    if swapped is None and dyes and known:
                        continue
                    return marker.number, bool(swapped)
                if is_mirrored := _pair(alleles) != _pair(marker.alleles):
                    self._two_way.add(marker.number)
                return marker.number, is_mirrored
        if len(markers) != 1 or (alleles and markers[0].alleles):
            return None
        (marker,), known = markers, self._dyes[markers[0].number]
        swapped = is_swapped(dyes, known)
        if swapped is None or (marker.number in self._two_way and not (dyes and known)):
            return None
        if alleles:
            self.markers[marker.number] = marker._replace(alleles=turned(alleles) if swapped else alleles)
        self.borrowers.add(marker.name)
        return marker.number, swapped

    def _add(
        self, plate: PlateSummary, alleles: Alleles | None, record: Assay | None, job: str | None
    ) -> tuple[int, bool]:
        """`job` is given where the assay's name was made up."""
        registered = record.get("alleles") if record else None
        contradicts_registry = registered is not None and set(_pair(registered)) != set(_pair(alleles))
        if contradicts_registry:
            record = registered = None
        suffix = job if job is not None else f"{alleles['x']}/{alleles['y']}" if alleles else "X/Y"
        name = self._claim_name(plate["assay"], suffix, contradicts_registry)
        marker = Marker(len(self.markers), name, plate["assay"], registered or alleles, plate["ploidy"], record)
        self.markers.append(marker)
        self._dyes.append(None)
        return marker.number, _pair(alleles) != _pair(marker.alleles)

    def _claim_name(self, assay: str, suffix: str, needs_suffix: bool) -> str:
        name = f"{assay}_{suffix}" if needs_suffix or assay in self._names else assay
        while name in self._names:
            name += "_"
        self._names.add(name)
        return name


def _pair(alleles: Alleles | None) -> tuple[str, ...]:
    return (alleles["x"].upper(), alleles["y"].upper()) if alleles else ()


def genome_order(markers: Iterable[Marker]) -> list[Marker]:
    """By chromosome, with 2 before 10, and then by position. Markers with no chromosome come last."""

    def key(marker: Marker) -> tuple[bool, str, str, int]:
        record = marker.record or Assay(name=marker.assay)
        chromosome = record.get("chromosome") or ""
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), chromosome)
        return not chromosome, padded, chromosome, record.get("position") or 0

    return sorted(markers, key=key)
