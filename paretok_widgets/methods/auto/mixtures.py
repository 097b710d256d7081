"""Candidates for groups that overlap: k-means, and Gaussian mixtures."""

from math import ceil

import numpy as np

from ... import tuning
from ...kernels import kmeans
from ...kernels.em import fit_clouds
from ...kernels.stacks import renumber
from ...objectives.scores import centroids
from ...pacing import in_blocks
from ...preparation.components import principal_axes

_ROUNDING = 1e-13  # of the highest merge; a lower one joins points that are equal


def kmeans_partitions(points: np.ndarray, k_max: int) -> np.ndarray:
    """Run k-means for each k. It starts from Ward's clusters, so nothing is left to chance.

    Parameters
    ----------
    points : array of shape (n, d)
    k_max : int

    Returns
    -------
    array of shape (K, n)
        The labels for k = 1, 2, …, up to `k_max` or the number of distinct points.

    Examples
    --------
    >>> kmeans_partitions(np.array([[0.0], [1], [5], [9]]), 3).tolist()
    [[0, 0, 0, 0], [0, 0, 1, 1], [0, 0, 1, 2]]

    References
    ----------
    Ward (1963), Hierarchical grouping to optimize an objective function, Journal of the American
    Statistical Association 58(301).
    """
    features = _features(points)
    sample = evenly_spaced(features)
    partitions = _ward_partitions(evenly_spaced(points), k_max)

    def fit(block: slice) -> np.ndarray:
        models = [
            kmeans.lloyd(sample, labels, k, tuning.KMEANS_ROUNDS)
            for k, labels in enumerate(partitions[block], start=block.start + 1)
        ]
        return partitions[block] if len(sample) == len(points) else _labelled(features, models)

    return np.vstack(in_blocks(fit, len(partitions), features.size))


def fit_mixtures(points: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Refit partitions as normal clouds with one covariance.

    Unlike k-means, this can part groups that lie side by side along a common axis, such as size.

    Parameters
    ----------
    points : array of shape (n, d)
    starts : array of shape (c, n)

    Returns
    -------
    array of shape (c, n)
        Each point's likeliest cloud. A cloud may end up with no point, and k is then lower.

    Examples
    --------
    >>> points = np.array([[0.0], [1], [2], [10], [11], [12]])
    >>> fit_mixtures(points, np.array([[0, 0, 1, 1, 1, 1]])).tolist()
    [[0, 0, 0, 1, 1, 1]]

    References
    ----------
    Dempster, Laird and Rubin (1977), Maximum likelihood from incomplete data via the EM
    algorithm, Journal of the Royal Statistical Society B 39(1).
    """
    features = _features(points)
    sample = evenly_spaced(features)
    starts = np.array(evenly_spaced(starts, axis=1), np.int64)
    ks = renumber(starts)
    fitted = fit_clouds(sample, sample.T.copy(), starts, ks, tuning.EM_ROUNDS)
    return _labelled(
        features, [fitted[end - k : end] for k, end in zip(ks, ks.cumsum(), strict=True)]
    )


def bisected(points: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Halve the cluster with the largest sum of squares, or return None if none has any.

    >>> bisected(np.array([[0.0], [1], [8], [9], [30]]), np.array([0, 0, 0, 0, 1])).tolist()
    [0, 0, 2, 2, 1]
    """
    _, firsts = np.unique(labels, return_index=True)
    offsets = points - points[firsts[labels]]  # exactly 0 in a cluster of copies
    offsets -= centroids(offsets, labels)[labels]
    squares = np.bincount(labels, np.square(offsets).sum(axis=1))
    if not squares.any():
        return None
    members = np.flatnonzero(labels == squares.argmax())
    centred = offsets[members]
    side = (centred @ principal_axes(centred, 1)[1][0] > 0).astype(np.int64)
    kmeans.lloyd(_features(centred), side, 2, tuning.KMEANS_ROUNDS)
    halved = labels.copy()
    halved[members[side == 1]] = len(firsts)
    return halved


def evenly_spaced(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """Keep up to `FIT_ROWS` points along this axis: those that models are fitted to."""
    n = values.shape[axis]
    return values.take(np.arange(0, n, ceil(n / tuning.FIT_ROWS)), axis)


def _ward_partitions(points: np.ndarray, k_max: int) -> np.ndarray:
    n = len(points)
    merges, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    kmeans.ward(points @ points.T, merges, heights)
    distinct = int(np.count_nonzero(heights > _ROUNDING * heights.max(initial=0))) + 1
    partitions = np.empty((min(k_max, distinct), n), np.int64)
    kmeans.cut_merges(merges[heights.argsort(kind="stable")], partitions)
    return partitions


def _features(points: np.ndarray) -> np.ndarray:
    """Put a 1 before each point, so that both kinds of model are linear functions of it."""
    features = np.ones((len(points), 1 + points.shape[1]))
    features[:, 1:] = points
    return features


def _labelled(features: np.ndarray, models: list[np.ndarray]) -> np.ndarray:
    """Label all points by each of the `models`, skipping no label."""
    stack = np.empty((len(models), len(features)), np.int64)
    for labels, coefficients in zip(stack, models, strict=True):
        labels[:] = kmeans.likeliest(features, coefficients)
    renumber(stack)
    return stack
