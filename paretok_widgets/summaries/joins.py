"""How the clusters on show join into one, by average linkage.

A join's height is the mean distance from a row of one branch to a row of the other. SciPy's
`linkage` cannot start from clusters of given sizes, nor keep them whole.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from .clustering import Clustering
from .measured import Measured, measured_rows

SMALL_TABLE = 60  # rows that are few enough to be named in a picture


class Joins(NamedTuple):
    measured: Measured
    by_row: bool  # whether the leaves are the measured rows, or else the clusters
    linkage: np.ndarray  # as SciPy's: a join's two branches, its height, and its count of leaves
    inside: np.ndarray  # by cluster: the mean distance between two of its rows


def joins(result: Clustering) -> Joins:
    """Join the clusters. In a small table, first join the rows inside each."""
    measured = measured_rows(result)
    labels = measured.labels
    distances = cdist(measured.points, measured.points)
    members = np.eye(result.k)[labels]
    counts = np.bincount(labels)
    sums = members.T @ distances @ members
    inside = sums.diagonal() / np.maximum(counts * (counts - 1), 1)
    if by_row := len(labels) <= SMALL_TABLE:
        linkage = average_linkage(distances, np.ones(len(labels)), labels)
    else:
        linkage = average_linkage(sums / np.outer(counts, counts), result.sizes, np.zeros(result.k))
    return Joins(measured, by_row, linkage, inside)


def average_linkage(distances: np.ndarray, sizes: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Join leaves of these `sizes`, the nearest first, but none across `groups` until it must.

    >>> line = np.array([0.0, 1, 5])
    >>> average_linkage(abs(line - line[:, None]), np.ones(3), np.array([0, 1, 1])).tolist()
    [[1.0, 2.0, 4.0, 2.0], [0.0, 3.0, 3.0, 3.0]]
    """
    n = len(sizes)
    distances = distances.copy()
    sizes = sizes.astype(float)
    nodes = np.arange(n)
    leaves = np.ones(n)
    waiting = ~np.eye(n, dtype=bool)
    alike = groups == groups[:, None]
    linkage = np.empty((n - 1, 4))
    for step in range(n - 1):
        allowed = waiting & alike if (waiting & alike).any() else waiting
        a, b = divmod(int(np.where(allowed, distances, np.inf).argmin()), n)
        linkage[step] = nodes[a], nodes[b], distances[a, b], leaves[a] + leaves[b]
        # The new branch takes the place of a.
        distances[a] = distances[:, a] = np.average(distances[[a, b]], 0, sizes[[a, b]])
        nodes[a] = n + step
        sizes[a] = sizes[a] + sizes[b]
        leaves[a] = leaves[a] + leaves[b]
        waiting[b] = waiting[:, b] = False
    return linkage
