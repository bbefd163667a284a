"""python -m benchmarks.interfaces [PATH ...] [--size SIZE] [--database DATABASE]"""

import argparse
import gc
import os
import secrets

from benchmarks.interfaces import (
    client,
    command_line,
    contention,
    dashboard,
    diploid_corpus,
    exports,
    feeds,
    jobs,
    readers,
    score,
    workers,
)
from benchmarks.interfaces.figures import print_figures
from benchmarks.interfaces.inputs import SIZES, Inputs
from benchmarks.interfaces.stand import Stand

BOTH = ("sqlite", "postgres")
# Each path's `measure` yields Figures. It is given the inputs and, if it needs a server, a Stand on each database.
PATHS = {
    "score": (score.measure, BOTH),
    "corpus": (diploid_corpus.measure, BOTH),
    "jobs": (jobs.measure, BOTH),
    "exports": (exports.measure, BOTH),
    "feeds": (feeds.measure, BOTH),
    "client": (client.measure, BOTH),
    "dashboard": (dashboard.measure, BOTH),
    "contention": (contention.measure, ("postgres",)),
    "workers": (workers.measure, ("postgres",)),
    "readers": (readers.measure, ()),
    "command-line": (command_line.measure, ()),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces")
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"of {', '.join(PATHS)}; all by default")
    parser.add_argument("--size", action="append", choices=SIZES, help="repeatable; all by default")
    parser.add_argument("--database", choices=BOTH, help="both by default")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one by default")
    asked = parser.parse_args()
    if unknown := set(asked.paths) - set(PATHS):
        parser.error(f"there is no path {unknown.pop()}")
    inputs = Inputs(asked.seed, asked.size or SIZES)
    gc.disable()  # Walking the inputs would slow the floors that run in this process.
    for name in asked.paths or PATHS:
        measure, databases = PATHS[name]
        if not databases:
            print_figures(heading(name, inputs), measure(inputs))
        for database in databases:
            if asked.database in (None, database):
                with Stand(database) as stand:
                    print_figures(heading(f"{name} on {database}", inputs), measure(inputs, stand))
        gc.collect()


def heading(name, inputs):
    return f"{name} (seed {inputs.seed}, load average {os.getloadavg()[0]:.1f})"


if __name__ == "__main__":
    main()
