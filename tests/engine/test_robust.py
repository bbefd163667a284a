"""The default method on simulated plates that do what real ones do."""

import pytest

from orthocall.scoring import score_batch
from orthocall.simulation import simulate_batch
from tests.simulated_plates import codes_of, dosages_of, mistakes, one_plate, scored

CONDITIONS = {
    "plain": {},
    "negative baseline": {"baseline": (-0.2, -0.1)},
    "high baseline": {"baseline": (2.0, 1.5)},
    "no NTCs": {"ntcs": 0},
    "one NTC amplified": {"ntcs": 4, "amplified_ntcs": 1},
    "a bright dye": {"gain": (4, 1)},
    "a very bright dye on a small plate": {"gain": (1, 9), "wells": 24, "proportions": (1, 1, 1)},
    "long clusters": {"strength_spread": 0.25},
    "wide scatter": {"scatter": 0.05},
    "failed wells": {"failure_rate": 0.15},
    "crosstalk": {"crosstalk": 0.25},
    "bent homozygotes": {"bend": 0.15},
    "saturation": {"plateau": 3, "bend": 0.2, "strength_spread": 0.3},
    "a second locus": {"second_locus": 1, "saturation": 0.8, "proportions": (1, 2, 1)},
    "uneven DNA": {"dna_spread": 0.3},
    "inbred lines": {"proportions": (1, 0, 1)},
    "a rare allele": {"proportions": (0.97, 0.03, 0)},
    "1536 wells": {"wells": 1536},
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CONDITIONS)
def test_a_sound_plate_is_called_rightly_and_passes(name, seed):
    batch, wells, truth = one_plate(seed, **CONDITIONS[name])
    plate = scored(batch)[0]
    wrong, uncalled = mistakes(plate, truth)
    assert wrong == 0
    assert uncalled <= 0.025 * len(wells)
    assert plate["status"] == "pass"


@pytest.mark.parametrize("ploidy", range(1, 9))
def test_every_ploidy(ploidy):
    batch, _, truth = one_plate(ploidy, 384, ploidy=ploidy, proportions=(1,) * (ploidy + 1), scatter=0.008)
    plate = scored(batch)[0]
    wrong, uncalled = mistakes(plate, truth)
    assert wrong == 0
    assert uncalled <= 2
    assert {well["call"] for well in plate["wells"]} >= {"X" * ploidy, "Y" * ploidy}


def test_a_cluster_of_one_well_is_called():
    batch, wells, _ = one_plate(proportions=(3, 1, 0))
    wells[0] |= {"x": 0.29, "y": 1.22}
    assert scored(batch)[0]["wells"][0]["call"] == "YY"


def test_a_large_cluster_is_not_split():
    batch, _, truth = one_plate(wells=50_000, proportions=(1, 0, 0), bend=0.05)
    plate = scored(batch)[0]
    assert mistakes(plate, truth)[0] == 0
    assert plate["qc"]["call_rate"] > 0.999


def test_failed_wells_are_not_called():
    batch, _, truth = one_plate(wells=384, failure_rate=0.1)
    wells = scored(batch)[0]["wells"]
    reasons = [well["reason"] for well, true in zip(wells, truth, strict=True) if true is None and well["sample"]]
    assert len(reasons) > 20
    assert set(reasons) == {"no_amplification"}


def test_a_well_between_clusters_is_never_sure():
    batch, wells, _ = one_plate()
    wells[0] |= {"x": 1.17, "y": 0.6}
    assert (scored(batch)[0]["wells"][0]["confidence"] or 0) < 0.9


@pytest.mark.parametrize("seed", range(4))
def test_an_extra_cluster_is_left_uncalled_and_flagged(seed):
    batch, _, truth = one_plate(seed, 384, proportions=(1, 1, 1), extra_cluster=0.15, saturation=1)
    plate = scored(batch)[0]
    extra = [well for well, true in zip(plate["wells"], truth, strict=True) if true is None and well["sample"]]
    assert sum(well["reason"] == "extra_cluster" for well in extra) > 0.9 * len(extra)
    assert mistakes(plate, truth)[0] == 0
    assert plate["reason"] == "extra_cluster"


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize("proportions", [(1, 1, 1, 1), (1, 2, 3, 2, 1), (3, 0, 3, 1, 3)])
def test_a_polyploid_scored_as_a_diploid_does_not_pass(seed, proportions):
    batch, _, _ = one_plate(seed, ploidy=len(proportions) - 1, proportions=proportions)
    plate = scored(batch, ploidy=2)[0]
    assert plate["status"] == "review"
    assert "extra_cluster" in codes_of(plate)


