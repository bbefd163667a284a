"""One try at one delivery: a signed POST to an address that has been checked."""

import asyncio
import socket
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import httpx
import orjson
import standardwebhooks

from orthocall.schemas.headers import seconds_to_wait
from orthocall.schemas.webhook import Outcome
from orthocall.server.db.columns import now
from orthocall.server.settings import Settings
from orthocall.server.webhooks.targets import RefusedTargetError, allowed_addresses, host_of
from orthocall.version import VERSION

LONGEST_WAIT_SECONDS = 24 * 3600


def send(url: str, secret: str, message_id: str, payload: Mapping[str, Any], settings: Settings) -> Outcome:
    """Nothing of the answer is kept but its status and its `Retry-After`."""
    moment, body = now(), orjson.dumps(payload)
    headers = {
        "content-type": "application/json",
        "user-agent": f"Orthocall/{VERSION}",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(message_id, moment, body),
    }
    target, seconds, status, wait = httpx.URL(url), settings.webhook_timeout_seconds, None, None
    try:
        addresses = allowed_addresses(host_of(target), settings.webhook_allow)
        # httpx times each read apart, so only a task can be cut off while a receiver drips its answer.
        answer = asyncio.run(asyncio.wait_for(_post_to_any(target, addresses, headers, body, seconds), seconds))
        status, wait = answer.status_code, seconds_to_wait(answer.headers.get("Retry-After", ""))
        error = _judge(status)
    except RefusedTargetError as refusal:
        error = str(refusal)
    except socket.gaierror:
        error = "The host's name could not be looked up."
    except (TimeoutError, httpx.TimeoutException):
        error = f"There was no answer within {seconds:g} seconds."
    except httpx.ConnectError as cause:
        error = f"The connection failed: {cause}"
    except (httpx.HTTPError, OSError):
        error = "The receiver closed the connection, or did not answer in HTTP."
    outcome = Outcome(at=moment.isoformat().replace("+00:00", "Z"), status_code=status, error=error)
    if error and wait:
        outcome["retry_after"] = min(wait, LONGEST_WAIT_SECONDS)
    return outcome


def _judge(status: int) -> str | None:
    if httpx.codes.is_success(status):
        return None
    return f"The receiver answered {status}." + " Redirects are not followed." * httpx.codes.is_redirect(status)


async def _post_to_any(
    url: httpx.URL, addresses: Sequence[str], headers: dict[str, str], body: bytes, seconds: float
) -> httpx.Response:
    timeout = httpx.Timeout(None, connect=seconds / len(addresses))
    async with httpx.AsyncClient(verify=_tls(), trust_env=False, follow_redirects=False, timeout=timeout) as client:

        async def post(address: str) -> httpx.Response:
            # To the checked address itself: a second look-up could give another. The name goes in Host and in TLS.
            async with client.stream(
                "POST",
                url.copy_with(host=address),
                content=body,
                headers=headers | {"host": url.netloc.decode()},
                extensions={"sni_hostname": host_of(url).removesuffix(".")},
            ) as response:
                return response

        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post(address)
        return await post(addresses[-1])


@cache
def _tls() -> ssl.SSLContext:
    """The system's authorities, where an operator will have put the lab's own."""
    return ssl.create_default_context()
