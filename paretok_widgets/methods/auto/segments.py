"""One partition for every k, whether or not it is the answer."""

from collections.abc import Iterable
from functools import partial
from itertools import accumulate, filterfalse
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ...graph.partitions import carry_labels
from ...objectives.scores import (
    centroids,
    connectivity,
    crossings,
    score_partitions,
    ss_within,
)
from .mixtures import bisected
from .selection import Search


class Rows(NamedTuple):
    """The user's rows, as the searched points stand for them."""

    anchors: np.ndarray  # (m, r) the points before any jitter
    copies: np.ndarray  # (m,) the first point that is equal to each; it decides for them all
    counts: np.ndarray  # (m,) how many rows follow each point
    min_size: int

    def allowed(self, options: Iterable[np.ndarray | None], k: int) -> list[np.ndarray]:
        """Keep the options that give `k` clusters of enough rows."""
        shared = (labels[self.copies] for labels in options if labels is not None)
        return [labels for labels in shared if self._sizes(labels, k).min() >= self.min_size]

    def finer(self, before: np.ndarray, kmeans: np.ndarray | None, k: int) -> list[np.ndarray]:
        """Halve a cluster of the partition `before` or, if that is too small, mend k-means."""
        if (halved := bisected(self.anchors, before)) is None:
            return []
        start = halved if kmeans is None else kmeans
        return self.allowed([halved], k) or self.allowed([self._topped_up(start, k)], k)

    def _topped_up(self, labels: np.ndarray, k: int) -> np.ndarray:
        """Give each cluster that is too small the nearest points that others can spare."""
        distances = cdist(centroids(self.anchors, labels), self.anchors, "sqeuclidean")
        labels, sizes = labels.copy(), self._sizes(labels, k)
        for small in np.flatnonzero(sizes[: len(distances)] < self.min_size):
            for point in distances[small].argsort(kind="stable"):
                if sizes[small] >= self.min_size:
                    break
                if sizes[labels[point]] - self.counts[point] >= self.min_size:
                    sizes[[labels[point], small]] += -self.counts[point], self.counts[point]
                    labels[point] = small
        return labels

    def _sizes(self, labels: np.ndarray, k: int) -> np.ndarray:
        return np.bincount(labels, self.counts, minlength=k)


def best_partitions(
    found: Search, voted: int, rows: Rows, neighbours: np.ndarray, k_max: int
) -> np.ndarray:
    """Return the labels for k = 1, 2, …, numbered so that clusters keep theirs as k grows.

    A k that the search offers nothing for takes the cleanest of k-means, the hierarchy's cut and
    the k before with one cluster halved. The votes have weighed the objectives already, so a
    partition that would dominate the `voted` one is passed over, unless its cut is free.
    The list ends at `k_max`, or when the rows allow no more clusters.
    """
    kmeans = dict(enumerate(found.kmeans, start=1))
    cuts = dict(enumerate(found.cuts, start=1)) if voted > 1 else {}
    offered = _offered(found, voted, cuts) if voted > 1 else kmeans
    answer = rows.allowed([offered.get(voted)], voted)
    links, squares = score_partitions(found.points, neighbours, answer)[0] if answer else (0, 0)

    def undercuts(labels: np.ndarray) -> bool:
        fewer_links = connectivity(neighbours, labels) < links
        return fewer_links and ss_within(found.points, labels) <= squares

    partitions = [np.zeros(len(neighbours), np.int64)]
    for k in range(2, k_max + 1):
        options = rows.allowed([offered.get(k)], k)
        if not options or undercuts(options[0]):
            options = rows.allowed([kmeans.get(k), cuts.get(k)], k)
            if not found.winner or all(map(undercuts, options)):  # k-means cuts across shapes
                options += rows.finer(partitions[-1], kmeans.get(k), k)
            options = [*filterfalse(undercuts, options)] or options
        if not options:
            break
        partitions.append(min(options, key=partial(_ratio_cut, neighbours)))
    return np.array(list(accumulate(partitions, carry_labels)), np.int16)


def _offered(found: Search, voted: int, cuts: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
    """Return the finalists, and a partition of the winning kind for the `voted` k."""
    if not found.winner:
        return {k: cuts[k] for k in cuts.keys() & {found.k, voted}}
    finalists = {voted: found.best_round(voted)} if voted not in found.finalists else {}
    return {k: each.labels for k, each in (finalists | found.finalists).items() if each}


def _ratio_cut(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Sum each cluster's connectivity over its size, which makes peeling off crumbs dear."""
    penalties = crossings(neighbours, labels) @ (1 / np.arange(1, neighbours.shape[1] + 1))
    return float((penalties / np.bincount(labels)).sum())
