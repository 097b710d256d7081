"""Choosing the points and edges to draw when there are too many to draw them all."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

_SMALL_GROUP = 20  # points enough to show where a cluster lies


def one_of_each(partitions: np.ndarray) -> np.ndarray:
    """Return the positions of some points, among them one of every cluster of every partition.

    >>> one_of_each(np.array([[0, 0, 0, 1], [0, 0, 1, 1]])).tolist()
    [0, 2, 3]
    """
    firsts = [np.unique(labels, return_index=True)[1] for labels in partitions]
    return np.unique(np.concatenate(firsts))


def thin(groups: np.ndarray, limit: int, needed: np.ndarray) -> np.ndarray:
    """Return the sorted positions of `limit` random points: all `needed`, and some of each group.

    >>> groups = np.array([0] * 999 + [1])
    >>> chosen = thin(groups, 50, needed=np.array([7]))
    >>> len(chosen), int(groups[chosen].sum()), 7 in chosen
    (50, 1, True)
    """
    if len(groups) <= limit:
        return np.arange(len(groups))
    groups = groups.astype(np.int64)
    groups[needed] = groups.max() + 1 + np.arange(len(needed))
    groups = groups.astype(np.min_scalar_type(groups.max()))  # short integers sort in linear time
    shuffled = np.random.default_rng(0).permutation(len(groups))
    by_group = shuffled[np.argsort(groups[shuffled], kind="stable")]
    sizes = np.bincount(groups)
    sizes = sizes[sizes > 0]
    rank = np.empty(len(groups), np.int64)
    rank[by_group] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    reserved = rank[shuffled] < np.clip(limit // len(sizes), 1, _SMALL_GROUP)
    return np.sort(shuffled[np.argsort(~reserved, kind="stable")[: max(limit, len(sizes))]])


def skeleton(edges: np.ndarray, shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Shrink a tree onto the points `shown`, each taking in the hidden points nearest along it.

    Returns the positions of the edges that remain, and their ends as positions in `shown`.

    >>> kept, ends = skeleton(np.array([[0, 1], [1, 2], [2, 3]]), np.array([0, 3]))
    >>> kept.tolist(), ends.tolist()
    ([1], [[0, 1]])
    """
    n = len(edges) + 1
    tree = coo_array((np.ones(n - 1), tuple(edges.T.astype(np.int32))), (n, n))
    *_, owners = dijkstra(tree, False, indices=shown, return_predecessors=True, min_only=True)
    ends = np.searchsorted(shown, owners[edges])
    kept = np.flatnonzero(ends[:, 0] != ends[:, 1])
    return kept, ends[kept]
