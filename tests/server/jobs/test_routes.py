import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from orthocall.server.store.tables.entries import wells
from orthocall.server.store.tables.jobs import job_inputs, job_labels
from orthocall.server.web.bodies import LARGE_BYTES
from tests.api import finished, problem, results, run_job, simulated


def as_scored(result):
    """A stored result without its review fields."""
    for plate in result["plates"]:
        assert plate.pop("version") == 1
        assert plate.pop("review") == ("pending" if plate["status"] == "review" else "none")
        for well in plate["wells"]:
            assert (well.pop("auto_dosage"), well.pop("manual")) == (well["dosage"], False)
    return result


def with_every_field():
    batch = simulated(plates=3, wells=48) | {"external_id": "order 7", "metadata": {"z": [1, {"é": None}], "a": 2**60}}
    batch["options"] = {"details": True}
    first, second, _ = batch["plates"]
    first |= {"read": 2, "inlet": "A", "instrument": "Qube", "read_at": "0001-01-01T00:00+02:00", "metadata": {"k": 1}}
    first["wells"][0] |= {"sample": "tab\there\\N", "vendor_call": "A:A", "metadata": {"tube": "007"}, "rox": None}
    first["wells"][1] |= {"sample": "", "x": None, "source_plate": "=1+1", "source_well": "B2"}
    first["wells"][2] |= {"x": 3, "y": 0, "role": "control", "expected_dosage": 0}
    second["wells"] = second["wells"][:2]
    return batch


def test_a_job_gives_what_score_gives(client):
    batch = with_every_field()
    job = run_job(client, batch)
    stored = results(client, job)
    assert client.get(f"/v1/jobs/{job['id']}/plates/2").json() == stored["plates"][2]
    assert as_scored(stored) == client.post("/v1/score", json=batch).json()
    assert (job["external_id"], job["plate_count"], job["well_count"]) == ("order 7", 3, 98)
    assert sum(job["plate_statuses"].values()) == 3
    assert json.dumps(client.get(f"/v1/jobs/{job['id']}").json()["metadata"]) == json.dumps(batch["metadata"])
    problem(client.get(f"/v1/jobs/{job['id']}/plates/3"), 404)


def test_score_stores_nothing(client):
    assert client.post("/v1/score", json=simulated()).status_code == 200
    assert client.get("/v1/jobs").json() == {"items": [], "next_cursor": None}


def test_a_batch_is_stored_as_received_before_the_answer(client):
    body = json.dumps(simulated(), indent=3).encode()
    response = client.post("/v1/jobs", content=body)
    assert (response.status_code, response.json()["status"]) == (202, "queued")
    assert client.get(response.headers["location"]).json() == response.json()
    assert "queued" in problem(client.get(response.headers["location"] + "/results"), 409)["detail"]
    assert client.get(response.headers["location"] + "/input").content == body
    problem(client.get(response.headers["location"] + "/input?kind=upload"), 404)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_the_worker_scores_small_and_large_jobs(client, worker):
    small, large = with_every_field(), simulated(plates=2100, wells=8)
    assert len(json.dumps(large)) > LARGE_BYTES
    small_job = client.post("/v1/jobs", json=small).json()
    padded = json.dumps(large) + " " * 5 * 2**20  # Stored in several parts.
    large_job = client.post("/v1/jobs?wait=300", content=padded).json()
    assert (finished(client, small_job)["status"], large_job["status"]) == ("done", "done")
    assert as_scored(results(client, small_job)) == client.post("/v1/score", json=small).json()
    assert as_scored(results(client, large_job)) == client.post("/v1/score", json=large).json()


@pytest.mark.parametrize("padding", [0, LARGE_BYTES])
@pytest.mark.parametrize("path", ["/v1/score", "/v1/jobs"])
def test_bad_input_is_named_and_not_stored(client, path, padding):
    batch = simulated()
    batch["plates"][0]["wells"][5]["sample"] = "\ud800"
    (fault,) = problem(client.post(path, content=json.dumps(batch) + " " * padding), 422)["errors"]
    assert (fault["plate_id"], fault["well"], fault["field"]) == (batch["plates"][0]["plate_id"], "A06", "sample")
    assert client.get("/v1/jobs").json()["items"] == []


def test_jobs_are_paged_newest_first(client):
    ids = [client.post("/v1/jobs", json=simulated(wells=8)).json()["id"] for _ in range(4)]
    first = client.get("/v1/jobs?limit=2").json()
    second = client.get("/v1/jobs", params={"limit": 2, "cursor": first["next_cursor"]}).json()
    assert [job["id"] for job in first["items"] + second["items"]] == ids[::-1]
    assert second["next_cursor"] is None


