"""The two objectives on a scale from 0 to 1. Each search takes them of a hundred partitions."""

import numpy as np

from . import kernel
from .normal import cluster_means, factor, inner, residuals, shrink, whiten


@kernel
def whitened_silhouette(points: np.ndarray, labels: np.ndarray, k: int) -> float:
    """Return the mean silhouette on centroids, in the metric that makes the clusters spheres."""
    d = points.shape[1]
    centres, sizes = cluster_means(points, labels, k)
    offsets = residuals(points, labels, centres)
    upper, basis = np.dot(offsets.T, offsets), np.zeros((d, d))
    shrink(upper, float(len(points)))
    factor(upper)
    for c in range(d):
        basis[c, c] = 1
        whiten(upper, basis[c])
    offsets, centres = np.dot(offsets, basis), np.dot(centres, basis)
    towards, between = np.dot(offsets, centres.T), np.dot(centres, centres.T)

    total = 0.0
    for i in range(len(points)):
        home, squared, nearest = labels[i], inner(offsets[i], offsets[i]), np.inf
        for j in range(k):
            further = between[j, j] - 2 * (between[home, j] + towards[i, j])
            nearest = nearest if j == home else min(nearest, further)
        other = np.sqrt(max(squared + between[home, home] + 2 * towards[i, home] + nearest, 0))
        own = np.sqrt(squared) * sizes[home] / max(sizes[home] - 1, 1)  # as if it were out
        total += (other - own) / max(other, own, 1e-300)
    return total / len(points)


@kernel
def broken_share(neighbours: np.ndarray, labels: np.ndarray, sizes: np.ndarray) -> float:
    """Return the share of the links' weight that crosses between clusters.

    A point is not charged for more neighbours than its cluster could supply.
    """
    broken = total = 0.0
    for rank in range(1, neighbours.shape[1] + 1):
        counted = crossing = 0
        for i in range(len(labels)):
            counts = rank < sizes[labels[i]]
            counted += counts
            crossing += counts & (labels[neighbours[i, rank - 1]] != labels[i])
        broken, total = broken + crossing / rank, total + counted / rank
    return broken / max(total, 1)
