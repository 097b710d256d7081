"""Union-find forests."""

import numpy as np

from . import kernel


@kernel
def root(parent: np.ndarray, i: int) -> int:
    """Find the representative of `i` in a union-find forest, halving the path."""
    while parent[i] != i:
        parent[i] = parent[parent[i]]
        i = parent[i]
    return i


@kernel
def components(edges: np.ndarray, n: int) -> np.ndarray:
    """Number the connected parts of `n` points, in the order of their first points."""
    parent, labels, count = np.empty(n, np.int64), np.empty(n, np.int64), 0
    for i in range(n):
        parent[i] = i
    for e in range(len(edges)):
        a, b = root(parent, edges[e, 0]), root(parent, edges[e, 1])
        parent[max(a, b)] = min(a, b)
    for i in range(n):
        first = root(parent, i)
        labels[i] = count if first == i else labels[first]
        count += first == i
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
