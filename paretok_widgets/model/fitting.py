"""From a result to a `Model`. This is the only part of the folder that knows the methods."""

import numpy as np

from ..methods.auto.preparation import Preparation
from ..methods.run import Run
from ..methods.space import Space
from ..summaries.clustering import Clustering
from .model import Model
from .stage import Coordinates, Limits, Stage

_USUAL = 0.99  # the share of the known rows that set what is usual
_NEAR = 3  # neighbours
_ANY = 1e200  # no limit, as JSON has no infinity


def model_of(result: Clustering) -> Model:
    stages = [_stage(cluster, each) for cluster, each in result.steps]
    # Once one of its clusters is split, a stage's own finer partitions no longer apply.
    for i, (_, each) in enumerate(result.steps[:-1]):
        stages[i] = stages[i]._replace(partitions=stages[i].partitions[: each.k])
    return Model(result.data.schema, tuple(stages), result.k, result.by_hand, result.verdict)


def _stage(parent: int, result: Clustering) -> Stage:
    run, coordinates = result.run, _coordinates(result.run)
    limits = _limits(run, coordinates, result.data.coordinates[run.rows])
    return Stage(parent, coordinates, run.anchors, run.partitions, limits)


def _coordinates(run: Run) -> Coordinates:
    done = run.space
    if isinstance(done, Preparation):
        return Coordinates(done.columns, done.offset, done.fences, *done.space)
    assert isinstance(done, Space)
    d = len(done.centre)
    no_logs, no_fences = np.full(d, np.nan), np.outer([-np.inf, np.inf], np.ones(d))
    return Coordinates(np.arange(d), no_logs, no_fences, *done)


def _limits(run: Run, coordinates: Coordinates, known: np.ndarray) -> Limits:
    """Allow what nearly all known rows need, so that about 1 in 100 more like them is novel.

    An anchor reaches as far as its near neighbours, and at least as far as is usual between a row
    and the next. An outlier's reach is cut down, lest it vouch for all around it.
    """
    ends = run.neighbours[:, :_NEAR].T[[0, -1]]
    nearest, radius = (np.linalg.norm(run.points - run.points[end], axis=1) for end in ends)
    scaled, (m, r) = coordinates.scale(known), run.anchors.shape
    rounding = 1e-6 * np.abs(scaled).max()
    reach = np.clip(radius, _usual(nearest), _usual(radius)) + rounding
    margin = np.maximum(np.ptp(scaled, axis=0), np.median(reach))
    bounds = np.array([scaled.min(axis=0) - margin, scaled.max(axis=0) + margin])
    # The axes were fitted to these very rows, which so lose less than new ones: nothing, if few.
    residual = _usual(coordinates.residuals(scaled)) * (m + r) / (m - r) if m > r + 1 else _ANY
    return Limits(reach, bounds, float(residual + rounding))


def _usual(distances: np.ndarray) -> float:
    return float(np.quantile(distances, _USUAL))
