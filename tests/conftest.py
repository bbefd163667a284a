"""Fixtures for tests of the service. Any test that reaches `database_kind` runs on SQLite and on Postgres.

client        an admin of a new project, on an app in this process that the whole run shares
project       that project: `.id`, `.key(role)`, `.client(role)`; `other_project` is a second one
service       the app's Service, for its `.database`
worker        runs queued jobs during the test; without it, only small jobs with `wait` are scored
receiver      takes webhooks on loopback: `.url`, `.messages`. Only real processes send them, never the shared app
settings      Settings for a new, empty database
own_client    an admin of an app in this process, with no worker, on that database
start_server  starts `orthocall serve` on that database; `start_process` starts any other command
server        one listening server with a worker, on SQLite, that the whole run shares: `.url`, `.key`, `.client`

To run on one database only: @pytest.mark.parametrize("database_kind", ["postgres"])
The service is imported inside the fixtures, so that tests of the engine and the formats do not wait for it.
"""

import gc
import os
from contextlib import ExitStack
from functools import cache

import pytest

from orthocall.garbage import collect_garbage_seldom
from tests.servers import API_KEY, Process, Server, environment_for, serving

pytest.register_assert_rewrite("tests.api")
collect_garbage_seldom()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no process is left to finish one alone."""
    slow = ("test_drill", "in_a_browser", "test_watch", "test_access", "test_release", "test_serve", "test_corpus")
    items.sort(key=lambda item: not any(name in item.path.name for name in slow))


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings(tmp_path_factory):
    """A developer's own settings must never point a test at a real database."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ORTHOCALL_")]:
            patch.delenv(name)
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(params=["sqlite", "postgres"])
def database_kind(request):
    return request.param


@pytest.fixture(scope="session")
def _new_settings(tmp_path_factory):
    from orthocall.server.settings import Settings
    from tests.postgres import Postgres

    with ExitStack() as stack:
        cluster = cache(lambda: stack.enter_context(Postgres()))

        def new_settings(kind):
            url = cluster().create_database() if kind == "postgres" else None
            folder = tmp_path_factory.mktemp("data")
            return Settings(database_url=url, data_dir=folder, api_key=API_KEY, webhook_allow="127.0.0.1")

        yield new_settings


@pytest.fixture
def settings(database_kind, _new_settings):
    return _new_settings(database_kind)


@pytest.fixture(scope="session")
def _running_app(_new_settings):
    from fastapi.testclient import TestClient

    from orthocall.server.app import create_app

    with ExitStack() as stack:
        yield cache(lambda kind: stack.enter_context(TestClient(create_app(_new_settings(kind), worker=False))))


@pytest.fixture
def app(database_kind, _running_app):
    return _running_app(database_kind).app


@pytest.fixture
def service(app):
    return app.state.service


@pytest.fixture
def project(database_kind, _running_app):
    from tests.api import Project

    return Project(_running_app(database_kind))


@pytest.fixture
def other_project(database_kind, _running_app):
    from tests.api import Project

    return Project(_running_app(database_kind))


@pytest.fixture
def client(project):
    return project.client()


@pytest.fixture
def worker(service):
    from orthocall.server.worker import running_jobs

    with running_jobs(service):
        yield


@pytest.fixture
def receiver():
    from tests.receiver import Receiver

    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def own_client(settings):
    from fastapi.testclient import TestClient

    from orthocall.server.app import create_app
    from tests.api import bearer

    with TestClient(create_app(settings, worker=False), headers=bearer(API_KEY)) as client:
        yield client


@pytest.fixture
def start_process(settings, tmp_path_factory):
    """`start_process("worker", stale_seconds=1)`: keywords override the settings. All are killed after the test."""
    with ExitStack() as stack:

        def start(*arguments, kind=Process, **overrides):
            process = kind(arguments, environment_for(settings, **overrides), tmp_path_factory.mktemp("log") / "log")
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def start_server(start_process):
    return lambda *arguments, **overrides: start_process(*arguments, kind=Server, **overrides).wait_until_ready()


@pytest.fixture(scope="session")
def server(_new_settings, tmp_path_factory):
    with serving(_new_settings("sqlite"), tmp_path_factory.mktemp("log")) as server:
        yield server
