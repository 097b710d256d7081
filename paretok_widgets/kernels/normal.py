"""Means, covariances and Cholesky's method. On small arrays, NumPy's calls outlast their work."""

import numpy as np

from . import kernel


@kernel
def cluster_means(points: np.ndarray, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each cluster's centroid, shape (k, d), and its size. An empty one lies at 0."""
    centres, sizes = np.zeros((k, points.shape[1])), np.zeros(k)
    for i in range(len(points)):
        sizes[labels[i]] += 1
        add(centres[labels[i]], points[i], 1.0)
    for j in range(k):
        for c in range(points.shape[1]):
            centres[j, c] /= max(sizes[j], 1)
    return centres, sizes


@kernel
def residuals(points: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return each point's offset from its cluster's centre."""
    offsets = np.empty(points.shape)
    for i in range(len(points)):
        for c in range(points.shape[1]):
            offsets[i, c] = points[i, c] - centres[labels[i], c]
    return offsets


@kernel
def add(total: np.ndarray, vector: np.ndarray, weight: float) -> None:
    for c in range(len(total)):
        total[c] += weight * vector[c]


@kernel
def inner(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for c in range(len(a)):
        total += a[c] * b[c]
    return total


@kernel
def shrink(scatter: np.ndarray, n: float) -> None:
    """Turn the scatter of `n` points into a covariance, as if a sphere had added one per axis."""
    d, trace = len(scatter), 0.0
    for c in range(d):
        trace += scatter[c, c]
    for c in range(d):
        scatter[c, c] += max(trace / n, 1e-9)
        for e in range(d):
            scatter[c, e] /= n + d


@kernel
def factor(covariance: np.ndarray) -> float:
    """Overwrite the upper triangle with its Cholesky factor, and return its log determinant."""
    d, log_volume = np.uint64(len(covariance)), 0.0  # unsigned: no wrap-around checks
    for c in range(d):
        pivot = np.sqrt(max(covariance[c, c], 1e-300))
        log_volume += np.log(pivot)
        for e in range(c, d):
            covariance[c, e] /= pivot
        for e in range(c + np.uint64(1), d):
            weight = covariance[c, e]
            for f in range(e, d):
                covariance[e, f] -= weight * covariance[c, f]
    return log_volume


@kernel
def whiten(upper: np.ndarray, columns: np.ndarray) -> None:
    """Overwrite each of the `columns` with its coordinates where the cloud is a sphere."""
    for c in range(len(columns)):
        for e in range(c):
            weight = upper[e, c]
            for m in range(columns.shape[1]):
                columns[c, m] -= weight * columns[e, m]
        for m in range(columns.shape[1]):
            columns[c, m] /= upper[c, c]


@kernel
def solve(upper: np.ndarray, vector: np.ndarray) -> float:
    """Overwrite `vector` with covariance⁻¹ · vector; return its squared Mahalanobis length."""
    d = len(vector)
    for c in range(d):
        vector[c] /= upper[c, c]
        for e in range(np.uint64(c + 1), np.uint64(d)):
            vector[e] -= vector[c] * upper[c, e]
    squared = inner(vector, vector)
    for c in range(d - 1, -1, -1):
        known = 0.0
        for e in range(np.uint64(c + 1), np.uint64(d)):
            known += upper[c, e] * vector[e]
        vector[c] = (vector[c] - known) / upper[c, c]
    return squared
