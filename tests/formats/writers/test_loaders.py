"""Each loader's rules, put in a few lines of our own, and what it would then hold. PLINK 2 is run itself."""

import csv
import io
import random
import re
import zipfile
from itertools import groupby

import pytest

from orthocall.errors import InputError
from orthocall.samples.screening import SampleFacts
from tests.formats.writers.programs import run
from tests.made_up_results import export_bytes, export_lines, export_rows, make_plate, make_record

CALLS = [("S1", 0), ("S2", 1), ("S3", 2), ("S4", None)]
CONTROL = {"role": "control"}


def load_as_gigwa(lines):
    """A later run of a marker's rows replaces an earlier one, and so does a sample's later row."""
    rows = [row for row in csv.DictReader(lines[lines.index("Data") + 1 :]) if row["SubjectID"]]
    runs = {
        marker: {row["SubjectID"]: row["Call"] for row in run if row["Call"] != "NTC"}
        for marker, run in groupby(rows, lambda row: row["SNPID"])
    }
    return {
        (sample, marker): sorted(call.split(":"))
        for marker, calls in runs.items()
        for sample, call in calls.items()
        if ":" in call
    }


@pytest.mark.parametrize("seed", range(10))
def test_gigwa_ends_up_with_the_merged_calls(seed):
    rng = random.Random(seed)

    def plate(assay):
        wells = [(f"S{rng.randrange(20)}", rng.choice([0, 0, 1, None]), rng.choice([{}, CONTROL])) for _ in range(12)]
        wells.append((f"S{rng.randrange(20)}", None, {"role": "omit"}))
        status = rng.choice(["pass", "pass", "review"])
        return make_plate(wells, assay=assay, alleles=rng.choice(["A/G", "G/A"]), status=status)

    jobs = {job: [plate("snp1"), plate("snp2")] for job in "abc"}
    lines = export_lines("lgc", jobs)
    assert len(lines) - lines.index("Data") - 2 == 6 * 13
    assert load_as_gigwa(lines) == {
        (row["DNA \\ Assay"], marker): sorted(row[marker].split(":"))
        for row in export_rows("grid", jobs)
        for marker in ("snp1", "snp2")
        if row[marker] != "?"
    }


@pytest.mark.parametrize(
    ("format", "plates", "message"),
    [
        ("lgc", [make_plate(CALLS, alleles=None)], "snp1 lacks alleles.*`grid`"),
        ("lgc", [make_plate(CALLS, alleles="WT/MUT")], "alleles written as bases.*`grid`"),
        ("lgc", [make_plate(CALLS), make_plate(CALLS, assay="b", ploidy=4)], "one ploidy.*`vcf`"),
        *(
            (format, [make_plate(CALLS), make_plate(CALLS, plate_id="P2", ploidy=3)], "ploidy 2 or less.*`vcf`")
            for format in ("hapmap", "tassel", "plink", "genepop")
        ),
    ],
)
def test_a_format_that_cannot_carry_the_calls_names_one_that_can(format, plates, message):
    with pytest.raises(InputError, match=message):
        export_bytes(format, plates)


@pytest.mark.parametrize("alleles", ["A/G", "-/TC", "TC/-", "INS/DEL", "D/I", "AT/ATT"])
def test_gapit_counts_the_heterozygote_as_one(alleles):
    """It knows a heterozygote by two different bases, and gives 0 to the homozygote that sorts first."""
    cells = export_lines("hapmap", [make_plate(CALLS, alleles=alleles)])[1].split("\t")[11:]
    assert [bool(re.fullmatch(r"([ACGT])(?!\1)[ACGT]", cell)) for cell in cells] == [False, True, False, False]
    assert len(set(cells[:3]) - {"--", "++", "NN"}) == 3


def test_tassel_gets_whole_positions_in_its_order_and_names_without_spaces():
    places = ["Ca2", "chr10", None, "Ca10", "2", "1B", "CHR2", "un placed"]
    assays = {f"m {n}": make_record(f"m {n}", chromosome=place, position=90 - n) for n, place in enumerate(places)}
    plates = [make_plate([("Line 1", 0), ("Line 2", 1)], assay=name) for name in assays]
    header, *rows = (re.split(r"\s", line) for line in export_lines("tassel", plates, assays=assays))
    assert header[11:] == ["Line%201", "Line%202"]
    assert {tuple(row[11:]) for row in rows} == {("AA", "AG")}
    assert [f"{row[2]}:{row[3]}" for row in rows] == [
        *("0:1", "1B:85", "CHR2:84", "2:86", "chr10:89"),
        *("Ca10:87", "Ca2:90", "un%20placed:83"),
    ]


def test_flapjack_skips_no_sample_as_a_comment():
    lines = export_lines("flapjack", [make_plate([("#12", 0), ("%2312", 1), ("a#1", 2)])])
    assert [line for line in lines[2:] if not line.startswith("#")] == ["%2312\tA", "%252312\tA/G", "a#1\tG"]


