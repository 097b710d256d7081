"""Which round clusters border on each other, and how plain those borders are."""

import numpy as np

from . import kernel, subroutine
from .axis import project, roundness, sides
from .merging import Settings, straight_allowances
from .normal import cluster_means
from .valley import deepest_valley


@kernel
def adjacent(
    points: np.ndarray, neighbours: np.ndarray, stack: np.ndarray, ks: np.ndarray, k: int
) -> np.ndarray:
    """Find two clusters that each cluster of each partition borders on.

    One is the cluster that most of its links lead to. The other is its parent in the minimum
    spanning tree of the centroids. Either is the cluster itself where there is none.

    Parameters
    ----------
    points : array of shape (n, d)
    neighbours : array of shape (n, L)
    stack : array of shape (c, n)
        Partitions into `ks` clusters, at most `k`.

    Returns
    -------
    array of shape (2, c, k)
    """
    found = np.zeros((2, len(stack), k), np.int64)
    for row in range(len(stack)):
        labels, count = stack[row], ks[row]
        links = np.zeros((count, count), np.int64)
        for i in range(len(labels)):
            for rank in range(neighbours.shape[1]):
                other = labels[np.uint64(neighbours[i, rank])]
                if other != labels[i]:
                    links[labels[i], other] += 1
        for a in range(count):
            most = a
            for b in range(count):
                most = b if links[a, b] > links[a, most] else most
            found[0, row, a] = most
        _prim(cluster_means(points, labels, count)[0], np.zeros(count), found[1, row])
    return found


@subroutine
def _prim(centres: np.ndarray, reach: np.ndarray, parent: np.ndarray) -> None:
    """Fill in each centre's `parent` in a minimum spanning tree. `reach` starts at 0."""
    newest = 0
    for step in range(len(centres) - 1):
        reach[newest] = -1  # which marks a centre in the tree
        nearest = -1
        for b in range(len(centres)):
            if reach[b] >= 0:
                squared = 0.0
                for c in range(centres.shape[1]):
                    squared += (centres[newest, c] - centres[b, c]) ** 2
                if step == 0 or squared < reach[b]:
                    reach[b], parent[b] = squared, newest
                nearest = b if nearest < 0 or reach[b] < reach[nearest] else nearest
        newest = nearest


@kernel
def measure_borders(
    points: np.ndarray,
    members: np.ndarray,
    starts: np.ndarray,
    pairs: np.ndarray,
    settings: Settings,
    valleys: bool,
) -> np.ndarray:
    """Measure borders between clusters along Fisher's discriminant.

    Parameters
    ----------
    points : array of shape (n, d)
    members, starts : arrays
        The points of cluster j are `members[starts[j] : starts[j + 1]]`.
    pairs : array of shape (p, 2)
        The two clusters at each border.
    settings : Settings
    valleys : bool
        Whether to find the depth of the valley at each border, or the distance between the two
        means.

    Returns
    -------
    array of shape (p,), in standard deviations
    """
    found, windows = np.empty(len(pairs)), np.empty((3, 2))
    for p in range(len(pairs)):
        a, b = pairs[p, 0], pairs[p, 1]
        one, other = members[starts[a] : starts[a + 1]], members[starts[b] : starts[b + 1]]
        along, found[p] = project(points, one, other)
        if valleys:
            left, right = sides(along)
            found[p] = deepest_valley(left, right, straight_allowances(settings), windows)
    return found


@kernel
def measure_roundness(
    points: np.ndarray, radius: np.ndarray, members: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Return the `roundness` of each cluster. They are given as for `measure_borders`."""
    found = np.empty(len(starts) - 1)
    for j in range(len(found)):
        found[j] = roundness(points, radius, members[starts[j] : starts[j + 1]])
    return found
