"""The client's way to a server. Every request that it makes is safe to repeat, so all are retried."""

import os
import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

import httpx
import orjson

from orthocall.errors import Fault, InputError
from orthocall.schemas.headers import seconds_to_wait
from orthocall.version import VERSION

DEFAULT_URL = "http://127.0.0.1:8000"
PASSING_TROUBLE = (408, 429, 502, 503, 504)
LONGEST_PAUSE_SECONDS = 120


class ApiError(Exception):
    """The server refused a request or, where `status` is None, could not be reached."""

    def __init__(self, message: str, status: int | None = None, faults: Sequence[Fault] = ()) -> None:
        super().__init__(message)
        self.status = status
        self.faults = list(faults)

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed later."""
        return self.status is None or self.status in PASSING_TROUBLE or self.status >= 500


class Connection:
    def __init__(self, url: str | None, key: str | None, timeout: float, retries: int) -> None:
        url = url or os.environ.get("ORTHOCALL_URL") or DEFAULT_URL
        key = (key or os.environ.get("ORTHOCALL_API_KEY", "")).strip()
        if not (key and key.isascii() and key.isprintable()):
            raise InputError("An API key, in printable ASCII, is needed. Set ORTHOCALL_API_KEY.")
        address = _parse_url(url)
        self.url = str(address.copy_with(userinfo=b"")).rstrip("/")
        self._timeout, self._retries = timeout, retries
        self._http = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {key}", "User-Agent": f"orthocall/{VERSION}"},
            # A proxy for the outside world should never see the key of a server on this machine.
            trust_env=address.host not in ("127.0.0.1", "localhost", "::1"),
        )

    def close(self) -> None:
        self._http.close()

    def json(self, method: str, path: str, **arguments: Any) -> Any:
        response = self.request(method, path, httpx.Response.read, **arguments)
        try:
            return orjson.loads(response.content)
        except orjson.JSONDecodeError:
            raise ApiError("The answer is not JSON. Is this an Orthocall server?", response.status_code) from None

    def request(
        self, method: str, path: str, receive: Callable[[httpx.Response], object], wait: float = 0, **arguments: Any
    ) -> httpx.Response:
        timeout = httpx.Timeout(self._timeout + wait, connect=min(10, self._timeout))
        request = self._http.build_request(method, path, timeout=timeout, **arguments)
        attempt = 0
        while True:
            pause = min(0.5 * 2**attempt, 30) * random.uniform(0.5, 1)
            try:
                with closing(self._http.send(request, stream=True)) as response:
                    if response.is_success:
                        receive(response)
                        return response
                    response.read()
                error, asked = _refusal(response), seconds_to_wait(response.headers.get("Retry-After", ""))
                pause = pause if asked is None else asked
            except httpx.RequestError as cause:
                error = ApiError(f"No answer from {request.url.netloc.decode()}: {cause or type(cause).__name__}")
            attempt += 1
            if error.status not in (None, *PASSING_TROUBLE) or attempt > self._retries or pause > LONGEST_PAUSE_SECONDS:
                raise error
            time.sleep(pause)


def _parse_url(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        if (address := httpx.URL(url)).scheme in ("http", "https") and address.host:
            return address
    raise InputError(f"The server's address must be like {DEFAULT_URL}.")


def _refusal(response: httpx.Response) -> ApiError:
    with suppress(ValueError, LookupError, TypeError):
        problem = response.json()
        return ApiError(str(problem["detail"]), response.status_code, problem.get("errors", ()))
    return ApiError(f"The server answered {response.status_code} {response.reason_phrase}.", response.status_code)
