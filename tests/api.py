"""Calling the API from a test."""

import uuid

from fastapi.testclient import TestClient

from orthocall.server.auth.keys import create_key, ensure_project
from orthocall.simulation import simulate_batch
from tests.servers import PATIENCE_SECONDS, eventually


class Project:
    """A new, empty project, which keeps a test apart from the others that share its database."""

    def __init__(self, running: TestClient):
        self._running = running
        self._database = running.app.state.service.database
        self.name = uuid.uuid4().hex
        with self._database.writing() as connection:
            self.id = ensure_project(connection, self.name)

    def key(self, role="admin", name=None):
        with self._database.writing() as connection:
            return create_key(connection, self.id, name or f"test {role}", role, by="a test")["key"]

    def client(self, role="admin", name=None):
        """A client with a new key, or with none if `role` is None."""
        client = TestClient(self._running.app, headers=bearer(self.key(role, name)) if role else {})
        client.portal = self._running.portal  # The event loop on which the app was started.
        return client


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def simulated(seed=1, **arguments):
    return simulate_batch(seed, **arguments).batch


def run_job(client, batch):
    """Submit a batch, and return its job once it is done."""
    response = client.post("/v1/jobs", params={"wait": PATIENCE_SECONDS}, json=batch)
    assert response.status_code == 201, response.text
    assert response.json()["status"] == "done", response.text
    return response.json()


def finished(client, job):
    """Wait for a job to finish, and return it."""

    def check():
        latest = client.get(f"/v1/jobs/{job['id']}").json()
        return latest["status"] in ("done", "failed", "cancelled") and latest

    return eventually(check, PATIENCE_SECONDS)


def results(client, job):
    response = client.get(f"/v1/jobs/{job['id']}/results")
    assert response.status_code == 200, response.text
    return response.json()


def problem(response, status):
    """Check that a response is a problem document with this status, and return it."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()
