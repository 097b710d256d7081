"""Which columns make an axis of the map."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .clustering import Clustering

_MOST_COLUMNS_NAMED = 3  # more would not fit under the map
_MINOR_PART = 0.2  # of the leading column's part; a column with less hardly shapes the axis


class Blend(NamedTuple):
    """The leading columns of an axis."""

    names: list[str]
    rising: list[bool]  # whether the axis grows with each
    share: float  # of the axis's variance that they bring


def blend(result: Clustering, rows: np.ndarray, weights: np.ndarray) -> Blend | None:
    """Take apart an axis that has these `weights` on the points. Distances have no columns.

    A column's part is its weight times its covariance with the axis, over the complete `rows`.
    The parts sum to the axis's variance. For a component they go as its squared loadings.
    """
    data = result.data
    scaling = result.run.scaling
    if data.metric == "precomputed":
        return None
    scaled = scaling.scale(data.coordinates[rows])
    weights = weights if scaling.axes is None else weights @ scaling.axes
    scores = scaled @ weights
    covariances = (scores - scores.mean()) @ scaled
    if reduction := data.reduction:  # back from its axes to the columns
        back = reduction.axes[:, scaling.features] * reduction.spread[:, None]
        weights = back @ (weights / scaling.spread)
        covariances = back @ (covariances * scaling.spread)
        names = replace(data, reduction=None).features
    else:
        every = data.geometry.names(data.features)
        names = [every[i] for i in scaling.features]
    parts = weights * covariances
    if not parts.sum() > 0:
        return None
    leading = np.argsort(-(parts / parts.sum()).round(9), kind="stable")[:_MOST_COLUMNS_NAMED]
    leading = leading[parts[leading] >= _MINOR_PART * parts.max()]
    share = min(parts[leading].sum() / parts.sum(), 1)
    return Blend([names[i] for i in leading], (weights[leading] > 0).tolist(), share)
