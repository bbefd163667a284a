"""Keeps a database of simulated jobs at today's schema: python -m tests.kept_database.make

It writes a folder named for the schema's revision, with each database as SQL and what the API answered from it.
Once a version is released, its folder must never be made again.
"""

import base64
import json
import re
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from alembic.script import ScriptDirectory

from orthocall.server.auth.keys import PREFIX_LENGTH, create_key, digest_secret, ensure_project
from orthocall.server.auth.tables import keys
from orthocall.server.db.database import Database
from orthocall.server.db.migrate import MIGRATIONS
from orthocall.server.settings import Settings
from orthocall.server.store.tables.outbox import webhooks
from orthocall.server.tables import metadata
from tests.api import bearer, run_job, simulated
from tests.cli.plate_files import simulated_table
from tests.kept_database.answers import KEYS, PROJECTS, read_answer
from tests.postgres import Postgres, find_programs
from tests.receiver import Receiver
from tests.reviewing import Entry, labelled
from tests.servers import API_KEY, PATIENCE_SECONDS, Server, environment_for, eventually

NOTICE = "-- Simulated jobs, and made-up keys. Written by tests/kept_database/make.py; never edit it by hand.\n"


def make_keys(database):
    holders = [("wheat", "wheat", "admin"), ("potato", "potato", "admin")]
    holders += [("reviewer", "wheat", "review"), ("revoked", "wheat", "read")]
    with database.writing() as connection:
        for name, project, role in holders:
            key = create_key(connection, ensure_project(connection, project), name, role, by="the operator")
            connection.execute(
                keys.update()
                .filter_by(id=key["id"])
                .values(digest=digest_secret(KEYS[name]), prefix=KEYS[name][:PREFIX_LENGTH])
            )


def fill_wheat(admin, reviewer, receiver):
    receiver.register(admin, events=["job.finished"])
    record = {"alleles": {"x": "A", "y": "G"}, "chromosome": "3B", "position": 1234, "strand": "+"}
    admin.put("/v1/assays/snp1", json=record | {"reference_allele": "A"}).raise_for_status()
    spare = next(key for key in admin.get("/v1/keys").json()["items"] if key["name"] == "revoked")
    admin.delete(f"/v1/keys/{spare['id']}").raise_for_status()

    batch = labelled(simulated(1, plates=2, wells=24, controls=1), instrument="Qube", read=1, read_at="2026-03-02")
    batch["plates"][0]["wells"][0] |= {"sample": '=O\'Neil, "é"', "metadata": {"tube": "007"}, "vendor_call": "A:A"}
    batch["plates"][0]["wells"][3] |= {"x": None, "y": None}
    once = {"params": {"wait": PATIENCE_SECONDS}, "headers": {"Idempotency-Key": "order-1"}}
    first = admin.post("/v1/jobs", json=batch | {"external_id": "order-1"}, **once).raise_for_status().json()
    entry = Entry(reviewer, first)
    entry.omit("A05")
    entry.change("calls", wells=[{"well": "A02", "dosage": 1}, {"well": "A03", "dosage": None}], reason="A bubble.")
    entry.change("approve")

    # The second plate is read again, and the first plate's samples are repeated, now with a reference.
    repeat = batch["plates"][0] | {"plate_id": "simulated-repeat", "read_at": "2026-03-09"}
    repeat["wells"] = [well | {"y": well["y"] and round(well["y"] + 0.01, 4)} for well in repeat["wells"]]
    Entry(reviewer, run_job(admin, {"plates": [batch["plates"][1] | {"read": 2}, repeat]})).change("reject")

    upload = {"files": {"file": ("simulated.csv", simulated_table(3, wells=12)[0])}, "params": once["params"]}
    uploaded = admin.post("/v1/jobs", data={"study": "Trial"}, **upload).raise_for_status().json()
    admin.post("/v1/samples", json=[{"sample": "SIM0001", "sex": "F", "metadata": {"plot": "7"}}]).raise_for_status()
    for mend in ({"action": "rename", "other": "Renamed"}, {"action": "exclude", "sample": "Renamed"}):
        reviewer.post("/v1/mends", json={"job_id": uploaded["id"], "sample": "SIM0003", **mend}).raise_for_status()
    for method, ending in (("POST", "/cancel"), ("DELETE", "?reason=Sent twice")):
        job = admin.post("/v1/jobs", json=simulated(4, wells=4)).json()
        admin.request(method, f"/v1/jobs/{job['id']}{ending}").raise_for_status()


