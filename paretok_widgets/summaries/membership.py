"""How well single points belong to their cluster."""

import numpy as np

from ..graph.neighbours import find_neighbours, nearest_known
from ..methods.run import Run

_WITNESSES = 15  # neighbours on each side that strength compares, so that no stray decides


def far_rows(run: Run) -> np.ndarray:
    """Mark the labelled rows that lie beyond their cluster's fence."""
    points = run.nearest
    return np.maximum(run.radius[points], run.distances) > run.fence[points]


def strength(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return (1 − r²)², where r ≤ 1 is a point's distance to its own cluster over that to others.

    >>> strength(np.array([[0.0], [1.0], [9.0], [10.0]]), np.array([0, 0, 1, 1])).round(2)
    array([0.98, 0.97, 0.97, 0.98])
    """
    held = np.ones(len(points))
    if not labels.any():  # a single cluster
        return held
    for cluster in np.unique(labels):
        inside = labels == cluster
        count = min(_WITNESSES, inside.sum() - 1, (~inside).sum())
        if count:
            own = find_neighbours(points[inside], count).squared.sum(axis=1)
            other = nearest_known(points[~inside], points[inside], count).squared.sum(axis=1)
            held[inside] = 1 - own / np.maximum(other, np.maximum(own, 1e-300))
    return held**2
