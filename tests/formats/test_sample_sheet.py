import pytest

from orthocall.errors import InputError
from orthocall.formats.sample_sheet import parse_sample_sheet

CLEAN = {
    "T1": {"sample": "T1", "individual": "Zoë", "mother": None, "father": None, "sex": "F"},
    "007": {"sample": "007", "individual": None, "mother": "Zoë", "father": "Bo", "sex": "M"},
}


@pytest.mark.parametrize(
    "data",
    [
        "sample,individual,mother,father,sex\nT1,Zoë,,,F\n007,,Zoë,Bo,M\n".encode(),
        "Name;T4\r\n\r\nSample ID;Line;Dam;Sire;Gender\r\nT1; Zoë ;0;NA;female\r\n007;-;Zoë;Bo;m\r\n;;;;\r\n".encode(
            "cp1252"
        ),
        "Sex (F/M)\tTube\tAccession\tFemale parent\tMale parent\nF\tT1\tZoë\nMale\t007\t\tZoë\tBo\n".encode("utf-16"),
        "sample,individual,mother,father,sex\nT1,Zoë,,,\nT1,,,,F\n007,,Zoë,Bo,M\n007,,Zoë,Bo,M\n".encode("utf-8-sig"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    assert parse_sample_sheet(data) == CLEAN


def test_other_columns_are_kept():
    assert parse_sample_sheet(b"Sample,Plot,Note\nT1,4,\n") == {
        "T1": {"sample": "T1", "metadata": {"Plot": "4", "Note": ""}}
    }


def test_a_pedigree_of_individuals_names_their_tubes():
    assert parse_sample_sheet(b"animal,sire\nA,B\n") == {"A": {"sample": "A", "father": "B"}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"sample,sex\nT1,2\n", "Line 2: in sample 'T1', the sex '2' is neither F nor M"),
        (b"sample,sex\nT1,F\nT1,M\n", "Line 3: .* an earlier row gives the sex as 'F'"),
        (b"sample,mother\nT1,T1\n", "its own parent"),
        (b"sample,mother\n,T1\n", "has no name"),
        (b"sample,mother\nT1,a,b\n", "more cells than headings"),
        (b"sample,sex,Sex\nT1,F,F\n", "two columns headed"),
        (b"sample,mother\nT1," + b"x" * 300, "the mother is not valid"),
        (b"assay,alleles\nsnp1,A/G\n", "no sample sheet"),
        (b"sample,sex\n", "no sample sheet"),
    ],
)
def test_a_fault_is_named_with_its_line(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_sample_sheet(data)
