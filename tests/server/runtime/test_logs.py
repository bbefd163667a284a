import json
import logging

import pytest

from orthocall.server.runtime.logs import JsonFormatter
from tests.api import bearer, finished, problem, simulated

PRIVATE = "not-for-the-log"


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_a_log_is_json_with_request_ids_and_holds_nothing_private(own_client, start_server, receiver):
    server = start_server(log_level="debug", max_tries=2)
    client, batch = server.client, simulated() | {"external_id": PRIVATE}
    batch["plates"][0] |= {"plate_id": PRIVATE, "assay": PRIVATE, "alleles": {"x": "GATTACA", "y": "G"}}
    for well in batch["plates"][0]["wells"]:
        well["sample"] = PRIVATE + well["well"]
    receiver.answer = lambda request: 500
    webhook = receiver.register(client, url=receiver.url.replace("//", f"//lims:{PRIVATE}@") + f"?token={PRIVATE}")
    key = client.post("/v1/keys", json={"name": PRIVATE, "role": "read"}).json()["key"]
    done = client.post("/v1/jobs?wait=300", json=batch, headers={"X-Request-Id": "lims-42"})
    assert "GATTACA" in client.get(f"/v1/jobs/{done.json()['id']}/results", headers=bearer(key)).text
    for path in (f"/v1/jobs?external_id={PRIVATE}", f"/v1/jobs/{PRIVATE}", f"/v1/assays/{PRIVATE}", f"/{PRIVATE}"):
        client.get(path, headers={"X-Request-Id": key})
    client.get("/v1/jobs", headers=bearer(PRIVATE))
    client.post("/v1/jobs", content=PRIVATE, headers={"Content-Type": "multipart/form-data; boundary=x"})

    # Postgres quotes the row that it refuses: here in a request, in a worker and in a child process.
    with own_client.app.state.service.database.writing() as connection:
        for table in ("wells", "webhooks"):
            connection.exec_driver_sql(f"ALTER TABLE {table} ADD CHECK (project_id < 0) NOT VALID")
    failed = finished(client, client.post("/v1/jobs", json=batch).json())
    broken = client.post("/v1/webhooks", json={"url": webhook["url"]})
    server.wait_for_line("A delivery failed")
    server.stop()

    assert "CheckViolation" in failed["error"] and PRIVATE not in failed["error"] + problem(broken, 500)["detail"]
    for private in (PRIVATE, "GATTACA", "whsec_", key, server.key):
        assert private not in server.log
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert done.headers["x-request-id"] == "lims-42"
    job, request = (line for line in lines if line.get("request_id") == "lims-42")
    assert (job["job_id"], request["route"], request["status"]) == (done.json()["id"], "/v1/jobs", 201)
    *_, in_request = errors = [line for line in lines if "errors" in line]
    assert [line["errors"][-1]["sqlstate"] for line in errors] == ["23514"] * 3
    assert in_request["request_id"] == broken.headers["x-request-id"]
    assert any("create_webhook" in frame for frame in in_request["errors"][0]["frames"])


def test_neither_an_errors_text_nor_a_messages_later_lines_are_logged():
    cause = KeyError(PRIVATE)
    cause.add_note(PRIVATE)
    error = ExceptionGroup(PRIVATE, [cause])
    cause.__context__ = error
    record = logging.makeLogRecord(
        {"levelname": "ERROR", "msg": f"It failed\n[parameters: {PRIVATE}]", "exc_info": (None, error, None)}
    )
    line = JsonFormatter().format(record)
    assert PRIVATE not in line
    assert [one["type"] for one in json.loads(line)["errors"]] == ["builtins.ExceptionGroup", "builtins.KeyError"]
