import numpy as np
import pytest

from tests.made_up_results import export_lines, export_rows, make_plate, make_record
from tests.samples.made_up_studies import evidence, findings, judge, named, outbred, plates_of

NAMES = [f"S{n}" for n in range(40)]


def study(two_copy_markers=0, inbred=False):
    """The even samples have the single chromosome, and the odd ones two of the other."""
    random = np.random.default_rng(5)
    autosomes = 2 * outbred(random, 40, 8, 1) if inbred else outbred(random, 40, 8)
    plates = plates_of(named("S", autosomes))
    for number in range(two_copy_markers):
        dosages = np.where(
            inbred | (np.arange(40) % 2 == 0), 2 * random.binomial(1, 0.5, 40), random.binomial(2, 0.5, 40)
        )
        plates.append(make_plate(list(zip(NAMES, dosages.tolist(), strict=True)), assay=f"two{number}"))
    single = make_plate([(name, None if n % 2 else 0) for n, name in enumerate(NAMES)], assay="one", ploidy=1)
    return plates, single


def sexes(judgement):
    return [judgement["samples"][name]["sex"] for name in NAMES]


@pytest.mark.parametrize(("kind", "pair"), [("y", ["M", "F"]), ("w", ["F", "M"])])
def test_one_marker_of_the_single_chromosome_gives_the_sex(kind, pair):
    plates, single = study()
    sheet = {"S0": {"sex": pair[1]}, "S1": {"sex": pair[1]}}
    judgement = judge([*plates, single], sheet, {"one": {"inheritance": kind}})
    assert sexes(judgement) == pair * 20
    assert findings(judgement) == {"S0": {"sex_mismatch"}}
    assert evidence(judgement, "S0").endswith(f"signal at 1 of 1 {kind.upper()}-linked markers")
    assert judgement["next_steps"] == []
    assert {row["call_rate"] for row in judgement["samples"].values()} == {1}


@pytest.mark.parametrize(("kind", "pair"), [("x", ["M", "F"]), ("z", ["F", "M"])])
def test_heterozygosity_alone_gives_the_sex(kind, pair):
    plates, _ = study(30)
    assert sexes(judge(plates, assays={f"two{n}": {"inheritance": kind} for n in range(30)})) == pair * 20


def test_inbreds_are_not_all_taken_for_males():
    plates, _ = study(30, inbred=True)
    assert set(sexes(judge(plates, assays={f"two{n}": {"inheritance": "x"} for n in range(30)}))) == {None}


def test_silence_in_a_sample_that_works_nowhere_gives_no_sex():
    plates, single = study()
    for plate in plates:
        plate["wells"][1] |= {"dosage": None, "reason": "no_amplification"}
    assays = {"one": {"inheritance": "y"}}
    assert sexes(judge([*plates, single], assays=assays))[:4] == ["M", None, "M", "F"]
    assert set(sexes(judge([single], assays=assays))[1::2]) == {None}


def test_exports_give_each_sample_its_own_copies():
    plates, single = study()
    x = make_plate([("S0", 2), ("S1", 2), ("S2", 1), ("S3", 1)], assay="x")
    assays = {"x": make_record("x", inheritance="x"), "one": make_record("one", inheritance="y", position=200)}
    plates += [x, single, single | {"assay": "another"}]
    assays["another"] = make_record("another", inheritance="y", position=300)
    vcf = export_lines("vcf", plates, assays=assays, skip_incomplete=True)
    genotypes = [[field.split(":")[0] for field in line.split("\t")[9:13]] for line in vcf[-3:-1]]
    assert genotypes == [["1", "1/1", ".", "0/1"], ["0", ".", "0", "."]]
    rows = [row for row in export_rows("csv", plates, assays=assays) if row["assay"] == "x"]
    assert [(row["call"], row["genotype"]) for row in rows] == [("Y", "G"), ("YY", "G/G"), ("", ""), ("XY", "A/G")]
    assert [(row["dosage"], row["ploidy"]) for row in rows[:2]] == [("1", "1"), ("2", "2")]
    assert [(row["sample"], row["assay"]) for row in export_rows("repeats", plates, assays=assays)] == [("S2", "x")]


def test_the_grid_tells_absence_from_a_missing_call():
    y = make_plate([("male", 0), ("female", None), ("failed", None)], assay="y", ploidy=1)
    plates = [make_plate([("male", 1), ("female", 1), ("failed", None)]), y]
    lines = export_lines("grid", plates, assays={"y": {"name": "y", "inheritance": "y"}})
    assert lines[1:] == ["male,A:G,A", "female,A:G,-", "failed,?,?"]


def test_a_plate_scored_before_its_inheritance_was_known_is_exported_haploid():
    plates = [make_plate([("a", 2), ("b", 1)], assay="mt")]
    assays = {"mt": {"name": "mt", "inheritance": "organelle"}}
    assert export_lines("grid", plates, assays=assays)[1:] == ["a,G", "b,?"]