@pytest.mark.parametrize("format", ["flapjack", "grid", "dosage"])
def test_parents_that_are_controls_are_written(format):
    plate = make_plate([("F1", 1), ("mother", 0, CONTROL), (None, 2, CONTROL), ("NTC", None, {"role": "ntc"})])
    assert export_lines(format, [plate]) == export_lines(format, [make_plate([("F1", 1), ("mother", 0)])])


def test_breedbase_gets_only_ascii():
    plates = [make_plate([("Ségou", 0), ("S%C3%A9gou", 1)], assay="β1", alleles="Δ/A")]
    data, summary = export_bytes("breedbase", plates)
    assert [line.split(",")[:3] for line in data.decode("ascii").splitlines()[1:]] == [
        ["%CE%B21", "S%C3%A9gou", "%CE%94:%CE%94"],
        ["%CE%B21", "S%25C3%25A9gou", "%CE%94:A"],
    ]
    assert "Ségou, β1" in summary["notes"][0]
    assert export_lines("breedbase-markers", plates)[1] == "%CE%B21,%CE%94,A,,,"


def test_plink2_loads_the_same_dosages(tmp_path):
    rng = random.Random(0)
    names = ["#12", "0", "Line 1", "a_b", "Ségou", *(f"S{n}" for n in range(6))]
    kinds = {"placed": "A/G", "on scaffold": "C/T", "indel": "-/TC", "unknown": None, "labels": "0/1"}
    plates = [
        make_plate([(name, rng.choice([0, 1, 2, None])) for name in names], assay=assay, alleles=alleles)
        for assay, alleles in kinds.items()
    ]
    plates.append(make_plate([("S1", 1), ("S2", 0)], assay="haploid", ploidy=1))
    assays = {"placed": make_record("placed"), "on scaffold": make_record("on scaffold", chromosome="Ca 2")}
    data, summary = export_bytes("plink", plates, assays=assays)
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    assert "--allow-extra-chr" in summary["notes"][0]
    stem = tmp_path / "genotypes"
    run(
        "plink2", "--bfile", stem, "--allow-extra-chr", "--export", "Av", "--out", stem, "--memory", 640, "--threads", 1
    )
    header, *rows = (line.split("\t") for line in stem.with_suffix(".traw").read_text().splitlines())
    assert header[6:11] == ["0_%2312", "0_%30", "0_Line%201", "0_a_b", "0_Ségou"]
    loaded = {row[1].replace("%20", " "): row[6:] for row in rows}
    # PLINK counts the second allele of the .bim, which is X.
    for plate in plates[:-1]:
        assert loaded[plate["assay"]] == ["NA" if w["dosage"] is None else str(2 - w["dosage"]) for w in plate["wells"]]
    assert loaded["haploid"][5:9] == ["NA", "0", "2", "NA"]
    assert rows[0][:6] == ["1", "placed", "0", "100", "A", "G"]


MIXED = [
    make_plate([("a, b", 0), ("POP", 1), ("S3", None)], alleles="T/C"),
    make_plate([("a, b", 1), ("S3", 0)], assay="mt 1", alleles="-/A", ploidy=1),
]


def test_genepop():
    assert export_lines("genepop", MIXED)[1:] == [
        *("snp1", "mt%201", "Pop"),
        *("a%2C%20b, 0404 02", "%50OP, 0204 00", "S3, 0000 01"),
    ]


def test_the_sample_sheet_gives_populations_and_sexes():
    rows = [("S1", "south", "F"), ("S2", "north", "M"), ("S3", "south", None)]
    facts = SampleFacts({row[0]: dict(zip(("sample", "population", "sex"), row, strict=True)) for row in rows})
    plates = [make_plate(CALLS)]
    data, summary = export_bytes("genepop", plates, facts=facts)
    assert data.decode().splitlines()[2:] == ["Pop", "S2, 0103", "Pop", "S1, 0101", "S3, 0303", "Pop", "S4, 0000"]
    assert summary["notes"] == ["The populations are, in order: north, south, samples with none."]
    assert [line.split()[1] for line in export_lines("structure", plates, facts=facts)[1::2]] == ["2", "1", "2", "3"]
    fam = zipfile.ZipFile(io.BytesIO(export_bytes("plink", plates, facts=facts)[0])).read("genotypes.fam")
    assert fam.split()[4::6] == [b"2", b"1", b"0", b"0"]


def test_structure_has_a_row_for_each_copy():
    plates = [make_plate([("S1", 1), ("S2", None)], ploidy=3), make_plate([("S1", 2)], assay="snp2", alleles=None)]
    data, summary = export_bytes("structure", plates)
    assert [line.split() for line in data.decode().splitlines()] == [
        ["snp1", "snp2"],
        *(["S1", "1", "1", "2"], ["S1", "1", "1", "2"], ["S1", "1", "3", "-9"]),
        *[["S2", "1", "-9", "-9"]] * 3,
    ]
    assert "NUMINDS 2, NUMLOCI 2, PLOIDY 3" in summary["notes"][0]


def test_dosages_count_one_allele_whatever_the_dye_order():
    plates = [make_plate(CALLS, ploidy=4), make_plate([("S5", 1)], alleles="G/A", ploidy=4)]
    assert export_lines("dosage", plates) == ["sample,snp1", "S1,0", "S2,1", "S3,2", "S4,NA", "S5,3"]
