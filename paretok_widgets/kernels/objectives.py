"""The two objectives, for a stack of partitions."""

import numpy as np

from . import kernel
from .normal import cluster_means


@kernel
def broken_links(neighbours: np.ndarray, stack: np.ndarray) -> np.ndarray:
    """Count the neighbour links between clusters, by partition and rank: shape (c, L).

    >>> broken_links(np.array([[1, 2], [0, 2], [1, 0]]), np.array([[0, 0, 1]])).tolist()
    [[1, 3]]
    """
    counts = np.zeros((len(stack), neighbours.shape[1]), np.int64)
    for row in range(len(stack)):
        for i in range(len(neighbours)):
            own = stack[row, i]
            for rank in range(neighbours.shape[1]):
                counts[row, rank] += stack[row, np.uint64(neighbours[i, rank])] != own
    return counts


@kernel
def within_squares(points: np.ndarray, stack: np.ndarray, ks: np.ndarray) -> np.ndarray:
    """Sum the squared offsets from the clusters' centres, by partition and column: shape (c, d).

    >>> within_squares(np.array([[0.0], [2], [9]]), np.array([[0, 0, 1]]), np.array([2])).tolist()
    [[2.0]]
    """
    squares = np.zeros((len(stack), points.shape[1]))
    for row in range(len(stack)):
        centres, _ = cluster_means(points, stack[row], ks[row])
        for i in range(len(points)):
            own = np.uint64(stack[row, i])
            for c in range(points.shape[1]):
                squares[row, c] += (points[i, c] - centres[own, c]) ** 2
    return squares
