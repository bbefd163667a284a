"""Chores that a process repeats in the background."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from orthocall.server.db.database import UNAVAILABLE

_SECONDS_AFTER_FAILURE = 2  # At least, so that an outage does not flood the log.
logger = logging.getLogger(__name__)


@contextmanager
def logging_failure(name: str) -> Iterator[None]:
    try:
        yield
    except UNAVAILABLE:
        logger.warning("The %s could not reach the database", name)
    except Exception:
        logger.exception("The %s failed", name)


@contextmanager
def repeating(name: str, seconds: float, chore: Callable[[], None]) -> Iterator[None]:
    """Run the chore every so often while the block lasts. A failure is logged, and it runs again."""
    stopped = threading.Event()

    def loop() -> None:
        pause = seconds
        while not stopped.wait(pause):
            pause = max(seconds, _SECONDS_AFTER_FAILURE)
            with logging_failure(name):
                chore()
                pause = seconds

    thread = threading.Thread(target=loop, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(timeout=5)
