"""The two objectives. Both are minimised, and they pull in opposite directions."""

from collections.abc import Iterable

import numpy as np


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the mean of each cluster, shape (k, d)."""
    sums = np.column_stack([np.bincount(labels, column) for column in points.T])
    return sums / np.maximum(np.bincount(labels), 1)[:, None]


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
    return float(link_penalties(neighbours, labels).sum())


def score_partitions(
    points: np.ndarray, neighbours: np.ndarray, partitions: Iterable[np.ndarray]
) -> np.ndarray:
    """Return (connectivity, ss_within) for each row of `partitions`, shape (len(partitions), 2)."""
    pairs = [(connectivity(neighbours, labels), ss_within(points, labels)) for labels in partitions]
    return np.array(pairs).reshape(-1, 2)
