"""Taking times, and printing them as Markdown."""

import os
import resource
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from benchmarks.interfaces.memory import family

MOST_TURNS, ENOUGH_MILLISECONDS = 7, 1500


class Task(NamedTuple):
    name: str
    work: Callable
    prepare: Callable = tuple
    """Called before each turn, and not timed. It returns the work's arguments."""


def cpu_seconds(pid=None):
    """Of this process, the children that it has waited for, and its living descendants."""
    total = 0 if pid else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    pid = pid or os.getpid()
    with suppress(OSError):  # It has ended.
        total += time.clock_gettime(~pid << 3 | 2)  # Linux's id for a process's CPU clock.
    return total + sum(map(cpu_seconds, family(pid)[1:]))


clock = time.perf_counter


def milliseconds(work, *arguments):
    start = clock()
    work(*arguments)
    return (clock() - start) * 1000


def median_milliseconds(work, prepare=tuple):
    """Slow work is timed once."""
    turns = []
    while len(turns) < MOST_TURNS and sum(turns) < ENOUGH_MILLISECONDS:
        turns.append(milliseconds(work, *prepare()))
    return statistics.median(turns)


class Costs(NamedTuple):
    """Of one task, for each study in turn."""

    milliseconds: list[float]
    peak_bytes: list[int]

    @property
    def growth(self):
        return f"{self.milliseconds[-1] / self.milliseconds[-2]:.1f}"

    def cells(self):
        return [*self.milliseconds, self.growth, " and ".join(f"{peak >> 20:,}" for peak in self.peak_bytes[-2:])]


def measure_costs(studies, tasks, take_peak):
    """`tasks(study)` yields Tasks. `take_peak` gives the most bytes that a process held since it was last called."""
    costs = defaultdict(lambda: Costs([], []))
    for study in studies:
        for name, work, prepare in tasks(study):
            take_peak()
            costs[name].milliseconds.append(median_milliseconds(work, prepare))
            costs[name].peak_bytes.append(take_peak())
    return costs


def cost_headings(studies):
    return ["Milliseconds, by wells", *(study.wells for study in studies), "Growth", "MB, for those two"]


def print_table(headings, rows):
    def line(cells):
        return f"| {' | '.join(cell if isinstance(cell, str) else f'{cell:,.0f}' for cell in cells)} |"

    print(line(headings), "|---|" + "--:|" * (len(headings) - 1), *map(line, rows), "", sep="\n", flush=True)


def remark(text):
    print(text, file=sys.stderr, flush=True)
