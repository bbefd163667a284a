import csv
import io
import json
import tempfile
import zipfile

import pytest

from orthocall.formats.writers import FORMATS
from orthocall.server.exports import downloads
from orthocall.server.studies import scope
from tests.api import problem, results, run_job, simulated
from tests.made_up_results import export_bytes, make_record


def export(client, job, format, **options):
    return client.get(f"/v1/jobs/{job['id']}/export", params={"format": format, **options})


def rows(response):
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.text)))


def test_every_format_is_the_writers_file_of_the_stored_result(client):
    assays = {name: make_record(name) for name in ("snp1", "snp2")}
    client.post("/v1/assays", json=list(assays.values()))
    job = run_job(client, simulated(plates=2))
    stored = {job["id"]: results(client, job)["plates"]}
    for name, format in FORMATS.items():
        response = export(client, job, name)
        assert response.headers["Content-Type"] == format.media_type
        assert response.headers["Content-Disposition"] == f'attachment; filename="{job["id"]}{format.suffix}"'
        assert response.headers["Orthocall-Held-Back"] == "0"
        sent, written = response.content, export_bytes(name, stored, assays=assays)[0]
        if name == "xlsx":
            sent, written = (zipfile.ZipFile(io.BytesIO(f)).read("xl/worksheets/sheet1.xml") for f in (sent, written))
        if name == "everything":
            sent, written = (zipfile.ZipFile(io.BytesIO(f)).read("genotypes.samples.csv") for f in (sent, written))
        assert sent == written


def test_calls_waiting_for_review_are_held_back_and_counted(client):
    client.put("/v1/assays/snp1", json={"alleles": {"x": "G", "y": "A"}})
    job = run_job(client, simulated())
    called = sum(bool(row["provisional_call"]) for row in rows(export(client, job, "csv")))
    held = export(client, job, "grid")
    assert {row["snp1"] for row in rows(held)} == {"?"}
    assert int(held.headers["Orthocall-Held-Back"]) == called > 80
    assert "held back" in json.loads(held.headers["Orthocall-Notes"])[0]
    asked = export(client, job, "grid", unreleased=True)
    assert sum(row["snp1"] != "?" for row in rows(asked)) == called
    assert asked.headers["Orthocall-Held-Back"] == "0"


def test_vcf_names_the_assays_that_only_another_project_has_placed(client, other_project):
    client.put("/v1/assays/snp1", json=make_record())
    other_project.client().put("/v1/assays/snp2", json=make_record("snp2"))
    job = run_job(client, simulated(plates=2))
    assert [fault["assay"] for fault in problem(export(client, job, "vcf"), 422)["errors"]] == ["snp2"]
    partial = export(client, job, "vcf", skip_incomplete=True)
    assert [line.split("\t")[2] for line in partial.text.splitlines() if line[0] != "#"] == ["snp1"]
    assert "snp2 lacks chromosome" in partial.headers["Orthocall-Notes"]


def test_a_repeat_mends_failures_and_shows_conflicts(client):
    first, repeat = simulated(), simulated()
    repeat["plates"][0]["plate_id"] = "repeat"
    for batch, failed in ((first, (0, 1)), (repeat, (1,))):
        for position in failed:
            batch["plates"][0]["wells"][position]["x"] = None
    wells = repeat["plates"][0]["wells"][2:-2]
    swapped = [min(wells, key=lambda well: well["x"]), min(wells, key=lambda well: well["y"])]
    swapped[0]["sample"], swapped[1]["sample"] = swapped[1]["sample"], swapped[0]["sample"]
    ids = [run_job(client, batch)["id"] for batch in (first, repeat)]

    response = client.get("/v1/exports", params={"job": [*ids, ids[0]], "format": "grid", "bundle": True})
    assert (response.headers["Orthocall-Conflicts"], response.headers["Orthocall-Repeats"]) == ("2", "3")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    grid, conflicts, repeats = (
        list(csv.reader(archive.read(f"genotypes.{name}.csv").decode().splitlines()))[1:]
        for name in ("grid", "conflicts", "repeats")
    )
    disputed = {well["sample"] for well in swapped}
    assert {sample for sample, call in grid if call == "?"} == {row[0] for row in repeats} == {"SIM0002", *disputed}
    assert sorted((row[0], row[-1]) for row in conflicts) == sorted((sample, job) for sample in disputed for job in ids)


def test_a_later_read_in_another_job_is_not_a_replicate(client):
    batches = [simulated(seed) for seed in (1, 2)]
    for read, batch in enumerate(batches):
        batch["plates"][0]["read"] = read
    jobs = [run_job(client, batch) for batch in batches]
    both = client.get("/v1/exports", params={"job": [job["id"] for job in jobs], "format": "grid", "unreleased": True})
    assert both.text == export(client, jobs[1], "grid").text


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_any_names_fit_in_the_headers(client):
    batch = simulated(plates=12, wells=8)
    for plate in batch["plates"]:
        plate["assay"] += "\r\n\x7f" + "😀" * 190
    notes = export(client, run_job(client, batch), "hapmap").headers["Orthocall-Notes"]
    assert notes.isascii() and notes.isprintable() and len(notes) <= 3000
    assert json.loads(notes)[-1].startswith("Written with blanks: snp1\r\n")


def test_refusals(client, other_project):
    job, foreign = run_job(client, simulated(wells=8)), run_job(other_project.client(), simulated(wells=8))
    queued = client.post("/v1/jobs", json=simulated(wells=8)).json()
    client.post(f"/v1/jobs/{queued['id']}/cancel")
    assert "format" in problem(export(client, job, "pdf"), 422)["detail"]
    problem(export(client, foreign, "csv"), 404)
    problem(export(client, queued, "csv"), 409)
    problem(client.get("/v1/exports", params={"job": [job["id"], foreign["id"]]}), 404)
    problem(client.get("/v1/exports"), 422)


def test_a_large_job_is_written_in_a_child_process_and_leaves_no_file(client, monkeypatch, tmp_path):
    job = run_job(client, simulated())
    expected = export(client, job, "lgc").content, client.get(f"/v1/jobs/{job['id']}/report").content
    monkeypatch.setattr(scope, "LARGE_WELLS", 0)
    monkeypatch.setattr(downloads, "CHUNK_BYTES", 1000)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert (export(client, job, "lgc").content, client.get(f"/v1/jobs/{job['id']}/report").content) == expected
    assert problem(export(client, job, "vcf"), 422)["errors"][0]["assay"] == "snp1"
    assert not list(tmp_path.glob("orthocall-*"))
