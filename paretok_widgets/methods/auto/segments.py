"""Tight segments for every k that the user's rows allow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ...objectives.scores import centroids, ss_within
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

    def allowed(self, partitions: Iterable[np.ndarray]) -> list[np.ndarray]:
        """Give equal rows one label, and keep the partitions whose clusters have enough rows."""
        return [
            labels[self.copies]
            for labels in partitions
            if self._sizes(labels[self.copies], labels.max() + 1).min() >= self.min_size
        ]

    def topped_up(self, labels: np.ndarray) -> np.ndarray:
        """Give each cluster that is too small the nearest points that others can spare."""
        distances = cdist(centroids(self.anchors, labels), self.anchors, "sqeuclidean")
        labels, sizes = labels.copy(), self._sizes(labels, len(distances))
        for small in np.flatnonzero(sizes < self.min_size):
            for point in distances[small].argsort(kind="stable"):
                if sizes[small] >= self.min_size:
                    break
                if sizes[labels[point]] - self.counts[point] >= self.min_size:
                    sizes[[labels[point], small]] += -self.counts[point], self.counts[point]
                    labels[point] = small
        return labels

    def _sizes(self, labels: np.ndarray, k: int) -> np.ndarray:
        return np.bincount(labels, self.counts, minlength=k)


def segments(
    points: np.ndarray, kmeans: np.ndarray, rows: Rows
) -> Iterator[tuple[str, np.ndarray]]:
    """Yield a kind and a partition for k = 2, 3, …, until `kmeans` or the rows allow no more.

    That is k-means, unless it is not allowed or is no tighter than the partition before. Then the
    widest cluster of that one is halved or, if the halves are too small, k-means is topped up.
    """
    before, squares = kmeans[0], np.inf
    for labels in kmeans[1:]:
        kind, found = KMEANS, rows.allowed([labels])
        if not found or ss_within(points, found[0]) >= squares:
            if (halved := bisected(rows.anchors, before)) is None:
                return
            kind, found = HALVED, rows.allowed([halved])
        if not found:
            kind, found = TOPPED_UP, rows.allowed([rows.topped_up(labels)])
        if not found:
            return
        before, squares = found[0], ss_within(points, found[0])
        yield kind, before
