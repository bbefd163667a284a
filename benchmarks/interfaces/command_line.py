"""The commands, from start to exit: alone, and on a watched folder."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.interfaces.figures import Task, cost_headings, measure_costs, print_table
from benchmarks.interfaces.memory import peak_bytes
from benchmarks.interfaces.simulated_files import as_text, as_workbook
from benchmarks.interfaces.stand import Stand


def measure(studies):
    with Stand("sqlite") as stand:
        commands = Commands(stand)
        for _, work, prepare in commands.tasks(studies[0]):  # This writes their bytecode.
            work(*prepare())
        costs = measure_costs(studies, commands.tasks, commands.take_peak)
    print_table(cost_headings(studies), ([name, *cost.cells()] for name, cost in costs.items()))


class Commands:
    def __init__(self, stand):
        self._folder, self._peak = stand.folder, 0
        # Without bytecode, which an installed package has, they would mostly time Python's compiler.
        bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(stand.folder / "bytecode")}
        self._environment = stand.environment | bytecode | {"ORTHOCALL_URL": stand.start_server().url}

    def tasks(self, study):
        table, workbook = (
            self.save("plates.csv", as_text(study.plates())),
            self.save("plates.xlsx", as_workbook(study.plates())),
        )
        yield Task("`orthocall score`, from CSV", partial(self.run, "score", table))
        yield Task("From Excel", partial(self.run, "score", workbook))
        watch = partial(self.run, "watch", "--once", "--settle", "0")
        yield Task("`orthocall watch`, a file a plate", watch, partial(self._drop, study))

    def run(self, *arguments):
        program, log = [sys.executable, "-m", "orthocall", *arguments], self._folder / "command.log"
        with log.open("wb") as errors:
            process = subprocess.Popen(
                program, cwd=self._folder, env=self._environment, stdout=subprocess.DEVNULL, stderr=errors
            )
        while process.poll() is None:
            self._peak = max(self._peak, peak_bytes(process.pid))
            time.sleep(0.005)
        assert process.returncode == 0, log.read_text()

    def take_peak(self):
        peak, self._peak = self._peak, 0
        return peak

    def save(self, name, data):
        (self._folder / name).write_bytes(data)
        return name

    def _drop(self, study):
        study, folder = study.another(), Path(mkdtemp(dir=self._folder))
        for plate in study.plates():
            (folder / f"{plate['plate_id']}.csv").write_bytes(as_text([plate]))
        return folder, "--study", study.name
