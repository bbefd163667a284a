"""Where a webhook may be sent. A project's admin must not be able to reach the operator's own network through us."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from orthocall.errors import InputError

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Special ranges that `is_global` admits, in some Python versions or in all. The last is Azure's host service.
_ALSO_INTERNAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")]


class RefusedTargetError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The URL leads to a loopback, private or link-local address. "
            "The server's operator can allow it in ORTHOCALL_WEBHOOK_ALLOW.",
            [{"field": "url", "message": "is not a public address"}],
        )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _ALSO_INTERNAL)


def is_allowed(host: str, address: str, listed: Sequence[str]) -> bool:
    """Whether we may connect to `address` for `host`. The operator lists addresses, networks and host names."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        parsed = parsed.ipv4_mapped
    for entry in listed:
        try:
            if parsed in ip_network(entry):
                return True
        except ValueError:
            if entry == host.removesuffix("."):
                return True
    return is_public(parsed)


def allowed_addresses(host: str, listed: Sequence[str], *, look_up: bool = True) -> list[str]:
    """Those of the host's addresses that we may connect to. Raises RefusedTargetError, or OSError if it has none."""
    found = socket.getaddrinfo(
        host.encode(), None, type=socket.SOCK_STREAM, flags=0 if look_up else socket.AI_NUMERICHOST
    )
    if allowed := [address for *_, (address, *_) in found if is_allowed(host, str(address), listed)]:
        return list(map(str, allowed))
    raise RefusedTargetError


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode()


def check_url(text: str, listed: Sequence[str]) -> None:
    """Refuse early what can be judged with no look-up. A name may change its address, so it is checked at each try."""
    try:
        url = httpx.URL(text)
        usable = url.host and 0 < (80 if url.port is None else url.port) < 2**16
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise InputError("The URL needs a valid host and port.", [{"field": "url", "message": "is not valid"}])
    host = host_of(url)
    if host.removesuffix(".") == "localhost" and not any(is_allowed(host, one, listed) for one in ("127.0.0.1", "::1")):
        raise RefusedTargetError
    with suppress(OSError):  # It is a name.
        allowed_addresses(host, listed, look_up=False)