def test_jobs_are_found_by_the_callers_own_ids(client, other_project):
    run_job(other_project.client(), with_every_field())
    full = run_job(client, with_every_field())["id"]
    queued = client.post("/v1/jobs", json=simulated() | {"metadata": {"urgent": True}}).json()["id"]

    def found(**filters):
        return [job["id"] for job in client.get("/v1/jobs", params=filters).json()["items"]]

    assert found(external_id="order 7") == found(metadata=["k:1", "tube:007"]) == found(status="done") == [full]
    assert found(metadata="urgent:true") == [queued]
    assert found(metadata=["urgent:true", "k:1"]) == []


def test_a_repeat_gives_the_first_job_even_when_concurrent(client, other_project):
    def post(sender, batch):
        return sender.post("/v1/jobs?wait=300", json=batch, headers={"Idempotency-Key": "run 1"})

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(post, [client] * 8, [simulated()] * 8))
    (job,) = client.get("/v1/jobs").json()["items"]
    assert {(answer.status_code, answer.json()["id"]) for answer in answers} == {(201, job["id"])}
    assert job["id"] in problem(post(client, simulated(seed=2)), 422)["detail"]
    assert post(other_project.client(), simulated(seed=2)).status_code == 201


def test_only_an_unfinished_job_can_be_cancelled(client):
    job = client.post("/v1/jobs", json=simulated()).json()
    for _ in range(2):
        assert client.post(f"/v1/jobs/{job['id']}/cancel").json()["status"] == "cancelled"
    problem(client.get(f"/v1/jobs/{job['id']}/results"), 409)
    problem(client.post(f"/v1/jobs/{run_job(client, simulated())['id']}/cancel"), 409)


def test_deleting_a_job_leaves_only_a_record(project, client, service):
    before, job, after = (run_job(client, simulated(seed, plates=2)) for seed in (1, 2, 3))
    assert project.client("admin", name="Lab manager").delete(f"/v1/jobs/{job['id']}?reason=mix-up").status_code == 204
    assert "Lab manager" in problem(client.get(f"/v1/jobs/{job['id']}"), 404)["detail"]
    (record,) = client.get("/v1/deleted-jobs").json()["items"]
    assert (record["id"], record["deleted_by"], record["reason"]) == (job["id"], "Lab manager", "mix-up")
    for kept in (before, after):
        assert [len(plate["wells"]) for plate in results(client, kept)["plates"]] == [96, 96]
        client.delete(f"/v1/jobs/{kept['id']}?reason=Unwanted")
    with service.database.connect() as connection:
        assert not connection.scalar(sa.select(sa.exists().where(job_inputs.c.job_id == job["id"])))
        for table in (wells, job_labels):
            assert not connection.scalar(sa.select(sa.exists().where(table.c.project_id == project.id)))


def test_another_project_sees_nothing(client, other_project):
    path = f"/v1/jobs/{run_job(client, simulated())['id']}"
    stranger = other_project.client()
    for suffix in ("", "/results", "/plates/0", "/input"):
        problem(stranger.get(path + suffix), 404)
    problem(stranger.post(path + "/cancel"), 404)
    problem(stranger.delete(path + "?reason=Unwanted"), 404)
    assert client.delete(path + "?reason=Unwanted").status_code == 204
    assert "deleted" not in problem(stranger.get(path), 404)["detail"]
    assert stranger.get("/v1/jobs").json()["items"] == stranger.get("/v1/deleted-jobs").json()["items"] == []


def test_a_batch_saved_with_a_byte_order_mark_is_scored_and_kept_as_it_came(client, worker):
    body = json.dumps(simulated()).encode("utf-8-sig")
    assert client.post("/v1/score", content=body).json()["plates"][0]["status"] == "pass"
    job = finished(client, client.post("/v1/jobs", content=body).json())
    assert job["plate_statuses"]["pass"] == 1
    assert client.get(f"/v1/jobs/{job['id']}/input").content == body


@pytest.mark.parametrize(("quoted", "bare"), [('"abc"', "abc"), (r'"a\"b\\"', 'a"b\\')])
def test_a_key_in_quotes_is_the_same_key(client, quoted, bare):
    sent = [
        client.post("/v1/jobs?wait=300", json=simulated(wells=8), headers={"Idempotency-Key": key})
        for key in (quoted, bare)
    ]
    assert sent[0].json()["id"] == sent[1].json()["id"]
