import pytest

from orthocall.formats.readers.export import read_export
from orthocall.scoring.vendor import vendor_dosage
from tests.made_up_results import export_bytes, make_plate

CALLS = [
    ("007", 0, {"x": -0.03125}),
    ("=1+1", 1),
    ('a,"b"', 2),
    ("1E5", None, {"x": None, "y": None}),
    (None, None, {"role": "ntc"}),
    (None, None, {"role": "empty"}),
]
PLATES = [
    make_plate(CALLS),
    make_plate(CALLS, assay="indel", alleles="-/TC", plate_id="P2"),
    make_plate(CALLS, assay="unknown alleles", alleles=None),
]


def signals(plates):
    return [
        (
            plate["plate_id"],
            plate["assay"],
            plate.get("alleles"),
            well["well"],
            well.get("sample") or None,
            well.get("role", "sample"),
            well["x"],
            well["y"],
        )
        for plate in plates
        for well in plate["wells"]
    ]


@pytest.mark.parametrize("format", ["lgc", "csv", "xlsx"])
def test_our_own_file_gives_the_same_wells(format):
    plates = PLATES[:2] if format == "lgc" else PLATES
    assert signals(read_export(export_bytes(format, plates)[0]).batch["plates"]) == signals(plates)


def test_an_lgc_reports_calls_read_back_as_the_vendors():
    for plate in read_export(export_bytes("lgc", PLATES[:2])[0]).batch["plates"]:
        dosages = [vendor_dosage(well.get("vendor_call"), plate.get("alleles"), 2) for well in plate["wells"]]
        assert dosages == [call[1] for call in CALLS]
