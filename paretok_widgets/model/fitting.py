"""From a result to a `Model`. This is the only part of the folder that knows the methods."""

import numpy as np

from ..methods.run import Run
from ..summaries.clustering import Clustering
from ..summaries.edits import Merge
from .model import Model
from .stage import Limits, Stage

_USUAL = 0.99  # the share of the known rows that set what is usual
_NEAR = 3  # neighbours set an anchor's reach, as the nearest alone may be close by chance
_ROUNDING = 1e-6  # of the largest value; so much is allowed, lest a known row come out novel
_ANY = 1e200  # no limit, as JSON has no infinity


def model_of(result: Clustering) -> Model:
    stages = [_stage(0, result.whole)]
    for edit in result.edits:
        if isinstance(edit, Merge):
            stages[-1] = stages[-1]._replace(merges=(*stages[-1].merges, edit.clusters))
        else:
            stages.append(_stage(edit.cluster, edit.inner))
    schema = result.data.schema
    return Model(schema, tuple(stages), result.k, result.by_hand, result.verdict, result.own_names)


def _stage(parent: int, result: Clustering) -> Stage:
    run = result.run
    limits = _limits(run, result.data.coordinates[run.rows])
    return Stage(parent, run.scaling, run.anchors, run.partitions, limits, result.k, merges=())


def _limits(run: Run, known: np.ndarray) -> Limits:
    """Allow what nearly all known rows need, so that about 1 in 100 more like them is novel.

    An anchor reaches as far as its near neighbours, and at least as far as is usual between a row
    and the next. An outlier's reach is cut down, lest it vouch for all around it.
    """
    ends = run.neighbours[:, :_NEAR].T[[0, -1]]
    nearest, radius = (np.linalg.norm(run.points - run.points[end], axis=1) for end in ends)
    scaled = run.scaling.scale(known)
    m, r = run.anchors.shape
    rounding = _ROUNDING * np.abs(scaled).max()
    reach = np.clip(radius, _usual(nearest), _usual(radius)) + rounding
    margin = np.maximum(np.ptp(scaled, axis=0), np.median(reach))
    bounds = np.array([scaled.min(axis=0) - margin, scaled.max(axis=0) + margin])
    # The axes were fitted to these very rows, which so lose less than new ones: nothing, if few.
    residual = _usual(run.scaling.residuals(scaled)) * (m + r) / (m - r) if m > r + 1 else _ANY
    return Limits(reach, bounds, float(residual + rounding))


def _usual(distances: np.ndarray) -> float:
    return float(np.quantile(distances, _USUAL))
