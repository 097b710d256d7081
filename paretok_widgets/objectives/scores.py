"""The two objectives. Both are minimised, and they pull in opposite directions."""

import numpy as np
from numpy.typing import ArrayLike

from ..kernels.normal import cluster_means
from ..kernels.objectives import broken_links, within_squares


def score_partitions(
    points: np.ndarray, neighbours: np.ndarray, partitions: ArrayLike
) -> np.ndarray:
    """Place partitions on the two objectives.

    Parameters
    ----------
    points : array of shape (n, d)
    neighbours : array of shape (n, L)
        Each point's nearest others, nearest first.
    partitions : array of shape (c, n)

    Returns
    -------
    array of shape (c, 2)
        Connectivity, to which a point's j-th neighbour adds 1/j if it lies in another cluster,
        and the `sums_of_squares`.

    Examples
    --------
    >>> points, neighbours = np.array([[0.0], [2.0], [9.0]]), np.array([[1, 2], [0, 2], [1, 0]])
    >>> score_partitions(points, neighbours, [[0, 0, 1]]).tolist()
    [[2.5, 2.0]]

    References
    ----------
    Handl and Knowles (2007), An evolutionary approach to multiobjective clustering, IEEE
    Transactions on Evolutionary Computation 11(1).
    """
    stack = _for_kernel(partitions, np.int64).reshape(-1, len(points))
    broken = broken_links(_for_kernel(neighbours, np.int64), stack)
    connectivity = (broken / np.arange(1, neighbours.shape[1] + 1)).sum(axis=1)
    return np.column_stack([connectivity, sums_of_squares(points, stack)])


def sums_of_squares(points: np.ndarray, partitions: ArrayLike) -> np.ndarray:
    """For each partition, sum the squared distances from the points to their clusters' centroids.

    >>> sums_of_squares(np.array([[0.0], [2.0], [9.0]]), [[0, 0, 1], [0, 1, 2]]).tolist()
    [2.0, 0.0]
    """
    stack = _for_kernel(partitions, np.int64)
    return within_squares(_for_kernel(points, float), stack, stack.max(axis=1) + 1).sum(axis=1)


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the mean of each cluster, shape (k, d)."""
    k = int(labels.max()) + 1
    return cluster_means(_for_kernel(points, float), _for_kernel(labels, np.int64), k)[0]


def link_penalties(neighbours: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return 1/j where a point's j-th neighbour lies in another cluster and 0 elsewhere."""
    return (labels.take(neighbours) != labels[:, None]) / np.arange(1, neighbours.shape[1] + 1)


def _for_kernel(values: ArrayLike, dtype: type) -> np.ndarray:
    """Return the one form of array that the kernels are compiled for."""
    return np.require(values, dtype, ["C", "W"])
