"""Child processes for large inputs, whose parsing would hold this process's GIL for seconds.

They are not a ProcessPoolExecutor, where one crash fails every task and a busy child cannot be stopped.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from orthocall.server.runtime.logs import FRAMES_NOTE

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
State = TypeVar("State")

MAX_IDLE = 2
# For work that sets no limit of its own. The largest input takes well under a tenth of it.
LONGEST_SECONDS = 1800
WATCH_SECONDS = 1


class ChildDiedError(RuntimeError):
    pass


class ChildStoppedError(ChildDiedError):
    """It ran out of time, or its work was no longer wanted."""


class _Child:
    def __init__(self, make_state: Callable[[], object], *, is_fork: bool = False) -> None:
        context = multiprocessing.get_context("fork") if is_fork else multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, make_state), daemon=True)
        self.process.start()
        far_end.close()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class ChildProcesses(Generic[State]):
    """Each child does one thing at a time. One is started whenever none is idle, so callers limit their own number."""

    def __init__(self, make_state: Callable[[], State]) -> None:
        self._make_state = make_state
        self._idle: list[_Child] = []
        self._busy: set[_Child] = set()
        self._closed = False
        self._lock = threading.Lock()

    def start_first(self) -> None:
        """Call it while no thread or database is open. A fork need import nothing again, but is safe only on Linux."""
        self._idle.append(_Child(self._make_state, is_fork=sys.platform == "linux"))

    def run(
        self,
        function: Callable[Concatenate[State, Arguments], Returned],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Returned:
        """Call a module-level function with the child's own state, and return or raise as it does."""
        return self.run_within(LONGEST_SECONDS, lambda: True, function, *args, **kwargs)

    def run_within(
        self,
        seconds: float,
        is_wanted: Callable[[], bool],
        function: Callable[Concatenate[State, Arguments], Returned],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Returned:
        """The same, but the child is killed after so many seconds, or once `is_wanted` says no."""
        child, answered, deadline = self._take(), False, time.monotonic() + seconds
        ended, stopped = threading.Event(), threading.Event()

        def watch() -> None:  # In a thread, since sending to a child that hangs can block too.
            while not ended.wait(min(WATCH_SECONDS, seconds)):
                if time.monotonic() > deadline or not is_wanted():
                    stopped.set()
                    return child.process.kill()
            return None

        watcher = threading.Thread(target=watch, name="child's time limit", daemon=True)
        watcher.start()
        returned: Returned
        try:
            child.pipe.send((function, args, kwargs))
            returned, error = child.pipe.recv()
            answered = True
        except (EOFError, OSError):
            raise (ChildStoppedError if stopped.is_set() else ChildDiedError) from None
        finally:
            ended.set()
            watcher.join()
            self._put_back(child, answered and not stopped.is_set())
        if error:
            raise error
        return returned

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._busy:
                child.process.kill()
            while self._idle:
                self._idle.pop().end()

    def _take(self) -> _Child:
        with self._lock:
            if self._closed:
                raise ChildDiedError
            self._idle = [child for child in self._idle if child.process.is_alive()]
            child = self._idle.pop() if self._idle else _Child(self._make_state)
            self._busy.add(child)
            return child

    def _put_back(self, child: _Child, answered: bool) -> None:
        with self._lock:
            self._busy.remove(child)
            if answered and not self._closed and len(self._idle) < MAX_IDLE:
                self._idle.append(child)
                return
        child.end()


def _serve(pipe: Connection, make_state: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides when to stop.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    state = make_state()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(_answer(state, *pipe.recv()))


def _answer(state: object, function: Callable[..., object], args: Any, kwargs: Any) -> tuple[object, Exception | None]:
    try:
        return function(state, *args, **kwargs), None
    except Exception as error:
        error.add_note(FRAMES_NOTE + "".join(traceback.format_tb(error.__traceback__)))
        return None, error


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
