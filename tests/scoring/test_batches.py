import io
import math

import orjson
import pytest

from orthocall.formats.writers import write_export
from orthocall.scoring import rescore_plate, score_batch
from orthocall.simulation import simulate_batch
from tests.simulated_plates import batch_of, codes_of, dosages_of, mistakes, one_plate, scored


@pytest.mark.parametrize("method", ["robust", "classic"])
@pytest.mark.parametrize(
    ("points", "reason"),
    [([(1, 0), (0, 1)], "too_few_wells"), ([(0.5, 0.5)] * 20, "no_signal"), ([(0, 0)] * 9, "no_signal")],
)
def test_a_plate_that_cannot_be_scored_does_not_cost_the_batch(points, reason, method):
    batch, _, _ = one_plate()
    alone = scored(batch, method=method)[0]
    batch["plates"].insert(0, batch_of(points)["plates"][0])
    failed, other = scored(batch, method=method)
    assert (failed["status"], failed["reason"], set(dosages_of(failed))) == ("fail", reason, {None})
    assert dosages_of(other) == dosages_of(alone)


def test_wells_come_back_as_sent_with_their_call_spelt():
    batch, wells, truth = one_plate()
    position = truth.index(1)
    wells[position] |= {"metadata": {"tube": 7}, "source_well": "B2", "vendor_call": "A:A"}
    plate = scored(batch)[0]
    well = plate["wells"][position]
    assert well == wells[position] | {
        "role": "sample", "call": "XY", "dosage": 1, "genotype": "A/G", "confidence": well["confidence"], "reason": None
    }  # fmt: skip
    assert plate["vendor"]["disagreeing_wells"] == [well["well"]]


def test_wells_that_take_no_call_say_why():
    batch, wells, _ = one_plate()
    for well, change in zip(wells, [{"x": None}, {"role": "omit", "x": 1e9}, {"role": "empty"}], strict=False):
        well |= change
    plate = scored(batch)[0]
    assert [plate["wells"][index]["reason"] for index in (0, 1, 2, -1)] == ["failed_read", "omitted", "empty", "ntc"]
    assert (plate["status"], codes_of(plate)) == ("pass", {"empty_well_amplified"})


def test_signals_are_divided_by_rox():
    batch, wells, truth = one_plate()
    for index, well in enumerate(wells):
        rox = 1000.0 * (1 + index % 5)
        well |= {"x": well["x"] * rox, "y": well["y"] * rox, "rox": rox}
    wells[0]["rox"] = 0.0
    plate = scored(batch)[0]
    assert (mistakes(plate, truth), plate["wells"][0]["reason"]) == ((0, 1), "failed_read")


@pytest.mark.parametrize("method", ["robust", "classic"])
def test_details(method):
    plate = scored(one_plate(baseline=(0, 0))[0], details=True, method=method)[0]
    angles = {cluster["dosage"]: cluster["angle"] for cluster in plate["clusters"]}
    called = [well for well in plate["wells"] if well["call"]]
    assert len(called) > 90
    for well in called:
        assert well["probabilities"][well["dosage"]] == pytest.approx(well["confidence"], abs=1e-4)
        assert sum(well["probabilities"]) <= 1 + 1e-5
        x, y = (well["projection"][dye] - plate["origin"][dye] for dye in "xy")
        assert math.degrees(math.atan2(y, x)) == pytest.approx(angles[well["dosage"]], abs=1e-3)
        assert 0.7 < well["silhouette"] <= 1
    assert plate["wells"][-1]["probabilities"] is None


def test_plate_qc():
    batch, _, truth = one_plate()
    qc = scored(batch)[0]["qc"]
    counts = [truth.count(dosage) for dosage in range(3)]
    assert (qc["samples"], qc["call_rate"], qc["genotype_counts"]) == (94, 1, counts)
    frequency = (counts[1] + 2 * counts[2]) / 188
    assert qc["allele_frequency"] == pytest.approx(frequency)
    expected = [94 * (1 - frequency) ** 2, 188 * frequency * (1 - frequency), 94 * frequency**2]
    chi_square = sum((seen - mean) ** 2 / mean for seen, mean in zip(counts, expected, strict=True))
    assert qc["proportion_test"]["p_value"] == pytest.approx(math.erfc(math.sqrt(chi_square / 2)))
    assert qc["separation"] > 15
    assert qc["mean_silhouette"] > 0.9


