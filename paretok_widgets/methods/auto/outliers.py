"""Rows that lie far from the rest."""

import numpy as np

from ... import tuning
from ...graph.neighbours import Neighbours, nearest_known
from ...kernels.normal import TINY


def handful(n: int) -> int:
    """Return how many of `n` rows are too few to be a cluster: a handful, and under a tenth."""
    return min(tuning.HANDFUL, n // tuning.HANDFUL_PARTS)


def odd_rows(points: np.ndarray, neighbours: Neighbours) -> np.ndarray:
    """Find the handful of points, if any, that lie far from all the rest, alone or together.

    Returns their positions.

    >>> points = np.append(np.arange(40.0), [500, 501])[:, None]
    >>> from paretok_widgets.graph.neighbours import find_neighbours
    >>> odd_rows(points, find_neighbours(points, 10)).tolist()
    [40, 41]
    """
    if len(points) < tuning.ROWS_TO_JUDGE:
        return np.empty(0, int)
    count = handful(len(points))
    radius = np.sqrt(neighbours.squared[:, count - 1])
    usual = np.sort(radius)[-1 - count]
    limit = tuning.OUTLYING * (usual or np.inf)
    sparse = np.flatnonzero(radius > limit)
    _, squared = nearest_known(np.delete(points, sparse, axis=0), points[sparse])
    return sparse[np.sqrt(squared[:, 0]) > limit]


def outlier_fences(radius: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return for each point the neighbourhood radius that is far out for its cluster.

    That is `FENCE_RANGES` interquartile ranges above the upper quartile, on a log scale.

    References
    ----------
    Tukey (1977), Exploratory Data Analysis, Addison-Wesley.
    """
    fences = np.empty(len(radius))
    for cluster in np.unique(labels):
        low, high = np.quantile(radius[labels == cluster], [0.25, 0.75])
        spread = (high / low) ** tuning.FENCE_RANGES if low else np.inf
        fences[labels == cluster] = max(high, TINY) * max(spread, tuning.OUTLYING)
    return fences
