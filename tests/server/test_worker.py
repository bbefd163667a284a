import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from orthocall.server.jobs import attempts
from tests.api import finished, problem, simulated
from tests.servers import PATIENCE_SECONDS, eventually

on_postgres = pytest.mark.parametrize("database_kind", ["postgres"])


def status(client, job):
    return client.get(f"/v1/jobs/{job['id']}").json()["status"]


@on_postgres
def test_small_jobs_pass_large_ones_that_are_being_written(client, service, worker, monkeypatch):
    writing, may_commit = threading.Event(), threading.Event()
    monkeypatch.setattr(service.children, "run_within", lambda _, __, work, *arguments: work(service, *arguments))
    monkeypatch.setattr(
        attempts, "label_contents", lambda _, job, *__: job.large and (writing.set(), may_commit.wait(60))
    )
    monkeypatch.setattr("orthocall.server.jobs.submission.LARGE_BYTES", 20_000)
    large = [client.post("/v1/jobs", json=simulated(plates=8)).json() for _ in range(5)]
    assert writing.wait(PATIENCE_SECONDS)
    assert finished(client, client.post("/v1/jobs", json=simulated(wells=24)).json())["status"] == "done"
    assert "done" not in {status(client, job) for job in large}
    may_commit.set()
    assert {finished(client, job)["status"] for job in large} == {"done"}


def test_a_full_queue_refuses_only_new_jobs_of_its_own_project(client, other_project, service, monkeypatch):
    def submit(client, key):
        return client.post("/v1/jobs", json=simulated(wells=8), headers={"Idempotency-Key": key})

    monkeypatch.setattr(service.settings, "max_queued_jobs", 2)
    first, _, refused = (submit(client, key) for key in "abc")
    assert "queue is full" in problem(refused, 429)["detail"] and int(refused.headers["retry-after"]) > 0
    assert len(client.get("/v1/jobs").json()["items"]) == 2
    assert submit(client, "a").json() == first.json()
    assert submit(other_project.client(), "c").status_code == 202
    client.post(f"/v1/jobs/{first.json()['id']}/cancel")
    assert submit(client, "c").status_code == 202


@on_postgres
def test_a_worker_that_is_asked_to_stop_finishes_its_job(own_client, start_process):
    job = own_client.post("/v1/jobs", json=simulated()).json()
    with own_client.app.state.service.database.writing() as connection:
        connection.exec_driver_sql("LOCK TABLE runs")
        worker = start_process("worker", grace_seconds=PATIENCE_SECONDS)
        worker.wait_for_line("The worker has started")
        eventually(lambda: status(own_client, job) == "running")
        worker.process.terminate()
        worker.wait_for_line("The worker is stopping")
    assert worker.process.wait(PATIENCE_SECONDS) == 0
    assert status(own_client, job) == "done"


@on_postgres
def test_a_server_that_is_asked_to_stop_answers_those_who_wait_and_finishes_its_job(own_client, start_server):
    server, headers = start_server("--no-worker"), {"Idempotency-Key": "left for a worker"}
    queued = own_client.post("/v1/jobs", json=simulated(), headers=headers).json()
    with own_client.app.state.service.database.writing() as connection, ThreadPoolExecutor() as threads:
        connection.exec_driver_sql("LOCK TABLE runs")
        waiting = threads.submit(server.client.post, "/v1/jobs?wait=3600", json=simulated(), headers=headers)
        running = server.client.post("/v1/jobs?wait=1", json=simulated()).json()
        server.process.terminate()
        assert waiting.result().json() == queued
        server.wait_for_line("Waiting for application shutdown")
    server.process.wait(PATIENCE_SECONDS)
    assert (running["status"], status(own_client, running)) == ("running", "done")


def test_a_task_as_the_first_release_queued_it_still_runs(client, service, request, monkeypatch):
    def enqueue(connection, _queue, job_id, attempt):
        names = {"queue_name": "small_jobs", "workflow_name": "small_jobs", "app_version": "1"}
        options = names | {"workflow_id": f"{job_id}:{attempt}"}
        service.queue.client.enqueue_in_transaction(connection, options, job_id, attempt)

    with monkeypatch.context() as patch:
        patch.setattr(service.queue, "enqueue", enqueue)
        job = client.post("/v1/jobs", json=simulated()).json()
    request.getfixturevalue("worker")
    assert finished(client, job)["status"] == "done"
