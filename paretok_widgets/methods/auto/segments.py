"""One partition for every k, whether or not it is the answer."""

from functools import partial
from itertools import accumulate

import numpy as np

from ...graph.partitions import carry_labels
from ...objectives.pareto import pareto_mask
from ...objectives.scores import centroids, link_penalties, score_partitions
from . import tuning
from .mixtures import bisected, squared_distances
from .selection import Search


def best_partitions(
    found: Search, clustered: bool, anchors: np.ndarray, copies: np.ndarray, k_max: int
) -> list[np.ndarray]:
    """Return the labels for k = 1, 2, …

    A k that the search offers nothing for takes the cleanest of k-means, the hierarchy's cut and
    the k before with one cluster halved. Each row follows the first of its `copies`, so the list
    ends at `k_max` or when all distinct `anchors` are apart.
    """
    kmeans = dict(enumerate(found.kmeans, start=1))
    cuts = dict(enumerate(found.hierarchy.partitions(k_max), start=1)) if clustered else {}
    offered = _offered(found, cuts) if clustered else kmeans
    partitions = [np.zeros(len(anchors), np.int64)]
    for k in range(2, k_max + 1):
        options = _whole([offered.get(k)], copies, k) or _whole(
            [kmeans.get(k), cuts.get(k), bisected(anchors, partitions[-1])], copies, k
        )
        if not options:
            break
        partitions.append(min(options, key=partial(_ratio_cut, found.hierarchy.neighbours)))
    return partitions


def undominated(
    partitions: list[np.ndarray], points: np.ndarray, neighbours: np.ndarray
) -> list[np.ndarray]:
    """Replace each partition that a finer one dominates by the next with two clusters merged.

    So a k is off the Pareto front only if the next cut is free, not for a ragged border.
    """
    mended, objectives = list(partitions), score_partitions(points, neighbours, partitions)
    for i in range(len(mended) - 2, 0, -1):
        if pareto_mask(objectives[i:])[0]:
            continue
        if (merged := _merged(points, neighbours, mended[i + 1])) is not None:
            mended[i], objectives[i] = merged, score_partitions(points, neighbours, [merged])[0]
    return mended


def numbered_alike(partitions: list[np.ndarray]) -> np.ndarray:
    """Number the clusters so that each keeps its label as k grows."""
    return np.array(list(accumulate(partitions, carry_labels)), np.int16)


def _offered(found: Search, cuts: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
    """Return the finalists, and the hierarchy's cuts as far as they follow valleys."""
    deep = np.flatnonzero(found.hierarchy.weakest_valleys() > tuning.CHANCE_DEPTH) + 2
    wanted = cuts.keys() & {*deep.tolist(), found.k}
    return {k: cuts[k] for k in wanted} | {k: each.labels for k, each in found.finalists.items()}


def _whole(options: list[np.ndarray | None], copies: np.ndarray, k: int) -> list[np.ndarray]:
    """Keep the options that still have `k` clusters once each row follows its first copy."""
    shared = [labels[copies] for labels in options if labels is not None]
    return [labels for labels in shared if np.count_nonzero(np.bincount(labels)) == k]


def _ratio_cut(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Sum each cluster's connectivity over its size, which makes peeling off crumbs dear."""
    penalties = link_penalties(neighbours, labels).sum(axis=1)
    return float((np.bincount(labels, penalties) / np.bincount(labels)).sum())


def _merged(points: np.ndarray, neighbours: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Merge the two linked clusters that add least to the sum of squares, if any are linked."""
    sizes, centres = np.bincount(labels), centroids(points, labels)
    linked = np.zeros((len(sizes), len(sizes)), bool)
    linked[labels[:, None], labels[neighbours]] = True
    pairs = np.argwhere(np.triu(linked | linked.T, 1))
    if not len(pairs):
        return None
    costs = squared_distances(centres, centres) / (1 / sizes + 1 / sizes[:, None])
    kept, gone = pairs[costs[tuple(pairs.T)].argmin()]
    return np.where(labels == gone, kept, labels - (labels > gone))