@pytest.mark.parametrize(("amplified", "status"), [(1, "pass"), (4, "review")])
def test_an_amplified_ntc_needs_review_only_when_most_look_like_samples(amplified, status):
    plate = scored(one_plate(ntcs=4, amplified_ntcs=amplified)[0])[0]
    assert (plate["status"], codes_of(plate)) == (status, {"ntc_amplified"})


def test_a_handful_of_wells_goes_to_review():
    plate = scored(one_plate(wells=8)[0])[0]
    assert (plate["status"], "too_few_wells" in codes_of(plate)) == ("review", True)


def test_ploidy_comes_from_the_entry_then_the_registry_then_the_options():
    plate = one_plate()[0]["plates"][0]

    def source(entry, record, options):
        result = score_batch({"plates": [plate | entry], "options": options}, {"snp1": {"name": "snp1", **record}})
        first = next(result.plates())
        return first["ploidy"], first["ploidy_source"]

    assert source({"ploidy": 6}, {"ploidy": 4}, {"ploidy": 3}) == (6, "entry")
    assert source({}, {"ploidy": 4}, {"ploidy": 3}) == (4, "registry")
    assert source({}, {}, {"ploidy": 3}) == (3, "options")
    assert source({}, {}, {}) == (2, "default")


@pytest.mark.parametrize(("x", "y", "reason"), [("a", "g", None), ("G", "A", "allele_conflict")])
def test_alleles_that_conflict_with_the_registry_need_review(x, y, reason):
    assays = {"snp1": {"name": "snp1", "alleles": {"x": x, "y": y}}}
    assert next(score_batch(one_plate()[0], assays).plates())["reason"] == reason


def test_the_latest_read_is_current_and_the_clearest_is_best():
    reads = [one_plate(scatter=scatter)[0]["plates"][0] | {"read": n} for n, scatter in enumerate([0.03, 0.01, 0.04])]
    result = score_batch({"plates": reads}).result()
    assert [plate["best_read"] for plate in result["plates"]] == [False, True, False]
    assert [plate["released"] for plate in result["plates"]] == [False, False, True]
    assert {sample["wells"] for sample in result["qc"]["samples"]} == {1}


def test_replicates_that_disagree_are_listed_whichever_dye_has_which_allele():
    batch, wells, truth = one_plate()
    swapped = [well | {"x": well["y"], "y": well["x"]} for well in wells]
    position = truth.index(0)
    swapped[position] |= {"x": 0.96, "y": 0.93}
    batch["plates"].append({"plate_id": "again", "assay": "snp1", "alleles": {"x": "G", "y": "A"}, "wells": swapped})
    qc = score_batch(batch).summary["qc"]
    assert qc["replicate_conflicts"] == [{"sample": wells[position]["sample"], "assay": "snp1", "dosages": [0, 1]}]
    assert qc["samples"][position]["heterozygosity"] == 0.5


@pytest.mark.parametrize(("x", "y", "agree"), [("g", "a", True), ("a", "g", False), ("C", "T", True)])
def test_the_batch_and_its_export_count_the_same_conflicts(x, y, agree):
    (plate,) = one_plate()[0]["plates"]
    wells = [well | {"x": well["y"], "y": well["x"]} for well in plate["wells"]]
    swapped = plate | {"plate_id": "swapped", "alleles": {"x": x, "y": y}, "wells": wells}
    scored = score_batch({"plates": [plate, swapped]})
    conflicts = len(scored.summary["qc"]["replicate_conflicts"])
    assert conflicts == write_export("grid", {"": scored.plates()}, io.BytesIO(), unreleased=True)["conflicts"]
    assert (conflicts == 0) == agree


@pytest.mark.parametrize("seed", range(4))
def test_an_entry_scored_again_in_its_stored_context_gets_the_same_result(seed):
    conditions = {"one_chip": True, "ntcs": seed % 2, "failed_samples": 1, "gain": (2.5, 1), "outlier_rate": 0.03}
    batch, _ = simulate_batch(seed, 10, 24, proportions=(6, 1, 0.3), **conditions)
    batch["plates"][0]["wells"][0] |= {"x": 3.0, "y": 0.26}
    outcome = score_batch(batch)
    contexts = orjson.loads(orjson.dumps(outcome.contexts))
    for plate, context, result in zip(batch["plates"], contexts, outcome.plates(), strict=True):
        assert rescore_plate(plate, outcome.summary["options"], context, None, None) == result
