import pytest

from orthocall.errors import TooLargeError
from orthocall.formats.readers import finder
from tests.formats.readers.samples import as_workbook, column, export, plates, read, refusal

HEADER = "well,sample,x,y\n"


def test_remarks_among_the_wells_are_reported_and_cost_no_well():
    reading = read(HEADER + "-,-,RFU,RFU\nA1,S1,1,2\nreloaded\nA2,S2,3,4\nTotal,,4,6\nExported by,the lab\n")
    assert [well["well"] for well in reading.batch["plates"][0]["wells"]] == ["A1", "A2"]
    assert (
        "No wells were read from line 2 ('-'), line 4 ('reloaded'), line 6 ('Total'), line 7 ('Exported by')."
        in reading.notes
    )


def test_unused_wells_and_later_sections_are_reported():
    assert any("left out, as unused" in note and "line 13" in note for note in read(export("stepone.txt")).notes)
    assert any("section from line 12" in note for note in read(export("fluidigm.csv")).notes)


def test_a_header_repeated_at_a_page_break_carries_on_the_plate():
    assert len(plates(HEADER + "A1,S1,1,2\n" + HEADER + "A2,S2,1,2\n")) == 1


def test_a_preamble_that_names_the_dyes_is_no_header():
    assert plates("Dyes,FAM,HEX\n" + export("plate-reader.csv")) == plates(export("plate-reader.csv"))