def paths_to_keep(client):
    def ids(path):
        return [item["id"] for item in read_answer(client, path)["items"]]

    lists = ["jobs", "deleted-jobs", "plates", "matrix", "trends?by=assay", "totals", "assays", "keys", "webhooks"]
    lists += ["studies", "sample-sheet", "mends"]
    paths = [f"/v1/{name}" for name in [*lists, "references/export", "jobs?metadata=tube:007", "calls?sample=SIM0002"]]
    paths += [f"/v1/references/{one}/versions" for one in ids("/v1/references")]
    paths += [f"/v1/webhooks/{one}/deliveries" for one in ids("/v1/webhooks")]
    paths += [f"/v1/jobs/{job}/{part}" for job in ids("/v1/jobs") for part in ("history", "input")]
    done = ids("/v1/jobs?status=done")
    paths += [f"/v1/jobs/{job}/{part}" for job in done for part in ("results", "export?format=csv")]
    merged = "/v1/exports?" + "".join(f"job={job}&" for job in done)
    paths.append(f"{merged}format=grid")
    if read_answer(client, "/v1/assays")["items"]:
        paths.append(f"{merged}format=vcf&skip_incomplete=true")
    return paths


@contextmanager
def serving(settings, *arguments):
    """Yields a client for each key."""
    server = Server(arguments, environment_for(settings), settings.data_dir / "log")
    try:
        server.wait_until_ready()
        connection = {"base_url": server.url, "timeout": PATIENCE_SECONDS, "trust_env": False}
        yield {name: httpx.Client(headers=bearer(key), **connection) for name, key in KEYS.items()}
        server.stop()
    finally:
        server.kill()


def fill(settings, database):
    """Returns each project's answers by path."""
    with Receiver() as receiver:
        with serving(settings, "--no-worker") as clients:  # So that a queued job waits to be cancelled.
            make_keys(database)
            fill_wheat(clients["wheat"], clients["reviewer"], receiver)
            run_job(clients["potato"], simulated(5, wells=24, ploidy=4) | {"options": {"ploidy": 4, "details": True}})
        with database.writing() as connection:
            secret = base64.b64encode(b"made up for the kept database").decode()
            connection.execute(webhooks.update().values(secret=f"whsec_{secret}"))
        with serving(settings) as clients:
            eventually(lambda: not read_answer(clients["wheat"], "/v1/webhooks/1/deliveries?status=pending")["items"])
            return {
                name: {path: read_answer(clients[name], path) for path in paths_to_keep(clients[name])}
                for name in PROJECTS
            }


def dump(settings, database):
    """Without the queue's own tables, which it makes afresh."""
    if not database.is_sqlite:
        options = ["--inserts", "--no-owner", "--no-privileges", "--exclude-schema=dbos"]
        command = [find_programs() / "pg_dump", *options, settings.database_url.get_secret_value()]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return "".join(line for line in text.splitlines(True) if line.strip() and not line.startswith(("--", "\\")))
    with closing(sqlite3.connect(database.url.database)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        for name in tables - {*metadata.tables, "alembic_version", "sqlite_sequence"}:
            connection.execute(f"DROP TABLE {name}")
        return "".join(re.sub(r" +\n", "\n", f"{statement}\n") for statement in connection.iterdump())


def readable_json(value):
    """A line for each innermost object or list."""
    text = json.dumps(value, indent=1, ensure_ascii=False)
    return re.sub(r"[\[{]\n[^\[\]{}]*[\]}]", lambda found: re.sub(r"\n *", " ", found[0]), text) + "\n"


def main():
    folder = Path(__file__).with_name(ScriptDirectory(str(MIGRATIONS)).get_current_head())
    folder.mkdir(exist_ok=True)
    with Postgres() as cluster:
        for kind, url in (("sqlite", None), ("postgres", cluster.create_database())):
            with TemporaryDirectory() as data_dir:
                settings = Settings(database_url=url, data_dir=data_dir, api_key=API_KEY, webhook_allow="127.0.0.1")
                database = Database(settings)
                answers = fill(settings, database)
                database.engine.dispose()
                (folder / f"{kind}.sql").write_text(NOTICE + dump(settings, database), "utf-8")
                (folder / f"{kind}.json").write_text(readable_json(answers), "utf-8")


if __name__ == "__main__":
    main()
