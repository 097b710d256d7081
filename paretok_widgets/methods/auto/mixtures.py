"""Candidates for groups that overlap: k-means, and Gaussian mixtures."""

import numpy as np

from ... import tuning
from ...kernels import kmeans
from ...kernels.em import fit_clouds
from ...kernels.objectives import within_squares
from ...objectives.scores import centroids
from ...preparation.components import principal_axes


def kmeans_partitions(points: np.ndarray, k_max: int) -> np.ndarray:
    """Return the k-means labels for k = 1, 2, …, up to `k_max` or the number of distinct points.

    Each starts from Ward's clusters, so nothing is left to chance.
    """
    sample = _sample(points)
    partitions = _ward_partitions(sample, k_max)
    for k, labels in enumerate(partitions[1:], start=2):
        kmeans.lloyd(sample, labels, k, tuning.ROUNDS)
    if len(sample) == len(points):
        return partitions
    centres = (centroids(sample, labels) for labels in partitions)
    return np.array([_compact(kmeans.nearest_centres(points, each)) for each in centres])


def _ward_partitions(points: np.ndarray, k_max: int) -> np.ndarray:
    n = len(points)
    merges, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    kmeans.ward(points @ points.T, merges, heights)
    distinct = int(np.count_nonzero(heights > 1e-13 * heights.max(initial=0))) + 1
    partitions = np.empty((min(k_max, distinct), n), np.int64)
    kmeans.cut_merges(merges[heights.argsort(kind="stable")], partitions)
    return partitions


def bisected(points: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Halve the cluster with the largest sum of squares, or return None if none has any."""
    _, firsts = np.unique(labels, return_index=True)
    offsets = points - points[firsts[labels]]  # exactly 0 in a cluster of copies
    squares = within_squares(offsets, labels, len(firsts)).sum(axis=1)
    if not squares.any():
        return None
    members = np.flatnonzero(labels == squares.argmax())
    centred = offsets[members] - offsets[members].mean(axis=0)
    side = (centred @ principal_axes(centred, 1)[1][0] > 0).astype(np.int64)
    kmeans.lloyd(centred, side, 2, tuning.ROUNDS)
    halved = labels.copy()
    halved[members[side == 1]] = len(firsts)
    return halved


def fit_mixture(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Refit a partition as normal clouds with one covariance, and return the likeliest labels.

    Unlike k-means, this can part groups that lie side by side along a common axis, such as size.

    References
    ----------
    Dempster, Laird and Rubin (1977), Maximum likelihood from incomplete data via the EM
    algorithm, Journal of the Royal Statistical Society B 39(1).
    """
    features = np.column_stack([np.ones(len(points)), points])
    sample, start = _sample(points), _compact(_sample(labels))
    coefficients = fit_clouds(
        _sample(features), sample.T @ sample, start, start.max() + 1, tuning.ROUNDS
    )
    return _compact((features @ coefficients.T).argmax(axis=1))


def _sample(rows: np.ndarray) -> np.ndarray:
    """Return the evenly spaced rows that models are fitted to."""
    return np.ascontiguousarray(rows[:: -(-len(rows) // tuning.FIT_ROWS)])


def _compact(labels: np.ndarray) -> np.ndarray:
    """Renumber labels so that none is skipped."""
    return (np.bincount(labels) > 0).cumsum()[labels] - 1
