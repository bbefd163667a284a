"""python -m benchmarks.interfaces [PART ...] [--scale N] [--seed N] [--cpu]

Standard output has the tables of docs/performance.md, in its order. Standard error has what explains them.
"""

import argparse
import os
import secrets
import time

from benchmarks.interfaces import command_line, diploid_corpus, figures, server, stored
from benchmarks.interfaces.studies import three_sizes
from orthocall.server.runtime.service import load_engine

# Each is given the studies, and prints a table.
PARTS = {
    "corpus": diploid_corpus.measure,
    "server": server.measure,
    "command-line": command_line.measure,
    "stored": stored.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--scale", type=int, default=1, help="plates of DNA in the usual study")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one by default")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine; it leaves out Postgres's own")
    asked = parser.parse_args()
    if asked.cpu:
        figures.clock = figures.cpu_seconds
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    load_engine()  # Compiled once, and not by each process.
    for name in asked.parts or PARTS:
        start = time.monotonic()
        PARTS[name](three_sizes(asked.seed, asked.scale))
        took = time.monotonic() - start
        figures.remark(f"{name} took {took:.0f} s (seed {asked.seed}, load average {os.getloadavg()[0]:.1f})")


if __name__ == "__main__":
    main()
