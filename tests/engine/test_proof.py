"""A plate passes only on evidence, and its flags point at what is in doubt. The plates are simulated."""

import numpy as np
import pytest

from orthocall.scoring import rescore_plate, score_batch
from orthocall.simulation import simulate_batch
from tests.engine.test_evidence import remembering
from tests.simulated_plates import codes_of, dosages_of, mistakes, one_plate, scored

SEEDS = range(12)


def flag_of(plate, code):
    return next(flag for flag in plate["flags"] if flag["code"] == code)


@pytest.mark.parametrize("gain", [(5, 1), (1, 5), (1, 12)])
def test_lone_heterozygotes_never_pass_as_homozygotes(gain):
    for seed in SEEDS:
        plate = scored(one_plate(seed, proportions=(0, 1, 0), gain=gain)[0])[0]
        assert plate["reason"] == "naming_in_doubt"
        assert max(well["confidence"] or 0 for well in plate["wells"]) < 0.99


@pytest.mark.parametrize("proportions", [(1, 0, 0), (0, 1, 0), (0, 0, 1)])
def test_a_clean_plate_of_one_genotype_gets_the_best_guess(proportions):
    for seed in SEEDS:
        batch, _, truth = one_plate(seed, proportions=proportions, ntcs=4)
        assert mistakes(scored(batch)[0], truth) == (0, 0)


@pytest.mark.parametrize("gain", [(1, 1), (1.4, 1), (1, 1.4)])
@pytest.mark.parametrize("spread", [0.1, 0.4])
def test_a_plate_of_f1s_is_guessed_to_be_heterozygous(gain, spread):
    for seed in SEEDS:
        batch, _, truth = one_plate(seed, proportions=(0, 1, 0), gain=gain, strength_spread=spread, ntcs=4)
        wrong, uncalled = mistakes(scored(batch)[0], truth)
        assert (wrong, uncalled < 10) == (0, True)


@pytest.mark.parametrize("ntcs", [0, 2])
def test_lone_homozygotes_of_both_kinds_name_their_instruments_other_plates(ntcs):
    kinds = [(1, 0, 0), (0, 1, 0), (0, 0, 1)] * 4
    made = [
        simulate_batch(seed, proportions=kind, ntcs=ntcs, crosstalk=0.02, baseline=(0.1, 0.1))
        for seed, kind in enumerate(kinds)
    ]
    plates = [batch["plates"][0] | {"assay": f"A{number}"} for number, (batch, _) in enumerate(made)]
    for plate, (_, (truth,)) in zip(scored({"plates": plates, "options": {}}), made, strict=True):
        assert mistakes(plate, truth) == (0, 0)


@pytest.mark.parametrize("ntcs", [0, 1])
def test_a_dozen_wells_of_three_genotypes_are_not_taken_for_noise(ntcs):
    for seed in SEEDS:
        batch, _, truth = one_plate(seed, 12, proportions=(1, 2, 1), ntcs=ntcs, scatter=0.06, crosstalk=0.2)
        assert scored(batch)[0]["status"] != "fail" or min(map(truth.count, range(3))) < 2


def test_a_well_halfway_to_a_genotype_that_the_plate_lacks_is_not_sure():
    batch, wells, _ = one_plate(proportions=(1, 0, 1), scatter=0.06)
    wells[0] |= {"x": 0.25 + 0.88, "y": 0.22 + 0.42}
    assert (scored(batch)[0]["wells"][0]["confidence"] or 0) < 0.9


def test_the_top_of_a_hook_does_not_pass_as_heterozygotes():
    batch, wells, truth = one_plate(proportions=(1, 0, 1), strength_spread=0.03)
    for well in [well for well, dosage in zip(wells, truth, strict=True) if dosage == 0][::2]:
        well["x"], well["y"] = well["x"] + 0.06, well["y"] + 0.5
    assert scored(batch)[0]["status"] == "review"


SECOND_LOCUS = {"second_locus": 1, "saturation": 0.8}


def test_inbred_lines_with_a_second_locus_do_not_pass_as_a_backcross():
    for seed in SEEDS:
        plate = scored(one_plate(seed, proportions=(1, 0, 1), **SECOND_LOCUS)[0])[0]
        assert plate["reason"] == "naming_in_doubt"


def test_a_second_locus_is_suspected_in_samples_that_are_inbred_on_other_assays():
    batch, _ = simulate_batch(1, 6, proportions=(1, 0, 1))
    shifted, (truth,) = simulate_batch(2, proportions=(1, 0, 1), **SECOND_LOCUS)
    batch["plates"].append(shifted["plates"][0] | {"assay": "shifted"})
    plate = scored(batch)[-1]
    assert mistakes(plate, truth) == (0, 0) or plate["reason"] == "naming_in_doubt"


