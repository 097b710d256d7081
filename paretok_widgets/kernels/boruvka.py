"""Borůvka's algorithm, on top of the k-d tree. All distances are squared."""

import numpy as np

from . import kernel
from .forest import root
from .kdtree import MIXED, KDTree, search


@kernel
def boruvka(
    tree: KDTree,
    points: np.ndarray,
    neighbours: np.ndarray,
    squared: np.ndarray,
    edges: np.ndarray,
    lengths: np.ndarray,
) -> None:
    """Find the exact minimum spanning tree.

    In each round, every part of the forest takes its shortest edge to another part, which at least
    halves their number. Edges compare by (length, lower end, higher end).

    Parameters
    ----------
    tree : KDTree
    points : array of shape (n, d)
    neighbours, squared : arrays of shape (n, L)
        Each point's nearest others and their distances. They spare most searches of the `tree`.
    edges, lengths : arrays of n - 1 rows
        They receive the edges, in no useful order, and their squared lengths.

    References
    ----------
    March, Ram and Gray (2010), Fast Euclidean minimum spanning tree, Proceedings of KDD.
    """
    n, spans = len(points), tree.spans
    parent, group = np.empty(n, np.int64), np.empty(n, np.int64)
    node_group = np.empty(len(spans), np.int64)
    best, best_pair = np.empty(n), np.empty(n, np.int64)  # pair: lower · n + higher
    reach = np.empty(n)  # no point of another component is nearer than this
    found, distance = np.empty((1, 1), np.int64), np.empty((1, 1))
    for i in range(n):
        parent[i], reach[i] = i, squared[i, -1]
    done = 0
    while done < n - 1:
        for i in range(n):
            group[i], best[i], best_pair[i] = root(parent, i), np.inf, n * n
        for node in range(len(spans) - 1, -1, -1):
            node_group[node] = group[spans[node, 2]]
            for i in range(spans[node, 0], spans[node, 1]):
                if group[tree.order[i]] != node_group[node]:
                    node_group[node] = MIXED
                    break
        for step in range(2 * n):  # first from the neighbour lists, then by searching
            i = step if step < n else tree.order[step - n]
            own, other, d2 = group[i], n, 0.0
            for j in range(neighbours.shape[1]):
                if group[neighbours[i, j]] != own:
                    other, d2 = neighbours[i, j], squared[i, j]
                    break
            if step >= n and other == n and reach[i] <= best[own]:
                found[0, 0], distance[0, 0] = n, best[own]
                query, query_group = points[i : i + 1], group[i : i + 1]
                search(tree, group, node_group, query, query_group, found, distance)
                other, d2 = found[0, 0], distance[0, 0]
                reach[i] = d2
            pair = min(i, other) * n + max(i, other)
            if other < n and (d2 < best[own] or (d2 == best[own] and pair < best_pair[own])):
                best[own], best_pair[own] = d2, pair
        for own in range(n):
            if group[own] == own:
                a, b = best_pair[own] // n, best_pair[own] % n
                if root(parent, a) != root(parent, b):
                    parent[root(parent, a)] = root(parent, b)
                    edges[done, 0], edges[done, 1], lengths[done] = a, b, best[own]
                    done += 1
