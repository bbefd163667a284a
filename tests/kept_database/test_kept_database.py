"""Every version must open each kept database whole. A failure here calls for a migration, not for new files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from fastapi.testclient import TestClient
from pydantic import TypeAdapter

from orthocall.schemas.webhook import CallsMessage
from orthocall.scoring.reads import describe_reads
from orthocall.server.app import create_app
from orthocall.server.db.database import SQLITE_FILE
from orthocall.server.store.tables.entries import entries
from orthocall.server.tables import is_ours, metadata
from tests.api import bearer, problem, run_job
from tests.kept_database.answers import KEYS, PROJECTS, kept_part, read_answer
from tests.reviewing import Entry
from tests.server.following import Follower, released_plates
from tests.server.queries.lab import listed

SAMPLE = "DNA \\ Assay"
FOLDERS = sorted(file.parent for file in Path(__file__).parent.glob("*/sqlite.sql"))


def restore(settings, script):
    if settings.database_url:
        with psycopg.connect(settings.database_url.get_secret_value()) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(settings.data_dir / SQLITE_FILE)) as connection:
            connection.executescript(script)


def as_upgraded(path, answer):
    """What the changelog says of the first release's answers."""
    if path.startswith("/v1/calls") or path.endswith("format=csv"):
        return f"{path}&unreleased=true", answer
    if path.startswith(("/v1/trends", "/v1/totals")):  # They counted superseded reads.
        return path, {"items": [{"assay": item["assay"]} for item in answer["items"]]}
    # Replicates that conflicted may now have a consensus.
    if path == "/v1/matrix":
        for row in answer["items"]:
            row["cells"] = {name: cell for name, cell in row["cells"].items() if cell["state"] != "conflict"}
    elif path.startswith("/v1/exports"):
        answer = [{name: cell for name, cell in row.items() if not cell.startswith(("?", "./."))} for row in answer]
    return path, answer


def counted_plates(client):
    return sum(point["plates"] for series in listed(client, "/v1/trends") for point in series["points"])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_kept_database_opens_whole_and_can_be_worked_on(folder, database_kind, settings):
    restore(settings, (folder / f"{database_kind}.sql").read_text("utf-8"))
    kept = json.loads((folder / f"{database_kind}.json").read_text("utf-8"))
    with TestClient(create_app(settings, worker=False)) as client:  # With no worker, no webhook is sent.
        with client.app.state.service.database.connect() as connection:
            context = MigrationContext.configure(connection, opts={"include_name": is_ours})
            assert compare_metadata(context, metadata) == []
            stored_wells = connection.exec_driver_sql("SELECT count(*) FROM final_calls").scalar()
        jobs = [job for project in PROJECTS for job in kept[project]["/v1/jobs"]["items"] if job["status"] == "done"]
        assert stored_wells == sum(job["well_count"] for job in jobs)

        for project in PROJECTS:
            client.headers.update(bearer(KEYS[project]))
            for path, answer in kept[project].items():
                if folder.name == "0001":
                    path, answer = as_upgraded(path, answer)
                given = read_answer(client, path)
                if path.endswith("format=grid"):  # Controls have gained rows.
                    given = [row for row in given if row[SAMPLE] in {row[SAMPLE] for row in answer}]
                assert kept_part(given, answer) == answer, path
            assert counted_plates(client) == len(listed(client, "/v1/plates", current_read=True))
            follower = Follower(client)
            assert follower.catch_up() and follower.plates == released_plates(client)
        problem(client.get("/v1/jobs", headers=bearer(KEYS["revoked"])), 401)

        client.headers.update(bearer(KEYS["wheat"]))
        reread, first = kept["wheat"]["/v1/jobs?metadata=tube:007"]["items"][-2:]
        sent = client.get(f"/v1/jobs/{first['id']}/input").content
        again = client.post("/v1/jobs", content=sent, headers={"Idempotency-Key": "order-1"})
        assert again.json()["id"] == first["id"]
        with client.app.state.service.database.connect() as connection:
            query = entries.select().where(entries.c.job_id == first["id"]).order_by(entries.c.position)
            rows = connection.execute(query).all()
        reads = describe_reads(json.loads(sent), first["id"], project_id=rows[0].project_id)
        assert [row.read_key for row in rows] == [read.key for read in reads]
        entry = Entry(client, first)
        assert [well["well"] for well in entry.change("rescore")["wells"] if well["manual"]] == ["A02", "A03"]
        entry.change("undo")
        assert not any(well["manual"] for well in entry.change("undo")["wells"])
        assert entry.change("approve")["released"]
        assert run_job(client, json.loads(sent))["repeats"] == [first["id"], reread["id"]]
        assert entry.load()["released"]
        assert client.delete(f"/v1/jobs/{first['id']}?reason=Unwanted").status_code == 204
        assert counted_plates(client) == len(listed(client, "/v1/plates", current_read=True))


def test_only_added_fields_are_forgiven():
    kept = {"items": [{"dosage": 1}]}
    assert FOLDERS
    assert kept_part({"items": [{"dosage": 1, "new": 0}], "newer": 0}, kept) == kept
    for changed in ([{"dosage": 2}], [{}], [], [{"dosage": 1}] * 2):
        assert kept_part({"items": changed}, kept) != kept


def test_quoted_keys_lose_their_quotes_and_withdrawn_plates_are_announced(database_kind, settings):
    script = (FOLDERS[0] / f"{database_kind}.sql").read_text("utf-8")
    schema = "public." * (database_kind == "postgres")
    jobs = f"{schema}jobs"
    script += f"""
        UPDATE {schema}entries SET review = 'pending', status = 'pass' WHERE id = 30000000;
        UPDATE {schema}webhooks SET events = '["calls.changed"]';"""
    for place, key in enumerate(['"a"', '"b"', "b"]):
        one = f"SELECT id FROM {jobs} ORDER BY project_id, id LIMIT 1 OFFSET {place}"
        script += f"\nUPDATE {jobs} SET idempotency_key = '{key}' WHERE id = ({one});"
    restore(settings, script)
    with (
        TestClient(create_app(settings, worker=False)) as client,
        client.app.state.service.database.connect() as stored,
    ):
        assert set(stored.exec_driver_sql("SELECT idempotency_key FROM jobs").scalars()) >= {"a", '"b"', "b"}
        client.headers.update(bearer(KEYS["wheat"]))
        [delivery] = listed(client, "/v1/webhooks/1/deliveries", status="pending")
        [plate] = TypeAdapter(CallsMessage).validate_python(delivery["payload"])["data"]["plates"]
        now = client.get(f"/v1/jobs/{delivery['job_id']}/plates/{plate['n']}").json()
        assert (plate["version"], plate["released"]) == (now["version"], now["released"]) == (2, False)
        assert listed(client, f"/v1/jobs/{delivery['job_id']}/history")[-1]["action"] == "hold"
