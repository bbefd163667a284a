from operator import itemgetter

import pytest

from orthocall.server.jobs import attempts
from tests.api import problem, simulated
from tests.reviewing import doubtful, labelled, stored
from tests.server.queries.lab import listed

A_G, G_A, C_T = ({"x": x, "y": y} for x, y in ("AG", "GA", "CT"))
pytestmark = pytest.mark.parametrize("database_kind", ["sqlite"])  # test_release.py walks both.


def register(client, alleles, **fields):
    client.put("/v1/assays/snp1?reason=The data sheet.", json={"alleles": alleles, **fields}).raise_for_status()


def unnamed(batch, **labels):
    return labelled(batch, alleles=None, **labels)


def test_entries_that_took_the_registrys_alleles_follow_it(client):
    before = stored(client, unnamed(simulated(1)))
    register(client, A_G)
    after = stored(client, unnamed(doubtful(2)))
    after.change("approve")
    register(client, C_T)
    for entry in (before, after):
        assert (entry.load()["alleles"], entry.load()["released"]) == (C_T, True)
        line = entry.history()[-1]
        assert (line["action"], line["before"], line["after"]) == (
            "follow_registry",
            {"alleles": A_G},
            {"alleles": C_T},
        )
    assert {call["genotype"] for call in listed(client, "/v1/calls")} == {"C/C", "C/T", "T/T", None}


def test_entries_that_named_others_are_held_until_a_reviewer_corrects_them(client):
    entry = stored(client)
    entry.change("approve")
    register(client, G_A)
    assert [entry.load()[name] for name in ("alleles", "reason", "review")] == [A_G, "allele_conflict", "pending"]
    assert client.get("/v1/references/export").json() == []
    problem(entry.send("alleles", alleles={"x": "A", "y": "a"}), 422)
    assert itemgetter("alleles", "status", "released")(entry.change("alleles", alleles=None)) == (G_A, "pass", False)
    assert itemgetter("alleles", "alleles_source", "status")(entry.change("undo")) == (A_G, "entry", "review")
    entry.change("alleles", alleles=G_A)
    assert entry.omit("A01")["status"] == "pass" and entry.change("approve")["released"]


def test_giving_the_dyes_turns_the_plates_that_had_them_the_other_way(client):
    register(client, A_G)
    entry = stored(client, unnamed(simulated(), dyes={"x": "VIC", "y": "FAM"}))
    assert entry.load()["reason"] == "dye_order_unknown"
    register(client, A_G, dyes={"x": "FAM", "y": "VIC"})
    assert [entry.load()[name] for name in ("alleles", "status", "released")] == [G_A, "pass", False]


@pytest.mark.parametrize("changes", [[A_G], [A_G, G_A]])
def test_an_assay_keeps_its_memory(client, changes):
    stored(client, unnamed(simulated(1))).change("approve")
    earlier = stored(client, unnamed(simulated(2)))
    for alleles in changes:
        register(client, alleles)
    (reference,) = client.get("/v1/references/export").json()
    assert reference["alleles"] == changes[-1]
    assert stored(client, unnamed(simulated(3))).load()["reference_version"] == reference["version"]
    assert earlier.omit("A01")["reference_version"] == 1


def test_a_plate_that_names_its_alleles_has_the_memory_of_those_that_did_not(client):
    stored(client, unnamed(simulated(1))).change("approve")
    assert stored(client, simulated(2)).load()["reference_version"] == 1


def test_a_correction_made_while_a_job_is_scored_reaches_it(client, monkeypatch):
    def score_then_correct(*arguments):
        scored = score(*arguments)
        register(client, C_T)
        return scored

    register(client, A_G)
    score = attempts.score_for_project
    monkeypatch.setattr(attempts, "score_for_project", score_then_correct)
    assert stored(client, unnamed(simulated())).load()["alleles"] == C_T


def test_a_correction_is_an_edit_under_the_rules_for_signing_off(client):
    register(client, A_G)
    entry = stored(client, unnamed(simulated()))
    client.put("/v1/sign-off", json={"require_approval": False, "require_reason": True, "require_second_person": True})
    problem(client.put("/v1/assays/snp1", json={"alleles": C_T}), 422)
    register(client, C_T)
    assert not entry.load()["released"]
    problem(entry.send("approve"), 422)


def test_the_registry_has_a_history(client):
    for alleles in (A_G, A_G, C_T):
        register(client, alleles)
    client.delete("/v1/assays/snp1")
    lines = listed(client, "/v1/assay-history", assay="snp1")[::-1]
    states = [[line[side] and line[side]["alleles"] for side in ("before", "after")] for line in lines]
    assert states == [[None, A_G], [A_G, C_T], [C_T, None]]
    assert (lines[0]["actor"], lines[0]["reason"]) == ("test admin", "The data sheet.")


def test_a_correction_is_announced_for_the_plates_that_it_changes_or_withdraws(client, receiver):
    following, naming = stored(client, unnamed(simulated(1))), stored(client, simulated(2))
    register(client, A_G)
    log = f"/v1/webhooks/{receiver.register(client)['id']}/deliveries"
    register(client, C_T)
    told = [delivery["payload"]["data"] for delivery in listed(client, log)]
    assert {data["job_id"]: data["plates"][0]["released"] for data in told} == {
        following.job["id"]: True,
        naming.job["id"]: False,
    }
