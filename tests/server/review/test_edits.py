import csv
import io
import random

import pytest

from orthocall.scoring import score_batch
from orthocall.server.review.plans import plan_renaming
from orthocall.server.review.recount import recount
from orthocall.server.store.results import load_plate_summaries
from orthocall.server.store.tables.entries import entries
from orthocall.simulation import simulate_batch
from tests.api import problem, results, simulated
from tests.reviewing import dosages, stored, without


def another(dosage):
    return (dosage + 1) % 3


def counts(plate):
    return {cluster["dosage"]: cluster["count"] for cluster in plate["clusters"]}


def test_an_override_is_the_final_call_everywhere(client, service):
    batch, (truth,) = simulate_batch(1)
    for well, dosage in zip(batch["plates"][0]["wells"][:-2], truth, strict=False):
        well["vendor_call"] = str(dosage)
    entry = stored(client, batch)
    old = entry.load()
    assert old["vendor"]["disagreeing_wells"] == []
    new = another(truth[0])

    plate = entry.override(A01=new, A02=None)

    first, second = plate["wells"][:2]
    assert (first["dosage"], first["auto_dosage"], first["manual"], first["confidence"]) == (new, truth[0], True, None)
    assert (second["call"], second["auto_dosage"], second["reason"]) == (None, truth[1], "manual")
    assert plate["wells"][2:] == old["wells"][2:]
    assert plate["version"] == 2
    tally = [dosages(plate).count(dosage) for dosage in range(3)]
    assert list(counts(plate).values()) == plate["qc"]["genotype_counts"] == tally
    assert plate["qc"]["called"] == old["qc"]["called"] - 1 == sum(tally)
    assert (plate["vendor"]["disagreeing_wells"], plate["vendor"]["only_vendor_called"]) == (["A01"], 1)
    assert results(client, entry.job)["plates"] == [plate]
    export = client.get(f"/v1/jobs/{entry.job['id']}/export", params={"format": "csv"})
    rows = list(csv.DictReader(io.StringIO(export.text)))
    assert [(row["dosage"], row["manual"]) for row in rows[:3]] == [
        (str(new), "true"),
        ("", "true"),
        (str(truth[2]), "false"),
    ]
    with service.database.reading() as connection:
        row = connection.execute(entries.select().where(entries.c.job_id == entry.job["id"])).one()
        assert load_plate_summaries(connection, [row.id]) == {row.id: without(plate, "wells")}
    assert (row.called_count, row.call_rate) == (plate["qc"]["called"], plate["qc"]["call_rate"])


def test_a_recount_of_unaltered_calls_gives_the_engines_figures(client):
    entry = stored(client, simulated(controls=3, extra_cluster=0.15, failure_rate=0.05, gain=(1, 900), wells=384))
    old = entry.load()
    called = next(well for well in old["wells"] if well["dosage"] is not None)
    plate = entry.override(**{called["well"]: called["dosage"]})
    assert plate["version"] == 2
    assert plate["qc"] == old["qc"]
    for ours, engines in zip(plate["clusters"], old["clusters"], strict=True):
        assert ours.pop("centre") == pytest.approx(engines.pop("centre"))
        assert ours == pytest.approx(engines)


def test_a_well_is_found_however_it_is_spelt(client):
    entry = stored(client)
    plate = entry.override(a1=None)
    assert (plate["wells"][0]["well"], plate["wells"][0]["manual"]) == ("A01", True)
    assert entry.omit("A 2")["wells"][1]["role"] == "omit"
    twice = {"version": entry.load()["version"], "wells": ["A1", "A01"]}
    assert "is given twice" in client.post(f"{entry.path}/revert", json=twice).json()["detail"]


def test_reverting_gives_back_the_automatic_calls(client):
    entry = stored(client)
    old = entry.load()
    entry.override(A01=None, A02=None, A03=None)
    plate = entry.change("revert", wells=["A02", "A04"])
    assert [well["manual"] for well in plate["wells"][:4]] == [True, False, True, False]
    assert entry.change("revert") == old | {"version": 4}


def test_a_change_that_alters_nothing_is_not_a_change(client, announced):
    entry = stored(client)
    entry.override(A01=None)
    plate = entry.change("approve")
    assert entry.override(A01=None) == entry.change("revert", wells=["A02"]) == plate
    assert entry.omit("A03", omit=False) == entry.change("approve") == entry.change("choose") == plate
    assert (len(entry.history()), announced) == (2, [0])


def test_two_clusters_swap_names(client):
    entry = stored(client, simulated(controls=4))
    old = entry.load()
    plate = entry.change("clusters", clusters=[{"dosage": 0, "new_dosage": 2}, {"dosage": 2, "new_dosage": 0}])
    assert dosages(plate) == [None if dosage is None else 2 - dosage for dosage in dosages(old)]
    assert counts(plate) == {2 - dosage: count for dosage, count in counts(old).items()}
    assert plate["clusters"][0]["angle"] == pytest.approx(old["clusters"][2]["angle"])
    assert plate["qc"]["allele_frequency"] == pytest.approx(1 - old["qc"]["allele_frequency"])


def test_a_whole_cluster_can_be_left_uncalled(client):
    entry = stored(client)
    old = counts(entry.load())
    assert counts(entry.change("clusters", clusters=[{"dosage": 2, "new_dosage": None}])) == {0: old[0], 1: old[1]}


