"""What must not change a call, and what must never break the engine."""

import random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orthocall.scoring import score_batch
from orthocall.simulation import simulate_batch
from tests.simulated_plates import scored

MESSY = {"failure_rate": 0.08, "outlier_rate": 0.03, "scatter": 0.04, "gain": (1.7, 1), "bend": 0.1, "one_chip": True}
BATCHES = [
    simulate_batch(seed, 6, 48, ploidy=ploidy, ntcs=seed, **MESSY).batch for seed in range(3) for ploidy in (2, 4)
]


def changed(batch, change):
    return batch | {"plates": [plate | {"wells": change(plate["wells"])} for plate in batch["plates"]]}


def calls(batch, mirror=False):
    return [
        (plate["status"], {well["well"]: well["call"] and well["call"].count("YX"[mirror]) for well in plate["wells"]})
        for plate in scored(batch)
    ]


@pytest.mark.parametrize("batch", BATCHES)
def test_the_order_of_wells_changes_nothing(batch):
    shuffled = changed(batch, lambda wells: random.Random(0).sample(wells, len(wells)))
    results = [score_batch(each).result() for each in (batch, shuffled)]
    for plate in (plate for result in results for plate in result["plates"]):
        plate["wells"].sort(key=lambda well: well["well"])
    assert results[0] == results[1]


@pytest.mark.parametrize("batch", BATCHES)
def test_the_order_of_entries_changes_no_call(batch):
    assert calls(batch | {"plates": batch["plates"][::-1]}) == calls(batch)[::-1]


@pytest.mark.parametrize("factor", [1e-60, 0.001, 37_000, 1e60])
@pytest.mark.parametrize("batch", BATCHES)
def test_scaling_both_dyes_changes_no_call(batch, factor):
    scaled = changed(batch, lambda wells: [well | {"x": well["x"] * factor, "y": well["y"] * factor} for well in wells])
    assert calls(scaled) == calls(batch)


@pytest.mark.parametrize("factor", [1e-4, 1 / 30, 8, 1000])
@pytest.mark.parametrize("ntcs", [0, 2])
@pytest.mark.parametrize("seed", range(3))
def test_with_three_clusters_the_units_of_one_dye_change_no_call(seed, ntcs, factor):
    batch = simulate_batch(seed, ntcs=ntcs, proportions=(1, 2, 1), failure_rate=0.05, scatter=0.03).batch
    assert calls(changed(batch, lambda wells: [well | {"y": well["y"] * factor} for well in wells])) == calls(batch)


@pytest.mark.parametrize("batch", BATCHES)
def test_swapping_the_dyes_mirrors_the_calls(batch):
    swapped = changed(batch, lambda wells: [well | {"x": well["y"], "y": well["x"]} for well in wells])
    assert calls(swapped, mirror=True) == calls(batch)


signals = (
    st.none()
    | st.sampled_from([0.0, 1.0, -1.0, 0.25])
    | st.floats(0, 3)
    | st.floats(allow_nan=False, allow_infinity=False)
)
any_well = st.fixed_dictionaries(
    {"x": signals, "y": signals},
    optional={
        "role": st.sampled_from(["sample", "control", "ntc", "empty", "omit"]),
        "sample": st.sampled_from(["a", "b", "c"]),
        "expected_dosage": st.integers(0, 8),
    },
)
any_options = st.fixed_dictionaries(
    {"ploidy": st.integers(1, 8), "details": st.booleans(), "min_confidence": st.sampled_from([0, 0.65, 1])},
    optional={
        "method": st.just("classic"),
        "population": st.sampled_from([{"kind": "f1", "parents": ["a", "b"]}, {"kind": "f2"}, {"kind": "backcross"}]),
    },
)


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(any_well, min_size=1, max_size=14), min_size=1, max_size=4), any_options)
@pytest.mark.filterwarnings("error")
def test_any_valid_batch_gives_a_whole_finite_result(entries, options):
    plates = [
        {"plate_id": "P", "assay": str(index), "wells": [well | {"well": str(n)} for n, well in enumerate(wells)]}
        for index, wells in enumerate(entries)
    ]
    outcome = score_batch({"plates": plates, "options": options})
    result = outcome.result()
    # NaN and infinity would come back as null.
    assert orjson.loads(orjson.dumps([result, outcome.contexts])) == [result, outcome.contexts]
    for well in (well for plate in result["plates"] for well in plate["wells"]):
        assert (well["dosage"] is None) == (well["reason"] is not None)
        assert well["dosage"] is None or (well["role"] in ("sample", "control") and 0 <= well["confidence"] <= 1)
