import re
from contextlib import contextmanager

import httpx
import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError

from orthocall.server.app import create_app
from orthocall.server.settings import Settings
from tests.api import bearer, simulated
from tests.servers import API_KEY

PREFIX = "/lab/snp"


@contextmanager
def behind_proxy(folder, strips):
    """A browser on https. As a proxy does, this passes on plain HTTP, and only what is under the prefix."""
    app = create_app(Settings(data_dir=folder, api_key=API_KEY, path_prefix="lab/snp/"), worker=False)

    async def proxy(scope, receive, send):
        if scope["type"] == "http":
            assert scope["scheme"] == "https" and scope["path"].startswith(PREFIX)
            scope |= {"scheme": "http", "path": scope["path"].removeprefix(PREFIX * strips) or "/"}
        await app(scope, receive, send)

    with TestClient(proxy, base_url="https://lab.test") as browser:
        yield browser


@pytest.mark.parametrize("strips", [False, True])
def test_links_redirects_and_cookies_stay_on_https_and_under_the_prefix(tmp_path, strips):
    with behind_proxy(tmp_path, strips) as browser:
        accepted = browser.post(f"{PREFIX}/v1/jobs?wait=60", json=simulated(), headers=bearer(API_KEY))
        job = accepted.json()["id"]
        assert accepted.headers["location"] == f"{PREFIX}/v1/jobs/{job}"

        form = browser.get(f"{PREFIX}/jobs/{job}/plates/0")
        fields = {"key": API_KEY, "csrf_token": browser.cookies["orthocall_sign_in"]}
        plate = browser.post(form.url, data=fields, headers={"Origin": "https://lab.test"})
        assert plate.url == f"https://lab.test{PREFIX}/jobs/{job}/plates/0"
        assert {cookie.path for cookie in browser.cookies.jar} == {PREFIX}

        home, docs = browser.get(PREFIX), browser.get(f"{PREFIX}/docs")
        assert not home.history
        for link in set(re.findall(r'(?:href|src)="(/[^"?]*)"', form.text + plate.text + home.text + docs.text)):
            assert browser.get(link).status_code == 200, link
        assert browser.get(f"{PREFIX}/v1/jobs/?limit=1").url == f"https://lab.test{PREFIX}/v1/jobs?limit=1"
        assert browser.get(f"{PREFIX}/openapi.json").json()["servers"] == [{"url": PREFIX}]


def test_a_proxy_at_any_address_may_say_that_it_ends_tls(server):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), base_url=server.url) as proxy:
        assert "Secure" in proxy.get("/sign-in", headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]
        assert proxy.get("/v1/jobs/", headers=bearer(API_KEY)).headers["location"] == "/v1/jobs"


@pytest.mark.parametrize("prefix", ["https://lab.test/snp", "/a b", "/a/../b", "/a//b", "/a;b"])
def test_a_prefix_must_be_a_plain_path(prefix):
    with pytest.raises(ValidationError, match="must be a path"):
        Settings(path_prefix=prefix)
