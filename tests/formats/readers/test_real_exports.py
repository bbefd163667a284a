"""Real instruments' files, which are not ours to commit."""

import csv
from collections import Counter
from pathlib import Path
from statistics import correlation

import pytest

from orthocall.errors import InputError
from orthocall.formats.readers.export import read_export
from orthocall.formats.readers.options import ReadOptions
from orthocall.scoring.vendor import vendor_dosage

SHARED = Path(__file__).resolve().parents[4] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="the real exports are not in ../shared")

# Entries, and wells by role.
CONTENTS = {
    "breedbase-results.csv": (5, {"sample": 25}),
    "design-and-analysis.xlsx": (2, {"sample": 88, "ntc": 8}),
    "fluidigm-detailed.csv": (96, {"sample": 9120, "ntc": 96}),
    "fluidigm-with-raw-data.csv": (96, {"sample": 9024, "ntc": 192}),
    "lgc-report-resaved.csv": (14, {"sample": 1316, "ntc": 28}),
    "lgc-report.csv": (4, {"sample": 3712, "ntc": 80, "empty": 48}),
    "lightcycler-experiments.txt": (8, {"sample": 3072}),
    "lightcycler-results.txt": (1, {"sample": 42}),
    "plate-reader.csv": (1, {"sample": 4}),
    "quantstudio.txt": (1, {"sample": 85, "ntc": 8, "control": 3}),
    "sds-7900.txt": (1, {"sample": 384}),
    "stepone-five-runs.txt": (12, {"sample": 243, "ntc": 22}),
}


def plates_of(path, **options):
    return read_export((SHARED / path).read_bytes(), path, ReadOptions(**options)).batch["plates"]


@pytest.mark.parametrize("name", CONTENTS)
def test_wells(name):
    plates = plates_of(f"exports/{name}")
    roles = Counter(well.get("role", "sample") for plate in plates for well in plate["wells"])
    assert (len(plates), roles) == CONTENTS[name]


@pytest.mark.parametrize(
    ("name", "advice"), [("fluidigm-call-map.csv", "Detailed Table Results"), ("breedbase-markers.csv", "registry")]
)
def test_refusals(name, advice):
    with pytest.raises(InputError, match=advice):
        plates_of(f"exports/{name}")


@pytest.mark.parametrize(
    ("name", "table", "options"),
    [
        ("fluidigm-detailed.csv", "fluidigm-human.csv", {}),
        ("lgc-report-resaved.csv", "kasp-sorghum.csv", {}),
        ("lightcycler-experiments.txt", "kasp-lightcycler.csv", {"roles": {"X": "ntc"}}),
    ],
)
def test_export_agrees_with_the_corpus_table_made_from_it(name, table, options):
    def wells(plates):
        return Counter(
            (plate["assay"], float(f"{well['x']:.6g}"), float(f"{well['y']:.6g}"), well.get("role"), dosage)
            for plate in plates
            for well in plate["wells"]
            for dosage in [vendor_dosage(well.get("vendor_call"), plate.get("alleles"), 2)]
            if "made_up" not in plate and well.get("role") is None
        )

    assert wells(plates_of(f"exports/{name}", **options)) == wells(plates_of(f"corpus/{table}"))


TWINS = ["sample-heading.csv", "rox-baseline-removed.csv", "cfx-workbook.xlsx", "grid-per-dye.csv"]


@pytest.mark.parametrize("name", [*TWINS, "row-per-dye.csv", "row-per-cycle.csv"])
def test_one_plate_in_another_layout_has_its_signals_on_another_scale(name):
    ((clean,), (other,)) = plates_of("cases/one-plate.csv"), plates_of(f"cases/{name}")
    for axis in "xy":
        signals = ([well[axis] / well.get("rox", 1) for well in plate["wells"]] for plate in (clean, other))
        assert correlation(*signals) > 0.9999


def test_every_entry_of_an_lgc_report_has_its_reader():
    readers = Counter(plate["instrument"] for plate in plates_of("exports/lgc-report-resaved.csv"))
    assert readers == {"1536-PHERA2": 9, "PHERASTAR_1536": 5}


def test_corpus_table_keeps_its_ploidy_and_hides_its_reference():
    with (SHARED / "corpus/tetraploid-potato.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    plates = plates_of("corpus/tetraploid-potato.csv")
    wells = [well for plate in plates for well in plate["wells"]]
    assert {plate["ploidy"] for plate in plates} == {4}
    assert [well.get("vendor_call", "") for well in wells] == [row["reference"] for row in rows]
    assert {field for well in wells for field in well} == {"well", "sample", "x", "y", "vendor_call"}
