"""Hangs, full disks, old or unusual databases, and Windows."""

import errno
import mimetypes
import multiprocessing
import os
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import contextmanager, nullcontext, suppress

import psycopg
import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from orthocall.cli import app as command_line
from orthocall.server.app import create_app
from orthocall.server.db import requirements
from orthocall.server.db.columns import now
from orthocall.server.jobs.attempts import run_queued
from orthocall.server.jobs.sweep import sweep_jobs
from orthocall.server.runtime import disks
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.worker import running_jobs
from tests.api import bearer, finished, problem, run_job, simulated
from tests.servers import API_KEY, environment_for, eventually

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])
postgres_only = pytest.mark.parametrize("database_kind", ["postgres"])


def queue_job(client, **changes):
    job = client.post("/v1/jobs", json=simulated(wells=8)).json()
    with client.app.state.service.database.writing() as connection:
        connection.execute(jobs.update().filter_by(id=job["id"]).values(touched_at=now()).values(changes))
    return job


@sqlite_only
def test_a_child_that_hangs_is_ended_by_cancelling_or_by_its_time_limit(own_client, settings):
    def hanging_job():
        others = set(multiprocessing.active_children())
        job = queue_job(own_client, large=True)
        (child,) = eventually(lambda: set(multiprocessing.active_children()) - others, 300)
        os.kill(child.pid, signal.SIGSTOP)
        return job

    settings.job_seconds, settings.max_tries = 3600, 1
    with running_jobs(own_client.app.state.service):
        hung, behind = hanging_job(), queue_job(own_client)
        own_client.post(f"/v1/jobs/{hung['id']}/cancel").raise_for_status()
        assert finished(own_client, behind)["status"] == "done"
        settings.job_seconds = 1
        assert "not finished after 1 seconds" in finished(own_client, hanging_job())["error"]


@contextmanager
def small_disk(folder, megabytes):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]).returncode:
        pytest.skip("needs the right to mount a small disk")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(folder):
    with pytest.raises(OSError) as raised, (folder / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(2**16))
    assert raised.value.errno == errno.ENOSPC


@sqlite_only
def test_a_full_data_disk_is_reported_loses_no_job_and_can_be_cleared_by_deleting(settings):
    settings.stale_seconds, settings.max_tries = 0.1, 1
    with (
        small_disk(settings.data_dir, 32),
        TestClient(create_app(settings, worker=False), headers=bearer(API_KEY)) as client,
    ):
        service = client.app.state.service
        stored, queued = run_job(client, simulated(plates=24, wells=384)), queue_job(client)
        fill(settings.data_dir)
        service.disks.keep_reserve()
        assert "database is full" in problem(client.get("/readyz"), 503)["detail"]
        assert "delete jobs" in problem(client.post("/v1/jobs", json=simulated()), 507)["detail"]
        assert client.post("/v1/keys", json={"name": "a small write", "role": "read"}).status_code == 201
        run_queued(service, queued["id"], 1, turn=nullcontext())
        assert client.get(f"/v1/jobs/{queued['id']}").json()["status"] == "queued"

        fill(settings.data_dir)
        assert client.delete(f"/v1/jobs/{stored['id']}?reason=room").status_code == 204
        assert client.get("/readyz").status_code == 200
        run_queued(service, queued["id"], 2, turn=nullcontext())
        assert finished(client, queued)["status"] == "done"


@sqlite_only
def test_a_full_temporary_folder_is_reported(client, tmp_path, monkeypatch):
    job = run_job(client, simulated())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with small_disk(tmp_path, 4):
        with disks.request_folder() as live, disks.request_folder() as abandoned:
            os.utime(abandoned, (1e9, 1e9))
            disks.remove_abandoned_folders()
            assert list(tmp_path.iterdir()) == [live]
        fill(tmp_path)
        assert "TMPDIR" in problem(client.get("/readyz"), 503)["detail"]
        assert "TMPDIR" in problem(client.post("/v1/jobs", content=b" " * 2**21), 507)["detail"]
        for wanted in ("export?format=csv", "export?format=xlsx", "report"):
            problem(client.get(f"/v1/jobs/{job['id']}/{wanted}"), 507)
        (tmp_path / "filler").unlink()
        assert client.get("/readyz").status_code == 200


def run_sql(settings, *statements):
    with psycopg.connect(settings.database_url.get_secret_value(), autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@postgres_only
def test_a_postgres_that_has_run_out_of_room_is_reported(own_client, settings):
    run_sql(
        settings,
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        "CREATE TRIGGER no_room BEFORE INSERT ON jobs EXECUTE FUNCTION refuse()",
    )
    problem(own_client.post("/v1/jobs", json=simulated()), 507)
    assert "database is full" in problem(own_client.get("/readyz"), 503)["detail"]


@postgres_only
def test_the_sweep_needs_nothing_that_postgres_13_lacks(own_client, settings):
    with suppress(psycopg.errors.UndefinedFunction):
        run_sql(settings, "ALTER FUNCTION pg_terminate_backend(int, bigint) RENAME TO since_14")
        run_sql(
            settings, "CREATE FUNCTION pg_terminate_backend(int) RETURNS bool LANGUAGE sql AS 'SELECT since_14($1)'"
        )
    job = queue_job(
        own_client, status="running", attempt=7, started_at=now(), touched_at=now().replace(year=2000, day=1)
    )
    sweep_jobs(own_client.app.state.service)
    assert own_client.get(f"/v1/jobs/{job['id']}").json()["status"] == "queued"


@postgres_only
def test_a_stricter_default_isolation_is_overridden(settings):
    name = sa.make_url(settings.database_url.get_secret_value()).database
    run_sql(settings, f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    with TestClient(create_app(settings, worker=False)) as client:
        database = client.app.state.service.database
        with database.writing() as ours, database.connect_when_possible(None) as the_queues:
            asked = "SHOW transaction_isolation"
            assert ours.exec_driver_sql(asked).scalar() == the_queues.execute(asked).fetchone()[0] == "read committed"


def refusal(settings, **overrides):
    result = CliRunner().invoke(command_line, ["keys", "list"], env=environment_for(settings, **overrides))
    assert result.exit_code == 1 and result.stderr.count("\n") == 1
    return result.stderr


@postgres_only
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused(settings, encoding):
    url = settings.database_url.get_secret_value()
    run_sql(settings, f"CREATE DATABASE {sa.make_url(url).database}_old ENCODING {encoding} TEMPLATE template0")
    assert f"is {encoding}, and Orthocall needs UTF-8" in refusal(settings, database_url=f"{url}_old")


def test_an_old_database_is_refused(settings, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(requirements, "OLDEST_POSTGRES", 99)
    assert f"needs {99 if settings.database_url else 3.35} or later" in refusal(settings)


@sqlite_only
def test_scripts_keep_their_type_whatever_the_windows_registry_says(settings):
    mimetypes.add_type("text/plain", ".js")
    served = TestClient(create_app(settings, worker=False)).get("/static/any/api.js")
    assert served.headers["content-type"].startswith("text/javascript")
