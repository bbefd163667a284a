"""Every list, search and page, with ten million wells stored."""

import statistics
from functools import partial

from benchmarks.interfaces import browser
from benchmarks.interfaces.figures import milliseconds, print_table, remark
from benchmarks.interfaces.filled_database import fill
from benchmarks.interfaces.stand import Line, Stand
from benchmarks.interfaces.stored_paths import PAGES, QUERIES, SCREENS
from orthocall.server.db.database import Database
from orthocall.server.settings import Settings

WELLS = 10_000_000
TARGET_MILLISECONDS = 200
TURNS = 3
FIRST_PROJECT = 1


def measure(studies):
    sqlite, postgres = (times_on(database, studies[0].seed) for database in ("sqlite", "postgres"))
    headings = ["The slowest", f"Over {TARGET_MILLISECONDS}"]
    print_table(
        ["Milliseconds", "Median, SQLite", *headings, "Median, Postgres", *headings],
        ([name, *summarise(sqlite[name]), *summarise(postgres[name])] for name in sqlite),
    )


def times_on(database, seed):
    with Stand(database) as stand:
        server = stand.start_server()
        fill(Database(Settings(**stand.settings)), FIRST_PROJECT, WELLS)
        line = Line(server)
        times = {
            f"{len(QUERIES)} API queries": time_each(database, QUERIES, line.get),
            f"{len(PAGES)} pages, searches and sorts": time_each(database, PAGES, line.get),
        }
        with browser.signed_in(server) as page:
            loads = time_each(f"{database}, in Chromium", SCREENS, partial(visit, page))
            frames = browser.time_panning(page, server, seed)
    return times | {
        f"{len(loads)} screens, until Chromium has loaded them": loads,
        f"{len(frames)} frames, panning a plot of {browser.WELLS:,} wells": frames,
    }


def visit(page, path):
    assert page.goto(path).ok, path


def time_each(where, paths, get):
    times = [statistics.median(milliseconds(get, path) for _ in range(TURNS)) for path in paths]
    for path, took in zip(paths, times, strict=True):
        if took > TARGET_MILLISECONDS:
            remark(f"{took:.0f} ms on {where}: {path}")
    return times


def summarise(times):
    return statistics.median(times), max(times), sum(took > TARGET_MILLISECONDS for took in times)
