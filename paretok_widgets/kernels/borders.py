"""Which round clusters border on each other, and how plain those borders are."""

import numpy as np

from . import kernel
from .axis import axis_distances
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
def measure(
    points: np.ndarray,
    marked: np.ndarray,
    order: np.ndarray,
    starts: np.ndarray,
    settings: Settings,
) -> np.ndarray:
    """Return each border's depth, the distance between its clusters, and their joint size.

    The first two are in standard deviations, along the axis that best parts the clusters.
    The points of cluster j are `order[starts[j] : starts[j + 1]]`.
    """
    found, windows, count = np.empty((2 * len(marked), 3)), np.empty((3, 2)), 0
    for b in range(len(marked)):
        for a in range(b):
            if marked[a, b]:
                one, other = order[starts[a] : starts[a + 1]], order[starts[b] : starts[b + 1]]
                left, right, apart = axis_distances(points, one, other)
                found[count, 0] = straight_valley(left, right, settings, windows)
                found[count, 1], found[count, 2] = apart, len(one) + len(other)
                count += 1
    return found[:count]
