"""Which round clusters border on each other, and how plain those borders are."""

import numpy as np

from . import kernel
from .axis import axis_distances, project, roundness
from .merging import Settings, straight_valley
from .normal import cluster_means
from .ranks import squared_distance


@kernel
def adjacent(points: np.ndarray, neighbours: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Mark the pairs of clusters that border on each other, in a (k, k) matrix.

    A cluster borders on the one that most of its links lead to, and on those next to it in the
    centroids' minimum spanning tree.
    """
    marked, links = np.zeros((k, k)), np.zeros((k, k))
    for i in range(len(labels)):
        for neighbour in neighbours[i]:
            links[labels[i], labels[neighbour]] += labels[i] != labels[neighbour]
    for a in range(k):
        most = a
        for b in range(k):
            most = b if links[a, b] > links[a, most] else most
        marked[a, most] = marked[most, a] = most != a

    centres, _ = cluster_means(points, labels, k)
    reach, source, newest = np.zeros(k), np.zeros(k, np.int64), 0
    for step in range(k - 1):  # Prim's algorithm; a reach of -1 marks a cluster in the tree
        reach[newest], nearest = -1, -1
        for b in range(k):
            if reach[b] >= 0:
                squared = squared_distance(centres, newest, b)
                if not step or squared < reach[b]:
                    reach[b], source[b] = squared, newest
                nearest = b if nearest < 0 or reach[b] < reach[nearest] else nearest
        newest = nearest
        marked[newest, source[newest]] = marked[source[newest], newest] = 1
    return marked


@kernel
def depths(
    points: np.ndarray, pairs: np.ndarray, order: np.ndarray, starts: np.ndarray, settings: Settings
) -> np.ndarray:
    """Return the depth of the valley between each of the `pairs` of clusters.

    The points of cluster j are `order[starts[j] : starts[j + 1]]`.
    """
    found, windows = np.empty(len(pairs)), np.empty((3, 2))
    for p in range(len(pairs)):
        a, b = pairs[p, 0], pairs[p, 1]
        one, other = order[starts[a] : starts[a + 1]], order[starts[b] : starts[b + 1]]
        left, right = axis_distances(points, one, other)
        found[p] = straight_valley(left, right, settings, windows)
    return found


@kernel
def least_distance(
    points: np.ndarray, pairs: np.ndarray, order: np.ndarray, starts: np.ndarray
) -> float:
    """Return the least distance between the means of any of the `pairs`, as in `depths`."""
    least = np.inf
    for p in range(len(pairs)):
        a, b = pairs[p, 0], pairs[p, 1]
        one, other = order[starts[a] : starts[a + 1]], order[starts[b] : starts[b + 1]]
        _, _, _, distance = project(points, one, other)
        least = min(least, distance)
    return least


@kernel
def mean_roundness(
    points: np.ndarray, radius: np.ndarray, order: np.ndarray, starts: np.ndarray
) -> float:
    """Return the clusters' `roundness`, weighted by size. The arguments are as in `depths`."""
    total = 0.0
    for j in range(len(starts) - 1):
        members = order[starts[j] : starts[j + 1]]
        total += len(members) * roundness(points, radius, members)
    return total / len(order)
