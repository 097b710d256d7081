"""How rows move between clusters as k grows, as R's clustree shows it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np


def overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Count the rows in each pair of clusters of two partitions. Rows labelled -1 do not count.

    >>> overlaps(np.array([0, 0, 1, -1]), np.array([0, 1, 1, 0])).tolist()
    [[1, 1], [0, 1]]
    """
    both = (first >= 0) & (second >= 0)
    shape = (int(first.max()) + 1, int(second.max()) + 1)
    pairs = first[both].astype(np.int64) * shape[1] + second[both]
    return np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)


def flows(partitions: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Count the rows that go from each cluster of a partition to each cluster of the next."""
    return [overlaps(before, after) for before, after in pairwise(partitions)]
