"""`orthocall score`, against starting Python with numpy and numba."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.interfaces.figures import Figure, take_turns
from benchmarks.interfaces.memory import peak_bytes
from benchmarks.interfaces.simulated_files import as_text
from orthocall.server.runtime.service import load_engine
from tests.servers import environment_for

TARGET = 3


def measure(inputs):
    load_engine()
    with tempfile.TemporaryDirectory() as folder:
        # Without bytecode, both sides would mostly time Python's compiler.
        warm = environment_for({}) | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        file = Path(folder, "plates.csv")
        score, floor = ["-m", "orthocall", "score", str(file)], ["-c", "import numpy, numba"]
        file.write_bytes(as_text(inputs["96"].batch(), "plain.csv"))
        with start(score, warm | {"NUMBA_CACHE_DIR": folder}, stderr=subprocess.PIPE) as first_run:
            print(f"With nothing compiled, it says: {first_run.stderr.readline().decode().strip()}")
            first_run.kill()
        for one in inputs:
            file.write_bytes(as_text(one.batch(), "plain.csv"))
            memory = peak_of(start(score, warm))
            times = take_turns(partial(run, score, warm), partial(run, floor, warm), seconds=3, fewest=1)
            yield Figure("orthocall score, warm", one.wells, *times, TARGET if one.shape.entries == 1 else None, memory)


def start(arguments, environment, stderr=subprocess.DEVNULL):
    return subprocess.Popen([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, stderr=stderr)


def run(arguments, environment):
    assert start(arguments, environment).wait() == 0


def peak_of(process):
    peak = 0
    while process.poll() is None:
        peak = max(peak, peak_bytes(process.pid))
        time.sleep(0.01)
    return peak
