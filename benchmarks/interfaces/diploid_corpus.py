"""POST /v1/score on real diploid tables, a request a table, against GaussianMixture(3) once a plate in this process."""

from functools import partial

import numpy as np
import orjson
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from benchmarks.corpus import CORPUS, read_tables
from benchmarks.interfaces.figures import milliseconds, print_table, remark
from benchmarks.interfaces.stand import Line, Stand

TURNS = 3


def measure(_studies):
    if not CORPUS.is_dir():
        remark(f"Skipped: the corpus is not at {CORPUS}.")
        return
    with Stand("sqlite") as sqlite, Stand("postgres") as postgres:
        lines = [Line(stand.start_server()) for stand in (sqlite, postgres)]
        rows = [["Labelled", *compare(CORPUS, lines)], ["Unlabelled", *compare(CORPUS / "unlabelled", lines)]]
    print_table(["Tables", "Wells", "Times as fast, SQLite", "Postgres"], rows)


def compare(folder, lines):
    tables = [table for table in read_tables(folder) if table.is_diploid]
    bodies = [orjson.dumps(batch) for table in tables for batch in table.batches()]
    signals = [np.array([(w["x"], w["y"]) for w in plate["wells"]]) for table in tables for plate in table.plates]
    works = [partial(fit_each, signals), *(partial(post_each, line, bodies) for line in lines)]
    with threadpool_limits(1):  # On plates this small its threads only slow it.
        # They take turns, so that a busy moment of the machine falls on all.
        theirs, *ours = np.median([list(map(milliseconds, works)) for _ in range(TURNS)], axis=0)
    return [sum(map(len, signals)), *(f"{theirs / took:.1f}" for took in ours)]


def post_each(line, bodies):
    for body in bodies:
        line.post("/v1/score", body)


def fit_each(signals):
    for plate in signals:
        GaussianMixture(3, random_state=0).fit_predict(plate)
