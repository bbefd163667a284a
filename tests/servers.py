"""Real Orthocall processes."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

CHECKOUT = Path(__file__).parents[1]
API_KEY = "a-key-for-the-tests-only"
# Long enough for the engine's first compilation on a busy machine.
PATIENCE_SECONDS = 300


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def eventually(check, seconds=60):
    """Returns the first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} seconds"
        time.sleep(0.03)
    return value


def environment_for(settings, **overrides):
    """The variables that give a process these settings, and none of the developer's own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ORTHOCALL_")}
    ours = {
        f"ORTHOCALL_{name.upper()}": _spell(value)
        for name, value in (dict(settings) | overrides).items()
        if value is not None
    }
    return inherited | ours | {"PYTHONPATH": str(CHECKOUT / "service")}


def _spell(value):
    if isinstance(value, tuple):
        return ",".join(value)
    return value.get_secret_value() if hasattr(value, "get_secret_value") else str(value)


class Process:
    """`orthocall ARGUMENTS`, in a process group of its own, with its output in a file."""

    PROGRAM = ("-m", "orthocall")

    def __init__(self, arguments, environment, log_file):
        self.log_file = log_file
        with log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.PROGRAM, *arguments],
                env=environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def log(self):
        return self.log_file.read_text()

    def wait_for_line(self, text):
        eventually(lambda: self.process.poll() is not None or text in self.log, PATIENCE_SECONDS)
        assert text in self.log, self.log

    def signal(self, number):
        """Send a signal to it and its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        if self.process.returncode is None:
            self.signal(signal.SIGKILL)
            self.process.wait()

    def stop(self):
        """Ask it to shut down, and wait until it has."""
        self.process.terminate()
        self.process.wait(timeout=60)


class Server(Process):
    """`orthocall serve` on a free port. `client` sends its key."""

    def __init__(self, arguments, environment, log_file):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.key = environment.get("ORTHOCALL_API_KEY")
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        self.client = httpx.Client(base_url=self.url, headers=headers, timeout=PATIENCE_SECONDS, trust_env=False)
        super().__init__(["serve", "--port", str(self.port), *arguments], environment, log_file)

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return self.client.get("/readyz").is_success

        eventually(is_ready, PATIENCE_SECONDS)
        return self

    def kill(self):
        super().kill()
        self.client.close()


@contextmanager
def serving(settings, log_folder):
    server = Server([], environment_for(settings), log_folder / "log")
    server.settings = settings
    try:
        yield server.wait_until_ready()
    finally:
        server.kill()
