import os
import signal
import threading
from datetime import timedelta

import pytest
import sqlalchemy as sa

from orthocall.server.db.columns import now
from orthocall.server.db.database import UNAVAILABLE
from orthocall.server.jobs import attempts, sweep
from orthocall.server.store.lookup import find_job
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.jobs import jobs
from tests.api import finished, results, run_job, simulated
from tests.servers import eventually


@pytest.fixture
def change(service, project):
    """Sets columns of a job, and returns its row."""

    def change(job, **values):
        with service.database.writing() as connection:
            if values:
                connection.execute(jobs.update().where(jobs.c.id == job["id"]).values(values))
            return find_job(connection, project.id, job["id"])

    return change


@pytest.fixture
def abandoned(client, service, change):
    """A job whose worker started it, and seems to have been silent for an hour."""
    job = client.post("/v1/jobs", json=simulated()).json()
    service.queue.cancel([f"{job['id']}:1"])
    change(job, status="running", tries=1, started_at=now(), touched_at=now() - timedelta(hours=1))
    return job


def entry_count(service, job):
    with service.database.connect() as connection:
        return connection.scalar(sa.select(sa.func.count()).where(entries.c.job_id == job["id"]))


def test_a_worker_that_was_given_up_on_writes_nothing(client, service, change, abandoned, request):
    held = change(abandoned)
    sweep.sweep_jobs(service)
    assert (change(abandoned).status, change(abandoned).attempt) == ("queued", 2)
    assert attempts.run_attempt(service, held) is None
    assert entry_count(service, abandoned) == 0
    request.getfixturevalue("worker")
    assert finished(client, abandoned)["status"] == "done"
    assert entry_count(service, abandoned) == 1


@pytest.mark.parametrize(("method", "suffix"), [("POST", "/cancel"), ("DELETE", "?reason=Unwanted")])
def test_a_job_ended_while_it_runs_gets_no_result(client, service, change, abandoned, method, suffix):
    held = change(abandoned)
    assert client.request(method, f"/v1/jobs/{abandoned['id']}{suffix}").is_success
    assert attempts.run_attempt(service, held, simulated()) is None
    assert entry_count(service, abandoned) == 0


def test_the_sweep_leaves_a_slow_job_whose_worker_is_alive(service, change, abandoned):
    with service.leases.holding(abandoned["id"], 1):
        for _ in range(2):
            service.leases.renew()
    sweep.sweep_jobs(service)
    assert change(abandoned).status == "running"


def test_the_sweep_queues_again_only_what_the_queue_has_lost(client, service, change):
    _, lost, just_taken, taken = old = [client.post("/v1/jobs", json=simulated(wells=8)).json() for _ in range(4)]
    service.queue.cancel([f"{lost['id']}:1"])
    table = "workflow_status" if service.database.is_sqlite else "dbos.workflow_status"
    take = sa.text(f"UPDATE {table} SET status = 'PENDING', started_at_epoch_ms = :at WHERE workflow_uuid = :id")
    with service.database.writing() as connection:
        for job, seconds_ago in ((just_taken, 0), (taken, 3600)):
            connection.execute(take, {"id": f"{job['id']}:1", "at": int(now().timestamp() - seconds_ago) * 1000})
    for job in old:
        change(job, touched_at=now() - timedelta(hours=1))
    sweep.sweep_jobs(service)
    assert [(change(job).attempt, change(job).tries) for job in old] == [(1, 0), (2, 0), (1, 0), (2, 0)]


def test_a_job_that_keeps_losing_its_worker_fails_with_a_reason(client, service, change, abandoned):
    change(abandoned, tries=service.settings.max_tries)
    sweep.sweep_jobs(service)
    assert "its worker died" in finished(client, abandoned)["error"]


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_a_try_that_began_before_postgres_restarted_is_not_counted(service, change, abandoned):
    change(abandoned, tries=service.settings.max_tries, started_at=now() - timedelta(days=1))
    sweep.sweep_jobs(service)
    assert (change(abandoned).status, change(abandoned).tries) == ("queued", service.settings.max_tries - 1)


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_job_that_kills_its_process_fails_after_a_few_tries(client, service, change, abandoned, monkeypatch):
    monkeypatch.setattr(attempts, "_score_and_store", die)
    assert attempts.run_attempt(service, change(abandoned, large=True)).status == "queued"
    last_try = change(abandoned, status="running", tries=service.settings.max_tries)
    assert "died" in attempts.run_attempt(service, last_try).error


def test_an_error_half_way_leaves_nothing_and_is_tried_again(client, service, worker, monkeypatch):
    def fail_once(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(attempts, "label_contents", fail_once)
    job = run_job(client, simulated())
    assert [len(plate["wells"]) for plate in results(client, job)["plates"]] == [96]


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_a_worker_frozen_while_it_writes_loses_its_connection(service, change, abandoned, monkeypatch):
    frozen, thawed = threading.Event(), threading.Event()
    monkeypatch.setattr(attempts, "label_contents", lambda *_: (frozen.set(), thawed.wait(60)))

    def write(job):
        with pytest.raises(UNAVAILABLE):
            attempts._score_and_store(service, job, None)

    writer = threading.Thread(target=write, args=[change(abandoned)])
    writer.start()
    assert frozen.wait(300)
    sweep.sweep_jobs(service)
    thawed.set()
    writer.join()
    assert (change(abandoned).attempt, entry_count(service, abandoned)) == (2, 0)


def test_a_wait_that_runs_out_answers_202_and_the_job_goes_on(client, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(attempts, "label_contents", lambda *_: answered.wait(60))
    response = client.post("/v1/jobs?wait=0.05", json=simulated())
    answered.set()
    assert (response.status_code, response.json()["status"]) == (202, "running")
    assert finished(client, response.json())["status"] == "done"


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_small_job_that_hangs_in_its_request_is_given_up_on(client, service, monkeypatch):
    thawed = threading.Event()
    monkeypatch.setattr(attempts, "score_for_project", lambda *_: thawed.wait(60))
    monkeypatch.setattr(service.settings, "job_seconds", 0.02)
    monkeypatch.setattr(service.settings, "max_tries", 1)
    job = client.post("/v1/jobs?wait=30", json=simulated()).json()
    thawed.set()
    assert job["status"] == "failed" and "had not finished" in job["error"]


def test_finished_workflows_are_pruned(client, service, worker, monkeypatch):
    monkeypatch.setattr("orthocall.server.runtime.task_queue.KEEP_FINISHED", timedelta(0))
    job = finished(client, client.post("/v1/jobs", json=simulated()).json())
    assert service.queue.client.list_workflows(workflow_id_prefix=job["id"])
    eventually(lambda: service.queue.prune() or not service.queue.client.list_workflows(workflow_id_prefix=job["id"]))
    assert results(client, job)["plates"]
