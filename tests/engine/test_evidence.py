"""Controls, populations and references, on plates that their own geometry cannot name."""

import pytest

from orthocall.scoring import reference_key, score_batch
from orthocall.scoring.memory import build_reference, measure_layout
from tests.simulated_plates import codes_of, dosages_of, mistakes, one_plate, scored

# With so uneven a gain, heterozygotes lie where a leaky XX usually does.
LEANING = {"gain": (3.2, 1)}


def test_a_lone_cluster_in_an_odd_place_is_in_doubt():
    plate = scored(one_plate(proportions=(0, 1, 0), **LEANING)[0])[0]
    assert plate["reason"] == "naming_in_doubt"
    assert all((well["confidence"] or 0) < 0.97 for well in plate["wells"])


def test_controls_anchor_the_naming():
    batch, _, truth = one_plate(proportions=(0, 1, 0), controls=2, **LEANING)
    plate = scored(batch)[0]
    assert mistakes(plate, truth) == (0, 0)
    assert min(well["confidence"] for well in plate["wells"] if well["call"]) > 0.98


@pytest.mark.parametrize("proportions", [(1, 2, 1), (2, 1, 0)])
@pytest.mark.parametrize("shift", [1, 2])
def test_one_mislabelled_control_sends_a_clear_plate_to_review_without_renaming_it(proportions, shift):
    batch, wells, truth = one_plate(proportions=proportions)
    wells[0] |= {"role": "control", "expected_dosage": (truth[0] + shift) % 3}
    plate = scored(batch)[0]
    assert mistakes(plate, truth) == (0, 0)
    assert (plate["status"], plate["reason"]) == ("review", "control_mismatch")


@pytest.mark.parametrize("shift", [1, 2])
def test_one_mislabelled_control_does_not_release_a_lone_cluster(shift):
    batch, wells, _ = one_plate(proportions=(1, 0, 0))
    wells[0] |= {"role": "control", "expected_dosage": shift}
    assert scored(batch)[0]["status"] == "review"


@pytest.mark.parametrize(
    ("kind", "proportions", "test"),
    [
        ("hardy_weinberg", (49, 42, 9), "hardy_weinberg"),
        ("inbred", (1, 0, 2), "hardy_weinberg"),
        ("f2", (1, 2, 1), "segregation"),
        ("backcross", (0, 1, 1), "segregation"),
    ],
)
def test_a_plate_that_follows_its_population_passes(kind, proportions, test):
    batch, _, truth = one_plate(proportions=proportions)
    plate = scored(batch, population={"kind": kind})[0]
    assert (mistakes(plate, truth), plate["status"]) == ((0, 0), "pass")
    assert plate["qc"]["proportion_test"]["kind"] == test
    assert (plate["qc"]["proportion_test"]["p_value"] < 0.001) == (kind == "inbred")


def test_a_wrong_population_does_not_rename_a_clear_plate():
    batch, _, truth = one_plate(proportions=(1, 2, 1))
    plate = scored(batch, population={"kind": "inbred"})[0]
    assert mistakes(plate, truth) == (0, 0)


def test_segregation_and_parents_name_a_tetraploid_cross():
    batch, wells, truth = one_plate(wells=190, ploidy=4, proportions=(0, 1, 2, 1, 0), gain=(1.8, 1))
    parents = [wells[truth.index(dosage)]["sample"] for dosage in (1, 3)]
    plate = scored(batch, population={"kind": "f1", "parents": parents})[0]
    assert (mistakes(plate, truth), plate["status"], codes_of(plate)) == ((0, 0), "pass", set())


def test_absent_parents_are_noted():
    batch, _, _ = one_plate(proportions=(1, 2, 1))
    plate = scored(batch, population={"kind": "f1", "parents": ["nobody", "SIM0001"]})[0]
    assert (plate["status"], codes_of(plate)) == ("pass", {"parents_absent"})


def remembering(batch, **conditions):
    """The batch's first result, with a reference learnt from three plates of these conditions."""
    key = reference_key(batch["plates"][0], batch["options"], None)
    layouts = [measure_layout(scored(one_plate(seed, **conditions)[0])[0]) for seed in (11, 12, 13)]
    return next(score_batch(batch, {}, {key: build_reference(key, layouts, 7)}).plates())


@pytest.mark.parametrize(("wells", "ntcs"), [(96, 2), (12, 0), (4, 0)])
def test_a_reference_settles_a_lone_cluster(wells, ntcs):
    batch, _, truth = one_plate(wells=wells, ntcs=ntcs, proportions=(0, 1, 0), **LEANING)
    plate = remembering(batch, **LEANING)
    assert (mistakes(plate, truth), plate["status"], plate["reference_version"]) == ((0, 0), "pass", 7)


@pytest.mark.parametrize("past", [{"gain": (4, 1)}, {"gain": (500, 500)}, {"crosstalk": 0.45}])
def test_a_plate_that_has_drifted_is_flagged_and_not_forced_to_fit(past):
    batch, _, truth = one_plate()
    plate = remembering(batch, **past)
    assert mistakes(plate, truth) == (0, 0)
    assert (plate["status"], "reference_drift" in codes_of(plate)) == ("review", True)


def test_a_genotype_that_the_reference_has_not_seen_is_still_called():
    batch, _, truth = one_plate()
    plate = remembering(batch, proportions=(1, 0, 0))
    assert (mistakes(plate, truth), plate["status"]) == ((0, 0), "pass")


def test_a_reference_does_not_make_noise_a_genotype():
    plate = remembering(one_plate(amplification=0, ntcs=0)[0])
    assert (set(dosages_of(plate)), plate["status"]) == ({None}, "fail")
