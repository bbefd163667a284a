from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from threading import Barrier

import pytest

from orthocall.server.store import events
from tests.api import problem, run_job, simulated
from tests.reviewing import Entry, doubtful, labelled, stored

BODIES = {
    "calls": {"wells": [{"well": "A01", "dosage": None}]},
    "clusters": {"clusters": [{"dosage": 0, "new_dosage": 1}]},
    "wells": {"wells": [{"well": "A01", "omit": True}]},
} | {route: {} for route in ("revert", "rescore", "undo", "choose", "approve", "reject", "reopen")}


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_every_change_needs_the_version_the_role_and_the_project(client, project, other_project):
    entry = stored(client)
    plate = entry.override(B01=None)
    submitter, stranger = Entry(project.client("submit"), entry.job), Entry(other_project.client(), entry.job)
    for route, body in BODIES.items():
        assert "at version 2" in problem(entry.send(route, version=1, **body), 409)["detail"]
        problem(entry.send(route, version=None, **body), 422)
        problem(submitter.send(route, version=2, **body), 403)
        problem(stranger.send(route, version=2, **body), 404)
        problem(Entry(client, entry.job, 1).send(route, version=2, **body), 404)
    problem(stranger.client.get(f"{entry.path}/reads"), 404)
    problem(stranger.client.get(f"/v1/jobs/{entry.job['id']}/history"), 404)
    assert entry.load() == plate


def test_of_simultaneous_changes_to_one_version_just_one_is_made(client):
    entry = stored(client)
    routes = ["calls", "clusters", "wells", "rescore", "approve", "reject"]
    statuses = at_once(*(partial(entry.send, route, version=1, **BODIES[route]) for route in routes))
    assert sorted(statuses) == [200] + [409] * 5
    assert (entry.load()["version"], len(entry.history())) == (2, 1)


def test_simultaneous_approvals_and_a_deletion_leave_the_reference_right(client):
    kept, deleted = (run_job(client, simulated(seed, plates=3, wells=24, shared_samples=False)) for seed in (1, 2))
    plates = [Entry(client, job, n) for job in (kept, deleted) for n in range(3)]
    approvals = [partial(entry.send, "approve", version=1) for entry in plates]
    statuses = at_once(*approvals, lambda: client.delete(f"/v1/jobs/{deleted['id']}?reason=Unwanted"))
    assert statuses[:3] == [200] * 3 and set(statuses[3:6]) <= {200, 404} and statuses[6] == 204
    assert [reference["plates"] for reference in client.get("/v1/references/export").json()] == [3]


def test_of_two_reads_chosen_at_once_just_one_is(client):
    reads = [stored(client, labelled(simulated(wells=24), read=read)) for read in (1, 2, 3)]
    choices = [partial(entry.send, "choose", version=entry.load()["version"]) for entry in reads]
    statuses = at_once(*choices[:2])
    assert sorted(statuses) == [200, 409]
    assert [entry.load()["current_read"] for entry in reads] == [status == 200 for status in statuses] + [False]


def test_a_change_whose_event_cannot_be_stored_is_not_made(client, monkeypatch):
    entry = stored(client, doubtful())
    old = entry.load()
    monkeypatch.setattr(events, "released_calls_changed", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        entry.send("approve")
    assert (entry.load(), entry.history(), client.get("/v1/references").json()["items"]) == (old, [], [])


def test_the_history_says_who_when_why_before_and_after(client, project):
    job = run_job(client, doubtful(plates=2))
    entry = Entry(project.client("review", "Second shift"), job, 1)
    automatic, started = entry.load()["wells"][0]["dosage"], datetime.now(UTC)
    entry.change("approve")
    entry.change("calls", wells=[{"well": "A01", "dosage": None}], reason="A bubble <b>")
    Entry(client, job, 0).change("reject")

    approval, override = entry.history()
    assert started <= datetime.fromisoformat(override.pop("created_at")) <= datetime.now(UTC)
    well = {"well": "A01", "role": "sample"}
    assert override == {
        "id": approval["id"] + 1,
        "plate": 1,
        "plate_id": "simulated-2",
        "assay": "snp2",
        "version": 3,
        "action": "override",
        "actor": "Second shift",
        "key_id": approval["key_id"],
        "reason": "A bubble <b>",
        "before": {"review": "approved", "released": True, "wells": [well | {"dosage": automatic, "manual": False}]},
        "after": {"review": "pending", "released": False, "wells": [well | {"dosage": None, "manual": True}]},
    }
    reader, path = project.client("read"), f"/v1/jobs/{job['id']}/history"
    first = reader.get(path, params={"limit": 2, "newest_first": True}).json()
    rest = reader.get(path, params={"cursor": first["next_cursor"], "newest_first": True}).json()
    assert [item["action"] for item in first["items"] + rest["items"]] == ["reject", "override", "approve"]


def test_a_job_with_no_result_has_a_history_and_nothing_to_change(client):
    job = client.post("/v1/jobs", json=simulated(wells=12)).json()
    client.post(f"/v1/jobs/{job['id']}/cancel")
    assert "cancelled" in problem(Entry(client, job).send("approve", version=1), 409)["detail"]
    (item,) = client.get(f"/v1/jobs/{job['id']}/history").json()["items"]
    assert (item["action"], item["plate"], item["after"]) == ("cancel", None, {"status": "cancelled"})
