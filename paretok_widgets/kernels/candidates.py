"""The pairs of points that a minimum spanning tree might join."""

import numpy as np

from . import kernel
from .distances import distances_within, squared_distance


@kernel
def candidate_edges(
    points: np.ndarray,
    columns: np.ndarray,
    neighbours: np.ndarray,
    start: int,
    stop: int,
    edges: np.ndarray,
    squared: np.ndarray,
) -> int:
    """Find the pairs of points that no neighbour of either end rules out.

    The longest side of a triangle is in no minimum spanning tree. Sides compare by
    (length, lower end, higher end).

    Parameters
    ----------
    points : array of shape (n, d)
    columns : array of shape (d, n)
        The same, transposed.
    neighbours : array of shape (n, L)
    start, stop : int
        The range of the lower ends to look at.
    edges, squared : arrays with room for every such pair
        They receive the pairs that are left, and their squared lengths.

    Returns
    -------
    int
        How many are left.
    """
    n, count = len(points), 0
    lengths = np.empty(n)
    for i in range(start, stop):
        distances_within(columns, np.int64(0), points[i], np.inf, lengths)
        for j in range(i + 1, n):
            longest = False
            for near, far in ((j, i), (i, j)):
                for rank in range(neighbours.shape[1]):
                    third = neighbours[near, rank]
                    if longest or third == far:  # from here on, the side from `near` is longer
                        break
                    side = lengths[third] if far == i else squared_distance(points, third, far)
                    longest = side < lengths[j] or (side == lengths[j] and third < near)
            if not longest:
                edges[count, 0], edges[count, 1], squared[count] = i, j, lengths[j]
                count += 1
    return count
