import pytest

from orthocall.errors import InputError
from orthocall.formats.readers.options import parse_columns, parse_roles
from tests.formats.readers.samples import as_workbook, column, export, plates, read, refusal

WELLS = "well,sample,x,y\nA01,H2O 1,1,2\nA02,Parent [1],1,2\nB01,S3,1,2\nB02,S4,1,2\n"


def test_named_columns():
    text = "Tube,Green,Red,Red,Call\nT1,1,2,3,AA\n"
    named = {"well": "tube", "x": "GREEN", "y": "Red#2", "vendor_call": ""}
    assert plates(text, columns=named)[0]["wells"] == [{"well": "T1", "x": 1, "y": 3}]
    assert "No column is headed 'Who'" in refusal(text, columns=named | {"sample": "Who"})
    assert "not a field" in refusal(text, columns={"colour": "Red"})


def test_named_column_keeps_the_layout():
    (plate,) = plates(export("lgc.csv"), columns={"sample": "MasterWell"})
    assert (plate["alleles"], plate["wells"][1]["sample"]) == ({"x": "-", "y": "G"}, "B01")


def test_axes_are_exchanged_only_where_the_file_names_no_alleles():
    assert column("FAM,VIC\n1,2\n", "x", columns={"x": "VIC", "y": "FAM"}) == [2]
    assert "cannot be exchanged" in refusal(export("lgc.csv"), columns={"x": "Y", "y": "X"})


def test_given_names_are_not_made_up():
    reading = read(WELLS.replace("H2O", "S"), assay="snp1", plate_id="P1", instrument="Reader 1", read=2)
    (plate,) = reading.batch["plates"]
    assert plate | {"wells": 0} == {"plate_id": "P1", "assay": "snp1", "instrument": "Reader 1", "read": 2, "wells": 0}
    assert reading.notes == []


def test_made_up_names_are_reported():
    reading = read("x,y\n1,2\n3,4\n")
    assert reading.batch["plates"][0]["made_up"] == ["plate_id", "assay", "well"]
    assert len(reading.notes) == 3
    assert plates("x,y\n1,2\n", plate_id="P1")[0]["made_up"] == ["assay", "well"]


def test_a_name_that_the_instrument_filled_in_counts_as_made_up():
    assert plates(export("stepone.txt").replace("snp1", "SNP Assay 1"))[0]["made_up"] == ["assay"]


def test_one_name_never_pools_two_assays():
    assert "more than one assay" in refusal("assay,x,y\na,1,2\nb,1,2\n", assay="snp1")


def test_role_patterns():
    roles = {"h2o*": "ntc", "Parent [1]": "control:2", "S3": "sample", "S?": "empty", "absent": "ntc"}
    assert column(WELLS, "role", roles=roles) == ["ntc", "control", None, "empty"]
    assert column(WELLS, "expected_dosage", roles=roles) == [None, 2, None, None]
    assert "No sample's name matches 'absent'." in read(WELLS, roles=roles).notes
    assert "not a role" in refusal(WELLS, roles={"S3": "parent"})
    assert column(export("cfx.csv"), "role", roles={"NTC": "sample"})[4] is None


LIST = "Well,Sample,Assay,Role\nA1,s1,a,\nA2,s2,a,ntc\nb1,s3,b,\nB2,s4,b,\n"
GRIDS = "Layout\n,1,2\nA,s1,s2\nB,s3,s4\n\nAssays\n,1,2\nA,a,a\nB,b,b\nrole,1,2\nA,,NTC\n"
SHEETS = {
    "Samples": [["", 1, 2], ["A", "s1", "s2"], ["B", "s3", "s4"]],
    "Assays": [["", 1, 2], ["A", "a", "a"], ["B", "b", "b"]],
    "Roles": [["Row", "Column", "Role"], ["A", 2, "ntc"]],
}


@pytest.mark.parametrize("plate_map", [LIST, GRIDS, as_workbook(**SHEETS)], ids=["list", "grids", "workbook"])
def test_plate_map(plate_map):
    found = plates(WELLS, plate_map=plate_map)
    assert [(plate["assay"], plate["made_up"]) for plate in found] == [("a", ["plate_id"]), ("b", ["plate_id"])]
    assert column(WELLS, "sample", plate_map=plate_map) == ["s1", "s2", "s3", "s4"]
    assert column(WELLS, "role", plate_map=plate_map) == [None, "ntc", None, None]


def test_grid_of_numbered_samples():
    assert column(WELLS, "sample", plate_map=",1,2\nA,1,2\nB,3,4\n") == ["1", "2", "3", "4"]


def test_plate_map_by_plate():
    text = "plate,well,x,y\nP1,A1,1,2\nP2,A1,1,2\n"
    assert column(text, "sample", plate_map="plate,well,sample\nP2,A1,s2\nP1,A1,s1\n") == ["s1", "s2"]


def test_plate_map_reports_what_does_not_match():
    notes = " ".join(read(WELLS, plate_map="well,assay\nA1,a\nH12,a\n").notes)
    assert "the file lacks: 'H12'" in notes
    assert "3 wells were left out" in notes


def test_another_assay_does_not_inherit_the_alleles():
    found = plates(export("stepone.txt"), plate_map="well,assay\nA1,other\n")
    assert [plate.get("alleles") for plate in found] == [None, {"x": "A", "y": "G"}]


