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


async def run_off_loop(
    request: Request, work: Callable[[Service], Returned], *, large: bool, has_file: bool = False
) -> Returned:
    """Run a request's heavy part in a thread, or in a child process, for which it must pickle.

    A file always goes to a child, since a small one can unpack to any size. It does not wait behind large requests.
    """
    service = await _service(request)
    if large or has_file:
        limiter = request.app.state.large_requests if large else request.app.state.small_files
        return await to_thread.run_sync(service.children.run, work, limiter=limiter)
    return await to_thread.run_sync(work, service)
