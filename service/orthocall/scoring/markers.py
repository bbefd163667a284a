"""Which entries measure the same thing, so that their calls can share a column."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from orthocall.schemas.assay import Assay, Inheritance
from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import PlateSummary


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
        self._by_key: dict[tuple[str, str | None, frozenset[str]], Marker] = {}
        self._names: set[str] = set()

    def place(self, job: str, plate: PlateSummary) -> tuple[Marker, bool]:
        """The entry's marker, and whether the entry has the marker's alleles in the opposite dye order.

        An entry that names no alleles takes the registry's. Failing that it stays apart from entries that do name
        them, because its dye order is unknown.
        """
        made_up = "assay" in plate.get("made_up", ())
        record = None if made_up else self._assays.get(plate["assay"])
        registered = record.get("alleles") if record else None
        alleles = plate.get("alleles") or registered
        key = (plate["assay"], job if made_up else None, frozenset(_pair(alleles)))
        marker = self._by_key.get(key)
        if marker is None:
            contradicts_registry = registered is not None and frozenset(_pair(registered)) != key[2]
            if contradicts_registry:
                record = registered = None
            suffix = job if made_up else f"{alleles['x']}/{alleles['y']}" if alleles else "X/Y"
            name = self._claim_name(plate["assay"], suffix, contradicts_registry)
            marker = Marker(len(self.markers), name, plate["assay"], registered or alleles, plate["ploidy"], record)
            self.markers.append(marker)
            self._by_key[key] = marker
        return marker, _pair(alleles) != _pair(marker.alleles)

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