def test_lines_are_counted_across_blocks_and_quoted_line_breaks():
    wells = "".join(f"W{number},S,1,2\n" for number in range(1000))
    assert refusal(HEADER + 'A1,"two\nlines",1,2\n' + wells + "A2,S,1,z\n").startswith("Line 1004: y is 'z'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            HEADER + "A1,S1,1,2\nA1,S2,1,2\n",
            "Line 3: well 'A1' of plate 'run', assay 'run assay', is already on line 2",
        ),
        (HEADER + "A1,S1,1,2\na01,S2,1,2\n", "Line 3: well 'a01' of plate 'run', assay 'run assay', is already on"),
        (HEADER + "A1,S1,1,5,2,5\n", "Line 2: it has 6 cells under 4 headings"),
        (HEADER + 'A1,"S1,1,2\nA2,S2,1,2\nA3,S3",1,2\n', "Line 2: a quotation mark is left open"),
        (HEADER + "A1,S1,1,2\n,S2,1,2\n", "Line 3: well is blank"),
        (HEADER + f"A1,{'s' * 201},1,2\n", "longer than 200"),
        ("assay,x,y\nsnp1,1,2\n,1,2\n", "Line 3: the assay is blank"),
        ("well,x,y,ploidy\nA1,1,2,2\nA2,1,2,4\n", "Line 3: ploidy is '4', but line 2 has '2'"),
        ("well,x,y,ploidy\nA1,1,2,9\n", "Line 2: ploidy is '9'"),
        ("well,x,y,role\nA1,1,2,ntcc\n", "Line 2: role is 'ntcc', which is not a role"),
        ("A1,S1,1,2\n" + HEADER + "A2,S2,1,2\n", "Line 1: it looks like a well, but has no header"),
        ("A1,S1,1,2\n" * 600 + HEADER + "A2,S2,1,2\n", "Line 1: it looks like a well"),
        (export("stepone.txt").replace("ΔRn", "") + export("stepone.txt"), "Line 8: it looks like a well"),
        ("," * 2**20, "a line of over 256 KB"),
        ("well,x,y,x\nA1,1,2,3\n", "Two columns are headed 'x'"),
        (b"\x01\x02\r\n\x1a\n\0\0\0", "neither text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusal_names_the_cause(text, message):
    assert message in refusal(text)


def test_plain_table_columns():
    text = (
        "Plate ID,Marker,Row,Col,Sample ID,Role,FAM (RFU),HEX (RFU),ROX,Expected dosage,Ploidy,Read,Allele X,Allele Y\n"
        "P1,snp1,B,3,'=1+1,control,10,20,5,3,4.0,2,A,-\n"
    )
    well = {"well": "B3", "sample": "=1+1", "role": "control", "x": 10, "y": 20, "rox": 5, "expected_dosage": 3}
    labels = {"plate_id": "P1", "assay": "snp1", "read": 2, "ploidy": 4, "alleles": {"x": "A", "y": "-"}}
    assert plates(text) == [labels | {"dyes": {"x": "FAM", "y": "HEX"}, "wells": [well]}]


def test_dyes_that_are_given_fill_in_only_what_the_file_leaves_open():
    for text, dyes in (("x,y\n1,2\n", "VIC/FAM"), ("HEX,FAM\n1,2\n", "FAM/HEX")):
        assert "/".join(plates(text, dyes="VIC, FAM")[0]["dyes"].values()) == dyes
    assert "as FAM,HEX" in refusal("x,y\n1,2\n", dyes="FAM")


def test_the_files_own_calls_set_a_ploidy_above_two():
    text = "assay,x,y,call\na,1,2,A:A:G:G\na,1,2,A:A\nb,1,2,A:G\n"
    assert [plate.get("ploidy") for plate in plates(text)] == [4, None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("name", ["é", "Müller", "µ°±", "½€"])
def test_one_name_far_down_the_file_keeps_its_letters(name, encoding):
    assert column(("x,y,sample\n" + "1,2,S\n" * 5000 + f"1,2,{name}").encode(encoding), "sample")[-1] == name


def test_space_separated_table():
    assert column("well  x    y\nA1    1.5  2\n", "x") == [1.5]


def test_each_sheet_of_wells_is_a_plate():
    rows = [["well", "sample", "x", "y"], ["A1", 7, 1.234, 2]]
    reading = read(as_workbook(First=rows, Remarks=[["nothing"]], Second=rows))
    assert [plate["plate_id"] for plate in reading.batch["plates"]] == ["run", "run 2"]
    assert reading.batch["plates"][1]["wells"] == [{"well": "A1", "sample": "7", "x": 1.234, "y": 2}]
    assert "No wells were read from sheet 'Remarks'." in reading.notes
    assert refusal(as_workbook(First=[[], *rows, ["A2", 8, "z", 2]])).startswith("Line 4 of sheet 'First'")


def test_too_many_wells(monkeypatch):
    monkeypatch.setattr(finder, "MAX_WELLS", 2)
    with pytest.raises(TooLargeError, match="wells"):
        read("x,y\n1,2\n1,2\n1,2\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("well,sample,x,y,,\nA1,S1,1,5,2,5\n", "Line 2: it has 6 cells under 4 headings"),
        ("well sample x y score\nA1 S1 1.5 2.5 0.9\nA2 1.5 2.5 0.9\n", "Line 3: it has 4 cells under 5 headings"),
        ("well,FAM,HEX,VIC\nA1,1,2,3\n", "Either 'HEX' or 'VIC' could be y"),
        ("FAM (raw),HEX (raw),FAM (norm),HEX (norm)\n1,2,3,4\n", "Either 'FAM (raw)' or 'FAM (norm)' could be x"),
    ],
)
def test_a_column_that_could_be_another_is_refused(text, message):
    assert message in refusal(text)


def test_a_remark_beside_a_padded_table_is_harmless():
    assert column("well,x,y,,\nA1,1,2,,reloaded\n", "y") == [2]


@pytest.mark.parametrize(
    ("headings", "named"),
    [
        ("X,Y,ROX,FAM,HEX", {}),
        ("FAM (norm),HEX (norm),ROX,a,b", {}),
        ("FAM/ROX,HEX/ROX,ROX,FAM,HEX", {"x": "FAM/ROX", "y": "HEX/ROX"}),
    ],
)
def test_signals_are_not_divided_by_rox_twice(headings, named):
    text = f"{headings}\n1,2,100,100,200\n"
    assert plates(text, columns=named)[0]["wells"] == [{"well": "1", "x": 1, "y": 2}]
    assert any("not divided" in note for note in read(text, columns=named).notes)
    assert column(text, "rox", columns=named | {"rox": "ROX"}) == [100]


@pytest.mark.parametrize("assays", ["aabb", "abab", "ababbba", "aabbbab", "abbaababba"])
def test_the_wells_of_an_assay_may_come_in_any_order(assays):
    found = plates("assay,x,y\n" + "".join(f"{assay},{row},1\n" for row, assay in enumerate(assays)))
    assert [[well["x"] for well in plate["wells"]] for plate in found] == [
        [row for row, assay in enumerate(assays) if assay == wanted] for wanted in "ab"
    ]
