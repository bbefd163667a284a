"""Accuracy on sources that the constants were not chosen on: python -m benchmarks.priors

Each source of diploid tables is left out in turn. From the first guesses, each constant is tried a step up and a step
down, and moves if that lowers the other sources' redo. After three such passes, the source left out is scored.
"""

from functools import cache, partial
from unittest.mock import patch

import numpy as np

from benchmarks.corpus import figures, means_by_group, print_figures, read_labelled
from benchmarks.engine_speed import arrays_of
from orthocall.engine.priors import Priors, as_record
from orthocall.engine.robust import call_robust
from orthocall.scoring.settings import DEFAULT_OPTIONS

# The constants before any search. They were set by eye, with every table in view.
FIRST_GUESSES = Priors(
    width=0.022,
    length=0.1,
    shape_wells=3.0,
    trail_share=0.08,
    trail_width=0.045,
    lean=0.07,
    noise=0.025,
    outlier_share=0.004,
    between=0.46,
    blank_spread=0.06,
    amplified=0.22,
    crowding=0.05,
    dim=0.55,
    clear=1.7,
    valley=0.3,
    extra_chance=0.004,
    extra_rarity=3.0,
    leak=0.09,
    leak_spread=0.07,
    half_share=0.62,
    odd_share=0.05,
    least_odd_share=0.04,
    odd_spread=0.22,
    second_locus=0.5,
    locus_spread=0.08,
    gain_spread=0.55,
    background=0.1,
    proportion_wells=130.0,
    crosses=0.3,
    instrument_plates=2.0,
    odd_assay=0.1,
    length_wells=10.0,
    trail_reach=1.3,
    risen_blanks=0.3,
    seed_credit=0.8,
    one_cluster=0.2,
    middle=0.3,
    share_spread=0.12,
    odd_scale=0.35,
    high_origin=2.0,
    dark_blanks=0.85,
    misleading=0.025,
    teacher_doubt=0.05,
    plate_spread=0.045,
    effect_wells=8.0,
    no_dna=0.005,
)
STEP, PASSES = 1.4, 3
SMALL_STEPS = {"half_share": 1.07, "between": 1.1, "seed_credit": 1.1, "amplified": 1.15}
LEAST_GAIN = 0.02  # in points of mean redo
SHARED_SOURCES = {
    "HapMap": ("array-affymetrix", "array-illumina"),
    "ICRISAT": ("kasp-groundnut", "kasp-millet", "kasp-pigeonpea", "kasp-sorghum-impure"),
}
# The search's own settings, and the limits at which a plate goes to review, which redo cannot choose.
SEARCHED = Priors._fields[: Priors._fields.index("margin")]


def redo_function(table):
    arrays = arrays_of(table.plates, table.options)
    truth = np.array([dosage for plate in table.plates for dosage in table.truth_of(plate)], dtype=float)

    @cache
    def redo(priors):
        calls = call_robust(*arrays, DEFAULT_OPTIONS["min_confidence"], priors=as_record(priors)).calls
        return 100 * (calls["dosage"] != truth)[~np.isnan(truth)].mean()

    return redo


def choose(redos):
    def mean_redo(priors):
        return np.mean([redo(priors) for redo in redos])

    best = FIRST_GUESSES
    for name in SEARCHED * PASSES:
        value, step = getattr(best, name), SMALL_STEPS.get(name, STEP)
        moves = [value / step, value * step if value * step < 1 or value >= 1 else (1 + value) / 2]
        moved = min((best._replace(**{name: move}) for move in moves), key=mean_redo)
        if mean_redo(moved) < mean_redo(best) - LEAST_GAIN:
            best = moved
    return best


def main():
    tables = {table.name: table for table in read_labelled() if table.is_diploid}
    redos = {name: redo_function(table) for name, table in tables.items()}
    shared = {name for names in SHARED_SOURCES.values() for name in names}
    rows = {}
    for left_out in [*SHARED_SOURCES.values(), *((name,) for name in tables if name not in shared)]:
        priors = choose([redo for name, redo in redos.items() if name not in left_out])
        with patch("orthocall.scoring.batches.call_robust", partial(call_robust, priors=as_record(priors))):
            rows |= {name: figures(tables[name], tables[name].score()) for name in left_out}
    print_figures(dict(sorted(rows.items())) | means_by_group(rows))


if __name__ == "__main__":
    main()
