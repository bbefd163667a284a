"""Fixtures for tests in a browser. Each test has a project of its own, and reaches it over a slow line.

page  a tab. Any script error, policy violation or request outside the service's address fails the test
site  the service: `.url`, `.key(role)`, `.open(page, path)`, the `.line`, and an admin's `.client` that goes round it

They use Chromium and Postgres. `@also_in("firefox", "proxy")`, from browsing.py, runs a test again in Firefox, and
behind TLS and a path prefix, on SQLite. Such a test must open its pages with `visit`, which keeps the prefix.
Playwright does not hear of a download that a script starts in Firefox.
"""

import uuid
from contextlib import ExitStack
from functools import cache

import httpx
import pytest
from playwright.sync_api import sync_playwright

from orthocall.server.auth import sessions
from orthocall.server.auth.keys import create_key, ensure_project, find_caller
from orthocall.server.db.database import Database
from tests.api import bearer
from tests.server.dashboard.browsing import LAPTOP, launch, visit
from tests.server.dashboard.network import SlowLine, tls_proxy
from tests.servers import PATIENCE_SECONDS, serving

PREFIX = "/lab/genotypes"


class Site:
    def __init__(self, url, line, server, database):
        self.url, self.line, self._database = url, line, database
        with database.writing() as connection:
            key = create_key(
                connection, ensure_project(connection, uuid.uuid4().hex), "the admin", "admin", by="a test"
            )
        self.client = httpx.Client(
            base_url=server.url, headers=bearer(key["key"]), timeout=PATIENCE_SECONDS, trust_env=False, verify=False
        )

    def new_key(self, role="review", name="bench 3"):
        return self.client.post("/v1/keys", json={"name": name, "role": role}).json()

    def key(self, role="review", name="bench 3"):
        return self.new_key(role, name)["key"]

    def open(self, page, path, role="review"):
        """Signed in already, which spares a test the form."""
        caller = find_caller(self._database, self.key(role))
        with self._database.writing() as connection:
            token = sessions.start_session(connection, caller)
        page.context.add_cookies([{"name": sessions.COOKIE, "value": token, "url": f"{self.url}/"}])
        visit(page, path)


@pytest.fixture
def setting():
    return "chromium"


@pytest.fixture(scope="session")
def _served(_new_settings, tmp_path_factory):
    with ExitStack() as stack:

        @cache
        def serve(is_proxied):
            settings, folder = _new_settings("sqlite" if is_proxied else "postgres"), tmp_path_factory.mktemp("site")
            if is_proxied:
                settings = settings.model_copy(update={"path_prefix": PREFIX})
            server = stack.enter_context(serving(settings, folder))
            line = stack.enter_context(SlowLine(server.port))
            stack.callback(line.shutdown)
            database = Database(settings)
            stack.callback(database.engine.dispose)
            url = stack.enter_context(tls_proxy(line.port, PREFIX, folder)) if is_proxied else None
            return url or f"http://127.0.0.1:{line.port}", line, server, database

        yield serve


@pytest.fixture
def site(setting, _served):
    site = Site(*_served(setting == "proxy"))
    with site.client:
        yield site


# Not for the session: while Playwright runs, the thread has an event loop, which other tests must not find.
@pytest.fixture(scope="module")
def _browser():
    with sync_playwright() as playwright:
        yield cache(lambda name: launch(playwright, name))


@pytest.fixture
def page(setting, _browser, site):
    faults = []
    browser = _browser("firefox" if setting == "firefox" else "chromium")
    own = (f"{site.url}/", "blob:", "data:")
    with browser.new_context(base_url=own[0], viewport=LAPTOP, ignore_https_errors=setting == "proxy") as context:
        context.expose_function("reportViolation", lambda blocked: faults.append(blocked))
        context.add_init_script("addEventListener('securitypolicyviolation', e => reportViolation(e.blockedURI))")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.set_default_timeout(PATIENCE_SECONDS * 300)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert not faults
