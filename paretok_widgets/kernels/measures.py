"""What the score's measures are made of, for a stack of partitions."""

import numpy as np

from . import kernel, subroutine
from .normal import TINY, cluster_means, factor, shrink, squared_length, whiten


@kernel
def silhouettes(points: np.ndarray, stack: np.ndarray, ks: np.ndarray) -> np.ndarray:
    """Return each partition's mean silhouette on centroids, where its clusters are spheres.

    Distances are Mahalanobis distances, by the clusters' pooled covariance.

    Parameters
    ----------
    points : array of shape (n, d)
    stack : array of shape (c, n)
        Partitions into `ks` clusters, of which none is empty.

    References
    ----------
    Rousseeuw (1987), Silhouettes, Journal of Computational and Applied Mathematics 20.
    """
    n, d = points.shape
    found, offsets, nearest = np.zeros(len(stack)), np.empty((n, d)), np.empty(n)
    for row in range(len(stack)):
        labels = stack[row]
        centres, sizes = cluster_means(points, labels, ks[row])
        for i in range(n):
            own = np.uint64(labels[i])
            for c in range(d):
                offsets[i, c] = points[i, c] - centres[own, c]
        upper, basis = np.dot(offsets.T, offsets), np.zeros((d, d))
        shrink(upper, n)
        factor(upper)
        for c in range(d):
            basis[c, c] = 1
        whiten(upper, basis)

        white, centres = np.dot(points, basis.T), np.dot(centres, basis.T)
        _nearest_other(np.dot(centres, white.T), centres, labels, nearest)
        found[row] = _mean_silhouette(white, labels, centres, sizes, nearest)
    return found


@subroutine
def _mean_silhouette(
    points: np.ndarray,
    labels: np.ndarray,
    centres: np.ndarray,
    sizes: np.ndarray,
    nearest: np.ndarray,
) -> float:
    total = 0.0
    for i in range(len(points)):
        home, squared = np.uint64(labels[i]), 0.0
        for c in range(points.shape[1]):
            squared += (points[i, c] - centres[home, c]) ** 2
        own = np.sqrt(squared) * sizes[home] / max(sizes[home] - 1, 1.0)  # as if it were out
        other = np.sqrt(max(squared_length(points, i) + nearest[i], 0.0))
        total += (other - own) / max(other, own, TINY)
    return total / len(points)


@subroutine
def _nearest_other(
    products: np.ndarray, centres: np.ndarray, labels: np.ndarray, nearest: np.ndarray
) -> None:
    """Fill `nearest` with the least c·c - 2 c·x of each point x, over the other centres c."""
    for i in range(len(labels)):
        nearest[i] = np.inf
    for j in range(len(centres)):
        length = squared_length(centres, j)
        for i in range(len(labels)):
            value = np.inf if labels[i] == j else length - 2 * products[j, i]
            nearest[i] = value if value < nearest[i] else nearest[i]


@kernel
def edge_lengths(edges: np.ndarray, lengths: np.ndarray, stack: np.ndarray, k: int) -> np.ndarray:
    """Describe the edges of a tree at each cluster of each partition.

    Returns four arrays of shape (c, k): the shortest edge that leaves the cluster, and the longest,
    the sum and the number of those inside it. `lengths` must ascend.
    """
    found = np.zeros((4, len(stack), k))
    for row in range(len(stack)):
        way_out, longest, total, count = found[0, row], found[1, row], found[2, row], found[3, row]
        for e in range(len(edges) - 1, -1, -1):
            a, b = stack[row, edges[e, 0]], stack[row, edges[e, 1]]
            if a == b:
                longest[a] = max(longest[a], lengths[e])
                total[a] += lengths[e]
                count[a] += 1
            else:
                way_out[a] = way_out[b] = lengths[e]
    return found


@kernel
def shared_pairs(ours: np.ndarray, ks: np.ndarray, theirs: np.ndarray, k: int) -> np.ndarray:
    """Count the pairs of points that two partitions both put together.

    Parameters
    ----------
    ours : array of shape (c, n)
        Partitions into `ks` clusters.
    theirs : array of shape (t, n)
        Partitions into at most `k`.

    Returns
    -------
    array of shape (c, t)
    """
    shared = np.zeros((len(ours), len(theirs)), np.int64)
    for row in range(len(ours)):
        for other in range(len(theirs)):
            counts, total = np.zeros((ks[row], k), np.int64), 0
            for i in range(ours.shape[1]):
                cell = np.uint64(ours[row, i]), np.uint64(theirs[other, i])
                total += counts[cell]
                counts[cell] += 1
            shared[row, other] = total
    return shared
