"""Works out what applies to an entry, from the entry, the assay registry and the options."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from orthocall.schemas.assay import ONE_COPY, Assay, Inheritance, Reference, ReferenceKey
from orthocall.schemas.batch import Alleles, Options, Plate, PlateLabels, Population
from orthocall.schemas.dyes import is_swapped, turned

DEFAULT_OPTIONS: Options = {
    "method": "robust",
    "min_confidence": 0.65,
    "population": {"kind": "none"},
    "reference": "latest",
    "details": False,
}


class EntrySettings(NamedTuple):
    ploidy: int
    ploidy_source: Literal["entry", "registry", "options", "default"]
    population: Population
    alleles: Alleles | None
    record: Assay
    inheritance: Inheritance = "autosomal"


def settings_for(plate: Plate, options: Options, assay: Assay | None) -> EntrySettings:
    record = assay if assay and "assay" not in plate.get("made_up", ()) else Assay(name=plate["assay"])
    source: Literal["entry", "registry", "options", "default"]
    ploidy: int | None
    inheritance = record.get("inheritance") or "autosomal"
    if inheritance in ONE_COPY:
        ploidy, source = 1, "registry"
    elif ploidy := plate.get("ploidy"):
        source = "entry"
    elif ploidy := record.get("ploidy") or int(inheritance == "presence"):
        source = "registry"
    else:
        ploidy, source = options.get("ploidy", 2), "options" if "ploidy" in options else "default"
    alleles = plate.get("alleles") or registered_alleles(plate, record)
    population = plate.get("population") or options.get("population") or DEFAULT_OPTIONS["population"]
    if inheritance != "autosomal":
        population = DEFAULT_OPTIONS["population"]
    return EntrySettings(ploidy, source, population, alleles, record, inheritance)


def registered_alleles(plate: PlateLabels, record: Assay) -> Alleles | None:
    """The record's, in the entry's dye order. Where that is not known they stay as they are, and the entry waits."""
    alleles = record.get("alleles")
    return turned(alleles) if alleles and is_swapped(plate.get("dyes"), record.get("dyes")) else alleles


def reference_key(plate: Plate, options: Options, assay: Assay | None) -> ReferenceKey | None:
    """Which history applies to an entry. An assay whose name was made up has none."""
    return key_of(plate, settings_for(plate, options, assay))


def key_of(plate: Plate, settings: EntrySettings) -> ReferenceKey | None:
    if "assay" in plate.get("made_up", ()):
        return None
    x, y = (settings.alleles["x"], settings.alleles["y"]) if settings.alleles else (None, None)
    return ReferenceKey(plate["assay"], x, y, settings.ploidy, plate.get("instrument"))


class Memories:
    """References, which an assay keeps when its alleles are first named, or corrected."""

    def __init__(self, references: Mapping[ReferenceKey, Reference]) -> None:
        self._references = references
        self._by_setup: defaultdict[ReferenceKey, list[ReferenceKey]] = defaultdict(list)
        for key in sorted(references, key=lambda key: -references[key]["version"]):
            self._by_setup[key.without_alleles()].append(key)

    def find(self, key: ReferenceKey | None, names_own_alleles: bool) -> Reference | None:
        """Only an entry that names other alleles than a reference's, itself, is taken for another assay."""
        if key is None or not self._references:
            return None
        others = [key.without_alleles()] if names_own_alleles else self._by_setup[key.without_alleles()]
        return next((self._references[found] for found in (key, *others) if found in self._references), None)
