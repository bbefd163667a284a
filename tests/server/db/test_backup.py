"""The backup and restore of docs/operations.md."""

import shutil
import subprocess

import pytest
from fastapi.testclient import TestClient

from orthocall.server.app import create_app
from orthocall.server.db.database import SQLITE_FILE
from tests.api import bearer, finished, problem, results, run_job, simulated
from tests.postgres import find_programs


def copy_database(live, restored, folder):
    if live.database_url:
        programs, dump = find_programs(), folder / "orthocall.dump"
        source, target = (settings.database_url.get_secret_value() for settings in (live, restored))
        subprocess.run([programs / "pg_dump", "--format=custom", "--file", dump, source], check=True)
        restore = [programs / "pg_restore", "--no-owner", "--single-transaction", "--dbname", target, dump]
        subprocess.run(restore, check=True)
    else:
        sqlite3 = shutil.which("sqlite3") or pytest.skip("needs sqlite3: apt install sqlite3")
        subprocess.run([sqlite3, live.data_dir / SQLITE_FILE, "VACUUM INTO 'backup.sqlite'"], cwd=folder, check=True)
        shutil.copy(folder / "backup.sqlite", restored.data_dir / SQLITE_FILE)


def test_a_backup_of_a_live_server_carries_on(own_client, settings, _new_settings, database_kind, receiver, tmp_path):
    key = own_client.post("/v1/keys", json={"name": "LIMS", "role": "review"}).json()["key"]
    leaked = own_client.post("/v1/keys", json={"name": "Leaked", "role": "admin"}).json()
    webhook = receiver.register(own_client, events=["job.finished"])
    done = run_job(own_client, simulated())
    edit = {"version": 1, "wells": [{"well": "A01", "dosage": None}], "reason": "A bubble."}
    assert own_client.patch(f"/v1/jobs/{done['id']}/plates/0/calls", json=edit).is_success
    queued = own_client.post("/v1/jobs", json=simulated()).json()
    cursor = own_client.get("/v1/changes").json()["next_cursor"]

    restored = _new_settings(database_kind)
    copy_database(settings, restored, tmp_path)
    own_client.delete(f"/v1/keys/{leaked['id']}").raise_for_status()
    with TestClient(create_app(restored), headers=bearer(key)) as client:
        assert results(client, done) == results(own_client, done)
        problem(client.get("/v1/changes", params={"cursor": cursor}), 410)
        problem(client.get("/v1/jobs", headers=bearer(leaked["key"])), 401)
        history = f"/v1/jobs/{done['id']}/history"
        assert client.get(history).json() == own_client.get(history).json()
        assert finished(client, queued)["status"] == "done"
        later = run_job(client, simulated())
        announced = {message.verified(webhook["secret"])["data"]["id"] for message in receiver.wait_for(3)}
        assert announced == {job["id"] for job in (done, queued, later)}
