"""Questions that a reader asks of a finished run: another cut, another number of neighbours."""

from collections.abc import Iterable

import numpy as np

from ...graph.cuts import observed_components
from ...graph.partitions import carry_labels


def neighbours_of(points: np.ndarray, point: int, count: int) -> np.ndarray:
    """Return one point's nearest others, nearest first, with ties going to the lower index.

    >>> neighbours_of(np.array([[0.0], [1.0], [2.0], [2.5]]), 1, 2).tolist()
    [0, 2]
    """
    order = np.square(points - points[point]).sum(axis=1).argsort(kind="stable")
    return order[order != point][:count]


def hand_cut(edges: np.ndarray, cut: Iterable[int], before: np.ndarray) -> np.ndarray:
    """Label the parts of a tree, each keeping where it can the label it mostly had `before`.

    >>> hand_cut(np.array([[0, 1], [1, 2], [2, 3]]), [0], before=np.array([0, 0, 0, 0])).tolist()
    [1, 0, 0, 0]
    """
    return carry_labels(before, observed_components(edges, cut))
