"""What the objectives are made of. Each search measures a hundred partitions."""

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
    whiten(upper, basis)
    offsets, centres = np.dot(offsets, basis.T), np.dot(centres, basis.T)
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
def broken_links(neighbours: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Count the links that leave each cluster, by the neighbour's rank: shape (k, L)."""
    counts = np.zeros((k, neighbours.shape[1]))
    for i in range(len(labels)):
        own = labels[i]
        for rank in range(neighbours.shape[1]):
            if labels[np.uint64(neighbours[i, rank])] != own:  # unsigned: no wrap-around check
                counts[own, rank] += 1
    return counts


@kernel
def within_squares(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Return each cluster's sum of squares, by column: shape (k, d)."""
    centres, squares = cluster_means(points, labels, k)[0], np.zeros((k, points.shape[1]))
    for i in range(len(points)):
        own = labels[i]
        for c in range(points.shape[1]):
            squares[own, c] += (points[i, c] - centres[own, c]) ** 2
    return squares


@kernel
def shared_pairs(ours: np.ndarray, theirs: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each row of `theirs`, count the pairs of points that it and `ours` both put together.

    `counts` is room for one number for each pair of labels.
    """
    shared = np.zeros(len(theirs))
    for row in range(len(theirs)):
        for a in range(counts.shape[0]):
            for b in range(counts.shape[1]):
                counts[a, b] = 0
        total = 0
        for i in range(len(ours)):
            cell = np.uint64(ours[i]), np.uint64(theirs[row, i])  # unsigned: no wrap-around check
            total += counts[cell]
            counts[cell] += 1
        shared[row] = total
    return shared
