"""The place of one point in another's full neighbour list."""

import numpy as np

from . import kernel
from .distances import squared_distance


@kernel
def neighbour_ranks(points: np.ndarray, pairs: np.ndarray, ranks: np.ndarray) -> None:
    """For each pair (i, j), fill in j's rank among i's neighbours: 1 is the nearest.

    `points` must be sorted by their first column, which bounds the scan around i.
    """
    for p in range(len(pairs)):
        i, j = pairs[p, 0], pairs[p, 1]
        limit = squared_distance(points, i, j)
        ranks[p] = 1
        for step in (-1, 1):
            other = i + step
            while 0 <= other < len(points) and (points[other, 0] - points[i, 0]) ** 2 <= limit:
                d2 = squared_distance(points, i, other)
                ranks[p] += d2 < limit or (d2 == limit and other < j)
                other += step
