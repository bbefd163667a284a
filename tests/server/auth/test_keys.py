import re
from datetime import timedelta

import pytest
from pydantic import SecretStr

from orthocall.server.auth.first_key import settle_first_key
from orthocall.server.auth.keys import find_caller, revoke_keys
from orthocall.server.auth.tables import keys
from orthocall.server.db.columns import now
from orthocall.server.db.database import Database
from orthocall.server.db.migrate import migrate
from tests.api import bearer, problem, simulated


def test_a_key_is_shown_once_stored_hashed_and_revoked_at_once(client, project, service):
    made = client.post("/v1/keys", json={"name": "LIMS", "role": "submit"}).json()
    secret = made.pop("key")
    assert secret.startswith(made["prefix"]) and made["project"] == project.name
    assert client.get("/v1/keys").json()["items"][0] == made
    with service.database.connect() as connection:
        assert secret not in str(connection.execute(keys.select()).all())
    assert client.get("/v1/jobs", headers=bearer(secret)).status_code == 200
    assert client.delete(f"/v1/keys/{made['id']}").status_code == 204
    problem(client.get("/v1/jobs", headers=bearer(secret)), 401)


def test_a_key_expires(client, monkeypatch):
    def make(expires_at):
        return client.post("/v1/keys", json={"name": "visitor", "role": "read", "expires_at": expires_at})

    problem(make("0001-01-01T00:00:00+10:00"), 422)
    assert make("9999-12-31T23:00:00-10:00").status_code == 201
    secret = make((now() + timedelta(hours=1)).isoformat()).json()["key"]
    assert client.get("/v1/jobs", headers=bearer(secret)).status_code == 200
    monkeypatch.setattr("orthocall.server.auth.keys.now", lambda: now() + timedelta(minutes=61))
    problem(client.get("/v1/jobs", headers=bearer(secret)), 401)


def test_an_admin_is_confined_to_its_project(client, other_project):
    (own,) = client.get("/v1/keys").json()["items"]
    stranger = other_project.client()
    problem(stranger.delete(f"/v1/keys/{own['id']}"), 404)
    problem(stranger.post("/v1/keys", json={"name": "x", "role": "read", "project": own["project"]}), 422)
    assert [key["project"] for key in stranger.get("/v1/keys").json()["items"]] == [other_project.name]


@pytest.mark.parametrize(("role", "allowed"), [("read", 1), ("submit", 2), ("review", 2), ("admin", 3)])
def test_each_role_includes_those_before_it(project, role, allowed):
    client = project.client(role)
    answers = [client.get("/v1/jobs"), client.post("/v1/score", json=simulated()), client.get("/v1/keys")]
    assert [answer.status_code for answer in answers] == [200] * allowed + [403] * (3 - allowed)


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic YTpi", b"Bearer \xff"])
def test_a_missing_or_unknown_key_is_refused(project, header):
    response = project.client(None).get("/v1/jobs", headers={"Authorization": header} if header else {})
    problem(response, 401)
    assert response.headers["www-authenticate"] == "Bearer"


@pytest.fixture
def database(settings):
    database = Database(settings)
    migrate(database)
    yield database
    database.engine.dispose()


@pytest.mark.parametrize("on_a_terminal", [True, False])
def test_the_first_start_alone_makes_a_key_and_does_not_log_it(
    database, tmp_path, capsys, caplog, monkeypatch, on_a_terminal
):
    monkeypatch.setattr("sys.stderr.isatty", lambda: on_a_terminal)
    settle_first_key(database, None, tmp_path)
    shown, file = capsys.readouterr().err, tmp_path / "admin-key.txt"
    assert ("oc_" in shown, file.exists()) == (on_a_terminal, not on_a_terminal)
    assert on_a_terminal or file.stat().st_mode & 0o777 == 0o600
    secret = re.search(r"oc_\S+", shown if on_a_terminal else file.read_text())[0]
    settle_first_key(database, None, tmp_path)
    assert secret not in caplog.text and "oc_" not in capsys.readouterr().err
    for setting in (SecretStr(secret), None):  # It was exported for the client, in the shell that runs the server.
        settle_first_key(database, setting, tmp_path)
        assert find_caller(database, secret).role == "admin"


def test_a_first_key_that_cannot_be_handed_over_is_made_again_next_time(database, tmp_path, caplog):
    (tmp_path / "a file").touch()
    settle_first_key(database, None, tmp_path / "a file")
    assert "orthocall keys create" in caplog.text
    settle_first_key(database, None, tmp_path)
    assert find_caller(database, (tmp_path / "admin-key.txt").read_text().strip())


def test_the_last_admin_key_cannot_be_revoked(client):
    (own,) = client.get("/v1/keys").json()["items"]
    client.post("/v1/keys", json={"name": "weaker", "role": "review"})
    problem(client.delete(f"/v1/keys/{own['id']}"), 409)
    client.post("/v1/keys", json={"name": "heir", "role": "admin"})
    assert client.delete(f"/v1/keys/{own['id']}").status_code == 204


def test_changing_the_setting_ends_its_old_key(database, tmp_path):
    def live_after_start_with(setting):
        settle_first_key(database, setting and SecretStr(setting), tmp_path)
        return [secret for secret in ("first", "second") if find_caller(database, secret)]

    assert live_after_start_with("first") == ["first"]
    assert live_after_start_with("second") == ["second"]
    assert live_after_start_with(None) == []
    assert live_after_start_with("first") == ["first"]
    with database.writing() as connection:
        revoke_keys(connection, keys.c.id == find_caller(database, "first").key_id, "an admin")
    assert live_after_start_with("first") == []