def test_overlapping_clusters_go_to_review():
    plate = scored(one_plate(crosstalk=0.45, scatter=0.09)[0])[0]
    assert plate["status"] != "pass"


def test_the_rest_of_the_batch_names_a_lone_cluster():
    conditions = {"gain": (3, 1), "one_chip": True, "ntcs": 0}
    batch, _ = simulate_batch(1, 8, **conditions)
    lone, truth = simulate_batch(2, 1, proportions=(0, 1, 0), **conditions)
    batch["plates"].append(lone["plates"][0] | {"assay": "lone"})
    assert mistakes(scored(batch)[-1], truth[0]) == (0, 0)


def test_a_sample_that_fails_on_most_assays_is_not_called_on_the_others():
    batch, _ = simulate_batch(1, 12, one_chip=True, failed_samples=1)
    batch["plates"][0]["wells"][0] |= {"x": 1.2, "y": 0.26}
    result = score_batch(batch).result()
    assert result["plates"][0]["wells"][0]["reason"] == "failed_sample"
    assert result["qc"]["samples"][0] == {"sample": "SIM0001", "wells": 12, "call_rate": 0, "heterozygosity": None}


def test_min_confidence_trades_calls_for_certainty():
    batch = one_plate(scatter=0.07, crosstalk=0.3)[0]
    lenient, strict = (scored(batch, min_confidence=value)[0] for value in (0.5, 0.99))
    assert dosages_of(strict).count(None) > dosages_of(lenient).count(None)
    assert all(well["confidence"] >= 0.99 for well in strict["wells"] if well["call"])


@pytest.mark.parametrize("factors", [(8, 8), (1000, 1000), (50, 1), (1, -40), (-30, -30)])
@pytest.mark.parametrize("conditions", [{}, {"ntcs": 0}, {"wells": 24}, {"proportions": (1, 0, 0)}])
def test_one_wild_well_is_not_called_and_changes_no_other_call(factors, conditions):
    batch, wells, truth = one_plate(**conditions)
    wells[0] |= {"x": wells[0]["x"] * factors[0], "y": wells[0]["y"] * factors[1]}
    assert dosages_of(scored(batch)[0]) == [None, *truth[1:]]


@pytest.mark.parametrize("ntcs", [0, 2])
def test_reads_of_zero_on_a_high_baseline_are_not_called(ntcs):
    batch, wells, truth = one_plate(baseline=(2.0, 1.5), ntcs=ntcs)
    for well in wells[:3]:
        well |= {"x": 0.0, "y": 0.0}
    assert dosages_of(scored(batch)[0]) == [None] * 3 + truth[3:]


@pytest.mark.parametrize("seed", range(5))
def test_a_plate_that_is_mostly_blanks_is_called(seed):
    batch, _, truth = one_plate(seed, ntcs=80, scatter=0.025)
    plate = scored(batch)[0]
    assert (mistakes(plate, truth), plate["status"]) == ((0, 0), "pass")


@pytest.mark.parametrize("signal", [0.0, -9.0])
def test_a_failed_read_of_one_ntc_does_not_move_the_origin(signal):
    batch, wells, truth = one_plate(baseline=(1.5, 1.5))
    wells[-1] |= {"x": signal, "y": signal}
    assert dosages_of(scored(batch)[0]) == truth


def test_an_assay_with_a_higher_background_than_its_plate_keeps_its_own():
    batch, _ = simulate_batch(1, 6, one_chip=True)
    other, truth = simulate_batch(2, one_chip=True, baseline=(1.2, 0.3), proportions=(0, 1, 3))
    batch["plates"].append(other["plates"][0] | {"assay": "other"})
    assert dosages_of(scored(batch)[-1]) == truth[0]


@pytest.mark.parametrize(("proportions", "reason"), [((0, 1, 3), "naming_in_doubt"), ((1, 2, 1), None)])
def test_a_high_background_with_no_ntcs_needs_review_if_a_genotype_is_absent(proportions, reason):
    batch, _, truth = one_plate(baseline=(1.5, 1.5), ntcs=0, proportions=proportions)
    plate = scored(batch)[0]
    assert (mistakes(plate, truth)[0], plate["reason"]) == (0, reason)
