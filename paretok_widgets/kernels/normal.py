"""Means, covariances and Cholesky's method. On small arrays, NumPy's calls outlast their work."""

import numpy as np

from . import kernel, subroutine

TINY = 1e-300  # stands in for 0 under a division, a root or a log
_LEAST_RIDGE = 1e-9  # keeps the covariance of clusters of equal points invertible


@kernel
def cluster_means(points: np.ndarray, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each cluster's centroid, shape (k, d), and its size. An empty one lies at 0.

    >>> cluster_means(np.array([[0.0], [2.0], [9.0]]), np.array([0, 0, 1]), 2)[0].tolist()
    [[1.0], [9.0]]
    """
    centres, sizes = np.zeros((k, points.shape[1])), np.zeros(k)
    for i in range(len(points)):
        own = np.uint64(labels[i])
        sizes[own] += 1
        for c in range(points.shape[1]):
            centres[own, c] += points[i, c]
    for j in range(k):
        for c in range(points.shape[1]):
            centres[j, c] /= max(sizes[j], 1.0)
    return centres, sizes


@subroutine
def squared_length(rows: np.ndarray, i: int) -> float:
    total = 0.0
    for c in range(rows.shape[1]):
        total += rows[i, c] ** 2
    return total


@subroutine
def shrink(scatter: np.ndarray, n: int) -> None:
    """Turn the scatter of `n` points into a covariance, as if a sphere had added one per axis."""
    d, trace = len(scatter), 0.0
    for c in range(d):
        trace += scatter[c, c]
    for c in range(d):
        scatter[c, c] += max(trace / n, _LEAST_RIDGE)
        for e in range(d):
            scatter[c, e] *= 1 / (n + d)


@subroutine
def factor(covariance: np.ndarray) -> None:
    """Overwrite the upper triangle with its Cholesky factor U, so that covariance = UᵀU."""
    for c in range(len(covariance)):
        _eliminate(covariance, covariance, c, c)
        scale = 1 / np.sqrt(max(covariance[c, c], TINY))
        for e in range(np.uint64(c), np.uint64(len(covariance))):
            covariance[c, e] *= scale


@subroutine
def whiten(upper: np.ndarray, columns: np.ndarray) -> None:
    """Overwrite each of the `columns` with its coordinates where the cloud is a sphere."""
    for c in range(len(columns)):
        _eliminate(upper, columns, c, np.int64(0))
        scale = 1 / upper[c, c]
        for m in range(columns.shape[1]):
            columns[c, m] *= scale


@subroutine
def _eliminate(upper: np.ndarray, rows: np.ndarray, c: int, first: int) -> None:
    """From place `first` on, take each earlier row e from row `c`, `upper[e, c]` times."""
    start, stop = np.uint64(first), np.uint64(rows.shape[1])
    for e in range(0, c - 3, 4):  # four at a time, so that row c is loaded and stored less often
        w, x, y, z = upper[e, c], upper[e + 1, c], upper[e + 2, c], upper[e + 3, c]
        for m in range(start, stop):
            near = w * rows[e, m] + x * rows[e + 1, m]
            rows[c, m] -= near + y * rows[e + 2, m] + z * rows[e + 3, m]
    for e in range(c - c % 4, c):
        w = upper[e, c]
        for m in range(start, stop):
            rows[c, m] -= w * rows[e, m]


@subroutine
def solve(upper: np.ndarray, vector: np.ndarray) -> float:
    """Overwrite `vector` with covariance⁻¹ · vector; return its squared Mahalanobis length."""
    d, squared = len(vector), 0.0
    for c in range(d):
        white = vector[c] / upper[c, c]
        vector[c] = white
        squared += white**2
        for e in range(np.uint64(c + 1), np.uint64(d)):
            vector[e] -= white * upper[c, e]
    for c in range(d - 1, -1, -1):
        known = 0.0
        for e in range(np.uint64(c + 1), np.uint64(d)):
            known += upper[c, e] * vector[e]
        vector[c] = (vector[c] - known) / upper[c, c]
    return squared
