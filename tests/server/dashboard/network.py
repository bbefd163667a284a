"""What lies between a browser and the service in a real lab: a slow line, and a proxy."""

import os
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from tests.servers import eventually, free_port

LATENCY_SECONDS = 0.04
CADDYFILE = """{
    admin off
    auto_https disable_redirects
    skip_install_trust
    default_sni 127.0.0.1
}
https://127.0.0.1:%d {
    bind 127.0.0.1
    tls internal
    handle_path %s/* {
        reverse_proxy 127.0.0.1:%d
    }
}"""


class SlowLine(socketserver.ThreadingTCPServer):
    """Relays its `port` to another on loopback, and delays every request."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self._target = self.server_address[1], target
        self._moving, self._loses_answers = threading.Event(), False
        self._moving.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextmanager
    def held(self):
        """No request arrives until the block ends, so that a test can act while a save is on its way."""
        self._moving.clear()
        try:
            yield
        finally:
            self._moving.set()

    @contextmanager
    def losing_answers(self):
        """Requests arrive, and their connections break before the answer."""
        self._loses_answers = True
        try:
            yield
        finally:
            self._loses_answers = False

    def finish_request(self, browser, _address):
        with socket.create_connection(("127.0.0.1", self._target)) as service:
            threading.Thread(target=self._relay_requests, args=(browser, service), daemon=True).start()
            browser.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with suppress(OSError):
                while (chunk := service.recv(2**20)) and not self._loses_answers:
                    browser.sendall(chunk)

    def _relay_requests(self, browser, service):
        with suppress(OSError):
            while chunk := browser.recv(2**20):
                time.sleep(LATENCY_SECONDS)
                self._moving.wait()
                service.sendall(chunk)
            service.shutdown(socket.SHUT_WR)


@contextmanager
def tls_proxy(target, prefix, folder):
    """Caddy, which ends TLS and takes the prefix off. Yields the address of the service behind it."""
    if not shutil.which("caddy"):
        pytest.skip("Needs Caddy: apt install caddy")
    port, log = free_port(), folder / "caddy.log"
    (folder / "Caddyfile").write_text(CADDYFILE % (port, prefix, target))
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        log.open("w") as out,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | homes, stderr=out) as caddy,
    ):
        try:
            eventually(lambda: caddy.poll() is not None or "certificate obtained" in log.read_text())
            assert caddy.poll() is None, log.read_text()
            yield f"https://127.0.0.1:{port}{prefix}"
        finally:
            caddy.kill()
