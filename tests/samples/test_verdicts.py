import numpy as np
import pytest

from orthocall.samples.screening import SampleFacts
from tests.made_up_results import export_bytes, export_lines, export_rows, make_plate
from tests.samples.made_up_studies import findings, judge, named, outbred, plates_of


def with_misses(markers, misses):
    rows = outbred(np.random.default_rng(0), 60, markers)
    rows[0, :misses] = -1
    return named("S", rows)


@pytest.mark.parametrize(
    ("markers", "misses", "verdict"),
    [(1, 1, "check"), (2, 1, "ok"), (2, 2, "failed"), (3, 1, "ok"), (3, 2, "failed"), (8, 2, "ok"), (40, 10, "check")],
)
def test_the_call_rate_is_judged_by_how_many_markers_there_are(markers, misses, verdict):
    judgement = judge(plates_of(with_misses(markers, misses)))
    assert judgement["samples"]["S0"]["verdict"] == verdict
    assert findings(judgement) == ({} if verdict == "ok" else {"S0": {"low_call_rate"}})
    assert judgement["samples"]["S0"]["call_rate"] == round(1 - misses / markers, 4)


def test_bad_plates_do_not_count_against_their_samples():
    profiles = with_misses(5, 0)
    for row in list(profiles.values())[:40]:
        row[:3] = -1
    failed = make_plate([(name, None) for name in profiles], assay="failed", status="fail")
    assert findings(judge([*plates_of(profiles), failed])) == {}


def test_each_gap_is_on_one_short_list():
    profiles = with_misses(10, 10)
    profiles["S1"][0] = profiles["S2"][9] = -1
    plates = plates_of(profiles)
    plates[3]["wells"][0] |= {"source_plate": "DNA1", "source_well": "C07"}
    flag = {"code": "naming_in_doubt", "message": "Check its name."}
    plates[9] |= {"status": "review", "released": False, "reason": flag["code"], "flags": [flag]}
    plates[8] |= {"review": "rejected", "released": False}
    rows = export_rows("next-steps", plates)
    assert [[row[column] for column in ("action", "sample", "assay", "reason", "source_well")] for row in rows] == [
        ["extract", "S0", "", "called at 0 of 9 markers", "C07"],
        ["rerun", "S1", "m0", "no call", ""],
        ["rerun", "", "m8", "It was rejected.", ""],
        ["review", "", "m9", "Check its name.", ""],
    ]


def test_the_table_keeps_the_sheet_and_keeps_its_text_as_text():
    sheet = {"=S": {"sample": "=S", "sex": "F", "metadata": {"=plot": "=1+1", "verdict": "keep"}}}
    [row] = export_rows("samples", [make_plate([("=S", 1)])], facts=SampleFacts(sheet))
    assert list(row)[:7] == ["sample", "verdict", "findings", "call_rate", "heterozygosity", "sex", "same_as"]
    assert (row["sample"], row["verdict"], row["sex"], row["sheet_sex"]) == ("'=S", "ok", "", "F")
    assert (row["'=plot"], row["sheet_verdict"]) == ("'=1+1", "keep")


@pytest.mark.parametrize("format", ["samples", "next-steps", "consensus", "lines", "marker-errors"])
@pytest.mark.parametrize("plates", [[], [make_plate([("blank", None, {"role": "ntc"})])]])
def test_a_study_with_no_samples_has_empty_tables(format, plates):
    assert len(export_lines(format, plates)) == 1 + (format == "marker-errors") * len(plates)


def test_lines_are_sorted_by_their_favourable_alleles():
    plates = [
        make_plate([("a", 0), ("b1", 2), ("b2", 2), ("b3", 0), ("c", 1)], assay="r1"),
        make_plate([("a", 2), ("b1", 2), ("b2", None), ("b3", 2), ("c", None)], assay="r2", alleles="G/A"),
        make_plate([("a", 0), ("b1", None), ("b2", None), ("b3", None), ("c", 0)], assay="bt", ploidy=1, alleles=None),
    ]
    alleles = {"x": "A", "y": "G"}
    assays = {
        "r1": {"name": "r1", "alleles": alleles, "trait": "Rust", "favourable_allele": "G"},
        "r2": {"name": "r2", "alleles": alleles, "trait": "Rust", "favourable_allele": "A"},
        "bt": {"name": "bt", "inheritance": "presence", "favourable_allele": "present"},
    }
    sheet = {name: {"sample": name, "individual": "b"} for name in ("b1", "b2", "b3")}
    assert export_lines("traits", plates, assays=assays, facts=SampleFacts(sheet)) == [
        "line,favourable_alleles,uncalled_markers,verdict,Rust,bt",
        "b,4,0,check,4,0",
        "a,3,0,ok,2,1",
        "c,2,1,ok,1,1",
    ]
    assert "Register `favourable_allele`" in export_bytes("traits", plates)[1]["notes"][0]
