"""Rows that lie far from the rest."""

import numpy as np

from ...graph.neighbours import find_neighbours
from . import tuning


def odd_rows(points: np.ndarray) -> np.ndarray:
    """Find the handful of points, if any, that lie far from all the rest, alone or together.

    A handful is too few to fill a neighbourhood, and under a tenth of the points.
    """
    if len(points) < tuning.FEW:
        return np.empty(0, int)
    handful = min(tuning.NEIGHBOURS - 1, len(points) // 10)
    radius = np.sqrt(find_neighbours(points, handful).squared[:, -1])
    usual = np.sort(radius)[-1 - handful]
    return np.flatnonzero(radius > tuning.OUTLYING * (usual or np.inf))


def outlier_fences(radius: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return for each point the neighbourhood radius that is far out for its cluster.

    This is Tukey's fence on the log of the radius. It flags about 1% of a normal cloud.
    """
    fences = np.empty(len(radius))
    for cluster in np.unique(labels):
        low, high = np.quantile(radius[labels == cluster], [0.25, 0.75])
        spread = (high / low) ** tuning.OUTLYING if low else np.inf
        fences[labels == cluster] = max(high, 1e-300) * max(spread, tuning.OUTLYING)
    return fences
