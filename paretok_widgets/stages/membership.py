"""How well single points belong: settling those on a border, their firmness, and outliers."""

import numpy as np

from ..kernels.axis import is_round
from .neighbours import find_neighbours, nearest_known

_SETTLING_ROUNDS = 10
_WITNESSES = 5  # neighbours on each side that firmness compares
_FENCE = 2.0  # interquartile ranges of log radius; flags about 1% of a normal cloud


def settle_borders(
    points: np.ndarray,
    neighbours: np.ndarray,
    radius: np.ndarray,
    partitions: np.ndarray,
    k: int,
    copies: np.ndarray,
) -> np.ndarray:
    """Where round clusters touch, give each border point to the one whose bell fits it best.

    Pieces of the tree have ragged edges. A point that moves takes a neighbour's labels at every
    k, so the returned `partitions` are still nested. Points follow their first `copies`.
    """
    labels, finest = partitions[k - 1], partitions[-1]
    round_ = np.array([is_round(points, radius, np.flatnonzero(labels == c)) for c in range(k)])
    like = np.arange(len(points))  # whose labels each point has
    options = np.column_stack([like, neighbours])
    for _ in range(_SETTLING_ROUNDS):
        own, theirs = labels[like], labels[like][options]
        allowed = round_[theirs] & round_[own, None] & (theirs != own[:, None])
        border = np.flatnonzero(allowed.any(axis=1))
        allowed[:, 0] = True
        fits = np.column_stack([_log_bell(points[own == c], points[border]) for c in range(k)])
        fits = np.where(allowed[border], np.take_along_axis(fits, theirs[border], axis=1), -np.inf)
        moved, gain = like.copy(), np.zeros(len(points))
        moved[border] = like[options[border, fits.argmax(axis=1)]]
        gain[border] = fits.max(axis=1) - fits[:, 0]
        # No cluster at any k may be emptied: in each, the point that would gain least stays.
        order = np.lexsort((gain[copies], finest[like]))
        stay = copies[order[np.unique(finest[like[order]], return_index=True)[1]]]
        moved[stay] = like[stay]
        if np.array_equal(labels[moved[copies]], own):
            break
        like = moved[copies]
    return partitions[:, like]


def _log_bell(cluster: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Return the log density at `queries` of a normal cloud with the cluster's size and shape."""
    n, d = cluster.shape
    centre = cluster.mean(axis=0)
    variances, axes = np.linalg.eigh((cluster - centre).T @ (cluster - centre) / n)
    variances = (n * np.abs(variances) + d * variances.mean()) / (n + d) + 1e-300
    squared = (((queries - centre) @ axes) ** 2 / variances).sum(axis=1)
    return np.log(n) - (np.log(variances).sum() + squared) / 2


def firmness(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return 1 − (distance to its own cluster / distance to any other)², kept within 0…1.

    >>> firmness(np.array([[0.0], [1.0], [9.0], [10.0]]), np.array([0, 0, 1, 1])).round(2)
    array([0.99, 0.98, 0.98, 0.99])
    """
    firm = np.ones(len(points))
    for cluster in np.unique(labels) if labels.any() else ():
        inside = labels == cluster
        count = min(_WITNESSES, inside.sum() - 1, (~inside).sum())
        if count:
            own = find_neighbours(points[inside], count).squared.sum(axis=1)
            other = nearest_known(points[~inside], points[inside], count).squared.sum(axis=1)
            firm[inside] = 1 - own / np.maximum(other, np.maximum(own, 1e-300))
    return firm


def outlier_fences(radius: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return for each point the neighbourhood radius that is far out for its cluster (Tukey)."""
    fences = np.empty(len(radius))
    for cluster in np.unique(labels):
        low, high = np.quantile(radius[labels == cluster], [0.25, 0.75])
        spread = (high / low) ** _FENCE if low else np.inf
        fences[labels == cluster] = max(high, 1e-300) * max(spread, 2)
    return fences
