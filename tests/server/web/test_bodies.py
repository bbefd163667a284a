import asyncio
import http.client
import json
import tempfile

import pytest
from fastapi.testclient import TestClient

from orthocall.schemas.validation import MAX_BODY_BYTES
from orthocall.server.app import create_app
from orthocall.server.web import stalls
from tests.api import bearer, problem
from tests.servers import API_KEY


@pytest.mark.parametrize(
    ("path", "has_key", "status"),
    [("/v1/jobs", False, 401), ("/v1/keys", False, 401), ("/v1/jobs", True, 413), ("/v1/score", True, 413)],
)
def test_the_answer_comes_before_any_of_the_body_is_sent(server, path, has_key, status):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {"Content-Length": str(MAX_BODY_BYTES + 1)} | (bearer(server.key) if has_key else {})
    connection.request("POST", path, headers=headers)
    assert json.load(connection.getresponse())["status"] == status
    connection.close()


@pytest.mark.parametrize(("path", "megabytes"), [("/v1/jobs", 257), ("/v1/keys", 17)])
def test_a_chunked_body_has_the_same_limit(server, path, megabytes):
    problem(server.client.post(path, content=(b" " * 2**20 for _ in range(megabytes))), 413)


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/v1/jobs/%00", 400),
        ("/v1/jobs?external_id=a%00b", 400),
        ("/v1/jobs/%ED%A0%80", 404),
        ("/v1/jobs?status=%ED%A0%80", 422),
        ("/v1/jobs?cursor=99999999999999999999", 422),
        ("/v1/jobs/x/plates/99999999999999999999", 404),
        ("/v1/nothing", 404),
        ("/v1/score", 405),
    ],
)
def test_an_odd_url_gets_a_problem_document(client, url, status):
    problem(client.get(url), status)


@pytest.mark.parametrize("path", ["/v1/jobs", "/v1/keys"])
@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff", b"[" * 5000, rb'{"\ud800": 1}', rb'{"name": "\ud800", "role": "read"}', b'{"name": NaN}'],
    ids=["empty", "cut", "not UTF-8", "deep", "surrogate field", "surrogate name", "NaN"],
)
@pytest.mark.parametrize("database_kind", ["postgres"])
def test_an_odd_body_gets_a_problem_document(client, path, body):
    response = client.post(path, content=body, headers={"Content-Type": "application/json"})
    assert problem(response, response.status_code)["status"] in (400, 422)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_transfer_that_stalls_is_ended_and_its_folder_freed(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    settings.stall_seconds = 0.3
    app = create_app(settings, worker=False)

    async def exchange(method, path, pause, send):
        async def receive():
            if not any(tmp_path.iterdir()):
                return {"type": "http.request", "body": b" " * 2**21, "more_body": True}
            await asyncio.sleep(pause)
            return {"type": "http.request", "body": b" ", "more_body": True}

        headers = [(b"authorization", f"Bearer {API_KEY}".encode())]
        await app(
            {"type": "http", "method": method, "path": path, "query_string": b"", "headers": headers}, receive, send
        )

    async def keep(message):
        answers.append(message)

    with TestClient(app) as client:
        for pause in (3600, 0.1):  # It stops, or it drips.
            answers = []
            client.portal.call(exchange, "POST", "/v1/jobs", pause, keep)
            assert answers[0]["status"] == 408 and not any(tmp_path.iterdir())
        monkeypatch.setattr(stalls, "DOWNLOAD_PATIENCE", 0.1)
        unread = client.portal.start_task_soon(exchange, "GET", "/healthz", 0, lambda message: asyncio.sleep(3600))
        assert unread.exception(timeout=60) is None
