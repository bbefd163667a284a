import csv
import random
import re

import pytest

from orthocall.formats.readers.layouts import GRIDS, LAST_RESORTS, LAYOUTS, PLAIN
from orthocall.scoring.vendor import vendor_dosage
from tests.formats.readers.samples import NAMES, as_text, as_workbook, column, export, plates, read, refusal, rows_of

SIGNALS = [(2.31, 0.36), (1.4, 1.25), (0.35, 2.125), (0.5, 0.45), (0.25, 0.24)]
A_G = {"x": "A", "y": "G"}
NAMED = {"plate_id": "P1", "assay": "snp1"}
NO_ASSAY = {"plate_id": "P1", "assay": "P1 assay", "made_up": ["assay"]}
LABELS = {
    "cfx.csv": {"plate_id": "run", "assay": "run assay", "made_up": ["plate_id", "assay"]},
    "cycles.txt": NAMED | {"instrument": "Reader 1"},
    "design-and-analysis.csv": NAMED | {"instrument": "Reader 1"},
    "dyes.csv": NAMED,
    "filters.txt": NO_ASSAY,
    "fluidigm.csv": NAMED | {"instrument": "Reader 1", "alleles": A_G},
    "grids.csv": NO_ASSAY,
    "lgc.csv": NAMED | {"instrument": "Reader 1", "alleles": {"x": "-", "y": "G"}},
    "lightcycler-experiments.txt": NAMED,
    "lightcycler-results.txt": NO_ASSAY,
    "plain.csv": NAMED | {"ploidy": 2},
    "plate-reader.csv": NO_ASSAY,
    "quantstudio.txt": NAMED | {"instrument": "Reader 1", "alleles": A_G, "read_at": "2026-02-01"},
    "sds.txt": NAMED,
    "stepone.txt": NAMED | {"instrument": "Reader 1", "alleles": A_G},
    "taqman-genotyper.txt": NAMED,
}
DYES_STATED = dict.fromkeys(("design-and-analysis.csv", "sds.txt", "stepone.txt"), "Allele 1/Allele 2") | {
    **dict.fromkeys(("dyes.csv", "filters.txt", "fluidigm.csv", "grids.csv", "lightcycler-results.txt"), "FAM/HEX"),
    **dict.fromkeys(("quantstudio.txt", "taqman-genotyper.txt"), "VIC/FAM"),
    "cycles.txt": "FAM/VIC",
}
# These have no calls either.
WITH_ROX = ("plate-reader.csv", "grids.csv", "cycles.txt", "dyes.csv", "filters.txt")


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def is_decimal(cell):
    return re.fullmatch(r"\d+\.\d+", cell)


SAVED_AS = {
    "semicolons and decimal commas": lambda rows: as_text(
        each_cell(rows, lambda cell: cell.replace(".", ",") if is_decimal(cell) else cell), delimiter=";"
    ),
    "tabs": lambda rows: as_text(rows, delimiter="\t"),
    "bars": lambda rows: as_text(rows, delimiter="|"),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL),
    "CR": lambda rows: as_text(rows, lineterminator="\r"),
    "CR CR LF": lambda rows: as_text(rows, lineterminator="\r\r\n"),
    "BOM": lambda rows: as_text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: as_text(rows, delimiter="\t").encode("utf-16"),
    "Windows code page": lambda rows: as_text([["Résumé"], *rows]).encode("cp1252", "replace"),
    "stray spaces": lambda rows: as_text(each_cell(rows, lambda cell: f" {cell} ")),
    "padded lines": lambda rows: as_text([row + [""] * (20 - len(row)) for row in rows]),
    "title rows": lambda rows: as_text([["Run of Monday, by the lab"], [], *rows]),
    "empty rows": lambda rows: as_text([line for row in rows for line in (row, [])]),
    "xlsx": lambda rows: as_workbook(Data=each_cell(rows, lambda cell: float(cell) if is_decimal(cell) else cell)),
}


def test_every_layout_has_a_sample():
    assert {read(export(name)).layout for name in NAMES} == {
        layout.name for layout in (*LAYOUTS, PLAIN, GRIDS, *LAST_RESORTS)
    }


