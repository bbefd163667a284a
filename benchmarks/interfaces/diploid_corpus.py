"""POST /v1/score on real diploid tables, a request a table, against GaussianMixture(3) once a plate in this process."""

import numpy as np
import orjson
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from benchmarks.corpus import CORPUS, read_tables
from benchmarks.interfaces.figures import milliseconds
from benchmarks.interfaces.stand import Line

TARGET = 4
TURNS = 5


def measure(_studies, stand):
    if not CORPUS.is_dir():
        print(f"Skipped: the corpus is not at {CORPUS}.")
        return
    line = Line(stand.start_server())
    for name, folder in (("unlabelled diploid tables", CORPUS / "unlabelled"), ("labelled diploid tables", CORPUS)):
        tables = [table for table in read_tables(folder) if table.is_diploid]
        bodies = [orjson.dumps(batch) for table in tables for batch in table.batches()]
        signals = [np.array([(w["x"], w["y"]) for w in plate["wells"]]) for table in tables for plate in table.plates]
        with threadpool_limits(1):  # On plates this small its threads only slow it.
            # They take turns, so that a busy moment of the machine falls on both.
            turns = [(milliseconds(post_each, line, bodies), milliseconds(fit_each, signals)) for _ in range(TURNS)]
        ours, theirs = np.median(turns, axis=0)
        times = f"{ours:,.0f} ms, GaussianMixture {theirs:,.0f} ms: {theirs / ours:.1f} times as fast"
        print(f"{name}, {sum(map(len, signals)):,} wells: {times}{'  MISS' * int(theirs < TARGET * ours)}")


def post_each(line, bodies):
    for body in bodies:
        line.post("/v1/score", body)


def fit_each(signals):
    for plate in signals:
        GaussianMixture(3, random_state=0).fit_predict(plate)
