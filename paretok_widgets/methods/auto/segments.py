"""Tight segments for every k that the user's rows allow."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ...kernels.stacks import cluster_sums
from ...objectives.scores import centroids, sums_of_squares
from .mixtures import bisected

KMEANS, HALVED, TOPPED_UP = "k-means", "halved", "topped up"


class Rows(NamedTuple):
    """The user's rows, as the searched points stand for them."""

    anchors: np.ndarray  # (m, r) the points before any jitter
    copies: np.ndarray  # (m,) the first point that is equal to each; it decides for them all
    counts: np.ndarray  # (m,) how many rows follow each point
    min_size: int

    @classmethod
    def of(cls, points: np.ndarray, min_size: int = 1) -> Rows:
        """Let each point stand for one row."""
        return cls(points, np.arange(len(points)), np.ones(len(points), np.int64), min_size)

    def allowed(self, stack: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give equal rows one label in each partition. Also mark those that keep `min_size`."""
        ks, labels = stack.max(axis=1) + 1, stack.take(self.copies, axis=1)
        sizes = cluster_sums(labels, self.counts, ks.max(initial=1))
        return labels, np.count_nonzero(sizes >= self.min_size, axis=1) == ks

    def topped_up(self, labels: np.ndarray) -> np.ndarray:
        """Give each cluster that is too small the nearest points that others can spare."""
        distances = cdist(centroids(self.anchors, labels), self.anchors, "sqeuclidean")
        labels, sizes = labels.copy(), np.bincount(labels, self.counts)
        for small in np.flatnonzero(sizes < self.min_size):
            for point in distances[small].argsort(kind="stable"):
                if sizes[small] >= self.min_size:
                    break
                if sizes[labels[point]] - self.counts[point] >= self.min_size:
                    sizes[[labels[point], small]] += -self.counts[point], self.counts[point]
                    labels[point] = small
        return labels


def segments(
    points: np.ndarray, kmeans: np.ndarray, rows: Rows
) -> Iterator[tuple[str, np.ndarray]]:
    """Yield a kind and a partition for k = 2, 3, …, until `kmeans` or the rows allow no more.

    That is k-means, unless it is not allowed or is no tighter than the partition before. Then the
    widest cluster of that one is halved or, if the halves are too small, k-means is topped up.

    Parameters
    ----------
    points : array of shape (n, d)
    kmeans : array of shape (K, n)
        The labels for k = 1, 2, ….
    rows : Rows

    Examples
    --------
    >>> points, kmeans = np.array([[0.0], [1], [2], [9]]), np.array([[0, 0, 0, 0], [0, 0, 0, 1]])
    >>> [(kind, each.tolist()) for kind, each in segments(points, kmeans, Rows.of(points, 2))]
    [('topped up', [0, 0, 1, 1])]
    """
    partitions, are_allowed = rows.allowed(kmeans)
    all_squares = sums_of_squares(points, partitions)
    before, limit = kmeans[0], np.inf
    for row in range(1, len(kmeans)):
        kind, labels, squares = KMEANS, partitions[row], all_squares[row]
        if not are_allowed[row] or squares >= limit:
            if (found := _instead(kmeans[row], before, rows)) is None:
                return
            kind, labels = found
            [squares] = sums_of_squares(points, [labels])
        before, limit = labels, squares
        yield kind, labels


def _instead(kmeans: np.ndarray, before: np.ndarray, rows: Rows) -> tuple[str, np.ndarray] | None:
    """Return the kind and the labels of what stands in for `kmeans`, if anything can."""
    if (halved := bisected(rows.anchors, before)) is None:
        return None
    [labels], [is_allowed] = rows.allowed(halved[None])
    if is_allowed:
        return HALVED, labels
    [labels], [is_allowed] = rows.allowed(rows.topped_up(kmeans)[None])
    return (TOPPED_UP, labels) if is_allowed else None