@pytest.mark.parametrize("name", NAMES)
def test_layout_gives_its_wells(name):
    (plate,) = plates(export(name))
    wells = plate.pop("wells")
    assert "/".join(plate.pop("dyes", {}).values()) == DYES_STATED.get(name, "")
    assert plate == LABELS[name]
    assert [(well["x"], well["y"]) for well in wells] == SIGNALS
    assert [well["sample"] for well in wells] == ["007", "1E5", "NA", "S4", "NTC"]
    assert wells[4]["role"] == "ntc"
    assert {well.get("rox") for well in wells} == {2 if name in WITH_ROX else None}
    if name not in WITH_ROX:
        alleles = plate.get("alleles", A_G)
        assert [vendor_dosage(well.get("vendor_call"), alleles, 2) for well in wells] == [0, 1, 2, None, None]


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", NAMES)
def test_however_it_is_saved(name, way):
    assert plates(SAVED_AS[way](rows_of(name))) == plates(export(name))


@pytest.mark.parametrize("name", NAMES)
def test_letter_case_does_not_matter(name):
    for field in ("x", "y", "role"):
        assert column(export(name).upper(), field) == column(export(name), field)


@pytest.mark.parametrize("name", NAMES)
def test_two_files_joined_are_two_plates(name):
    text = export(name)
    joined = plates(text + "\ufeff" + text.replace("P1", "P2"))
    assert len({plate["plate_id"] for plate in joined}) == 2
    assert [plate["wells"] for plate in joined] == [plates(text)[0]["wells"]] * 2


def test_controls_and_omitted_wells():
    assert column(export("quantstudio.txt"), "role") == ["control", None, None, "omit", "ntc"]
    assert column(export("quantstudio.txt"), "expected_dosage")[0] == 0
    assert column(export("lightcycler-results.txt"), "role")[3] == "omit"


def test_quantstudio_workbook_has_a_sheet_a_section():
    rows = rows_of("quantstudio.txt")
    preamble = [row[0].removeprefix("* ").split(" = ") for row in rows[:5]]
    workbook = as_workbook(Setup=preamble + rows[7:9], Cycles=preamble + rows[11:13], Results=preamble + rows[15:])
    assert plates(workbook) == plates(export("quantstudio.txt"))


def test_sds_wells_are_numbered_by_row():
    assert column(export("sds.txt"), "well") == ["A1", "B1", "A2", "E1", "P24"]
    small = export("sds.txt").replace("\n97\t", "\n3\t").replace("\n384\t", "\n4\t")
    assert column(small, "well") == ["1", "25", "2", "3", "4"]


def test_lightcycler_fam_is_x_in_any_column():
    assert column("Pos\tName\t533-580\t465-510\nA1\tS1\t1,5\t2,5\n", "x") == [2.5]


def test_fluidigm_inlets():
    header = "ID,Assay,Allele X,Allele Y,Name,Type,Final,Allele X,Allele Y\n"
    assays = ["shared", "shared", "", "", "own"]
    found = plates(header + "".join(f"S01-A0{i},{name},A,G,S1,Unknown,XX,2,1\n" for i, name in enumerate(assays)))
    assert [(plate["assay"], plate.get("inlet"), "assay" in plate["made_up"]) for plate in found] == [
        ("shared", "A00", False),
        ("shared", "A01", False),
        ("run A02", None, True),
        ("run A03", None, True),
        ("own", None, False),
    ]


def test_fluidigm_columns_may_come_in_any_order():
    rows, rng = rows_of("fluidigm.csv"), random.Random(0)
    for _ in range(100):
        order = rng.sample(range(12), 12)
        shuffled = [[row[column] for column in order] for row in rows[3:10]]
        assert plates(as_text(rows[:3] + shuffled)) == plates(export("fluidigm.csv")), order


