"""Exact nearest neighbours. Of equally distant points, the one with the lower index is nearer."""

from typing import NamedTuple

import numpy as np

from ..kernels import kdtree


class Neighbours(NamedTuple):
    """Each point's nearest others, nearest first."""

    indices: np.ndarray  # (n, L)
    squared: np.ndarray  # (n, L) squared distances


def find_neighbours(points: np.ndarray, count: int) -> Neighbours:
    """Find `count` neighbours of every point, or all the others if there are fewer.

    >>> find_neighbours(np.array([[0.0], [1.0], [5.0]]), 1).indices.ravel()
    array([1, 0, 1])
    """
    count = min(count, len(points) - 1)
    tree = kdtree.build(points)
    # Querying in the tree's own order keeps the leaves in cache.
    found = kdtree.nearest(tree, tree.columns.T, count, skip=tree.order)
    back = np.argsort(tree.order)
    return Neighbours(found[0][back], found[1][back])


def nearest_known(known: np.ndarray, queries: np.ndarray, count: int = 1) -> Neighbours:
    """Find the `count` points of `known` that lie nearest to each of `queries`.

    >>> nearest_known(np.array([[0.0], [10.0]]), np.array([[7.0]]))
    Neighbours(indices=array([[1]]), squared=array([[9.]]))
    """
    nothing = np.full(len(queries), -1)
    return Neighbours(*kdtree.nearest(kdtree.build(known), queries, count, skip=nothing))