def test_doubt_offers_the_other_naming():
    plate = scored(one_plate(proportions=(0, 1, 0), gain=(4, 1))[0])[0]
    flag = flag_of(plate, "naming_in_doubt")
    assert flag["clusters"] == [0]
    assert flag["renaming"]["clusters"] == [{"dosage": 0, "new_dosage": 1}]
    assert 0.01 < flag["renaming"]["chance"] < 0.5
    assert "the A/A cluster could be A/G" in flag["message"]


@pytest.mark.parametrize("baseline", [(1.2, 0.2), (0.2, 0.9)])
def test_inbred_lines_on_a_high_background_with_no_ntcs_never_pass_wrongly(baseline):
    for seed in SEEDS:
        batch, _, truth = one_plate(seed, proportions=(1, 0, 1 + seed), ntcs=0, baseline=baseline)
        plate = scored(batch)[0]
        assert plate["status"] != "pass" or mistakes(plate, truth)[0] == 0


def kill(wells, dye):
    for well, noise in zip(wells, np.random.default_rng(0).normal(0.23, 0.008, len(wells)), strict=True):
        well[dye] = float(noise)


@pytest.mark.parametrize("dye", "xy")
@pytest.mark.parametrize("plates", [1, 8])
def test_a_dead_dye_is_named(dye, plates):
    for seed in SEEDS:
        batch, _ = simulate_batch(seed, plates, proportions=(1, 2, 1))
        kill(batch["plates"][0]["wells"], dye)
        dead, *others = scored(batch)
        assert f"The {dye.upper()} dye" in flag_of(dead, "dye_without_signal")["message"]
        assert max(well["confidence"] or 0 for well in dead["wells"]) <= 0.5
        assert [plate["status"] for plate in others] == ["pass"] * (plates - 1)


def test_a_failed_probe_is_held_though_the_other_dye_still_leaks_into_it():
    for seed in SEEDS:
        batch, _ = simulate_batch(seed, 8, proportions=(1, 1, 1))
        for well in batch["plates"][0]["wells"]:
            well["y"] = 0.22 + 0.06 * (well["x"] - 0.25) + well["y"] / 1000
        assert scored(batch)[0]["status"] == "review"


def test_a_dead_dye_does_not_pass_on_its_assays_history():
    batch, wells, _ = one_plate()
    kill(wells, "y")
    assert remembering(batch)["reason"] == "dye_without_signal"


