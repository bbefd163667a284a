import numpy as np
import pytest

from orthocall.samples.screening import SampleFacts
from orthocall.samples.wells import needs_screening, screen_jobs
from orthocall.scoring import score_batch
from tests.made_up_results import export_bytes, export_rows
from tests.samples.made_up_studies import findings, judge, outbred
from tests.samples.simulated_studies import batch_of


def scored(dosages, **conditions):
    return list(score_batch(batch_of(dosages, **conditions)).plates())


def mixed(share, markers=32, ploidy=2):
    dosages = outbred(np.random.default_rng(1), 90, markers, ploidy).astype(float)
    dosages[0] = (1 - share) * dosages[0] + share * dosages[1]
    return dosages


@pytest.fixture(scope="module")
def plates():
    return scored(mixed(0.35))


@pytest.mark.parametrize(("share", "saturation"), [(0.3, 1), (0.3, 0.6), (0.5, 0.6), (0.5, 1)])
def test_mixed_dna_is_found(share, saturation):
    assert findings(judge(scored(mixed(share), saturation=saturation))) == {"S0": {"mixture"}}


@pytest.mark.parametrize("crosses", [1, 5])
def test_an_f1_among_inbreds_is_not_a_mixture(crosses):
    lines = 2.0 * outbred(np.random.default_rng(2), 90, 40, 1)
    lines[:crosses] = (lines[10 : 10 + crosses] + lines[20 : 20 + crosses]) / 2
    assert "mixture" not in set().union(*findings(judge(scored(lines))).values())


def test_mixed_seed_among_inbreds_and_their_f1s_is_found():
    lines = 2.0 * outbred(np.random.default_rng(2), 90, 40, 1)
    lines[1:8] = (lines[11:18] + lines[21:28]) / 2
    lines[0] = 0.7 * lines[0] + 0.3 * lines[50]
    assert findings(judge(scored(lines, saturation=1))) == {"S0": {"mixture"}}


def test_noisy_dna_is_not_a_mixture():
    noise = np.r_[0.06, np.full(89, 0.02)]
    assert "mixture" not in set().union(*findings(judge(scored(mixed(0), noise=noise))).values())


@pytest.mark.parametrize("format", ["grid", "csv", "consensus"])
def test_its_calls_are_held_back_until_a_person_accepts_it(plates, format):
    def genotypes(**options):
        rows = export_rows(format, plates, **options)
        if format == "grid":
            return set(list(rows[0].values())[1:]) - {"?"}
        return {row["genotype"] for row in rows if row["sample"] == "S0"} - {""}

    assert genotypes() == set()
    assert len(genotypes(facts=SampleFacts(accepted={("S0", "mixture")}))) == len(genotypes(unreleased=True)) == 3
    assert any("mixed DNA, whose calls are held back: S0" in note for note in export_bytes(format, plates)[1]["notes"])


def test_it_is_found_across_jobs_of_one_marker_each(plates):
    rows = export_rows("samples", {plate["assay"]: [plate] for plate in plates})
    assert [row["sample"] for row in rows if row["findings"]] == ["S0"]


def test_its_dna_is_to_be_extracted_again_unless_it_is_accepted(plates):
    assert [(step["action"], step["sample"]) for step in judge(plates)["next_steps"]][:1] == [("extract", "S0")]
    judgement = judge(plates, accepted=[("S0", "mixture")])
    assert judgement["samples"]["S0"]["verdict"] == "ok"
    assert "extract" not in {step["action"] for step in judgement["next_steps"]}


def test_a_batch_is_screened_just_when_screening_would_find_a_mixture():
    found = []
    for seed, share in enumerate(np.linspace(0, 0.35, 15)):
        batch = batch_of(mixed(share, markers=16), seed=seed)
        for plate in batch["plates"][::3]:  # replicates, with the dyes swapped
            wells = [well | {"x": well["y"], "y": well["x"]} for well in plate["wells"]]
            plate["alleles"] = {"x": "A", "y": "G"}
            batch["plates"].append(plate | {"plate_id": "P2", "alleles": {"x": "G", "y": "A"}, "wells": wells})
        outcome = score_batch(batch)
        found.append(bool(screen_jobs({"": outcome.plates()}, {}, SampleFacts()).mixed))
        assert needs_screening(outcome, {}) == found[-1]
    assert set(found) == {False, True}
