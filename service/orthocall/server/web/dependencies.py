"""How a route reaches the process's service."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from anyio import to_thread
from fastapi import Depends, Request

from orthocall.server.runtime.service import Service

Returned = TypeVar("Returned")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_service)]


async def run_off_loop(request: Request, work: Callable[[Service], Returned], *, large: bool) -> Returned:
    """Run a request's heavy part in a thread or, if it is large, in a child process, for which it must pickle."""
    service = await _service(request)
    if large:
        return await to_thread.run_sync(service.children.run, work, limiter=request.app.state.large_requests)
    return await to_thread.run_sync(work, service)
