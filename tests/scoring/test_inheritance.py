import numpy as np
import pytest

from orthocall.errors import InputError
from orthocall.formats.assay_table import parse_assay_table
from orthocall.scoring import score_batch
from orthocall.simulation import simulate_batch

SAMPLES = 94


def with_silent_markers(lit, markers=1, autosomal=3, dead=0):
    """Simulated plates, and then markers on which only the samples in `lit` amplify."""
    batch = simulate_batch(seed=4, plates=autosomal, one_chip=True, failed_samples=dead).batch
    random = np.random.default_rng(4)
    for number in range(markers):
        wells = [
            well
            | {"x": random.normal(0.25, 0.01) + (n in lit) * random.normal(1, 0.08), "y": random.normal(0.22, 0.01)}
            for n, well in enumerate(batch["plates"][0]["wells"])
        ]
        batch["plates"].append({"plate_id": "simulated-1", "assay": f"sry{number}", "wells": wells})
    return batch


def score(batch, inheritance):
    names = [plate["assay"] for plate in batch["plates"] if plate["assay"].startswith("sry")]
    return score_batch(batch, {name: {"name": name, "inheritance": inheritance} for name in names}).result()["plates"]


@pytest.mark.parametrize("inheritance", ["y", "w", "presence"])
@pytest.mark.parametrize("lit", [range(10, 15), range(10, 40), range(5, 90)])
def test_no_signal_is_an_answer_and_not_a_weak_plate(inheritance, lit):
    plate = score(with_silent_markers(lit), inheritance)[-1]
    assert (plate["status"], plate["flags"], plate["released"], plate["ploidy"]) == ("pass", [], True, 1)
    assert [well["call"] or well["reason"] for well in plate["wells"][:SAMPLES]] == [
        "X" if n in lit else "absent" for n in range(SAMPLES)
    ]
    assert plate["qc"]["call_rate"] == 1


def test_a_sample_that_works_nowhere_is_not_absent():
    plate = score(with_silent_markers(range(10, 40), dead=2), "y")[-1]
    assert [well["reason"] for well in plate["wells"][:3]] == ["no_amplification", "no_amplification", "absent"]


def test_absences_do_not_fail_a_sample_on_its_other_markers():
    plates = score(with_silent_markers(range(10, 40), markers=8, autosomal=1), "presence")
    assert "failed_sample" not in {well["reason"] for well in plates[0]["wells"]}
    assert plates[-1]["wells"][0]["reason"] == "absent"


@pytest.mark.parametrize("lit", [[20], [20, 30]])
def test_one_or_two_lit_wells_are_left_to_a_person(lit):
    assert not score(with_silent_markers(lit), "presence")[-1]["released"]


def test_the_commoner_allele_is_not_taken_for_silence():
    batch = simulate_batch(seed=2, ploidy=1, proportions=(0.9, 0.1), ntcs=0)
    [plate] = score_batch(batch.batch, {"snp1": {"name": "snp1", "inheritance": "y"}}).plates()
    assert [well["dosage"] for well in plate["wells"]] == batch.dosages[0]


def test_a_plate_with_no_signal_at_all_says_nothing():
    plate = score(with_silent_markers(()), "y")[-1]
    assert not plate["released"]
    assert "absent" not in {well["reason"] for well in plate["wells"]}


def test_the_table_takes_inheritance_and_traits_as_people_write_them():
    table = b"Marker,Alleles,Inheritance,Trait,Favorable allele\n"
    table += b"a,A/G,X-linked,Rust,g\nb,,mtDNA,,\nc,,Presence,Bt,present\n"
    a, b, c = parse_assay_table(table).assays.values()
    assert (a["inheritance"], a["trait"], a["favourable_allele"]) == ("x", "Rust", "G")
    assert (b["inheritance"], c["inheritance"], c["favourable_allele"]) == ("organelle", "presence", "present")


@pytest.mark.parametrize(
    ("row", "cause"), [(b"a,A/G,sideways,", "inheritance is not valid"), (b"a,A/G,,T", "not one of its alleles")]
)
def test_the_table_refuses_what_it_cannot_use(row, cause):
    with pytest.raises(InputError, match=cause):
        parse_assay_table(b"assay,alleles,inheritance,favourable_allele\n" + row)
