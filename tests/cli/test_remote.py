import csv
import io
import json
import uuid
from pathlib import Path

import pytest

from tests.cli.plate_files import simulated_table
from tests.servers import free_port


@pytest.fixture(autouse=True)
def _settings(server, monkeypatch):
    monkeypatch.setenv("ORTHOCALL_URL", server.url)
    monkeypatch.setenv("ORTHOCALL_API_KEY", server.key)


def dosages(result):
    return [row["dosage"] for row in csv.DictReader(io.StringIO(result.stdout))]


def test_submit_list_and_export(orthocall):
    name = uuid.uuid4().hex
    submitted = orthocall("submit", "plate.csv", "--check", "--external-id", name, "--reference", "none")
    (job,) = submitted.stdout.split()
    assert "plate.csv: done; 1 plate (1 pass, 0 review, 0 fail), 96 wells." in submitted.stderr
    (row,) = csv.DictReader(io.StringIO(orthocall("jobs", "--external-id", name).stdout), delimiter="\t")
    assert (row["id"], row["status"], row["pass"], row["file_name"]) == (job, "done", "1", "plate.csv")
    assert orthocall("find", f" {name[3:20].upper()}").stdout == f"jobs\t{job}\t{name}\tplate.csv\n"
    some = orthocall("find", "sim000", "--kind", "samples", "--limit", "1")
    assert some.stdout == "samples\tSIM0001\t\n" and "More samples match" in some.stderr
    assert json.loads(orthocall("jobs", job, "--json").stdout)["external_id"] == name
    assert dosages(orthocall("export", job)) == dosages(orthocall("score", "plate.csv"))
    assert json.loads(orthocall("export", job, "-f", "json").stdout)["options"]["reference"] == "none"
    orthocall("export", job, "-o", "report.html")
    assert "<svg" in Path("report.html").read_text()


def test_export_of_several_jobs_says_what_disagrees(orthocall):
    Path("repeat.csv").write_text(
        Path("plate.csv").read_text().replace(",x,y,", ",y,x,").replace("simulated-1", "again")
    )
    jobs = orthocall("submit", "plate.csv", "repeat.csv").stdout.split()
    result = orthocall("export", *jobs, "-f", "grid", "--unreleased")
    assert result.stdout.startswith("DNA \\ Assay")
    assert "replicates disagree" in result.stderr
    assert len(orthocall("jobs", "--limit", "2").stdout.splitlines()) == 3


def test_the_same_key_gives_the_same_jobs(orthocall):
    Path("other.csv").write_text(simulated_table(seed=2)[0])
    command = "submit", "plate.csv", "other.csv", "--no-wait", "--idempotency-key", uuid.uuid4().hex
    first = orthocall(*command).stdout.split()
    assert len(set(first)) == 2
    assert orthocall(*command).stdout.split() == first


def test_exit_codes(orthocall, monkeypatch):
    assert "note: tiny.csv: The file gives no assay" in orthocall("submit", "tiny.csv", "--check", code=3).stderr
    Path("bad.csv").write_text("well,x,y\nA1,1,z\n")
    assert "error: bad.csv: Line 2" in orthocall("submit", "bad.csv", code=1).stderr
    assert orthocall("submit", "plate.csv", "absent.csv", code=1).stdout == ""
    orthocall("export", "no-such-job", "-o", "calls.csv", code=1)
    assert not Path("calls.csv").exists()
    assert "No answer" in orthocall("jobs", "--url", f"http://127.0.0.1:{free_port()}", "--retries", "0", code=4).stderr
    monkeypatch.delenv("ORTHOCALL_API_KEY")
    assert "Set ORTHOCALL_API_KEY" in orthocall("jobs", code=1).stderr


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_job_that_is_not_run_or_is_cancelled(orthocall, start_server):
    idle = start_server("--no-worker")
    command = "submit", "plate.csv", "--url", idle.url, "--idempotency-key", "once"
    job = orthocall(*command, "--no-wait").stdout.strip()
    assert "still queued" in orthocall(*command, "--timeout", "0", code=4).stderr
    idle.client.post(f"/v1/jobs/{job}/cancel").raise_for_status()
    assert "cancelled" in orthocall(*command, code=5).stderr


def test_loading_assays_reviewing_and_scoring_again(orthocall):
    name = uuid.uuid4().hex
    Path("assays.csv").write_text(f"assay,allele_x,allele_y,colour\n{name},A,G,red\n")
    assert "1 created" in orthocall("assays", "assays.csv").stderr
    job = orthocall("submit", "plate.csv", "--assay", name).stdout.strip()
    assert f"repeats wells of job {job}" in orthocall("submit", "plate.csv", "--assay", name).stderr
    job = orthocall("jobs", "--limit", "1").stdout.splitlines()[1].split()[0]
    orthocall("approve", job, code=2)
    assert "has no plate 7" in orthocall("reject", job, "0", "7", code=1).stderr
    orthocall("reject", job, "--assay", name, "--reason", "Mislaid.")
    assert set(dosages(orthocall("export", job))) == {""}

    again = orthocall("rescore", job, "--role", "SIM0001=omit")
    assert "waits for a person" in again.stderr
    job = again.stdout.strip()
    assert "1 released" in orthocall("approve", job, "--waiting").stderr
    (plate,) = csv.DictReader(io.StringIO(orthocall("plates", job).stdout), delimiter="\t")
    assert (plate["n"], plate["assay"], plate["review"], plate["released"]) == ("0", name, "approved", "true")
    assert dosages(orthocall("export", job))[0] == "" != dosages(orthocall("export", job))[1]


def test_changes_lists_only_what_is_new_since_its_cursor(orthocall):
    cursor = orthocall("changes").stderr.split()[-1]
    orthocall("changes", "--cursor", cursor, "--cursor-file", "cursor.txt")
    Path("plate.csv").write_text(simulated_table(77)[0].replace("simulated-1", "followed"))
    job = orthocall("submit", "plate.csv", "--check", "--reference", "none").stdout.strip()
    (row,) = csv.DictReader(io.StringIO(orthocall("changes", "--cursor-file", "cursor.txt").stdout), delimiter="\t")
    assert (row["job_id"], row["plate_id"], row["released"]) == (job, "followed", "true")
    orthocall("reject", job, "0")
    assert json.loads(orthocall("changes", "--cursor-file", "cursor.txt", "--json").stdout)["released"] is False
    assert orthocall("changes", "--cursor-file", "cursor.txt", "--json").stdout == ""
    assert "cursor" in orthocall("changes", "--cursor-file", "plate.csv", code=1).stderr
    assert "followed" in Path("plate.csv").read_text()
