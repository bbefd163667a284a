"""A time limit for work that is too small to be worth a child process."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

from orthocall.server.runtime.processes import WATCH_SECONDS, ChildStoppedError

Returned = TypeVar("Returned")


def run_within(seconds: float, is_wanted: Callable[[], bool], work: Callable[[], Returned]) -> Returned:
    """As a child's. A thread cannot be killed, so one that hangs is left behind, and must be able to do no harm."""
    answer: Future[Returned] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:
            answer.set_exception(error)

    deadline = time.monotonic() + seconds
    threading.Thread(target=copy_context().run, args=[run], name="small job", daemon=True).start()
    while not wait([answer], min(WATCH_SECONDS, seconds)).done:
        if time.monotonic() > deadline or not is_wanted():
            raise ChildStoppedError
    return answer.result()
