"""Nothing here opens a connection or looks up a name."""

import socket

import pytest
from pydantic import ValidationError

from orthocall.errors import InputError
from orthocall.server.settings import Settings
from orthocall.server.webhooks.targets import RefusedTargetError, allowed_addresses, check_url, is_allowed

INTERNAL = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 168.63.129.16 169.254.169.254 172.16.0.1 172.31.255.255
    192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:169.254.169.254 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2002:7f00:1::1
    fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1
"""


@pytest.mark.parametrize("address", INTERNAL.split())
def test_an_internal_address_is_refused(address):
    assert not is_allowed("lims.example", address, [])


@pytest.mark.parametrize("address", ["1.2.3.4", "172.32.0.1", "::ffff:1.2.3.4", "64:ff9b::102:304", "2a00:1::1"])
def test_a_public_address_is_allowed(address):
    assert is_allowed("lims.example", address, [])


@pytest.mark.parametrize(
    ("host", "address", "allowed"),
    [
        ("other.lab", "10.1.2.3", True),
        ("other.lab", "::ffff:10.1.2.3", True),
        ("other.lab", "10.2.0.1", False),
        ("other.lab", "fd00::5", True),
        ("other.lab", "fd00::6", False),
        ("lims.lab", "192.168.0.1", True),
        ("lims.lab.", "192.168.0.1", True),
        ("not.lims.lab", "192.168.0.1", False),
    ],
)
def test_the_operator_lists_networks_addresses_and_names(host, address, allowed):
    listed = Settings(webhook_allow="10.1.0.0/16, fd00::5,LIMS.lab").webhook_allow
    assert is_allowed(host, address, listed) == allowed


@pytest.mark.parametrize("entry", ["10.1.2.3/16", "10.1.2", "http://lims.lab", "lims.lab:8080", "*"])
def test_a_mistyped_list_is_an_error(entry):
    with pytest.raises(ValidationError, match="is not a host name"):
        Settings(webhook_allow=entry)


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "LOCALHOST", "localhost.", "127.1", "2130706433", "0x7f.1", "[::1]", "lims.example@10.0.0.1"]
)
def test_every_spelling_of_an_internal_address_is_refused(host):
    with pytest.raises(RefusedTargetError):
        check_url(f"http://{host}/hook", [])


@pytest.mark.parametrize("rest", ["/hook", "lims.example:0", "lims.example:70000", "lims.example:x", "[::1", "xn--a"])
def test_a_url_needs_a_host_and_a_port(rest):
    with pytest.raises(InputError, match="valid host"):
        check_url(f"http://{rest}", [])


def test_only_a_names_allowed_addresses_are_used(monkeypatch):
    found = [(0, 0, 0, "", (address, 0)) for address in ("10.0.0.1", "1.2.3.4")]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    assert allowed_addresses("lims.example", []) == ["1.2.3.4"]
