import random
from contextlib import closing

import pytest

from orthocall.samples.matrix import CallMatrix
from orthocall.scoring.replicates import State
from tests.made_up_results import make_plate, make_record


def merge(jobs, assays=None, **options):
    """{marker: {sample: dosage, or the name of its state}}"""
    with closing(CallMatrix(assays or {}, **options)) as matrix:
        for job, plates in (jobs if isinstance(jobs, dict) else {"job": jobs}).items():
            for plate in plates:
                matrix.add(job, plate)
        samples = list(matrix.samples)
        return {
            marker.name: {
                samples[cell["sample"]]: State(cell["state"]).name if cell["state"] else cell["dosage"]
                for cell in cells
            }
            for marker, cells in matrix
        }


@pytest.mark.parametrize(
    ("dosages", "merged"),
    [([1, 1], 1), ([None, 2, None], 2), ([0, None], 0), ([None, None], "NO_CALL"), ([1, 2], "CONFLICT")],
)
def test_replicates_merge_alike_on_one_plate_and_across_jobs(dosages, merged):
    assert merge([make_plate([("S", dosage) for dosage in dosages])]) == {"snp1": {"S": merged}}
    jobs = {str(job): [make_plate([("S", dosage)])] for job, dosage in enumerate(dosages)}
    assert merge(jobs) == {"snp1": {"S": merged}}


def test_the_rule_holds_on_random_entries():
    chance = random.Random(4)
    plates, votes = [], {}
    for _ in range(60):
        calls = [(f"S{chance.randrange(300)}", chance.choice([0, 0, 0, 1, 2, None])) for _ in range(20)]
        mirrored, status = chance.random() < 0.5, chance.choice(["pass", "pass", "review"])
        plates.append(make_plate(calls, alleles="G/A" if mirrored else "A/G", status=status))
        for sample, dosage in calls:
            sample_votes = votes.setdefault(sample, [])
            if dosage is not None and status == "pass":
                sample_votes.append(2 - dosage if mirrored else dosage)
    merged = merge(plates, {"snp1": make_record(alleles={"x": "A", "y": "G"})})["snp1"]
    assert merged.keys() == votes.keys()
    for sample, sample_votes in votes.items():
        allowed = {"CONFLICT"} if len(set(sample_votes)) > 1 else set(sample_votes) or {"NO_CALL", "NOT_RELEASED"}
        if sample_votes.count(1) > 1:  # The others may be dropouts.
            allowed.add(1)
        assert merged[sample] in allowed


def test_only_samples_of_current_reads_count():
    earlier = make_plate([("S", 0)], read=1, current_read=False, released=False)
    current = make_plate([("S", 1), ("S", 2, {"role": "control"}), ("NTC", None, {"role": "ntc"})], read=2)
    assert merge([earlier, current], unreleased=True) == {"snp1": {"S": 1}}


def test_an_unreleased_call_has_no_vote_unless_asked_for():
    plates = [make_plate([("S", 0), ("T", 1)], status="review"), make_plate([("S", 2)])]
    assert merge(plates) == {"snp1": {"S": 2, "T": "NOT_RELEASED"}}
    assert merge(plates, unreleased=True) == {"snp1": {"S": "CONFLICT", "T": 1}}


def test_the_same_dosage_in_opposite_dye_order_is_a_conflict():
    plates = [make_plate([("S", 0), ("T", 0)]), make_plate([("S", 2), ("T", 0)], alleles="g/a")]
    assert merge(plates) == {"snp1": {"S": 0, "T": "CONFLICT"}}


def test_the_same_dosage_at_another_ploidy_is_a_conflict():
    assert merge([make_plate([("S", 1)]), make_plate([("S", 1), ("T", 3)], ploidy=4)]) == {
        "snp1": {"S": "CONFLICT", "T": 3}
    }


def test_other_or_unknown_alleles_stay_apart():
    plates = [make_plate([("S", 0)]), make_plate([("S", 1)], alleles="A/C"), make_plate([("S", 2)], alleles=None)]
    assert merge(plates) == {"snp1": {"S": 0}, "snp1_A/C": {"S": 1}, "snp1_X/Y": {"S": 2}}


def test_the_registry_names_unknown_alleles_and_keeps_the_plain_name():
    plates = [make_plate([("S", 1)], alleles="A/C"), make_plate([("S", 0)], alleles=None), make_plate([("T", 0)])]
    assays = {"snp1": make_record(alleles={"x": "G", "y": "A"})}
    assert merge(plates, assays) == {"snp1_A/C": {"S": 1}, "snp1": {"S": 0, "T": 2}}


def test_made_up_assay_names_never_link_jobs():
    def plate(dosage):
        return make_plate([("S", dosage)], assay="assay", made_up=["assay"])

    assert merge({"a": [plate(0), plate(None)], "b": [plate(2)]}) == {"assay": {"S": 0}, "assay_b": {"S": 2}}


def test_unnamed_wells_never_link_jobs():
    jobs = {"a": [make_plate([(None, 0), ("", 1)])], "b": [make_plate([(None, 2)])]}
    assert merge(jobs) == {"snp1": {"a:P1:A01": 0, "a:P1:A02": 1, "b:P1:A01": 2}}
