import csv
import io
from itertools import combinations

import pytest

import orthocall
from benchmarks import planted_faults
from benchmarks.planted_faults import STUDIES
from orthocall.scoring import score_batch
from tests.formats.writers.programs import run
from tests.made_up_results import export_bytes, make_record

pytestmark = pytest.mark.skipif(not STUDIES.is_dir(), reason=f"the real study is not at {STUDIES}")
CASES = STUDIES.parent / "cases"


@pytest.fixture(scope="module")
def study():
    return planted_faults.hapmap()


def test_a_sound_study_has_no_findings_and_every_sex_is_right():
    files = {name: STUDIES / f"hapmap-{name}.csv" for name in ("samples", "assays")}
    samples = orthocall.judge(STUDIES / "hapmap-signals.csv", **files)["samples"]
    assert len(samples) == 77
    assert [row for row in samples if row["findings"] or row["sex"] != row["record"]["sex"]] == []
    assert {row["parentage"] for row in samples if row["record"]["mother"]} == {"true_cross"}


def found_pairs(study):
    anonymous = study.copy()
    for record in anonymous.sheet.values():
        del record["individual"]
    return {frozenset((tube, other)) for tube, row in anonymous.judge().items() for other in row["same_as"]}


def test_its_duplicates_are_found_without_the_sheet(study):
    owners = {tube: record["individual"] for tube, record in study.sheet.items()}
    assert found_pairs(study) == {
        frozenset(pair) for pair in combinations(owners, 2) if len({*map(owners.get, pair)}) == 1
    }


def test_its_duplicates_are_those_of_plink(study, tmp_path):
    plates = list(score_batch(study.batch(), study.assays).plates())
    autosomal = [name for name, record in study.assays.items() if record["inheritance"] == "autosomal"]
    assays = {name: make_record(name, alleles={"x": "A", "y": "G"}, position=n + 1) for n, name in enumerate(autosomal)}
    (tmp_path / "s.vcf").write_bytes(export_bytes("vcf", plates, assays=assays, skip_incomplete=True)[0])
    king = "--make-king-table", "--king-table-filter", 0.45
    run("plink2", "--vcf", tmp_path / "s.vcf", *king, "--out", tmp_path / "king")
    rows = csv.DictReader(io.StringIO((tmp_path / "king.kin0").read_text().lstrip("#")), delimiter="\t")
    assert found_pairs(study) == {frozenset((row["IID1"], row["IID2"])) for row in rows}


def test_planted_faults_are_found(study):
    faults = [getattr(planted_faults, name) for name in ("wrong_parent", "selfed", "wrong_sex", "swap", "mixture")]
    figures = planted_faults.measure(lambda _: study, faults, rounds=3)
    assert figures.pop("sound") <= 1 < figures.pop("released")
    assert set(figures.values()) == {100}


def test_the_selfs_of_an_f1_check_are_found():
    samples = orthocall.judge(CASES / "f1-four-selfs.csv", samples=CASES / "f1-samples.csv")["samples"]
    assert [row["sample"] for row in samples if row["findings"]] == [f"F1_0{n}" for n in range(4)]
    assert [row["parentage"] for row in samples] == [None] * 2 + ["selfed"] * 4 + ["true_cross"] * 86


def test_a_sex_marker_leaves_nothing_to_repeat(tmp_path):
    (tmp_path / "assays.csv").write_text("assay,inheritance\nSRY,y\n")
    judgement = orthocall.judge(CASES / "sex-marker.csv", assays=tmp_path / "assays.csv")
    assert [row["sex"] for row in judgement["samples"]] == [row["sample"][0] for row in judgement["samples"]]
    assert judgement["next_steps"] == []
