"""The default method's EM, on seeded data."""

import ast
from pathlib import Path

import numba
import numpy as np
import pytest

import orthocall
from benchmarks.engine_speed import arrays_of
from orthocall.engine.frames import Frame
from orthocall.engine.mixture import Mixture, e_step, log_posterior, m_step, points_in, room_for
from orthocall.engine.priors import DEFAULT_PRIORS, Priors, as_record
from orthocall.engine.robust import call_robust
from orthocall.engine.seeding import seed_mixture
from orthocall.simulation import simulate_batch

MESSY = {"failure_rate": 0.1, "outlier_rate": 0.03, "scatter": 0.05, "bend": 0.15, "strength_spread": 0.2}


@numba.njit
def run_em(signals, most_lines, priors):
    points = points_in(signals, np.zeros(signals.shape[1]), (np.nan, np.nan), Frame((0.0, 0.0), (1.0, 1.0)), 2, priors)
    mixture, room, history = seed_mixture(points, most_lines, priors), room_for(most_lines, points), np.empty(200)
    for step in range(len(history)):
        e_step(points, mixture, room)
        history[step] = log_posterior(points, mixture, room, priors)
        lines = mixture.lines.copy()
        mixture = Mixture(lines, m_step(points, mixture, room, lines, priors))
    return mixture, history


@pytest.mark.parametrize("seed", range(10))
def test_the_likelihood_never_falls(seed):
    wells = simulate_batch(seed, wells=48 * (1 + seed), baseline=(0, 0), **MESSY).batch["plates"][0]["wells"]
    _, history = run_em(np.array([[well[dye] for well in wells] for dye in "xy"]), 5, DEFAULT_PRIORS)
    assert np.diff(history).min() > -1e-6
    assert history[-1] > history[0] + 1


@pytest.mark.parametrize("seed", range(4))
def test_known_parameters_are_recovered(seed):
    random, counts = np.random.default_rng(seed), np.array([1200, 2000, 800])
    angles, radii, widths = np.array([0.06, 0.48, 0.93]), np.array([1.05, 1.3, 1.0]), np.array([0.012, 0.03, 0.02])
    line = np.repeat(np.arange(3), counts)
    spreads = random.normal(size=(2, len(line))) / np.sqrt(random.chisquare(4, len(line)) / 4)
    angle, radius = angles[line] + widths[line] * spreads[0], radii[line] + 0.07 * spreads[1]
    lines = run_em(np.array([radius * (1 - angle), radius * angle]), 3, DEFAULT_PRIORS)[0].lines
    assert lines["angle"] == pytest.approx(angles, abs=0.003)
    assert lines["radius"] == pytest.approx(radii, abs=0.01)
    assert lines["weight"] == pytest.approx(counts / counts.sum(), abs=0.02)
    assert np.sqrt(lines["across"]) == pytest.approx(widths, rel=0.12)
    assert np.sqrt(lines["along"]) == pytest.approx(0.07, rel=0.12)


@pytest.mark.parametrize("seed", range(6))
def test_more_iterations_change_no_call(seed):
    arrays = arrays_of(simulate_batch(seed, 6, 96 * (1 + seed), **MESSY).batch["plates"], {})
    settled, longer = (
        call_robust(*arrays, 0.65, priors=as_record(Priors(tolerance=tolerance))).calls
        for tolerance in (Priors().tolerance, 1e-7)
    )
    # Only a well at the very limit of confidence can fall either side of it.
    differ = settled["dosage"] != longer["dosage"]
    assert longer["confidence"][differ] == pytest.approx(0.65, abs=0.03)


def test_compiled_code_holds_no_comprehension():
    """With one, numba drops writes to arrays inside named tuples."""
    compiled = [
        node
        for path in Path(orthocall.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.FunctionDef)
        and {"step", "inlined", "leaf", "kernel"} & {ast.unparse(mark) for mark in node.decorator_list}
    ]
    assert len(compiled) > 40
    assert [node.name for node in compiled if any(isinstance(part, ast.comprehension) for part in ast.walk(node))] == []
