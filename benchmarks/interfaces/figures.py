"""Taking times, and printing them beside their floors and targets."""

import math
import statistics
import time
from dataclasses import dataclass

# Ten times the input may take twelve times the time or the memory.
MOST_GROWTH = 12
MEGABYTE = 2**20


@dataclass(frozen=True)
class Figure:
    """`ours` over `floor` should be at most `target`. `memory` is the bytes that the work took at its peak."""

    name: str
    wells: int | None
    ours: float
    floor: float
    target: float | None = None
    memory: int | None = None
    note: str = ""
    unit: str = "ms"

    @property
    def ratio(self):
        return self.ours / self.floor


def milliseconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return (clock() - start) * 1000


def take_turns(*works, seconds=1.0, fewest=3, clock=time.perf_counter):
    """Each one's median time in ms. They take turns, so that a busy moment of the machine falls on all of them."""
    turns, deadline = [], time.monotonic() + seconds
    while len(turns) < fewest or time.monotonic() < deadline:
        turns.append([milliseconds(work, clock) for work in works])
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def growth(smaller, larger, amount):
    """What ten times the wells would multiply this amount by, at the rate between two sizes."""
    before, after = getattr(smaller, amount), getattr(larger, amount)
    return (after / before) ** (1 / math.log10(larger.wells / smaller.wells)) if before and after else None


def print_figures(heading, figures):
    print(f"\n{heading}")
    print(f"{'':44}{'wells':>10}{'ours':>13}{'floor':>13}{'ratio':>7}{'target':>7}{'MB':>6}  tenfold: time, memory")
    previous = {}
    for figure in figures:
        smaller = previous.get(figure.name)
        growths = [smaller and growth(smaller, figure, amount) for amount in ("ours", "memory")]
        previous[figure.name] = figure
        missed = figure.ratio > (figure.target or math.inf) or any((rate or 0) > MOST_GROWTH for rate in growths)
        print(
            f"{figure.name:44}{_cell(figure.wells, 10, ',')}",
            *(f"{amount:>10,.{2 if amount < 100 else 0}f} {figure.unit}" for amount in (figure.ours, figure.floor)),
            f"{figure.ratio:7.2f}{_cell(figure.target, 7, '.3g')}",
            _cell(figure.memory and figure.memory // MEGABYTE, 6, "d"),
            *(_cell(rate, 8, ".1f") for rate in growths),
            "  MISS" * missed,
            figure.note and f"  {figure.note}",
            sep="",
            flush=True,
        )


def _cell(value, width, form):
    return ("" if value is None else format(value, form)).rjust(width)
