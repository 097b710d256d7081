"""Squared distances. Columns are always added in order, so that equal distances tie exactly."""

import numpy as np

from . import kernel

_BETWEEN_CHECKS = 8  # columns, after which it pays to see whether any point is still within reach


@kernel
def squared_distance(points: np.ndarray, i: int, j: int) -> float:
    total = 0.0
    for c in range(points.shape[1]):
        total += (points[i, c] - points[j, c]) ** 2
    return total


@kernel
def distances_within(
    columns: np.ndarray, start: int, query: np.ndarray, limit: float, found: np.ndarray
) -> bool:
    """Fill `found` with the squared distances from `query` to the points from `start` on.

    `columns` holds the points transposed, shape (d, n). Returns False, with `found` unfinished,
    if it turns out early that all of them exceed the `limit`.
    """
    d = len(query)
    for i in range(len(found)):
        found[i] = 0.0
    for c in range(0, d - 3, 4):  # four at a time, so that `found` is loaded and stored less often
        w, x, y, z = query[c], query[c + 1], query[c + 2], query[c + 3]
        for i in range(len(found)):
            at = np.uint64(start + i)
            half = found[i] + (columns[c, at] - w) ** 2 + (columns[c + 1, at] - x) ** 2
            found[i] = half + (columns[c + 2, at] - y) ** 2 + (columns[c + 3, at] - z) ** 2
        if (c + 4) % _BETWEEN_CHECKS == 0:
            within = 0
            for i in range(len(found)):
                within += found[i] <= limit
            if not within:
                return False
    for c in range(d - d % 4, d):
        x = query[c]
        for i in range(len(found)):
            found[i] += (columns[c, np.uint64(start + i)] - x) ** 2
    return True