def test_the_extra_cluster_is_counted_and_can_be_named():
    plate = next(score_batch(simulated()).plates())
    for position, reason in enumerate(["extra_cluster", "outlier", "extra_cluster"]):
        plate["wells"][position] |= {"dosage": None, "reason": reason}
    assert list(counts(recount(plate)).items())[-1] == (None, 2)
    assert plan_renaming(plate, [{"dosage": None, "new_dosage": 1}]).calls == {0: 1, 2: 1}


def test_bad_edits_say_why_and_change_nothing(client, announced):
    batch = simulated()
    wells = batch["plates"][0]["wells"]
    for well in wells:
        well["rox"] = 1
    wells[1]["x"], wells[2]["rox"], wells[3]["role"], wells[4]["role"] = None, 0, "empty", "omit"
    entry = stored(client, batch)
    old = entry.change("approve")
    announced.clear()
    good = {"well": "A01", "dosage": 1}
    for route, field, items, words in [
        ("calls", "wells", [good, {"well": "Z99", "dosage": 1}], "'Z99' is not on this plate"),
        ("calls", "wells", [good, good], "'A01' is given twice"),
        ("calls", "wells", [good, {"well": "B01", "dosage": 3}], "'B01' cannot have dosage 3"),
        ("calls", "wells", [{"well": "B01", "dosage": -1}], "from 0 to 2"),
        ("calls", "wells", [good, {"well": "H12", "dosage": 0}], "'H12' is a no-template control"),
        ("calls", "wells", [{"well": "A02", "dosage": 0}], "'A02' is a failed read"),
        ("calls", "wells", [{"well": "A03", "dosage": 0}], "'A03' is a failed read"),
        ("calls", "wells", [{"well": "A04", "dosage": 0}], "'A04' is empty"),
        ("calls", "wells", [{"well": "A05", "dosage": None}], "'A05' is omitted"),
        ("calls", "wells", [{"well": "A01"}], "wells.0.dosage"),
        ("calls", "wells", [{"well": "A01", "dosage": True}], "wells.0.dosage"),
        ("calls", "wells", [good | {"call": "XY"}], "wells.0.call"),
        ("calls", "wells", [], "wells"),
        ("revert", "wells", ["Z99"], "'Z99' is not on this plate"),
        ("clusters", "clusters", [{"dosage": None, "new_dosage": 1}], "no extra cluster"),
        ("clusters", "clusters", [{"dosage": 7, "new_dosage": 1}], "no cluster of dosage 7"),
        ("clusters", "clusters", [{"dosage": 0, "new_dosage": 3}], "from 0 to 2"),
        ("clusters", "clusters", [{"dosage": 0, "new_dosage": 1}] * 2, "given twice"),
        ("wells", "wells", [{"well": "A05", "omit": False}], "submitted as omitted"),
        ("rescore", "reference", 99, "version 99 cannot be used"),
        ("reject", "reason", "a\0b", "reason"),
        ("undo", "reason", None, "no edit to undo"),
    ]:
        assert words in problem(entry.send(route, **{field: items}), 422)["detail"]
    assert (entry.load(), len(entry.history()), announced) == (old, 1, [])
    assert client.get("/v1/references").json()["items"][0]["version"] == 1


def test_a_plate_that_could_not_be_scored_can_be_called_by_hand(client):
    wells = [{"well": "A01", "sample": "S1", "x": 2.0, "y": 0.3}]
    entry = stored(client, {"plates": [{"plate_id": "P1", "assay": "snp1", "ploidy": 4, "wells": wells}]})
    entry.override(A01=4)
    plate = entry.change("approve")
    assert (plate["status"], plate["released"], plate["wells"][0]["call"]) == ("fail", True, "YYYY")
    assert counts(plate) == {4: 1}
    assert entry.omit("A01")["clusters"] == []


@pytest.mark.parametrize("seed", [1, 2])
def test_undo_walks_back_through_any_edits(client, seed):
    chance = random.Random(seed)
    stored(client, simulated(9)).change("approve")
    entry = stored(client, simulated(seed, wells=24) | {"options": {"reference": "none"}})
    states = [entry.load()]
    for _ in range(16):
        plate = states[-1]
        wells = chance.sample([well["well"] for well in plate["wells"][:8] if well["role"] == "sample"] or ["B01"], 1)
        cluster = {"dosage": chance.choice(plate["clusters"])["dosage"], "new_dosage": chance.choice([0, 1, 2])}
        route, body = chance.choice(
            [
                ("calls", {"wells": [{"well": wells[0], "dosage": chance.choice([0, 1, 2, None])}]}),
                ("revert", {"wells": ["A01", "A02", "A03"]}),
                ("clusters", {"clusters": [cluster]}),
                ("wells", {"wells": [{"well": f"A0{n}", "omit": chance.random() < 0.5} for n in range(1, 5)]}),
                ("rescore", {"reference": chance.choice(["none", "latest"])}),
            ]
        )
        version = entry.load()["version"]
        if (changed := entry.change(route, **body))["version"] > version:
            states.append(changed)
        if len(states) > 1 and chance.random() < 0.2:
            states.pop()
            assert without(entry.change("undo"), "version") == without(states[-1], "version")
    assert len(states) > 5
    for state in reversed(states[:-1]):
        assert without(entry.change("undo"), "version") == without(state, "version")
    problem(entry.send("undo"), 422)


def test_the_answer_to_an_edit_holds_back_a_held_sample_too(client):
    entry = stored(client)
    client.post(
        "/v1/mends", json={"action": "exclude", "sample": "SIM0001", "job_id": entry.job["id"]}
    ).raise_for_status()
    well = entry.override(A02=None)["wells"][0]
    assert well["call"] is None and well["provisional_call"]
