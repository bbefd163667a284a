"""Giving each request an id, a line in the log and a place in its project's metrics."""

import logging
import re
import secrets
import time
from collections import defaultdict
from http import HTTPMethod

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orthocall.schemas.key import Caller
from orthocall.server.runtime.logs import request_id
from orthocall.server.web.problems import problem_for

_HEADER = b"x-request-id"
_PLAIN_ID = re.compile(rb"[A-Za-z0-9-]{1,64}")
_METHODS = {method.value for method in HTTPMethod}
_PROBES = {"/healthz", "/readyz"}
logger = logging.getLogger("orthocall.requests")


def _new_histogram() -> Histogram:
    return Histogram(
        "orthocall_request_seconds",
        "Time to answer this project's requests, in this process.",
        ["method", "route", "status"],
        buckets=(0.005, 0.025, 0.1, 0.5, 2.5, 10, 60),
        registry=None,
    )


def histograms_by_project() -> defaultdict[int, Histogram]:
    return defaultdict(_new_histogram)


class ObserveRequests:
    """It records the route's pattern and never the URL, which may hold a sample's name or a key sent by mistake."""

    def __init__(self, app: ASGIApp, request_seconds: defaultdict[int, Histogram]) -> None:
        self.app = app
        self.request_seconds = request_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 0
        given = next((value for name, value in scope["headers"] if name == _HEADER), b"")
        identifier = given.decode() if _PLAIN_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(identifier)  # Each request is a task of its own, and the server's report of an error needs it.

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (_HEADER, identifier.encode())]
            await send(message)

        try:
            return await self.app(scope, receive, send_with_id)
        except Exception as error:
            if not status:  # Starlette would answer from outside this middleware, without the id.
                await problem_for(error)(scope, receive, send_with_id)
            raise
        finally:
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        if route in _PROBES and status == 200:
            return
        method = scope["method"] if scope["method"] in _METHODS else "other"
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        caller: Caller | None = scope.get("caller")
        if caller:
            self.request_seconds[caller.project_id].labels(method, route, status).observe(seconds)
            facts |= {"project_id": caller.project_id, "key_id": caller.key_id}
        if status < 300 and (job_id := scope.get("path_params", {}).get("job_id")):
            facts["job_id"] = job_id
        logger.info("Request", extra={"facts": facts})