@pytest.mark.parametrize("gain", [(1, 1), (5, 1), (1, 20)])
def test_plates_of_one_genotype_are_named_by_a_mixed_plate_of_their_assay(gain):
    made = [
        simulate_batch(seed, gain=gain, proportions=proportions, shared_samples=False)
        for seed, proportions in enumerate([(1, 2, 1), (0, 1, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
    ]
    plates = [batch["plates"][0] | {"plate_id": f"P{number}"} for number, (batch, _) in enumerate(made)]
    outcome = score_batch({"plates": plates})
    for sent, context, plate, (_, (truth,)) in zip(plates, outcome.contexts, outcome.plates(), made, strict=True):
        assert (mistakes(plate, truth), plate["status"]) == ((0, 0), "pass")
        assert rescore_plate(sent, {}, context, None, None) == plate


def test_a_backcross_passes_once_its_batch_rules_out_a_second_locus():
    batch, truths = simulate_batch(1, 8, proportions=(0, 1, 1))
    results = [(mistakes(plate, truth), plate["status"]) for plate, truth in zip(scored(batch), truths, strict=True)]
    assert results == [((0, 0), "pass")] * 8


def test_plates_of_the_same_one_genotype_do_not_vouch_for_each_other():
    batch, _ = simulate_batch(1, 12, proportions=(0, 1, 0), gain=(5, 1), shared_samples=False)
    assert {plate["reason"] for plate in scored(batch)} == {"naming_in_doubt"}


def test_many_plates_of_one_assay_do_not_rule_out_its_second_locus():
    batch, _ = simulate_batch(1, 12, proportions=(1, 0, 1), shared_samples=False, **SECOND_LOCUS)
    assert {plate["reason"] for plate in scored(batch)} == {"naming_in_doubt"}


def test_a_mixed_plate_in_doubt_improves_the_guess_at_a_lone_cluster_but_does_not_prove_it():
    made = [simulate_batch(1, proportions=shares, gain=(5, 1), ntcs=0) for shares in [(1, 1, 0), (0, 1, 0)]]
    plates = [batch["plates"][0] | {"plate_id": f"P{number}"} for number, (batch, _) in enumerate(made)]
    outcome = score_batch({"plates": plates})
    mixed, lone = outcome.plates()
    assert (mixed["reason"], lone["reason"]) == ("naming_in_doubt",) * 2
    assert mistakes(lone, made[1].dosages[0])[0] == 0
    assert rescore_plate(plates[1], {}, outcome.contexts[1], None, None) == lone


def test_a_sample_with_no_dna_is_not_called_where_ntcs_amplify():
    batch, truths = simulate_batch(3, 24, one_chip=True)
    random = np.random.default_rng(3)
    for plate, truth in zip(batch["plates"], truths, strict=True):
        place = 0.24 + random.uniform(0.1, 0.9, 2)
        for well in (*plate["wells"][:4], *plate["wells"][-2:]):
            well["x"], well["y"] = (place * random.normal(1, 0.03, 2)).tolist()
        truth[:4] = [None] * 4
    for plate, truth in zip(scored(batch), truths, strict=True):
        assert dosages_of(plate)[:4] == [None] * 4
        assert mistakes(plate, truth)[0] == 0


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("share", [0.1, 0.25])
def test_a_dim_cluster_on_the_heterozygotes_line_is_not_called(share, seed):
    batch, wells, truth = one_plate(seed, 192, dim_allele=share)
    plate = scored(batch)[0]
    assert set(dosages_of(plate)[: int(share * (len(wells) - 2))]) == {None}
    assert mistakes(plate, truth)[0] == 0


@pytest.mark.parametrize("ploidy", [3, 4, 6])
def test_a_batch_of_polyploids_says_so_as_a_whole(ploidy):
    batch, _ = simulate_batch(2, 10, 192, ploidy=ploidy, scatter=0.01)
    plain, _ = simulate_batch(3, 1, 192, ploidy=ploidy, proportions=(1, 1) + (0,) * (ploidy - 1))
    batch["plates"].append(plain["plates"][0] | {"assay": "plain"})
    assert [flag_of(plate, "ploidy_in_doubt")["ploidy"] for plate in scored(batch, ploidy=2)] == [ploidy] * 11


def test_one_assay_with_a_fourth_cluster_leaves_the_batch_diploid():
    batch, _ = simulate_batch(2, 8, 192)
    odd, _ = simulate_batch(3, 1, 192, proportions=(1, 1, 1), extra_cluster=0.15, saturation=1)
    batch["plates"].append(odd["plates"][0] | {"assay": "odd"})
    assert [codes_of(plate) for plate in scored(batch)] == [set()] * 8 + [{"extra_cluster"}]


@pytest.mark.parametrize(
    "conditions",
    [
        {"extra_cluster": 0.2, "saturation": 1},
        {"scatter": 0.12, "crosstalk": 0.4},
        {"amplified_ntcs": 2},
        {"failure_rate": 0.6},
        {"amplification": 0},
        {"amplification": 0.12, "noise": 0.002},
        {"proportions": (0, 1, 0)},
        {"wells": 8},
    ],
)
def test_every_flag_names_its_wells_or_clusters(conditions):
    plate = scored(one_plate(**conditions)[0])[0]
    names, clusters = {well["well"] for well in plate["wells"]}, {cluster["dosage"] for cluster in plate["clusters"]}
    assert plate["flags"]
    for flag in plate["flags"]:
        assert flag.get("wells") or flag.get("clusters")
        assert set(flag.get("wells", ())) <= names
        assert set(flag.get("clusters", ())) <= clusters


def test_a_context_that_the_first_engine_stored_still_serves():
    batch, _, truth = one_plate()
    stored = {"floor_x": 0.25, "gain": 0.05, "level": 0.0, "has_level": 1, "failed_samples": ["SIM0001"]}
    plate = rescore_plate(batch["plates"][0], {}, stored, None, None)
    assert (dosages_of(plate), plate["wells"][0]["reason"]) == ([None, *truth[1:]], "failed_sample")


def test_a_few_loose_wells_with_no_ntcs_are_seldom_taken_for_noise():
    loose = {"proportions": (1, 2, 1), "ntcs": 0, "scatter": 0.08, "strength_spread": 0.3, "crosstalk": 0.15}
    assert [scored(one_plate(seed, 12, **loose)[0])[0]["status"] for seed in range(40)].count("fail") <= 4


@pytest.mark.parametrize("seed", range(4))
def test_failed_wells_beside_ntcs_that_rose_along_a_line_are_not_called(seed):
    batch, wells, truth = one_plate(seed, proportions=(2, 1, 1), strength_spread=0.2)
    random = np.random.default_rng(seed)
    for well in (*wells[:8], *wells[-2:]):
        well["x"], well["y"] = random.normal([0.55, 0.23], [0.03, 0.008]).tolist()
    plate = scored(batch)[0]
    assert dosages_of(plate)[:8] == [None] * 8
    assert mistakes(plate, [None] * 8 + truth[8:])[0] == 0


def test_a_plate_that_lacks_a_homozygote_waits_while_its_assays_full_plate_does():
    batch, _ = simulate_batch(2, 8, proportions=(1, 1, 0))
    assert scored(batch)[0]["status"] == "pass"
    full, wells, truth = one_plate(3, proportions=(1, 2, 1))
    for well in (well for well, dosage in zip(wells, truth, strict=True) if dosage == 1):
        well["x"], well["y"] = 1.6 * well["x"], 1.6 * well["y"]
    batch["plates"].append(full["plates"][0] | {"plate_id": "full", "assay": batch["plates"][0]["assay"]})
    first, *others, last = scored(batch)
    assert (first["status"], last["status"], {plate["status"] for plate in others}) == ("review", "review", {"pass"})
