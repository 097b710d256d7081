"""The two objectives. Both are minimised, and they pull in opposite directions."""

from collections.abc import Iterable

import numpy as np

from ..kernels.normal import cluster_means


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the mean of each cluster, shape (k, d)."""
    points, labels = np.require(points, float, ["C", "W"]), np.require(labels, np.int64, ["C", "W"])
    return cluster_means(points, labels, labels.max() + 1)[0]


def ss_within(points: np.ndarray, labels: np.ndarray) -> float:
    """Sum the squared distances from each point to its cluster's centroid.

    >>> ss_within(np.array([[0.0], [2.0], [9.0]]), np.array([0, 0, 1]))
    2.0
    """
    return float(np.square(points - centroids(points, labels).take(labels, axis=0)).sum())


def link_penalties(neighbours: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return 1/j where a point's j-th neighbour lies in another cluster and 0 elsewhere."""
    return (labels.take(neighbours) != labels[:, None]) / np.arange(1, neighbours.shape[1] + 1)


def connectivity(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Sum the penalties of all neighbour links that cross between clusters.

    >>> connectivity(np.array([[1, 2], [0, 2], [1, 0]]), np.array([0, 0, 1]))
    2.5
    """
    crossing = np.count_nonzero(labels.take(neighbours) != labels[:, None], axis=0)
    return float((crossing / np.arange(1, len(crossing) + 1)).sum())


def score_partitions(
    points: np.ndarray, neighbours: np.ndarray, partitions: Iterable[np.ndarray]
) -> np.ndarray:
    """Return (connectivity, ss_within) for each row of `partitions`, shape (len(partitions), 2)."""
    pairs = [(connectivity(neighbours, labels), ss_within(points, labels)) for labels in partitions]
    return np.array(pairs).reshape(-1, 2)
