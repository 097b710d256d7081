"""Bookkeeping for a stack of partitions: an array of labels with a partition in each row."""

import numpy as np

from . import kernel


@kernel
def renumber(stack: np.ndarray) -> np.ndarray:
    """Number each row's clusters in the order that they first appear, in place; return each k.

    Equal partitions so get equal rows.

    >>> stack = np.array([[2, 2, 0], [1, 0, 2]])
    >>> renumber(stack).tolist(), stack.tolist()
    ([2, 3], [[0, 0, 1], [0, 1, 2]])
    """
    ks = np.zeros(len(stack), np.int64)
    for row in range(len(stack)):
        highest = 0
        for i in range(stack.shape[1]):
            highest = max(highest, stack[row, i])
        ranks = np.zeros(highest + 1, np.int64)  # from 1, and 0 until the cluster is met
        for i in range(stack.shape[1]):
            own = stack[row, i]
            if not ranks[own]:
                ks[row] += 1
                ranks[own] = ks[row]
            stack[row, i] = ranks[own] - 1
    return ks


@kernel
def cluster_sums(stack: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
    """Add up the points' whole `weights` by cluster, for each row: shape (c, k).

    >>> cluster_sums(np.array([[0, 0, 1]]), np.array([1, 10, 100]), 3).tolist()
    [[11, 100, 0]]
    """
    sums = np.zeros((len(stack), k), np.int64)
    for row in range(len(stack)):
        for i in range(stack.shape[1]):
            sums[row, np.uint64(stack[row, i])] += weights[i]
    return sums


@kernel
def sort_members(stack: np.ndarray, places: np.ndarray, members: np.ndarray) -> None:
    """Write each cluster's points into `members`, from its entry in `places` on.

    `places` has shape (c, k), and is used up. A cluster whose place is negative is skipped.
    """
    for row in range(len(stack)):
        for i in range(stack.shape[1]):
            own = np.uint64(stack[row, i])
            if places[row, own] >= 0:
                members[places[row, own]] = i
                places[row, own] += 1
