"""Union-find forests."""

import numpy as np

from . import kernel, subroutine


@subroutine
def root(parent: np.ndarray, i: int) -> int:
    """Find the representative of `i` in a union-find forest, halving the path."""
    while parent[i] != i:
        parent[i] = parent[parent[i]]
        i = parent[i]
    return i


@subroutine
def unite(parent: np.ndarray, a: int, b: int) -> None:
    """Join the trees of two points. A tree's first point stays its root."""
    a, b = root(parent, a), root(parent, b)
    parent[max(a, b)] = min(a, b)


@subroutine
def number_trees(parent: np.ndarray, labels: np.ndarray) -> None:
    """Fill `labels` with the number of each point's tree, in a forest that `unite` made."""
    count = 0
    for i in range(len(parent)):
        if parent[i] == i:
            labels[i] = count
            count += 1
        else:
            labels[i] = labels[parent[i]]  # a parent comes before its child


@kernel
def components(edges: np.ndarray, n: int) -> np.ndarray:
    """Number the connected parts of `n` points, in the order of their first points.

    >>> components(np.array([[0, 2], [1, 3]]), 5).tolist()
    [0, 1, 0, 1, 2]
    """
    parent, labels = np.empty(n, np.int64), np.empty(n, np.int64)
    for i in range(n):
        parent[i] = i
    for e in range(len(edges)):
        unite(parent, edges[e, 0], edges[e, 1])
    number_trees(parent, labels)
    return labels


@kernel
def mark_cuts(
    edges: np.ndarray, least: int, parent: np.ndarray, size: np.ndarray, cut: np.ndarray
) -> None:
    """Add the edges in order, but mark as `cut` those between two parts of `least` points or more.

    `parent` starts as 0…n-1, and `size` as ones.
    """
    for e in range(len(edges)):
        a, b = root(parent, edges[e, 0]), root(parent, edges[e, 1])
        cut[e] = min(size[a], size[b]) >= least
        if not cut[e]:
            parent[a] = b
            size[b] += size[a]
