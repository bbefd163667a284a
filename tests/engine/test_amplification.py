import numpy as np
import pytest

from orthocall.simulation import simulate_batch
from tests.simulated_plates import batch_of, codes_of, dosages_of, mistakes, one_plate, scored

NOISES = {
    "round": lambda random, count: random.normal([0.25, 0.22], 0.02, (count, 2)),
    "uneven": lambda random, count: random.normal([1500, 500], [60, 25], (count, 2)),
    "about zero": lambda random, count: random.normal(0, 1, (count, 2)),
    "rounded": lambda random, count: random.normal(0.25, 0.01, (count, 2)).round(2),
    "volume": lambda random, count: (
        random.lognormal(0, 0.1, (count, 1)) * random.normal([0.45, 0.3], 0.008, (count, 2))
    ),
}


@pytest.mark.parametrize("ntcs", [0, 2, 16])
@pytest.mark.parametrize("wells", [24, 96, 384])
@pytest.mark.parametrize("noise", NOISES)
def test_noise_gets_no_calls(noise, wells, ntcs):
    for seed in range(10):
        plate = scored(batch_of(NOISES[noise](np.random.default_rng(seed), wells), ntcs))[0]
        assert (set(dosages_of(plate)), plate["status"], plate["reason"]) == ({None}, "fail", "no_amplification")


@pytest.mark.parametrize("ntcs", [0, 2])
def test_a_chip_of_noise_does_not_vouch_for_itself(ntcs):
    batch, _ = simulate_batch(1, 48, amplification=0, one_chip=True, ntcs=ntcs)
    assert {plate["status"] for plate in scored(batch)} == {"fail"}


@pytest.mark.parametrize("ntcs", [0, 2])
def test_a_dead_assay_on_a_good_chip_fails_alone(ntcs):
    batch, _ = simulate_batch(1, 6, one_chip=True, ntcs=ntcs)
    dead = simulate_batch(2, one_chip=True, ntcs=ntcs, amplification=0, baseline=(0.3, 0.27)).batch["plates"][0]
    batch["plates"].append(dead | {"assay": "dead"})
    assert [plate["status"] for plate in scored(batch)] == ["pass"] * 6 + ["fail"]


def test_an_assay_that_barely_stirs_on_a_good_chip_fails_alone():
    batch, _ = simulate_batch(1, 6, one_chip=True)
    weak = simulate_batch(2, one_chip=True, amplification=0.04, strength_spread=0.6, scatter=0.2, noise=0.004)
    batch["plates"].append(weak.batch["plates"][0] | {"assay": "weak"})
    assert [plate["status"] for plate in scored(batch)] == ["pass"] * 6 + ["fail"]


def test_a_lone_homozygote_with_no_baseline_is_called_for_review():
    batch, _, truth = one_plate(proportions=(1, 0, 0), ntcs=0)
    plate = scored(batch)[0]
    assert (mistakes(plate, truth)[0], plate["status"]) == (0, "review")
    assert plate["qc"]["call_rate"] > 0.95


def test_a_faint_plate_is_told_to_run_more_cycles():
    plate = scored(one_plate(amplification=0.12, noise=0.002)[0])[0]
    assert "weak_amplification" in codes_of(plate)


def test_a_plate_where_most_samples_failed_goes_to_review():
    batch, _, truth = one_plate(failure_rate=0.7)
    plate = scored(batch)[0]
    assert (mistakes(plate, truth)[0], plate["reason"]) == (0, "weak_amplification")
