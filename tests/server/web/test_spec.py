import re

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from orthocall.server.app import create_app
from orthocall.server.auth.keys import create_key, ensure_project
from orthocall.server.db.database import Database
from orthocall.server.web.spec import EXAMPLE_BATCH, spec_text
from tests.api import bearer, run_job, simulated
from tests.servers import CHECKOUT, PATIENCE_SECONDS, Server, environment_for

APP = create_app()
SCHEMA = schemathesis.openapi.from_dict(APP.openapi())
OPERATIONS = [(method.upper(), path) for path, methods in APP.openapi()["paths"].items() for method in methods]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def test_the_committed_spec_is_current():
    assert (CHECKOUT / "openapi/openapi.json").read_text() == spec_text(APP), "run `make openapi`"


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_the_docs_need_no_key_and_no_other_host(project):
    client = project.client(None)
    links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", client.get("/docs").text)
    assert len(links) >= 3
    for link in links:
        assert link.startswith("/") and client.get(link).status_code == 200


def test_every_route_names_its_role_and_has_an_example_that_fits_its_body():
    spec = APP.openapi()
    for operation in (one for path in spec["paths"].values() for one in path.values() if "security" in one):
        assert f"role: `{operation['security'][0]['key'][0]}`" in operation["description"]
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            named = spec["components"]["schemas"].get(body["schema"].get("$ref", "").rpartition("/")[2], {})
            examples = [one["value"] for one in body.get("examples", {}).values()] or named.get("examples")
            jsonschema_rs.validate(
                body["schema"] | {"components": spec["components"]}, (examples or [body["example"]])[0]
            )


def test_the_example_batch_is_called(client):
    (plate,) = client.post("/v1/score", json=EXAMPLE_BATCH).json()["plates"]
    assert [well["dosage"] for well in plate["wells"]] == [0] * 4 + [1] * 4 + [2] * 4 + [None] * 2


@pytest.fixture(scope="module")
def fuzzed(_new_settings, tmp_path_factory):
    """A server on Postgres, which is the stricter about what a value may hold.

    No worker ever sees its database, so nothing that a made-up request queues is acted on.
    """
    own_settings = _new_settings("postgres")
    server = Server(["--no-worker"], environment_for(own_settings), tmp_path_factory.mktemp("log") / "log")
    database = Database(own_settings)
    try:
        yield server.wait_until_ready(), database
    finally:
        server.kill()
        database.engine.dispose()


@pytest.fixture
def fuzzed_client(fuzzed):
    """With a key of its own, since a made-up request may revoke one."""
    server, database = fuzzed
    with database.writing() as connection:
        key = create_key(connection, ensure_project(connection, "fuzzed"), "fuzzer", "admin", by="a test")
    server.client.headers.update(bearer(key["key"]))
    return server.client


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gets_a_5xx_or_an_answer_outside_the_spec(fuzzed_client, method, path):
    client = fuzzed_client
    operation = SCHEMA[path][method]
    real = {"job_id": run_job(client, simulated(wells=24))["id"], "n": 0}
    valid, invalid = (operation.as_strategy(mode) for mode in schemathesis.GenerationMode)
    takes_input = any(APP.openapi()["paths"][path][method.lower()].get(part) for part in ("parameters", "requestBody"))

    def send(case):
        headers = {"Authorization": client.headers["Authorization"]}
        case.call_and_validate(base_url=str(client.base_url), headers=headers, checks=CHECKS, timeout=PATIENCE_SECONDS)

    @settings(
        max_examples=6,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=valid | invalid if takes_input else valid)
    def check(case):
        if len(repr(case.query)) > 4000:  # uvicorn refuses a very long address itself, in plain text.
            return
        send(case)
        # Made-up ids only ever reach a 404.
        if known := {name: real[name] for name in case.path_parameters or () if name in real}:
            case.path_parameters |= known
            send(case)

    check()
