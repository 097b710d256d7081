"""The two objectives. Both are minimised, and they pull in opposite directions."""

from collections.abc import Iterable

import numpy as np

from ..kernels.normal import cluster_means
from ..kernels.objectives import broken_links, within_squares


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the mean of each cluster, shape (k, d)."""
    return cluster_means(*_for_kernel(points, labels))[0]


def ss_within(points: np.ndarray, labels: np.ndarray) -> float:
    """Sum the squared distances from each point to its cluster's centroid.

    >>> ss_within(np.array([[0.0], [2.0], [9.0]]), np.array([0, 0, 1]))
    2.0
    """
    return float(within_squares(*_for_kernel(points, labels)).sum())


def link_penalties(neighbours: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return 1/j where a point's j-th neighbour lies in another cluster and 0 elsewhere."""
    return (labels.take(neighbours) != labels[:, None]) / np.arange(1, neighbours.shape[1] + 1)


def connectivity(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Sum the penalties of all neighbour links that cross between clusters.

    >>> connectivity(np.array([[1, 2], [0, 2], [1, 0]]), np.array([0, 0, 1]))
    2.5
    """
    crossing = crossings(neighbours, labels).sum(axis=0)
    return float((crossing / np.arange(1, len(crossing) + 1)).sum())


def crossings(neighbours: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Count the links that leave each cluster, by the neighbour's rank: shape (k, L)."""
    return broken_links(*_for_kernel(neighbours, labels, np.int64))


def score_partitions(
    points: np.ndarray, neighbours: np.ndarray, partitions: Iterable[np.ndarray]
) -> np.ndarray:
    """Return (connectivity, ss_within) for each row of `partitions`, shape (len(partitions), 2)."""
    pairs = [(connectivity(neighbours, labels), ss_within(points, labels)) for labels in partitions]
    return np.array(pairs).reshape(-1, 2)


def _for_kernel(
    rows: np.ndarray, labels: np.ndarray, dtype: type = float
) -> tuple[np.ndarray, np.ndarray, int]:
    """Return `rows`, `labels` and k in the one form that the kernels are compiled for."""
    labels = np.require(labels, np.int64, ["C", "W"])
    return np.require(rows, dtype, ["C", "W"]), labels, int(labels.max()) + 1
