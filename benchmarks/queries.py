"""Each query's time with 10 million wells stored, over its time with 200,000: python -m benchmarks.queries [DATABASE]

DATABASE is sqlite or postgres; both by default. Each needs a few GB of temporary space, which is freed afterwards.
"""

import sys
import time
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from benchmarks.filled_database import fill
from orthocall.server.app import create_app
from orthocall.server.settings import Settings
from tests.api import Project
from tests.postgres import Postgres

SMALL, LARGE = 200_000, 10_000_000
TARGET = 3
REPEATS = 7

_OLD, _NEVER = "until=2025-04-01", "since=2030-01-01"
_ON_PLATES = [
    *["", "order=oldest", "job_id=job-7", "assay=common0", "assay=none", "instrument=Retired", "plate_id=P0"],
    *["status=fail", "review=pending&order=oldest", "review=rejected", "released=false", "current_read=false"],
    *[_OLD, _NEVER, "sample=S100000-5", "sample=NTC", "sample=none"],
    *["assay=common0&instrument=Nexar", "assay=common0&status=fail", f"assay=common0&{_NEVER}"],
    *[f"instrument=Qube&{_OLD}", "instrument=Qube&review=rejected", "status=fail&released=true"],
    *["plate_id=P1&assay=common0", "plate_id=P0&instrument=none", "plate_id=P0&review=rejected"],
    *["plate_id=none&instrument=Qube", "plate_id=P0&instrument=Qube", "plate_id=P0&instrument=Qube&assay=common1"],
    *["sample=CONTROL&assay=common0", "sample=CONTROL&assay=common4", "sample=CONTROL"],
    *["sample=NTC&assay=common0", "sample=NTC&assay=none", "sample=NTC&status=fail", f"sample=NTC&{_OLD}"],
    *["sample=S100000-5&assay=common0", "sample=S100000-5&status=pass", "sample=none&instrument=Qube"],
]
_ON_JOBS = [
    *["", "status=done", "status=failed", "external_id=order-7", "metadata=tube:T7", "metadata=site:north"],
    *["metadata=study:old", "metadata=site:none", "assay=common0", "instrument=Retired", _OLD, _NEVER],
    *["sample=S100000-5", "sample=NTC", "sample=none", "assay=common0&instrument=Nexar"],
    *["status=done&external_id=order-7", "status=failed&metadata=site:north", "status=done&metadata=study:old"],
    *["metadata=site:north&metadata=tube:T8", f"metadata=site:north&{_OLD}", "sample=NTC&metadata=tube:T7"],
    *["sample=S100000-5&status=done", "metadata=site:north&metadata=operator:night"],
    *["metadata=site:north&assay=common0", "metadata=site:north&plate_id=P0", "sample=CONTROL&metadata=site:north"],
]
_ON_THE_MATRIX = [
    *["", "sample=S100000-5&sample=S100100-5", "sample=NTC", "sample=none", "assay=common0", "assay=snp900"],
    *["assay=none", "assay=common0&assay=common4", "sample=S100000-5&assay=common0"],
]
_ON_TRENDS = [
    *["", "interval=month", "assay=none", "instrument=Retired&until=2025-01-02", _NEVER],
    *["assay=common0&instrument=Nexar", "by=instrument&interval=week", f"by=assay&{_NEVER}"],
    *["assay=common0&interval=month", "by=assay&interval=month&limit=8"],
]
QUERIES = [
    *(f"jobs?{filters}" for filters in _ON_JOBS),
    *["changes", "changes?limit=300"],
    "jobs/job-7/plates?order=doubtful",
    *(f"{kind}?{filters}" for kind in ("plates", "calls") for filters in _ON_PLATES),
    *(f"matrix?{filters}" for filters in _ON_THE_MATRIX),
    *(f"trends?{filters}" for filters in _ON_TRENDS),
    *["totals?by=assay", "totals?by=instrument", "totals?by=assay&instrument=Retired"],
]


@contextmanager
def filled_client(kind, well_count):
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).create_database() if kind == "postgres" else None
        settings = Settings(database_url=url, data_dir=stack.enter_context(TemporaryDirectory()), api_key="benchmark")
        running = stack.enter_context(TestClient(create_app(settings, worker=False)))
        project = Project(running)
        fill(running.app.state.service.database, project.id, well_count)
        yield project.client("read")


def time_request(client, query):
    start = time.perf_counter()
    response = client.get(query)
    seconds = time.perf_counter() - start
    response.raise_for_status()
    return seconds, len(response.json()["items"]) if query.startswith("/v1/") else response.text.count("<tr>")


def compare(small, large, queries):
    """Takes turns between the two, and keeps each one's best time."""
    print(f"{'query':<56}{'items':>10}{'small ms':>10}{'large ms':>10}{'ratio':>7}")
    ratios = []
    for query in queries:
        turns = [(time_request(small, query), time_request(large, query)) for _ in range(REPEATS)]
        (before, few), (after, many) = map(min, zip(*turns, strict=True))
        ratios.append(after / before)
        times = f"{before * 1000:>10.1f}{after * 1000:>10.1f}{ratios[-1]:>7.1f}"
        print(f"{query:<56}{few:>5}{many:>5}{times}{'  over' * (ratios[-1] >= TARGET)}", flush=True)
    under = sum(ratio < TARGET for ratio in ratios)
    print(f"{under} of {len(ratios)} are under {TARGET} times; the median is {sorted(ratios)[len(ratios) // 2]:.2f}\n")


def main(paths):
    for kind in sys.argv[1:] or ["sqlite", "postgres"]:
        print(f"Filling {kind}...", flush=True)
        with filled_client(kind, SMALL) as small, filled_client(kind, LARGE) as large:
            compare(small, large, paths)


if __name__ == "__main__":
    main([f"/v1/{query}" for query in QUERIES])
