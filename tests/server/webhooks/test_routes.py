import pytest

from orthocall.server.webhooks.routes import MAX_WEBHOOKS
from tests.api import problem


def test_the_secret_is_shown_once(client, receiver):
    made = receiver.register(client, events=["job.failed", "job.failed"])
    assert made.pop("secret").startswith("whsec_") and made["events"] == ["job.failed"]
    assert client.get(f"/v1/webhooks/{made['id']}").json() == made
    assert client.get("/v1/webhooks").json()["items"] == [made]


def test_deleting_a_webhook_takes_its_log(client, receiver):
    path = f"/v1/webhooks/{receiver.register(client)['id']}"
    assert client.post(f"{path}/ping").json()["status"] == "pending"
    assert client.delete(path).status_code == 204
    problem(client.get(f"{path}/deliveries"), 404)


def test_only_the_projects_own_admin_reaches_a_webhook(project, other_project, client, receiver):
    path = f"/v1/webhooks/{receiver.register(client)['id']}"
    redeliver = f"deliveries/{client.post(f'{path}/ping').json()['id']}/redeliver"
    reviewer, stranger = project.client("review"), other_project.client()
    problem(reviewer.post("/v1/webhooks", json={"url": receiver.url}), 403)
    for method, rest in [("GET", ""), ("DELETE", ""), ("GET", "/deliveries"), ("POST", "/ping")]:
        problem(reviewer.request(method, path + rest), 403)
        problem(stranger.request(method, path + rest), 404)
    assert stranger.get("/v1/webhooks").json()["items"] == []
    for webhook in (path, f"/v1/webhooks/{receiver.register(stranger)['id']}"):
        problem(stranger.post(f"{webhook}/{redeliver}"), 404)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_bad_request_registers_nothing(client, service, receiver, monkeypatch):
    for wanted in ({"url": "ftp://127.0.0.1/"}, {"events": []}, {"events": ["job.done"]}):
        problem(client.post("/v1/webhooks", json={"url": receiver.url} | wanted), 422)
    monkeypatch.setattr(service.settings, "webhook_allow", ())
    assert "ORTHOCALL_WEBHOOK_ALLOW" in problem(client.post("/v1/webhooks", json={"url": receiver.url}), 422)["detail"]
    assert client.get("/v1/webhooks").json()["items"] == []


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_project_has_only_so_many(client, receiver):
    for _ in range(MAX_WEBHOOKS):
        receiver.register(client)
    problem(client.post("/v1/webhooks", json={"url": receiver.url}), 409)
