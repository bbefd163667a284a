"""python -m benchmarks.interfaces [PART ...] [--database DATABASE] [--scale N] [--seed N] [--cpu]"""

import argparse
import os
import secrets
import time

from benchmarks.interfaces import browser, command_line, diploid_corpus, figures, readers, server, stored
from benchmarks.interfaces.stand import Stand
from benchmarks.interfaces.studies import three_sizes
from orthocall.server.runtime.service import load_engine

BOTH = ("sqlite", "postgres")
# Each part's function prints a table. It is given the studies, and a fresh stand on each of its databases.
PARTS = {
    "corpus": (diploid_corpus.measure, BOTH),
    "server": (server.measure, BOTH),
    "command-line": (command_line.measure, ("sqlite",)),
    "readers": (readers.measure, ("sqlite",)),
    "plot": (browser.measure_plot, ("sqlite",)),
    "stored": (stored.measure, BOTH),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--database", choices=BOTH, help="by default, those that each part usually runs on")
    parser.add_argument("--scale", type=int, default=1, help="plates of DNA in the usual study")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one by default")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine; it leaves out Postgres's own")
    asked = parser.parse_args()
    if asked.cpu:
        figures.clock = figures.cpu_seconds
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    load_engine()  # Compiled once, and not by each process.
    start, studies = time.monotonic(), three_sizes(asked.seed, asked.scale)
    for name in asked.parts or PARTS:
        measure, databases = PARTS[name]
        for database in [asked.database] if asked.database else databases:
            print(f"\n{name} on {database} (seed {asked.seed}, load average {os.getloadavg()[0]:.1f})", flush=True)
            with Stand(database) as stand:
                measure(studies, stand)
            print(f"{time.monotonic() - start:.0f} s so far", flush=True)


if __name__ == "__main__":
    main()
