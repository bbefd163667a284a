"""The commands, from start to exit: alone, with a server, and on a watched folder."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.interfaces.figures import Task, print_growth
from benchmarks.interfaces.memory import peak_bytes
from benchmarks.interfaces.simulated_files import as_text, plates_as_text


def measure(studies, stand):
    commands = Commands(stand)
    commands.run("score", commands.save("warm.csv", as_text(studies[0])), "-o", "warm.out.csv")
    commands.run("jobs")
    print_growth(studies, commands.tasks, commands.take_peak)


class Commands:
    def __init__(self, stand):
        self._folder, self._peak = stand.folder, 0
        # Without bytecode, which an installed package has, they would mostly time Python's compiler.
        bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(stand.folder / "bytecode")}
        self._environment = stand.environment | bytecode | {"ORTHOCALL_URL": stand.start_server().url}

    def tasks(self, study):
        def command(name, *arguments, prepare=tuple):
            return Task(name, partial(self.run, *arguments), prepare)

        score = "score", self.save("plates.csv", as_text(study)), "--samples", self.save("sheet.csv", study.sheet)
        yield command("score", *score[:2])
        yield command("score, verdicts", *score, "-f", "samples")
        yield command("score, report", *score, "-f", "html")
        yield command("submit", "submit", "--study", study.name, prepare=partial(self._save_another, study))
        yield command("export grid", "export", "--study", study.name, "-f", "grid")
        yield command("find", "find", "5")
        yield command("changes", "changes")
        yield command("watch, a file a plate", "watch", "--once", "--settle", "0", prepare=partial(self._drop, study))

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

    def _save_another(self, study):
        return [self.save("another.csv", as_text(study.another()))]

    def _drop(self, study):
        study, folder = study.another(), Path(mkdtemp(dir=self._folder))
        for plate in study.plates():
            (folder / f"{plate['plate_id']}.csv").write_bytes(plates_as_text([plate]))
        return folder, "--study", study.name
