"""Exact nearest neighbours. Of equally distant points, the one with the lower index is nearer."""

from typing import NamedTuple

import numpy as np

from ..kernels import kdtree
from ..pacing import in_blocks

_COST = 10  # of a query, in cells, for each of its coordinates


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
    found = _query(tree, tree.columns.T, count, skip=tree.order)
    back = np.argsort(tree.order)
    return Neighbours(found[0][back], found[1][back])


def nearest_known(known: np.ndarray, queries: np.ndarray, count: int = 1) -> Neighbours:
    """Find the `count` points of `known` that lie nearest to each of `queries`.

    >>> nearest_known(np.array([[0.0], [10.0]]), np.array([[7.0]]))
    Neighbours(indices=array([[1]]), squared=array([[9.]]))
    """
    nothing = np.full(len(queries), -1)
    return _query(kdtree.build(known), queries, count, skip=nothing)


def _query(tree: kdtree.KDTree, queries: np.ndarray, count: int, skip: np.ndarray) -> Neighbours:
    found = Neighbours(np.empty((len(queries), count), np.int64), np.empty((len(queries), count)))

    def fill(block: slice) -> None:
        nearest = kdtree.nearest(tree, queries[block], count, skip[block])
        found.indices[block], found.squared[block] = nearest

    in_blocks(fill, len(queries), _COST * queries.shape[1])
    return found
