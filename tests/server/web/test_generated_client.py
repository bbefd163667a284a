"""A client made from the spec by openapi-python-client, against a real server."""

import importlib
import io
import json
import subprocess
import sys
import zipfile

import jsonschema_rs
import pytest

from orthocall.server.auth.keys import create_key, ensure_project
from orthocall.server.db.database import Database
from tests.api import run_job, simulated
from tests.cli.plate_files import simulated_table
from tests.reviewing import doubtful
from tests.servers import CHECKOUT, PATIENCE_SECONDS

SPEC_FILE = CHECKOUT / "openapi/openapi.json"
SPEC = json.loads(SPEC_FILE.read_text("utf-8"))
OPERATIONS = {
    operation["operationId"]: operation | {"method": method}
    for operations in SPEC["paths"].values()
    for method, operation in operations.items()
}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports one of the client's modules. A warning would mean that the generator left something out."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "unformatted.yaml").write_text("post_hooks: []")
    options = ["--path", SPEC_FILE, "--config", "unformatted.yaml", "--meta", "none", "--output-path", "generated"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"generated.{name}")


@pytest.fixture
def call(generated, server):
    """Calls an operation by its id, in a project of its own."""
    database = Database(server.settings)
    with database.writing() as connection:
        key = create_key(connection, ensure_project(connection, "generated"), "generated", "admin", by="a test")["key"]
    database.engine.dispose()
    options = {"timeout": PATIENCE_SECONDS, "httpx_args": {"trust_env": False}}
    with generated("client").AuthenticatedClient(server.url, key, **options) as client:

        def call(name, /, **arguments):
            tag = OPERATIONS[name].get("tags", ["default"])[0].lower()
            answer = generated(f"api.{tag}.{name}").sync_detailed(client=client, **arguments)
            assert answer.status_code < 300 and answer.parsed is not None, (name, answer.content)
            return answer.parsed

        call.http = client.get_httpx_client()
        yield call


def test_a_generated_client_submits_reviews_and_reads_every_route(generated, call, receiver):
    models, file = generated("models"), generated("types").File
    webhook = receiver.register(call.http)
    job = call("create_job", body=models.Batch.from_dict(doubtful() | {"study": "trial"}), wait=PATIENCE_SECONDS)
    table = file(io.BytesIO(simulated_table(2)[0].replace("simulated-1", "P2").encode()), "run.csv")
    form = models.CreateJobFilesUploadForm(file=table)
    assert call("create_job", body=form, wait=PATIENCE_SECONDS).well_count == 96
    plate = call("approve_plate", job_id=job.id, n=0, body=models.Change(version=1))
    assert plate.released and [item.job_id for item in call("list_changes").items][-1] == job.id
    workbook = call("export_job", job_id=job.id, format_=models.ExportJobFormat.XLSX)
    assert zipfile.ZipFile(workbook.payload).testzip() is None

    call.http.put("/v1/assays/snp1", json={"chromosome": "1"}).raise_for_status()
    known = {"job_id": job.id, "n": 0, "name": "snp1", "webhook_id": webhook["id"]}
    known["reference_id"] = call("list_references").items[0].id
    for name, operation in OPERATIONS.items():
        if operation["method"] == "get":
            parameters = {one["name"]: one["required"] for one in operation.get("parameters", ())}
            arguments = {parameter: known[parameter] for parameter, is_needed in parameters.items() if is_needed}
            answer = call(name, **arguments, **({"study": "trial"} if {"job", "study"} <= parameters.keys() else {}))
            if "cursor" in parameters:
                assert isinstance(answer.items, list), name
    call.http.delete(f"/v1/webhooks/{webhook['id']}")


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_each_webhook_message_is_as_the_spec_says(generated, client, service, receiver, monkeypatch):
    path = f"/v1/webhooks/{receiver.register(client)['id']}"
    client.post(f"{path}/ping")
    run_job(client, simulated())
    client.post(f"/v1/jobs/{client.post('/v1/jobs', json=simulated()).json()['id']}/cancel")
    monkeypatch.setattr(service.settings, "max_tries", 1)
    monkeypatch.setattr("orthocall.server.jobs.attempts.score_for_project", None)
    client.post("/v1/jobs", params={"wait": PATIENCE_SECONDS}, json=simulated())
    messages = [one["payload"] for one in client.get(f"{path}/deliveries").json()["items"]]
    client.delete(path)
    assert {message["type"] for message in messages} == set(SPEC["webhooks"])
    for message in messages:
        schema = SPEC["webhooks"][message["type"]]["post"]["requestBody"]["content"]["application/json"]["schema"]
        jsonschema_rs.validate(schema | {"components": SPEC["components"]}, message, validate_formats=True)
        model = getattr(generated("models"), schema["$ref"].split("/")[-1])
        assert model.from_dict(message).type_ == message["type"]
