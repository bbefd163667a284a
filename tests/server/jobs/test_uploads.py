import json

import pytest

from tests.api import finished, problem, results, run_job
from tests.cli.plate_files import simulated_table
from tests.formats.readers.samples import as_workbook, export, rows_of

ON_ONE_DATABASE = pytest.mark.parametrize("database_kind", ["sqlite"])
TABLE = "well,x,y\nA1,1,2\n"


def upload(client, content, name="run.csv", headers=None, **fields):
    files = {"file": (name, content)} | fields.pop("files", {})
    return client.post("/v1/jobs", params={"wait": 120}, files=files, data=fields, headers=headers)


def calls(client, job):
    return [(well["dosage"], well["confidence"]) for plate in results(client, job)["plates"] for well in plate["wells"]]


def test_a_file_is_stored_and_gives_the_calls_of_its_json(client):
    text, simulation = simulated_table()
    response = upload(client, text, "C:\\runs\\plate.csv")
    job = response.json()
    assert (response.status_code, job["file_name"], job["well_count"]) == (201, "plate.csv", 96)
    assert client.get(f"/v1/jobs/{job['id']}/input", params={"kind": "upload"}).text == text
    assert calls(client, job) == calls(client, run_job(client, simulation.batch))


@ON_ONE_DATABASE
def test_no_file_is_parsed_in_the_serving_process(client, monkeypatch):
    monkeypatch.setattr("orthocall.formats.readers.sheets.describe_other_file", None)
    assert upload(client, TABLE).status_code == 201
    assert client.post("/v1/assays", files={"file": ("a.csv", "assay,ploidy\nsnp1,2\n")}).json()["created"] == 1
    assert problem(upload(client, b"%PDF-1.7", "run.pdf"), 422)["detail"].startswith("run.pdf: The file is a PDF")


def test_reader_options_and_notes(client):
    job = upload(
        client,
        export("lightcycler-results.txt"),
        role=["007=control:0", "nobody=ntc"],
        options='{"ploidy": 4}',
        external_id="order-1",
        assay="",
        files={"plate_map": ("map.csv", "assay,1,2,3,4,5\nA,a,a,b,b,b\n")},
    ).json()
    assert job["external_id"] == "order-1"
    assert "No sample's name matches 'nobody'." in job["notes"]
    plates = results(client, job)["plates"]
    assert [(plate["assay"], plate["ploidy"]) for plate in plates] == [("a", 4), ("b", 4)]
    assert plates[0]["wells"][0]["expected_dosage"] == 0


@ON_ONE_DATABASE
def test_json_as_a_file_keeps_the_options_that_the_form_leaves_alone(client):
    batch = simulated_table()[1].batch | {"options": {"min_confidence": 0.9, "ploidy": 4}}
    options = results(client, upload(client, json.dumps(batch), options='{"ploidy": 2}').json())["options"]
    assert (options["min_confidence"], options["ploidy"]) == (0.9, 2)
    assert "no file options" in problem(upload(client, json.dumps(batch), assay="a"), 422)["detail"]


@ON_ONE_DATABASE
def test_a_repeat_gives_the_first_job_whatever_its_boundary(client):
    headers = {"Idempotency-Key": "once"}
    assert len({upload(client, TABLE, headers=headers).json()["id"] for _ in range(2)}) == 1
    problem(upload(client, TABLE, headers=headers, assay="other"), 422)


@ON_ONE_DATABASE
@pytest.mark.parametrize(
    ("content", "fields", "detail"),
    [
        ("well,x,y\nA1,1,z\n", {}, "Line 2: y is 'z'"),
        ("", {}, "empty"),
        (TABLE, {"ploidy": "4"}, "'ploidy'"),
        (TABLE, {"options": "{"}, "'options'"),
        (TABLE, {"options": '{"ploidy": 9}'}, "ploidy"),
        (TABLE, {"column": "x"}, "FIELD=HEADING"),
        (TABLE, {"assay": ["a", "b"]}, "more than one 'assay'"),
        (TABLE, {"assay": "a\0"}, "'assay'"),
        (TABLE, {"role": ["a=ntc"] * 400}, "more than 300 parts"),
    ],
)
def test_a_bad_upload_stores_nothing(client, content, fields, detail):
    assert detail in problem(upload(client, content, **fields), 422)["detail"]
    assert client.get("/v1/jobs").json()["items"] == []


PART = b'--b\r\nContent-Disposition: form-data; name="%b"; filename="f"\r\n\r\nx,y\n1,2\n\r\n--b'


@ON_ONE_DATABASE
@pytest.mark.parametrize(
    ("boundary", "body"),
    [
        ("", b"x"),
        ("; boundary=b", b"x"),
        ("; boundary=b", PART % b"file" + b"\r\n"),
        ("; boundary=b", PART % b"f" + b"--"),
    ],
    ids=["no boundary", "no form", "cut short", "no file"],
)
def test_a_malformed_form(client, boundary, body):
    problem(client.post("/v1/jobs", content=body, headers={"Content-Type": f"multipart/form-data{boundary}"}), 422)


def test_workbooks_and_large_files_are_read_in_another_process(server):
    job = finished(server.client, upload(server.client, as_workbook(Data=rows_of("cfx.csv")), "run.xlsx").json())
    assert (job["status"], job["well_count"]) == ("done", 5)
    wells = "".join(f"well {number},1.5,2.5\n" for number in range(70_000))
    refused = problem(upload(server.client, f"well,x,y\n{wells}last,1,z\n"), 422)
    assert refused["errors"][0]["line"] == 70_002


def test_a_plate_that_is_read_again_counts_once(client):
    early, late = simulated_table(seed=1)[0], simulated_table(seed=2)[0].replace(",A0", ",a")
    first, second = (upload(client, text).json() for text in (early, late))
    assert [results(client, job)["plates"][0]["current_read"] for job in (first, second)] == [False, True]
    assert f"was read in job {first['id']} too. This job's read is used." in second["notes"][-1]
    client.delete(f"/v1/jobs/{second['id']}", params={"reason": "Over-cycled"})
    assert results(client, first)["plates"][0]["current_read"]
