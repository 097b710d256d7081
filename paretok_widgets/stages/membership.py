"""How well single points belong: their firmness, and which are outliers."""

import numpy as np

from .neighbours import find_neighbours, nearest_known

_WITNESSES = 15  # neighbours on each side that firmness compares
_FENCE = 2.0  # interquartile ranges of log radius; flags about 1% of a normal cloud


def firmness(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return (1 − r²)², where r ≤ 1 is a point's distance to its own cluster over that to others.

    >>> firmness(np.array([[0.0], [1.0], [9.0], [10.0]]), np.array([0, 0, 1, 1])).round(2)
    array([0.98, 0.97, 0.97, 0.98])
    """
    firm = np.ones(len(points))
    for cluster in np.unique(labels) if labels.any() else ():
        inside = labels == cluster
        count = min(_WITNESSES, inside.sum() - 1, (~inside).sum())
        if count:
            own = find_neighbours(points[inside], count).squared.sum(axis=1)
            other = nearest_known(points[~inside], points[inside], count).squared.sum(axis=1)
            firm[inside] = 1 - own / np.maximum(other, np.maximum(own, 1e-300))
    return firm**2


def outlier_fences(radius: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return for each point the neighbourhood radius that is far out for its cluster (Tukey)."""
    fences = np.empty(len(radius))
    for cluster in np.unique(labels):
        low, high = np.quantile(radius[labels == cluster], [0.25, 0.75])
        spread = (high / low) ** _FENCE if low else np.inf
        fences[labels == cluster] = max(high, 1e-300) * max(spread, 2)
    return fences
