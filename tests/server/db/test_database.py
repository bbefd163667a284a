import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from orthocall.server.app import create_app
from orthocall.server.auth.keys import ensure_project
from orthocall.server.auth.tables import projects
from orthocall.server.db.database import UNAVAILABLE, Database
from orthocall.server.settings import Settings
from tests.api import bearer, problem, run_job, simulated
from tests.postgres import Postgres
from tests.servers import API_KEY


def test_a_transaction_that_raises_writes_nothing(service):
    with pytest.raises(ZeroDivisionError), service.database.writing() as connection:
        ensure_project(connection, "never made")
        raise ZeroDivisionError
    with service.database.connect() as connection:
        assert not connection.scalar(sa.select(sa.exists().where(projects.c.name == "never made")))


def test_a_reader_sees_one_moment(service):
    count = sa.select(sa.func.count()).select_from(projects)
    with service.database.reading() as reader:
        before = reader.scalar(count)
        with service.database.writing() as writer:
            ensure_project(writer, "made meanwhile")
        assert reader.scalar(count) == before
    with service.database.reading() as reader:
        assert reader.scalar(count) == before + 1


def test_a_patient_connection_waits_for_postgres_unless_told_to_give_up():
    with Postgres() as postgres, ThreadPoolExecutor() as threads:
        database, give_up = Database(Settings(database_url=postgres.create_database())), threading.Event()
        postgres.stop()
        patient = threads.submit(database.connect_when_possible, threading.Event())
        give_up.set()
        refusal = threads.submit(database.connect_when_possible, give_up).exception()
        postgres.start()
        with patient.result() as connection:
            assert connection.execute("SELECT 1").fetchone() == (1,)
        assert isinstance(refusal, UNAVAILABLE)


def test_a_restart_of_postgres_fails_no_later_statement():
    with Postgres() as postgres:
        database = Database(Settings(database_url=postgres.create_database()))

        def backends():
            with database.connect() as first, database.connect() as second:
                return {connection.scalar(sa.func.pg_backend_pid()) for connection in (first, second)}

        before = backends()
        assert backends() == before
        postgres.stop()
        postgres.start()
        assert backends().isdisjoint(before)
        database.engine.dispose()


def test_while_postgres_is_down_callers_are_told_to_retry():
    with Postgres() as postgres:
        app = create_app(Settings(database_url=postgres.create_database(), api_key=API_KEY), worker=False)
        with TestClient(app, headers=bearer(API_KEY)) as client:
            postgres.stop()
            for response in (client.get("/readyz"), client.post("/v1/jobs", json=simulated())):
                problem(response, 503)
                assert response.headers["retry-after"]
            assert client.get("/healthz").status_code == 200
            postgres.start()
            assert client.get("/readyz").status_code == 200
            run_job(client, simulated())
