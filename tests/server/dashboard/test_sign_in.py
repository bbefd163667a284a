from datetime import timedelta

import pytest
import sqlalchemy as sa

from orthocall.server.auth import sessions
from orthocall.server.auth.tables import sessions as session_rows
from orthocall.server.db.columns import now
from tests.api import bearer, problem, run_job, simulated
from tests.server.dashboard.browsing import csrf_header, submit_key

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])


@pytest.fixture
def visitor(project):
    return project.client(None)


def test_the_cookie_is_a_token_that_is_stored_hashed_and_acts_as_the_key(project, visitor, service):
    key = project.key("read")
    response = submit_key(visitor, f" {key}\n")
    assert (response.status_code, response.headers["location"]) == (303, "/")
    cookie, token = response.headers["set-cookie"], visitor.cookies[sessions.COOKIE]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie
    assert key not in cookie + visitor.get("/").text
    with service.database.connect() as connection:
        assert token not in str(connection.execute(sa.select(session_rows)).all())
    assert visitor.get("/v1/jobs").headers["cache-control"] == "no-store"
    problem(visitor.post("/v1/jobs", json=simulated(), headers=csrf_header(visitor)), 403)
    problem(visitor.get("/v1/jobs", headers=bearer(token)), 401)


@sqlite_only
@pytest.mark.parametrize(
    ("path", "headers"), [("https://testserver/sign-in", {}), ("/sign-in", {"Origin": "https://testserver"})]
)
def test_the_cookie_is_secure_behind_tls(project, visitor, path, headers):
    assert "Secure" in submit_key(visitor, project.key(), path, headers=headers).headers["set-cookie"]


@sqlite_only
def test_signing_in_needs_a_live_key_and_our_own_form(project, visitor):
    key = project.key()
    assert visitor.post("/sign-in", data={"key": key, "csrf_token": ""}).status_code == 403
    assert visitor.post("/sign-in", data={"key": key, "csrf_token": "é"}).status_code == 403
    assert submit_key(visitor, key, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert submit_key(visitor, "x" * 10_000).status_code == 413
    refused = submit_key(visitor, "not-a-key")
    assert refused.status_code == 401 and "unknown, expired or revoked" in refused.text
    assert sessions.COOKIE not in visitor.cookies


@sqlite_only
def test_every_change_needs_the_sign_ins_own_csrf_token(project, visitor, app):
    other = project.client(None)
    for client in (visitor, other):
        submit_key(client, project.key())
    writes = [(method, path) for path, item in app.openapi()["paths"].items() for method in item if method != "get"]
    for headers in ({}, csrf_header(other)):
        for method, path in [*writes, ("post", "/sign-out")]:
            assert "earlier sign-in" in problem(visitor.request(method, path, headers=headers), 403)["detail"]
    visitor.headers.update(csrf_header(visitor))
    assert run_job(visitor, simulated())["submitted_by"] == "test admin"


@pytest.mark.parametrize("ending", ["revoked", "key expired", "session expired", "signed out", "signed in again"])
def test_a_sign_in_ends_at_once(client, visitor, monkeypatch, ending):
    expiry = now() + timedelta(hours=1 if ending == "key expired" else 100)
    key = client.post("/v1/keys", json={"name": "bench", "role": "read", "expires_at": expiry.isoformat()}).json()
    submit_key(visitor, key["key"])
    kept = {"Cookie": f"{sessions.COOKIE}={visitor.cookies[sessions.COOKIE]}"}
    assert visitor.get("/v1/jobs", headers=kept).status_code == 200
    if ending == "revoked":
        client.delete(f"/v1/keys/{key['id']}")
    elif ending == "signed out":
        assert visitor.post("/sign-out", headers=csrf_header(visitor)).status_code == 204
    elif ending == "signed in again":
        submit_key(visitor, key["key"])
    else:
        later = expiry if ending == "key expired" else now() + sessions.LIFETIME
        monkeypatch.setattr(sessions, "now", lambda: later)
    problem(visitor.get("/v1/jobs", headers=kept), 401)
    assert visitor.get("/", headers=kept).url.path == "/sign-in"


@sqlite_only
def test_a_page_leads_to_the_form_and_back(project, visitor):
    form = visitor.get("/samples?name=a%26b").url
    assert form.path == "/sign-in"
    assert submit_key(visitor, project.key(), str(form)).headers["location"] == "/samples?name=a%26b"


@sqlite_only
@pytest.mark.parametrize(
    "then", ["//other.invalid", "https://other.invalid", "/%5Cother.invalid", "/%09/other.invalid"]
)
def test_the_form_never_leads_to_another_site(project, visitor, then):
    assert submit_key(visitor, project.key(), f"/sign-in?then={then}").headers["location"] == "/"
