"""Candidates for groups that overlap: k-means, and Gaussian mixtures."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward

from ...kernels.kmeans import lloyd
from ...objectives.scores import centroids
from ..space import principal_axes
from . import tuning


def kmeans_partitions(points: np.ndarray, k_max: int) -> np.ndarray:
    """Return the k-means labels for k = 1, 2, …, up to `k_max` or the number of distinct points.

    Each starts from Ward's clusters, so nothing is left to chance.
    """
    stride = _stride(points)
    sample, partitions = points[::stride], [np.zeros(len(points), np.int64)]
    columns, merges = np.array(sample.T, order="C"), ward(sample)
    distinct = int(np.count_nonzero(merges[:, 2])) + 1
    merges[:, 2] = np.arange(1, len(sample))  # so that tied heights are cut one at a time
    for k in range(2, min(k_max, distinct) + 1):
        labels = fcluster(merges, len(sample) - k, "distance").astype(np.int64) - 1
        lloyd(columns, labels, k, tuning.ROUNDS)
        if stride > 1:
            labels = _compact(squared_distances(points, centroids(sample, labels)).argmin(axis=1))
        partitions.append(labels)
    return np.array(partitions)


def bisected(points: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Halve the cluster with the largest sum of squares, or return None if none has any."""
    _, firsts = np.unique(labels, return_index=True)
    offsets = points - points[firsts[labels]]  # exactly 0 in a cluster of copies
    squares = np.bincount(
        labels, np.square(offsets - centroids(offsets, labels)[labels]).sum(axis=1)
    )
    if not squares.any():
        return None
    members = np.flatnonzero(labels == squares.argmax())
    centred = offsets[members] - offsets[members].mean(axis=0)
    side = (centred @ principal_axes(centred)[1][0] > 0).astype(np.int64)
    lloyd(np.array(centred.T, order="C"), side, 2, tuning.ROUNDS)
    halved = labels.copy()
    halved[members[side == 1]] = len(firsts)
    return halved


def fit_mixtures(points: np.ndarray, labels: np.ndarray, own: bool = False) -> list[np.ndarray]:
    """Refit `labels` as normal clouds with one covariance and, if asked, with their `own`.

    Unlike k-means, these can part groups that lie side by side along a common axis, such as size.

    References
    ----------
    Dempster, Laird and Rubin (1977), Maximum likelihood from incomplete data via the EM
    algorithm, Journal of the Royal Statistical Society B 39(1).
    """
    stride, fits = _stride(points), []
    sample, start = points[::stride], _compact(labels[::stride])
    for model in (_shared_covariance, _own_covariances)[: 1 + own]:
        belonging = np.eye(start.max() + 1)[:, start]
        for _ in range(tuning.ROUNDS):
            log_densities = model(sample, belonging, sample)
            belonging = np.exp(log_densities - log_densities.max(axis=0))
            belonging /= belonging.sum(axis=0)
        fits.append(_compact(model(sample, belonging, points).argmax(axis=0)))
    return fits


def _shared_covariance(sample: np.ndarray, belonging: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Fit the clouds, and return their log densities `at` some points, up to a constant."""
    sizes, centres, covariance = _moments(sample, belonging)
    slopes = np.linalg.solve(covariance, centres.T).T
    return slopes @ at.T + (np.log(sizes) - (centres * slopes).sum(axis=1) / 2)[:, None]


def _own_covariances(sample: np.ndarray, belonging: np.ndarray, at: np.ndarray) -> np.ndarray:
    """The same with a covariance for each cloud, drawn towards the shared one."""
    sizes, centres, shared = _moments(sample, belonging)
    d = len(shared)
    scatters = (belonging @ _products(sample) - sizes[:, None] * _products(centres)).reshape(
        -1, d, d
    )
    precisions = np.linalg.inv((scatters + d * shared) / (sizes + d)[:, None, None])
    slopes = np.einsum("kij,kj->ki", precisions, centres)
    heights = (
        np.log(sizes) + (np.linalg.slogdet(precisions)[1] - (centres * slopes).sum(axis=1)) / 2
    )
    return slopes @ at.T - precisions.reshape(-1, d * d) @ _products(at).T / 2 + heights[:, None]


def _moments(
    sample: np.ndarray, belonging: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sizes = belonging.sum(axis=1) + 1e-9
    centres = belonging @ sample / sizes[:, None]
    return sizes, centres, _shrunk(sample.T @ sample - centres.T * sizes @ centres, len(sample))


def _products(points: np.ndarray) -> np.ndarray:
    return (points[:, :, None] * points[:, None]).reshape(len(points), -1)


def within_covariance(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the covariance of the points around their own cluster's centroid."""
    residuals = points - centroids(points, labels)[labels]
    return _shrunk(residuals.T @ residuals, len(points))


def squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    squares = np.square(points).sum(axis=1)[:, None] + np.square(centres).sum(axis=1)
    return np.maximum(squares - 2 * points @ centres.T, 0)


def _shrunk(scatter: np.ndarray, n: int) -> np.ndarray:
    """Estimate a covariance as if a sphere had added one point for each dimension."""
    d = len(scatter)
    return (scatter + max(np.trace(scatter) / n, 1e-9) * np.eye(d)) / (n + d)


def _stride(points: np.ndarray) -> int:
    return -(-len(points) // tuning.FIT_ROWS)


def _compact(labels: np.ndarray) -> np.ndarray:
    """Renumber labels so that none is skipped."""
    return (np.bincount(labels) > 0).cumsum()[labels] - 1