@pytest.mark.parametrize(
    ("plate_map", "message"),
    [
        ("well,sample\nH1,s1\n", "No well of the plate map"),
        ("well,sample\nA1,s1\nA01,s2\n", "In the plate map: Line 3: well A01 is given a second sample"),
        ("well,role\nA1,parent\n", "Line 2: 'parent' is not a role"),
        (",1,2\nA,s1,s2,s3\n", "under no column number"),
        ("nothing\n", "neither a list"),
    ],
)
def test_bad_plate_map(plate_map, message):
    assert message in refusal(WELLS, plate_map=plate_map)


def test_options_as_text():
    assert parse_columns(["x = a=b", "rox="]) == {"x": "a=b", "rox": ""}
    assert parse_roles(["a=b=ntc"]) == {"a=b": "ntc"}
    for settings in (["x"], ["x=a", "x=b"]):
        with pytest.raises(InputError):
            parse_columns(settings)


def test_samples_named_like_blanks_are_pointed_out():
    assert any("Wells named 'H2O 1' were read as samples" in note for note in read(WELLS).notes)
    assert not any("Wells named" in note for note in read(WELLS, roles={"H2O*": "ntc"}).notes)


def test_a_map_of_one_plate_never_pools_the_samples_of_two():
    text, plate_map = "plate,well,sample,x,y\nP1,A1,a,1,2\nP2,A1,b,1,2\n", "well,sample\nA1,s1\n"
    assert refusal(text, plate_map=plate_map).startswith("Line 3: well A1 holds 'b', and on plate 'P1' 'a'")
    notes = " ".join(read(text.replace(",b,", ",a,"), plate_map=plate_map).notes)
    assert "every plate was given the same samples" in notes
    assert "2 wells were given another sample by the plate map" in notes


def test_wells_that_a_map_of_samples_misses_are_reported():
    notes = read("well,x,y\nA1,1,2\nA2,1,2\n", plate_map="well,sample\nA1,s1\n").notes
    assert "1 well was given no sample by the file or the plate map: line 3." in notes


def test_a_grid_of_sample_types_holds_roles():
    plate_map = "Sample type,1,2\nA,Negative,Unknown\n"
    assert column(WELLS, "role", plate_map=plate_map)[:2] == ["ntc", None]
    assert column(WELLS, "sample", plate_map=plate_map) == column(WELLS, "sample")


TWO_ASSAYS = "plate,assay,well,sample,x,y\nP1,a,A1,mother,1,2\nP1,a,A2,S1,1,2\nP2,b,A1,mother,1,2\nP2,b,A2,S1,1,2\n"


@pytest.mark.parametrize(
    "plate_map",
    [
        "well,assay,role\nA1,a,control:0\nA01,b,control:2\n",
        "well,sample,assay,role,expected dosage\nA1,mother,a,control,0\nA1,mother,b,control,2\n",
        "sample,marker,expected_dosage\nmother,b,2\nmother,a,0\n",
        "well,assay,role\nA1,b,control:2\nA1,,control:0\n",
    ],
)
@pytest.mark.parametrize("text", [TWO_ASSAYS, TWO_ASSAYS.replace("P2", "P1")], ids=["two plates", "one plate"])
def test_a_control_has_a_genotype_for_each_assay(text, plate_map):
    assert [plate["assay"] for plate in plates(text, plate_map=plate_map)] == ["a", "b"]
    assert column(text, "expected_dosage", plate_map=plate_map) == [0, None, 2, None]


def test_one_dosage_for_several_assays_is_pointed_out():
    assert any("given to every assay" in note for note in read(TWO_ASSAYS, roles={"mother": "control:0"}).notes)
    assert "second assay" in refusal(WELLS, plate_map="well,assay\nA1,a\nA1,b\n")


def test_a_column_of_samples_is_found_or_asked_for():
    assert column("SID,X.Fluor,Y.Fluor\nS1,1,2\n", "sample") == ["S1"]
    text = "well,Tree,Site,x,y\nA1,T1,north,1,2\n"
    assert any("These were not read: 'Tree', 'Site'." in note for note in read(text).notes)
    assert not any("not read" in note for note in read(text, plate_map="well,sample\nA1,s1\n").notes)


@pytest.mark.parametrize(
    "text",
    [
        "well,sample,x,y\nA01,A1,1,2\nB01,B1,1,2\nB02,own,1,2\n",
        "Well,Sample Name,Allele X Rn,Allele Y Rn\n1,A1,1,2\n13,B1,1,2\n14,own,1,2\n",
        "Pos,Name,465-510,533-580\nA1,Sample 1,1,2\nA2,Sample 2,1,2\nA3,own,1,2\n",
    ],
)
def test_names_that_software_took_from_the_wells_are_no_names(text):
    assert column(text, "sample") == [None, None, "own"]
    assert any("named after their wells" in note for note in read(text).notes)


def test_names_that_only_look_like_wells_are_kept():
    assert column("well,sample,x,y\nA1,A1,1,2\nA2,B7,1,2\nA3,C2,1,2\n", "sample") == ["A1", "B7", "C2"]
    text = "well,sample,x,y\nA1,A1,1,2\nA2,A2,1,2\n"
    assert column(text, "sample", columns={"sample": "sample"}) == ["A1", "A2"]
    assert column(text, "role", roles={"A2": "ntc"}) == [None, "ntc"]
