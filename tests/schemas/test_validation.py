import json

import pytest

from orthocall.errors import MAX_FAULTS, InputError, TooLargeError
from orthocall.schemas import validation
from orthocall.schemas.validation import parse_batch, validate_batch
from orthocall.simulation import simulate_batch


def faults_of(batch):
    with pytest.raises(InputError) as caught:
        parse_batch(json.dumps(batch).encode())
    return caught.value.faults


@pytest.fixture
def batch():
    return simulate_batch(1, 2, 6).batch


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"x": float("nan")}, "x", "finite"),
        ({"y": float("-inf")}, "y", "finite"),
        ({"x": "1.5"}, "x", "number"),
        ({"role": "blank"}, "role", "'ntc'"),
        ({"colour": "red"}, "colour", "not a known field"),
        ({"sample": "a\0b"}, "sample", "NUL"),
        ({"sample": "\ud800"}, "sample", "surrogate"),
        ({"metadata": {"a": ["\0"]}}, "metadata", "NUL"),
        ({"metadata": {"a": float("nan")}}, "metadata", "NaN"),
    ],
)
def test_a_bad_well_is_named(batch, change, field, words):
    batch["plates"][1]["wells"][2] |= change
    [fault] = faults_of(batch)
    assert (fault["plate_id"], fault["assay"], fault["well"], fault["field"]) == ("simulated-2", "snp2", "A03", field)
    assert words in fault["message"]
    assert fault["pointer"] == f"/plates/1/wells/2/{field}"


def test_a_repeated_well_and_a_repeated_entry(batch):
    batch["plates"][0]["wells"][3]["well"] = "A01"
    batch["plates"].append(batch["plates"][1])
    assert [fault["pointer"] for fault in faults_of(batch)] == ["/plates/0/wells/3/well", "/plates/2/assay"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"plates": []}, "plates"),
        ({"options": {"clusters": 3}}, "options.clusters"),
        ({"options": {"reference": "newest"}}, "options.reference"),
        ({"options": {"population": {"kind": "f1"}}}, "options.population.parents"),
    ],
)
def test_a_bad_batch_names_its_field(batch, change, field):
    assert [fault["field"] for fault in faults_of(batch | change)] == [field]


def test_faults_are_capped():
    batch = simulate_batch(1, 3, 12).batch
    for well in (well for plate in batch["plates"] for well in plate["wells"]):
        del well["x"]
    assert len({fault["pointer"] for fault in faults_of(batch)}) == MAX_FAULTS


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000])
def test_a_body_that_is_not_json(body):
    with pytest.raises(InputError, match="not a JSON batch"):
        parse_batch(body)


def test_too_many_wells_are_refused_before_parsing(batch, monkeypatch):
    monkeypatch.setattr(validation, "MAX_WELLS", 11)
    with pytest.raises(TooLargeError, match="11 wells"):
        parse_batch(json.dumps(batch).encode()[:-1])


@pytest.mark.parametrize("names", [("A1", "A01"), ("a01", "A 1"), ("S1-A1", "s01-a01"), ("7", "007")])
def test_two_spellings_of_a_well_are_one_well(names):
    def batch(*names):
        return {"plates": [{"plate_id": "P", "assay": "a", "wells": [{"well": n, "x": 1, "y": 1} for n in names]}]}

    with pytest.raises(InputError, match="repeats an earlier well"):
        validate_batch(batch(*names))
    assert validate_batch(batch(names[0], "A10", "A100", "AA1", "A0", "70", "1.01", "1.1"))
