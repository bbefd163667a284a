import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from orthocall.errors import InputError
from orthocall.server.runtime.processes import ChildDiedError, ChildProcesses


def own_pid(pid):
    return pid


def refuse(_pid):
    raise InputError("no", [{"message": "bad", "well": "A01"}])


def die(pid):
    os.kill(pid, signal.SIGKILL)


def wait_for_ever(_pid):
    time.sleep(3600)


@pytest.fixture
def children():
    children = ChildProcesses(os.getpid)
    yield children
    children.close()


def test_a_child_is_used_again_after_it_raises(children):
    pid = children.run(own_pid)
    with pytest.raises(InputError) as raised:
        children.run(refuse)
    assert raised.value.faults == [{"message": "bad", "well": "A01"}]
    assert children.run(own_pid) == pid != os.getpid()


def test_a_crash_costs_no_other_work_and_closing_ends_busy_children(children):
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(children.run, wait_for_ever)
        try:
            with pytest.raises(ChildDiedError):
                children.run(die)
            assert children.run(own_pid) and not waiting.done()
        finally:
            children.close()
        assert isinstance(waiting.exception(), ChildDiedError)
