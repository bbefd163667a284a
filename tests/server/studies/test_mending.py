from functools import partial

import pytest

from orthocall.schemas.review import SignOff
from tests.api import problem, results, run_job
from tests.server.studies.made_up import SHEET, STUDY, findings, genotypes, ok, run


@pytest.fixture
def job(client):
    return run_job(client, run(markers=24, study=STUDY))


@pytest.fixture
def released(client, service, project):
    return partial(genotypes, client, service, project, study=STUDY)


def mend(client, action, sample, **fields):
    return client.post("/v1/mends", json={"action": action, "sample": sample, **fields})


def undo(client, made, **body):
    return client.post(f"/v1/mends/{made['id']}/undo", json=body)


def test_an_exchange_is_followed_everywhere_recorded_and_undone(client, job, released, receiver):
    before = released("S6"), released("S7")
    webhook = receiver.register(client, events=["calls.changed"])
    made = ok(mend(client, "exchange", "S6", other="S7", job_id=job["id"], reason="Tubes in the wrong order."))
    assert (released("S7"), released("S6")) == before
    line = ok(client.get(f"/v1/jobs/{job['id']}/history"))["items"][0]
    assert (line["action"], line["version"], line["after"]) == ("mend", 2, {"samples": "Exchanged S6 and S7"})
    assert "Exchanged S6 and S7" in client.get(f"/jobs/{job['id']}/history").text

    ok(undo(client, made, reason="They were right."))
    assert (released("S6"), released("S7")) == before
    problem(undo(client, made), 409)
    [record] = ok(client.get("/v1/mends", params={"study": STUDY}))["items"]
    assert (record["reason"], record["undo_reason"]) == ("Tubes in the wrong order.", "They were right.")
    assert record["actor"] == record["undone_by"] == "test admin"
    assert len(ok(client.get(f"/v1/webhooks/{webhook['id']}/deliveries"))["items"]) == 2
    client.delete(f"/v1/webhooks/{webhook['id']}")


def test_a_renaming_onto_another_sample_is_undone_well_by_well_and_in_order(client, job, released):
    before = released("S6"), released("S7")
    first = ok(mend(client, "rename", "S6", other="S7", job_id=job["id"]))
    assert findings(client, study=STUDY)["S7"] == ["differs_from_replicates"]
    second = ok(mend(client, "rename", "S7", other="=new", job_id=job["id"]))
    assert f"Undo mend {second['id']} first" in problem(undo(client, first), 409)["detail"]
    plate = results(client, job)["plates"][0]
    ok(client.post(f"/v1/jobs/{job['id']}/plates/0/rescore", json={"version": plate["version"]}))
    ok(undo(client, second))
    ok(undo(client, first))
    assert (released("S6"), released("S7")) == before


def test_a_mixture_stays_held_under_any_name_until_it_is_accepted(client, job, released):
    ok(mend(client, "exchange", "S4", other="S6", job_id=job["id"]))
    assert released("S6") == {} != released("S4")
    made = ok(mend(client, "accept", "S6", finding="mixture", study=STUDY))
    assert released("S6") != {}
    assert findings(client, study=STUDY) == {"S6": []}
    ok(undo(client, made))
    assert released("S6") == {}


def test_accepting_one_finding_leaves_the_others(client):
    job = run_job(client, run())
    ok(client.post("/v1/samples", json=SHEET))
    ok(mend(client, "accept", "S2", finding="selfed", job_id=job["id"]))
    ok(mend(client, "accept", "S4", finding="selfed", job_id=job["id"]))
    assert findings(client, job=job["id"]) == {"S2": [], "S4": ["mixture"]}
    assert "Accepted selfed for S2" in client.get(f"/v1/jobs/{job['id']}/report").text


def test_an_exclusion_from_a_study_reaches_its_later_jobs(client, job, released):
    made = ok(mend(client, "exclude", "S6", study=STUDY))
    run_job(client, run(24, 2, study=STUDY))
    joining = run_job(client, run(26, 2))
    ok(client.patch(f"/v1/jobs/{joining['id']}", json={"study": STUDY}))
    assert released("S6") == {}
    for format in ("lgc", "csv", "samples"):
        response = client.get("/v1/exports", params={"study": STUDY, "format": format, "unreleased": True})
        lines = [line for line in response.text.splitlines() if ",S6," in line or line.startswith("S6,")]
        assert not any("A:G" in line or "G:A" in line or "A/G" in line or ",ok," in line for line in lines)
        assert "has excluded: S6" in response.headers["Orthocall-Notes"]
    problem(mend(client, "rename", "S6", other="free", job_id=job["id"]), 409)
    ok(undo(client, made))
    assert len(released("S6")) > 24


def test_sending_the_file_again_does_not_undo_a_mend(client, job, released):
    ok(mend(client, "exchange", "S6", other="S7", job_id=job["id"]))
    mended = released("S6")
    assert run_job(client, run(markers=24, study=STUDY))["repeats"] == [job["id"]]
    assert released("S6") == mended
    ok(client.post(f"/v1/jobs/{job['id']}/rescore", params={"wait": 60}))
    assert released("S6") == {}


def test_a_repeat_with_the_same_key_is_made_once(client, job):
    send = partial(mend, client, "exchange", "S6", job_id=job["id"], key="k")
    assert ok(send(other="S7")) == ok(send(other="S7"))
    problem(send(other="S8"), 422)


def test_the_projects_rules_for_signing_off_apply(client, project, job, released):
    rules = dict.fromkeys(SignOff.__annotations__, True) | {"require_approval": False}
    ok(client.put("/v1/sign-off", json=rules))
    problem(mend(client, "exchange", "S6", other="S7", job_id=job["id"]), 422)
    ok(mend(client, "exchange", "S6", other="S7", job_id=job["id"], reason="Swapped."))
    assert released("S6") == {}
    plates = {
        "plates": [{"n": n, "version": plate["version"]} for n, plate in enumerate(results(client, job)["plates"])]
    }
    assert client.post(f"/v1/jobs/{job['id']}/approve", json=plates).is_error
    ok(project.client("review", "second").post(f"/v1/jobs/{job['id']}/approve", json=plates))
    assert released("S6") != {}


def test_a_mend_that_cannot_be_made_says_why(client, job):
    here = {"job_id": job["id"]}
    ok(mend(client, "exclude", "S9", **here))
    for response, status, cause in [
        (mend(client, "exclude", "nobody", **here), 422, "no sample 'nobody'"),
        (mend(client, "exchange", "S6", other="nobody", **here), 422, "no sample 'nobody'"),
        (mend(client, "rename", "S6", other="S7", study=STUDY), 422, "give a `job_id`"),
        (mend(client, "rename", "S6", **here), 422, "give `other`"),
        (mend(client, "rename", "S6", other="S6", **here), 422, "the same"),
        (mend(client, "accept", "S6", **here), 422, "give `finding`"),
        (mend(client, "exclude", "S6", study="none"), 404, "no study"),
        (mend(client, "exclude", "S9", **here), 409, "already"),
    ]:
        assert cause in problem(response, status)["detail"]
    assert len(ok(client.get("/v1/mends", params=here))["items"]) == 1
