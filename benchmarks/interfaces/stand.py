"""A test stand: a fresh database, `orthocall serve` on it, and the floors' server beside it."""

import http.client
import itertools
import tempfile
import time
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

import orjson

from benchmarks.interfaces.memory import family
from orthocall.server.runtime.service import load_engine
from tests.postgres import Postgres
from tests.servers import API_KEY, PATIENCE_SECONDS, Process, Server, environment_for


class Line:
    """One kept-alive connection. httpx would add the same half millisecond to both sides, and flatter the ratio."""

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


class FloorServer(Server):
    PROGRAM = ("-m", "benchmarks.interfaces.floors")


class Stand(ExitStack):
    """Every setting is the default one, and every commit reaches the disk."""

    def __init__(self, database):
        super().__init__()
        self.database = database
        self._logs = itertools.count()

    def __enter__(self):
        load_engine()  # Compiled once, and not by each process.
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="orthocall-benchmark-")))
        url, self._pids = None, []
        if self.database == "postgres":
            cluster = self.enter_context(Postgres(durable=True))
            url = cluster.create_database()
            self._pids.append(int((cluster.folder / "data/postmaster.pid").read_text().split()[0]))
        self.environment = environment_for({"database_url": url, "data_dir": self.folder, "api_key": API_KEY})
        return self

    def start_server(self, *arguments):
        """Returns once it and a child process have loaded the engine."""
        server = self._start(Server, arguments).wait_until_ready()
        plate = {"plate_id": "P", "assay": "A", "wells": [{"well": "A01", "x": 1.0, "y": 1.0}]}
        body = orjson.dumps({"plates": [plate]})
        for padding in (0, 2**21):
            Line(server).post("/v1/score", body + b" " * padding)
        return server

    def start_worker(self):
        worker = self._start(Process, ["worker"])
        worker.wait_for_line("The worker has started")
        return worker

    def cpu_seconds(self):
        """Of this process and of the stand's living ones, Postgres's among them."""
        members = [member for pid in self._pids for member in family(pid)]
        total = 0
        for member in members:
            with suppress(OSError):  # It has ended.
                total += time.clock_gettime(~member << 3 | 2)  # Linux's id for a process's CPU clock.
        return total + time.process_time()

    @cached_property
    def floor_server(self):
        """Start a server first, so that the database has its tables."""
        return self._start(FloorServer, []).wait_until_ready()

    def _start(self, kind, arguments):
        process = kind(arguments, self.environment, self.folder / f"{next(self._logs)}.log")
        self.callback(process.kill)
        self._pids.append(process.process.pid)
        return process
