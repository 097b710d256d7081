"""One partition for every k, whether or not it is the answer."""

from functools import partial

import numpy as np

from ...graph.partitions import carry_labels
from ...objectives.scores import link_penalties
from . import tuning
from .mixtures import bisected
from .selection import Search


def best_partitions(
    found: Search, clustered: bool, anchors: np.ndarray, copies: np.ndarray, k_max: int
) -> np.ndarray:
    """Return the labels for k = 1, 2, …, numbered so that a cluster keeps its label as k grows.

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
        labels = min(options, key=partial(_ratio_cut, found.hierarchy.neighbours))
        partitions.append(carry_labels(partitions[-1], labels))
    return np.array(partitions, np.int16)


def _offered(found: Search, cuts: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
    """Return the finalists, and the hierarchy's cuts as far as they follow valleys."""
    deep = np.flatnonzero(found.hierarchy.weakest_valleys() > tuning.CHANCE_DEPTH) + 2
    wanted = cuts.keys() & {*deep.tolist(), found.k}
    return {k: cuts[k] for k in wanted} | {k: each.labels for k, each in found.finalists.items()}


def _ratio_cut(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Sum each cluster's connectivity over its size, which makes peeling off crumbs dear."""
    penalties = link_penalties(neighbours, labels).sum(axis=1)
    return float((np.bincount(labels, penalties) / np.bincount(labels)).sum())


def _whole(options: list[np.ndarray | None], copies: np.ndarray, k: int) -> list[np.ndarray]:
    """Keep the options that still have `k` clusters once each row follows its first copy."""
    shared = [labels[copies] for labels in options if labels is not None]
    return [labels for labels in shared if np.count_nonzero(np.bincount(labels)) == k]
