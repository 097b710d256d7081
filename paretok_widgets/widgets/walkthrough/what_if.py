"""Questions that a reader asks of a finished run: another cut, another number of neighbours."""

import numpy as np

from ...graph.cuts import observed_components


def neighbours_of(points: np.ndarray, point: int, count: int) -> np.ndarray:
    """Return one point's nearest others, nearest first, with ties going to the lower index.

    >>> neighbours_of(np.array([[0.0], [1.0], [2.0], [2.5]]), 1, 2).tolist()
    [0, 2]
    """
    order = np.square(points - points[point]).sum(axis=1).argsort(kind="stable")
    return order[order != point][:count]


def cut_or_restore(
    labels: np.ndarray, edges: np.ndarray, edge: int, ends: np.ndarray
) -> np.ndarray:
    """Join the clusters of two points, or part their one cluster at a tree's edge between them.

    >>> chain = np.array([[0, 1], [1, 2], [2, 3]])
    >>> cut_or_restore(np.array([0, 0, 0, 1]), chain, 0, chain[0]).tolist()
    [2, 0, 0, 1]
    >>> cut_or_restore(np.array([0, 0, 0, 1]), chain, 2, chain[2]).tolist()
    [0, 0, 0, 0]
    """
    first, second = labels[ends]
    if first != second:
        return np.where(labels == second, first, labels)
    sides = observed_components(edges, [edge])
    return np.where((labels == first) & (sides == sides[ends[0]]), labels.max() + 1, labels)
