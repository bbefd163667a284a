"""A webhook receiver on loopback: the only place to which a test sends one."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.servers import eventually


class Message(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def payload(self):
        return json.loads(self.body)

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """Use it as a context manager. Set `answer` to a function of the request that returns a status, or None."""

    def __init__(self, tls=None):
        self.messages = []
        self.answer = lambda request: 204
        self.headers = {}
        self.closed = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def register(self, client, **fields):
        response = client.post("/v1/webhooks", json={"url": self.url} | fields)
        assert response.status_code == 201, response.text
        return response.json()

    def wait_for(self, count):
        eventually(lambda: len(self.messages) >= count)
        return self.messages


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, length = self.server.receiver, int(self.headers["content-length"])
        with suppress(ConnectionError):  # Senders give up, and are killed.
            if len(body := self.rfile.read(length)) < length:
                return
            self.message = Message(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
            receiver.messages.append(self.message)
            if status := receiver.answer(self):
                self.send_response(status)
                self.send_header("Location", f"{receiver.url}/moved")
                for name, value in receiver.headers.items():
                    self.send_header(name, value)
                self.end_headers()

    def log_message(self, *_):
        pass
