"""A test stand: a fresh database, and `orthocall serve` on it."""

import http.client
import tempfile
from contextlib import ExitStack
from pathlib import Path

import orjson

from benchmarks.interfaces.memory import take_largest_peak
from tests.postgres import Postgres
from tests.servers import API_KEY, PATIENCE_SECONDS, Server, environment_for


class Line:
    """One kept-alive connection. httpx would add half a millisecond to each request."""

    def __init__(self, server):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)

    def get(self, path):
        return self._ask("GET", path, None)

    def post(self, path, body):
        return self._ask("POST", path, body)

    def run_job(self, body):
        job = orjson.loads(self.post(f"/v1/jobs?wait={PATIENCE_SECONDS}", body))
        assert job["status"] == "done", job
        return job["id"]

    def _ask(self, method, path, body):
        headers = {"Authorization": f"Bearer {API_KEY}", "Content-Type": "application/json"}
        try:
            self._connection.request(method, path, body, headers)
            response = self._connection.getresponse()
        except ConnectionError:  # The server closes a connection that has been idle for five seconds.
            self._connection.close()
            self._connection.request(method, path, body, headers)
            response = self._connection.getresponse()
        answer = response.read()
        assert response.status < 300, (path, response.status, answer)
        return answer


class Stand(ExitStack):
    """Every setting is the default one, and every commit reaches the disk."""

    def __init__(self, database):
        super().__init__()
        self.database = database

    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="orthocall-benchmark-")))
        url = self.enter_context(Postgres(durable=True)).create_database() if self.database == "postgres" else None
        self.settings = {"database_url": url, "data_dir": self.folder, "api_key": API_KEY}
        self.environment = environment_for(self.settings)
        return self

    def start_server(self):
        """Returns once it and a child process have loaded the engine."""
        self._server = Server([], self.environment, self.folder / "server.log")
        self.callback(self._server.kill)
        self._server.wait_until_ready()
        plate = {"plate_id": "P", "assay": "A", "wells": [{"well": "A01", "x": 1.0, "y": 1.0}]}
        for padding in (0, 2**21):
            Line(self._server).post("/v1/score", orjson.dumps({"plates": [plate]}) + b" " * padding)
        return self._server

    def take_peak(self):
        return take_largest_peak(self._server.process.pid)
