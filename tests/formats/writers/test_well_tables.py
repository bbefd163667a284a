import csv
import io

import openpyxl
from python_calamine import CalamineWorkbook

from orthocall.formats.writers import well_table, xlsx
from tests.formats.writers.programs import run
from tests.made_up_results import export_bytes, export_lines, export_rows, make_plate

CONTRACT = "plate_id,assay,well,sample,role,x,y,call,dosage,confidence,reason,plate_status"


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def test_csv_has_the_contracts_columns_and_the_review():
    manual = {"manual": True, "auto_dosage": None, "confidence": None, "vendor_call": "A:A"}
    plate = make_plate([("S1", 1), ("S2", 2, manual), (None, None, {"role": "ntc", "x": None})], review="approved")
    assert export_lines("csv", [plate])[0].startswith(CONTRACT + ",")
    rows = export_rows("csv", [plate])
    assert list(rows[0].values())[:12] == "P1,snp1,A01,S1,sample,1.5,1.375,XY,1,0.999,,pass".split(",")  # noqa: SIM905
    assert [(row["manual"], row["auto_dosage"], row["vendor_call"], row["x"]) for row in rows] == [
        ("false", "1", "", "1.5"),
        ("true", "", "A:A", "0.5"),
        ("false", "", "", ""),
    ]
    assert {(row["released"], row["review"], row["job"]) for row in rows} == {("true", "approved", "job1")}


def test_csv_holds_back_unreleased_calls_and_keeps_their_rows():
    plates = [make_plate([("S1", 1)], status="review")]
    [row] = export_rows("csv", plates)
    assert [row[name] for name in ("call", "provisional_call", "plate_status", "released")] == [
        "",
        "XY",
        "review",
        "false",
    ]
    assert export_bytes("csv", plates)[1]["held_back"] == 1


def test_signals_keep_every_digit():
    signals = [-0.1234567890123456, 1e-300, -1.7e308, 0.0, 123456789.125]
    plates = [make_plate([(f"S{x}", 0, {"x": x}) for x in signals])]
    assert [float(row["x"]) for row in export_rows("csv", plates)] == signals
    assert [row[5] for row in sheets(export_bytes("xlsx", plates)[0])["Calls"][1:]] == signals


def test_workbook_keeps_text_as_typed():
    names = ["=1+1", "007", "1E5", "a\tb", "a\nb", "a\rb", " padded ", "<b>&amp;", "\x01", "_x0041_", "é😀", "-:-"]
    data, _ = export_bytes("xlsx", [make_plate([(name, 0) for name in names], alleles="-/A")])
    rows = sheets(data)["Calls"]
    assert [row[3] for row in rows[1:]] == names
    assert rows[1][rows[0].index("genotype")] == "-/-"
    sheet = openpyxl.load_workbook(io.BytesIO(data))["Calls"]
    assert [(sheet[cell].value, sheet[cell].data_type) for cell in ("D2", "F2", "N2")] == [
        ("=1+1", "s"),
        (2.5, "n"),
        (True, "b"),
    ]


def test_libreoffice_shows_what_the_csv_holds(tmp_path):
    names = ["=1+1", "007", "1E5", "1/2", "a\nb", " padded ", "<b>&amp;", "_x0041_", "é😀"]
    plates = [make_plate([(name, number % 3) for number, name in enumerate(names)], alleles="-/A")]
    (tmp_path / "calls.xlsx").write_bytes(export_bytes("xlsx", plates)[0])
    profile, as_utf8_csv = f"-env:UserInstallation={tmp_path.as_uri()}", "csv:Text - txt - csv (StarCalc):44,34,76"
    run("soffice", profile, "--headless", "--convert-to", as_utf8_csv, "--outdir", tmp_path, tmp_path / "calls.xlsx")
    with (tmp_path / "calls.csv").open(encoding="utf-8", newline="") as file:
        shown = list(csv.DictReader(file))
    assert [row["sample"] for row in shown] == names
    for name in ("well", "x", "y", "dosage", "genotype"):
        assert [row[name] for row in shown] == [row[name] for row in export_rows("csv", plates)]


def test_workbook_lists_plates_with_their_flags():
    flags = [{"code": "c", "severity": "review", "message": "Look at it."}]
    header, row = sheets(export_bytes("xlsx", [make_plate([("S", 1)], status="review", flags=flags)])[0])["Plates"]
    values = dict(zip(header, row, strict=True))
    assert (values["plate_status"], values["released"], values["flags"]) == ("review", False, "Look at it.")


def test_rows_past_a_sheets_limit_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(xlsx, "WELLS_ON_A_SHEET", 10)
    monkeypatch.setattr(well_table, "ROWS_AT_A_TIME", 5)
    names = [f"S{number}" for number in range(26)]
    book = sheets(export_bytes("xlsx", [make_plate([(name, 0) for name in names])])[0])
    assert {name: len(rows) for name, rows in book.items()} == {"Calls": 11, "Calls 2": 11, "Calls 3": 7, "Plates": 2}
    assert [row[3] for name in ("Calls", "Calls 2", "Calls 3") for row in book[name]] == [
        "sample",
        *names[:10],
        "sample",
        *names[10:20],
        "sample",
        *names[20:],
    ]
