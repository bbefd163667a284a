"""Orthocall's processes on one database, and the faults that can be done to them."""

import itertools
import signal
import time

import httpx
import sqlalchemy as sa

from orthocall.server.db.database import Database
from orthocall.server.store.tables.jobs import jobs
from tests.servers import PATIENCE_SECONDS, Process, Server, environment_for, eventually

# Longer than a live process takes over a job.
HELD_SECONDS = 1


class Cluster:
    """Two API processes and two workers on Postgres, or one process on SQLite. Use it as a context manager."""

    def __init__(self, settings, folder, postgres=None):
        self.database = Database(settings)
        self.postgres = postgres
        self.servers, self.workers, self.logs = [], [], []
        self.seconds_to_resume = []  # From the end of each outage until a worker took a job.
        self._environment = environment_for(settings)
        self._log_files = (folder / f"{number}.log" for number in itertools.count())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.servers + self.workers:
            process.kill()
        self.database.engine.dispose()

    def fill(self):
        """Start those that are missing, all at once."""
        while self.postgres and len(self.workers) < 2:
            self.workers.append(self._start(Process, ["worker"]))
        while len(self.servers) < (2 if self.postgres else 1):
            self.servers.append(self._start(Server, ["--no-worker"] if self.postgres else []))
        for server in self.servers:
            server.wait_until_ready()
        for worker in self.workers:
            worker.wait_for_line("The worker has started")

    def kill_worker(self):
        """The later one, which leaves the work to the one that has been frozen."""
        self._freeze_mid_job(self.workers[-1])
        self.workers.pop().kill()

    def kill_server(self):
        self._freeze_mid_job(self.servers[-1])
        self.servers.pop().kill()

    def freeze_worker(self):
        """It is thawed only once another has finished the jobs that it held."""
        held = self._freeze_mid_job(self.workers[0])
        eventually(lambda: not held & self._jobs("queued", "running"), PATIENCE_SECONDS)
        self.workers[0].signal(signal.SIGCONT)

    def stop_postgres(self, seconds):
        """With no checkpoint, as in a crash."""
        eventually(lambda: self._jobs("running"), PATIENCE_SECONDS)
        self.postgres.stop()
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            for client in (server.client for server in self.servers):
                for response in (client.get("/readyz"), client.post("/v1/jobs", json={})):
                    assert response.status_code == httpx.codes.SERVICE_UNAVAILABLE and response.headers["retry-after"]
                    assert "database" in response.json()["detail"]
                assert client.get("/healthz").is_success
            time.sleep(0.5)
        self.postgres.start()
        back = time.monotonic()
        queued = eventually(lambda: self._jobs("queued"), PATIENCE_SECONDS)
        eventually(lambda: queued - self._jobs("queued"), PATIENCE_SECONDS)
        self.seconds_to_resume.append(round(time.monotonic() - back, 1))

    def _start(self, kind, arguments):
        self.logs.append(next(self._log_files))
        return kind(arguments, self._environment, self.logs[-1])

    def _freeze_mid_job(self, process):
        """Freeze it at moment after moment, until that leaves a job stuck. Returns the stuck jobs."""

        def try_now():
            earlier = self._jobs("running")  # Perhaps left by another fault.
            time.sleep(0.05)
            process.signal(signal.SIGSTOP)
            held, until = self._jobs("running") - earlier, time.monotonic() + HELD_SECONDS
            while held and time.monotonic() < until:
                time.sleep(0.02)
                held &= self._jobs("running")
            if not held:
                process.signal(signal.SIGCONT)
            return held

        return eventually(try_now, PATIENCE_SECONDS)

    def _jobs(self, *statuses):
        with self.database.connect() as connection:
            return set(connection.scalars(sa.select(jobs.c.id).where(jobs.c.status.in_(statuses))))
