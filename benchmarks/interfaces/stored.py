"""Every list, search and page, with ten million wells stored."""

import statistics
from functools import partial

from benchmarks.interfaces.browser import signed_in
from benchmarks.interfaces.figures import milliseconds
from benchmarks.interfaces.filled_database import fill
from benchmarks.interfaces.stand import Line
from benchmarks.interfaces.stored_paths import PAGES, QUERIES, SCREENS
from orthocall.server.db.database import Database
from orthocall.server.settings import Settings

WELLS = 10_000_000
TARGET_MILLISECONDS = 200
TURNS, SLOWEST_SHOWN = 3, 5
FIRST_PROJECT = 1


def measure(_studies, stand):
    server = stand.start_server()
    fill(Database(Settings(**stand.settings)), FIRST_PROJECT, WELLS)
    line = Line(server)
    summarise("API queries", QUERIES, line.get)
    summarise("pages", PAGES, line.get)
    with signed_in(server) as page:
        summarise("screens in Chromium, to the load event", SCREENS, partial(visit, page))


def visit(page, path):
    assert page.goto(path).ok, path


def summarise(kind, paths, get):
    times = {path: statistics.median(milliseconds(get, path) for _ in range(TURNS)) for path in paths}
    slow = sum(took > TARGET_MILLISECONDS for took in times.values())
    print(f"{len(times)} {kind}: median {statistics.median(times.values()):.0f} ms, {slow} over {TARGET_MILLISECONDS}")
    for path in sorted(times, key=times.get, reverse=True)[: max(slow, SLOWEST_SHOWN)]:
        print(f"  {times[path]:6.0f} ms  {path}{'  MISS' * (times[path] > TARGET_MILLISECONDS)}", flush=True)
