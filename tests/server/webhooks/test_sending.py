import shutil
import socket
import ssl
import subprocess

import pytest

from orthocall.server.settings import Settings
from orthocall.server.webhooks import sending
from tests.receiver import Receiver

SECRET = "whsec_" + "c2VjcmV0" * 4
PAYLOAD = {"type": "ping", "data": {"name": "blé"}}


def send(url, allow="127.0.0.1", **settings):
    return sending.send(url, SECRET, "msg_1", PAYLOAD, Settings(webhook_allow=allow, **settings))


@pytest.fixture
def look_ups(monkeypatch):
    """Makes every name lead to loopback, and lists those that were asked for."""
    asked = []

    def getaddrinfo(host, port, *_, **__):
        asked.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return asked


def test_a_message_is_signed_to_standard_webhooks(receiver):
    outcome = send(receiver.url.replace("//", "//lims:pw@") + "?token=a%20b")
    (message,) = receiver.messages
    assert (outcome["status_code"], outcome["error"]) == (204, None)
    assert message.verified(SECRET) == PAYLOAD and message.headers["webhook-id"] == "msg_1"
    assert (message.path, message.headers["authorization"]) == ("/hook?token=a%20b", "Basic bGltczpwdw==")


def test_a_name_is_looked_up_once(receiver, look_ups):
    assert send(f"http://lims.test:{receiver.port}/")["error"] is None
    assert look_ups == [b"lims.test"]
    assert receiver.messages[0].headers["host"] == f"lims.test:{receiver.port}"


def test_a_name_that_leads_to_loopback_is_refused(receiver, look_ups):
    assert "ORTHOCALL_WEBHOOK_ALLOW" in send(f"http://lims.test:{receiver.port}/", allow="")["error"]
    assert not receiver.messages


def test_a_redirect_is_not_followed(receiver):
    receiver.answer = lambda request: 307
    assert "Redirects are not followed" in send(receiver.url)["error"]
    assert len(receiver.messages) == 1


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        send(receiver.url)
    assert (len(receiver.messages), len(proxy.messages)) == (1, 0)


def test_an_answer_that_drips_for_ever_is_cut_off(receiver):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        while not receiver.closed.wait(0.05):
            request.wfile.write(b"z")

    receiver.answer = drip
    assert send(receiver.url, webhook_timeout_seconds=0.5)["error"] == "There was no answer within 0.5 seconds."


def test_a_receiver_that_hangs_up_is_a_failure(receiver):
    receiver.answer = lambda request: None
    assert "closed the connection" in send(receiver.url)["error"]


def test_the_certificate_must_be_the_names_own(tmp_path, look_ups, monkeypatch):
    openssl = shutil.which("openssl") or pytest.skip("needs openssl: apt install openssl")
    request = (
        "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=lims -addext subjectAltName=DNS:lims.test"
    )
    subprocess.run([openssl, *request.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with Receiver(tls) as receiver:
        assert "certificate" in send(f"https://lims.test:{receiver.port}/")["error"]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        monkeypatch.setattr(sending, "_tls", sending._tls.__wrapped__)
        assert "certificate" in send(f"https://other.test:{receiver.port}/")["error"]
        assert not receiver.messages
        assert send(f"https://lims.test:{receiver.port}/")["error"] is None