def test_lgc_plate_that_two_readers_read():
    text = (
        "SNPs\nSNPID,SNPNum,AlleleY,AlleleX\nsnp1,11,G,A\nsnp2,12,G,A\n\n"
        "Scaling\nDaughterPlate,SNPNum,Reader\nD1,11,first\nD1,12,second\nD2,11,first\n\n"
        "Data\nDaughterPlate,MasterWell,X,Y,SNPID\nD1,A01,2,1,snp1\nD1,A02,2,1,snp2\nD2,A01,2,1,snp2\n"
    )
    assert [plate["instrument"] for plate in plates(text)] == ["first", "second", "first"]


def test_lgc_keeps_the_customers_own_name():
    text = "MasterWell,X,Y,SNPID,SubjectID,CustomerID\nA01,2,1,snp1,S1,Line 7 (parent)\nA02,2,1,snp1,S2,\n"
    assert column(text, "alias") == ["Line 7 (parent)", None]


def test_lgc_source_wells_and_blanks():
    wells = plates(export("lgc.csv").replace("S4", "ZZ-Blank-001"))[0]["wells"]
    assert (wells[1]["well"], wells[1]["source_plate"], wells[1]["source_well"]) == ("A2", "M1", "B01")
    assert wells[3]["role"] == "empty"


def test_lgc_without_daughter_columns():
    rows = "M1,A01,X:X,2,1,snp1,{0}\nM2,A01,X:Y,2,2,snp1,{0}\n"
    header = "MasterPlate,MasterWell,Call,X,Y,SNPID,DaughterPlate\n"
    assert [plate["plate_id"] for plate in plates(header + rows.format(""))] == ["M1", "M2"]
    assert column(header + rows.format("D1"), "well") == ["M1:A01", "M2:A01"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Export Type,Call Map Results\nSNP Calls\n,,01\n01,S1,XX\n", "Detailed Table Results"),
        ("MarkerName,Xallele,Yallele\nsnp1,A,G\n", "assay registry"),
        ("DNA \\ Assay,snp1\nS1,A:G\n", "Data section"),
        ("[Results]\nWell\tSample Name\tCT\nA1\tS1\t25.1\n", "Delta Rn"),
        ("well,green,red\nA1,1,2\n", "line 1: well, green, red"),
        ("Assay Name\tAssay ID\tSample ID\tCall\nsnp1\tC_1\tS1\tA/G\n", "as Advanced"),
        (",Well,Fluor,Target,Content,Sample,Cq\n,A01,FAM,WT,Unkn,S1,25.1\n", "Allelic Discrimination"),
        (",Cycle,A1,A2\n,1,3.5,2.5\n", "amplification curves"),
        ("Well,FAM (Ct),HEX (Ct)\nA1,25.1,30.2\n", "Cq values but no signals"),
        ("Well,FAM_Ct,HEX_Ct\nA1,25.1,30.2\n", "Cq values but no signals"),
        ("sample,marker,genotype\nS1,snp1,A/G\n", "calls alone"),
        ("well,x,y\n", "no wells"),
        ("well,sample,x,y\nA1,S1,,\n", "no signals"),
        ("", "empty"),
    ],
)
def test_no_signals(text, advice):
    assert advice in refusal(text)


def test_the_user_is_told_which_dye_is_x():
    assert read(export("plate-reader.csv")).notes[1:4] == [
        "x is the column 'Raw Data#1' and y is 'Raw Data#2'.",
        "x and y are divided by the column 'Raw Data#3'.",
        "Those columns are told apart by position alone. If the dyes are in another order, name them, as x=Raw Data#2.",
    ]
    assert "x is the column 'VIC(Rn)' and y is 'FAM(Rn)'." in read(export("taqman-genotyper.txt")).notes
    assert not any("x is" in note for note in read(export("fluidigm.csv")).notes)


def test_plate_reader_with_its_filters_in_the_headings():
    text = export("plate-reader.csv")
    headings = "Raw Data (485/520 1),Raw Data (520/560 2),Raw Data (570/610 3)"
    assert plates(text.replace("Raw Data,Raw Data,Raw Data", headings)) == [
        plates(text)[0] | {"dyes": {"x": "FAM", "y": "HEX"}}
    ]
    hex_first = "Raw Data (520/560 1),Raw Data (485/520 2),Raw Data (570/610 3)"
    assert column(text.replace("Raw Data,Raw Data,Raw Data", hex_first), "x") == column(text, "y")
