"""Orthogonal clustering as published: EM over lines through the origin, each fitted by weighted SVD."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from orthocall.engine.priors import DEFAULT_PRIORS
from orthocall.engine.quality import Outcome, assess
from orthocall.engine.records import (
    CALL,
    DOSAGES,
    FEWEST_WELLS,
    NONE,
    Floats,
    Reason,
    Record,
    Records,
    Role,
    Scores,
    Verdict,
    no_calls,
    no_fits,
)
from orthocall.engine.robust import lone_context

_MAX_ITERATIONS = 300
_TOLERANCE = 1e-8  # in log likelihood a point
_VARIANCE_FLOOR = 1e-8  # as a share of the points' mean square
_EMPTY = 1e-3  # in points
_OUTLIER_DISTANCE = 3.5  # in standard deviations, from every line


@dataclass(frozen=True)
class LineMixture:
    directions: Floats  # shape (lines, 2), unit vectors
    variances: Floats  # the published sigma squared: half the variance of the distance
    weights: Floats
    posteriors: Floats  # shape (points, lines)
    log_likelihoods: tuple[float, ...]  # one an iteration, under the published density


def fit_mixture(points: Floats, lines: int) -> LineMixture:
    """Fit `lines` lines to `points`, shape (n, 2), from the best of three hard starts."""
    angles = np.arctan2(points[:, 1] - points[:, 0], points.sum(axis=1))
    ordered = np.sort(angles)
    widest_gaps = np.sort(np.argsort(np.diff(ordered))[::-1][: lines - 1])
    cuts = (
        np.linspace(np.quantile(angles, 0.02), np.quantile(angles, 0.98), lines + 1)[1:-1],
        np.quantile(angles, np.linspace(0, 1, lines + 1)[1:-1]),
        ordered[widest_gaps + 1],
    )
    mixtures = [_iterate(points, np.eye(lines)[np.digitize(angles, cut)]) for cut in cuts]
    return max(mixtures, key=lambda mixture: (len(mixture.weights), _information(points, mixture)))


def choose_mixture(points: Floats, most_lines: int) -> LineMixture:
    """The number of lines with the best BIC."""
    mixtures = [fit_mixture(points, lines) for lines in range(1, most_lines + 1)]
    return max(mixtures, key=lambda mixture: _information(points, mixture))


def _iterate(points: Floats, posteriors: Floats) -> LineMixture:
    history: list[float] = []
    for _ in range(_MAX_ITERATIONS):
        filled = posteriors.sum(axis=0) > _EMPTY
        if not filled.all():
            posteriors, history = posteriors[:, filled], []
        directions, variances, weights = _maximise(points, posteriors)
        posteriors, log_likelihood = _expect(points, directions, variances, weights)
        history.append(log_likelihood)
        if len(history) > 1 and history[-1] - history[-2] < _TOLERANCE * len(points):
            break
    return LineMixture(directions, variances, weights, posteriors, tuple(history))


def _maximise(points: Floats, posteriors: Floats) -> tuple[Floats, Floats, Floats]:
    weighted = np.sqrt(posteriors.T)[:, :, None] * points
    directions = np.linalg.svd(weighted, full_matrices=False)[2][:, 0]
    directions *= np.where(directions.sum(axis=1) < 0, -1, 1)[:, None]
    counts = posteriors.sum(axis=0)
    variances = (posteriors * _distances(points, directions) ** 2).sum(axis=0) / (2 * counts)
    return directions, np.maximum(variances, _VARIANCE_FLOOR * np.mean(points**2)), counts / counts.sum()


def _expect(points: Floats, directions: Floats, variances: Floats, weights: Floats) -> tuple[Floats, float]:
    joint = np.log(weights / (2 * np.pi * variances)) - _distances(points, directions) ** 2 / (2 * variances)
    total = np.logaddexp.reduce(joint, axis=1)
    return np.exp(joint - total[:, None]), float(total.sum())


def _distances(points: Floats, directions: Floats) -> Floats:
    """Signed, shape (points, lines)."""
    return points @ (directions[:, ::-1] * [-1, 1]).T


def _information(points: Floats, mixture: LineMixture) -> float:
    """BIC on the normal density of the distance. The published density is not normalised, so cannot compare fits."""
    variances = 2 * mixture.variances
    squares = _distances(points, mixture.directions) ** 2
    joint = np.log(mixture.weights / np.sqrt(2 * np.pi * variances)) - squares / (2 * variances)
    return float(np.logaddexp.reduce(joint, axis=1).sum() - (3 * len(variances) - 1) * np.log(len(points)) / 2)


def call_classic(
    wells: Records, entries: Records, min_confidence: float, lines: int | None, origin: tuple[float, float]
) -> Outcome:
    """Call `wells` (WELL) of `entries` (ENTRY), each entry alone."""
    fits, calls = no_fits(len(entries)), no_calls(len(wells))
    fits["layout"]["origin"] = origin
    probabilities = np.full((len(wells), DOSAGES), np.nan)
    fitted = []
    for index, (entry, fit) in enumerate(zip(entries, fits, strict=True)):
        own = wells[entry["start"] : entry["stop"]]
        subjects = entry["start"] + np.flatnonzero((own["role"] <= Role.CONTROL) & ~np.isnan(own["x"]))
        points = np.column_stack([wells["x"][subjects], wells["y"][subjects]]) - origin
        if len(points) < FEWEST_WELLS or (points == points[0]).all():
            fit["verdict"] = Verdict.TOO_FEW_WELLS if len(points) < FEWEST_WELLS else Verdict.NO_SIGNAL
            continue
        fit["layout"]["unit"] = unit = np.abs(points).max()
        points /= unit
        most_lines = entry["ploidy"] + 1
        mixture = fit_mixture(points, min(lines, most_lines)) if lines else choose_mixture(points, most_lines)
        dosages = _name_by_angle(mixture.directions, entry["ploidy"])
        probabilities[subjects] = 0
        probabilities[np.ix_(subjects, dosages)] = mixture.posteriors
        calls[subjects] = _call_points(points, mixture, dosages, min_confidence)
        fitted.append((index, unit, mixture, dosages))

    outcome = assess(wells, entries, Scores(fits, calls, probabilities), lone_context(wells, entries), DEFAULT_PRIORS)
    for index, unit, mixture, dosages in fitted:
        # Report the published lines, which are not quite those through the clusters' centres.
        outcome.clusters["angle"][index, dosages] = np.degrees(np.arctan2(*mixture.directions.T[::-1]))
        outcome.clusters["spread"][index, dosages] = np.sqrt(2 * mixture.variances) * unit
        outcome.clusters["weight"][index, dosages] = mixture.weights
    return outcome


def _name_by_angle(directions: Floats, ploidy: int) -> Records:
    """The rising dosages whose ideal angles lie nearest the lines'."""
    angles = np.arctan2(directions[:, 1], directions[:, 0])
    ideal = np.arctan2(np.arange(ploidy + 1), np.arange(ploidy, -1, -1))
    choices = np.array(list(combinations(range(ploidy + 1), len(angles))))
    best = choices[((ideal[choices] - np.sort(angles)) ** 2).sum(axis=1).argmin()]
    return np.asarray(best[np.argsort(np.argsort(angles))])


def _call_points(points: Floats, mixture: LineMixture, dosages: Records, min_confidence: float) -> Record:
    calls = np.zeros(len(points), CALL)
    calls["confidence"] = mixture.posteriors.max(axis=1)
    deviations = np.abs(_distances(points, mixture.directions)) / np.sqrt(2 * mixture.variances)
    calls["reason"][calls["confidence"] < min_confidence] = Reason.AMBIGUOUS
    calls["reason"][deviations.min(axis=1) > _OUTLIER_DISTANCE] = Reason.OUTLIER
    calls["dosage"] = np.where(calls["reason"] == Reason.CALLED, dosages[mixture.posteriors.argmax(axis=1)], NONE)
    return calls
