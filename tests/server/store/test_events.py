import pytest

from orthocall.server.jobs import attempts
from orthocall.server.store import events
from tests.api import results, run_job, simulated


@pytest.fixture
def heard(client, receiver):
    """Returns the (type, data) of the messages that have been queued since it was last called."""
    path, seen = f"/v1/webhooks/{receiver.register(client)['id']}/deliveries", set()

    def heard():
        queued = [one for one in reversed(client.get(path).json()["items"]) if one["id"] not in seen]
        seen.update(one["id"] for one in queued)
        return [(one["event"], one["payload"]["data"]) for one in queued]

    return heard


def changes(messages):
    return [
        (data["job_id"], plate["version"], plate["released"], data["deleted"])
        for event, data in messages
        if event == "calls.changed"
        for plate in data["plates"]
    ]


def read(number):
    batch = simulated()
    batch["plates"][0]["read"] = number
    return batch


def test_a_finished_job_is_announced_with_the_plates_that_it_released(client, other_project, heard, monkeypatch):
    monkeypatch.setattr(events, "PLATES_PER_MESSAGE", 2)
    run_job(other_project.client(), simulated())
    batch = simulated(plates=4) | {"external_id": "order-7", "metadata": {"z": 1, "a": [2]}}
    for well in batch["plates"][1]["wells"]:
        well["x"] = well["y"] = None
    job = run_job(client, batch)
    assert [plate["released"] for plate in results(client, job)["plates"]] == [True, False, True, True]
    finished, *changed = heard()
    assert finished == ("job.finished", job)
    assert [[plate["n"] for plate in data["plates"]] for _, data in changed] == [[0, 2], [3]]
    assert {data["external_id"] for _, data in changed} == {"order-7"}


def test_a_cancelled_job_is_announced(client, heard):
    job = client.post("/v1/jobs", json=simulated()).json()
    cancelled = client.post(f"/v1/jobs/{job['id']}/cancel").json()
    assert heard() == [("job.cancelled", cancelled)]


def test_a_result_that_is_rolled_back_is_not_announced(client, service, heard, monkeypatch):
    def fail_after_announcing(connection, job):
        announce(connection, job)
        assert job.status != "done"

    announce = events.job_finished
    monkeypatch.setattr(attempts.events, "job_finished", fail_after_announcing)
    monkeypatch.setattr(service.settings, "max_tries", 1)
    job = client.post("/v1/jobs?wait=300", json=simulated()).json()
    assert job["error"] and heard() == [("job.failed", job)]


def test_a_review_is_announced_while_it_changes_released_calls(client, heard):
    job = run_job(client, simulated())["id"]
    heard()

    def change(method, action, version, **body):
        path = f"/v1/jobs/{job}/plates/0/{action}"
        assert client.request(method, path, json={"version": version, **body}).is_success
        return changes(heard())

    assert change("PATCH", "calls", 1, wells=[{"well": "A01", "dosage": None}]) == [(job, 2, True, False)]
    assert change("POST", "reject", 2) == [(job, 3, False, False)]
    assert change("POST", "approve", 3) == [(job, 4, True, False)]


def test_a_later_read_withdraws_calls_and_deleting_it_gives_them_back(client, heard):
    first = run_job(client, read(1))["id"]
    assert changes(heard()) == [(first, 1, True, False)]
    second = run_job(client, read(2))["id"]
    assert changes(heard()) == [(first, 2, False, False), (second, 1, True, False)]
    client.delete(f"/v1/jobs/{second}?reason=Unwanted")
    assert changes(heard()) == [(second, 2, False, True), (first, 3, True, False)]
