"""Works out what applies to an entry, from the entry, the assay registry and the options."""

from typing import Literal, NamedTuple

from orthocall.schemas.assay import Assay, Inheritance, ReferenceKey
from orthocall.schemas.batch import Alleles, Options, Plate, Population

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
    alleles_conflict: bool
    inheritance: Inheritance = "autosomal"


def settings_for(plate: Plate, options: Options, assay: Assay | None) -> EntrySettings:
    record = assay if assay and "assay" not in plate.get("made_up", ()) else Assay(name=plate["assay"])
    source: Literal["entry", "registry", "options", "default"]
    ploidy: int | None
    inheritance = record.get("inheritance") or "autosomal"
    if inheritance in ("y", "w", "organelle"):
        ploidy, source = 1, "registry"
    elif ploidy := plate.get("ploidy"):
        source = "entry"
    elif ploidy := record.get("ploidy") or int(inheritance == "presence"):
        source = "registry"
    else:
        ploidy, source = options.get("ploidy", 2), "options" if "ploidy" in options else "default"
    sent, registered = plate.get("alleles"), record.get("alleles")
    conflict = bool(sent and registered and _spelt(sent) != _spelt(registered))
    population = plate.get("population") or options.get("population") or DEFAULT_OPTIONS["population"]
    if inheritance != "autosomal":
        population = DEFAULT_OPTIONS["population"]
    return EntrySettings(ploidy, source, population, sent or registered, conflict, inheritance)


def _spelt(alleles: Alleles) -> tuple[str, str]:
    return alleles["x"].upper(), alleles["y"].upper()


def reference_key(plate: Plate, options: Options, assay: Assay | None) -> ReferenceKey | None:
    """Which history applies to an entry. An assay whose name was made up has none."""
    return key_of(plate, settings_for(plate, options, assay))


def key_of(plate: Plate, settings: EntrySettings) -> ReferenceKey | None:
    if "assay" in plate.get("made_up", ()):
        return None
    x, y = (settings.alleles["x"], settings.alleles["y"]) if settings.alleles else (None, None)
    return ReferenceKey(plate["assay"], x, y, settings.ploidy, plate.get("instrument"))
