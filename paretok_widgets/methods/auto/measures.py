"""The measures that the score is made of. docs/method.md gives each with its formula."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ... import tuning
from ...graph.tree import Tree
from ...graph.valleys import Hierarchy
from ...kernels.objectives import shared_pairs, whitened_silhouette
from ...objectives.scores import ss_within
from .borders import roundness, separation
from .candidates import MIXTURE, Candidates


class Measure(NamedTuple):
    """Beyond its bounds a measure tells nothing more, and one extreme must not outvote the rest."""

    meaning: str
    low: float
    high: float
    is_ratio: bool = False  # the score takes its log


MEASURES = {
    "evenness": Measure("how alike the clusters are in size", 0, 1),
    "silhouette": Measure("how much nearer rows are to their own centre than to the next", 0, 1),
    "tightness": Measure("the lowest sum of squares at this k, over its own", 0, 1),
    "roundness": Measure("how steadily the clusters thin out from their centres", -1, 1),
    "separation": Measure("how far apart the two closest clusters lie", 1, 7, True),
    "gap": Measure(
        "how wide the space around a cluster is, against the usual inside", 0.5, 8, True
    ),
    "isolation": Measure(
        "how wide the space around a cluster is, against the widest inside", 0.5, 8, True
    ),
    "agreement": Measure("how like it is to the simple partitions into few clusters", -1, 1),
    "clusters": Measure(
        "how many there are, which a scorecard may favour or hold against it", 2, np.inf, True
    ),
    "elbow": Measure("how much more k-means gains by this k than by the next few", 0.14, 20, True),
    "valley": Measure("how much deeper the tree's valley at this k is than later ones", -0.7, 1),
    "valley left": Measure("the deepest valley in the tree that a larger k would cut", 1.9, 5),
}
_LOW, _HIGH, _IS_RATIO = (np.array([each[i] for each in MEASURES.values()]) for i in (1, 2, 3))


def measure(
    points: np.ndarray, hierarchy: Hierarchy, kmeans: np.ndarray, candidates: Candidates
) -> np.ndarray:
    """Return a row of the `MEASURES` for each shortlisted candidate, held within their bounds.

    `kmeans` holds the labels for k = 1, 2, …, and should reach `ELBOW_STEPS` past the candidates.
    """
    partitions = candidates.labels[candidates.shortlisted].astype(np.int64)
    ks = candidates.ks[candidates.shortlisted]
    if not len(ks):
        return np.empty((0, len(MEASURES)))
    valleys = np.r_[0, 0, hierarchy.weakest_valleys(), np.zeros(ks.max())]  # by k
    simple = (candidates.kinds != MIXTURE) & (candidates.ks <= tuning.FEW_CLUSTERS)
    gaps = np.array([_gaps(hierarchy.tree, labels) for labels in partitions])
    columns = {
        "evenness": [*map(_evenness, partitions)],
        "silhouette": [whitened_silhouette(points, each, each.max() + 1) for each in partitions],
        "tightness": _tightness(candidates)[candidates.shortlisted],
        "roundness": [roundness(points, hierarchy, labels) for labels in partitions],
        "separation": [separation(points, hierarchy, labels) for labels in partitions],
        "gap": gaps[:, 0],
        "isolation": gaps[:, 1],
        "agreement": _agreement(partitions, candidates.labels[simple].astype(np.int64)),
        "clusters": ks,
        "elbow": _elbows(points, kmeans)[ks],
        "valley": _doubt(_largest_after(valleys)[ks]) - _doubt(valleys[ks]),
        "valley left": _largest_after(valleys)[ks],
    }
    return np.nan_to_num(np.column_stack([columns[name] for name in MEASURES])).clip(_LOW, _HIGH)


def on_score_scale(measures: np.ndarray) -> np.ndarray:
    """Take the log of the measures that are ratios."""
    return np.where(_IS_RATIO, np.log(np.where(_IS_RATIO, measures, 1)), measures)


def _evenness(labels: np.ndarray) -> float:
    """Return the entropy of the clusters' shares, over the most that it could be.

    >>> _evenness(np.array([0, 0, 1, 1]))
    1.0
    """
    shares = np.bincount(labels) / len(labels)
    return float(-shares @ np.log(shares) / np.log(len(shares)))


def _tightness(candidates: Candidates) -> np.ndarray:
    squares = candidates.objectives[:, 1] + 1e-300
    lowest = np.full(candidates.ks.max() + 1, np.inf)
    np.minimum.at(lowest, candidates.ks, squares)
    return lowest[candidates.ks] / squares


def _gaps(tree: Tree, labels: np.ndarray) -> np.ndarray:
    """Set each cluster's shortest way out along the tree against its mean and its longest edge.

    Returns the geometric mean of each of the two ratios over the clusters.
    """
    ends, k = labels[tree.edges], labels.max() + 1
    inner = ends[:, 0] == ends[:, 1]
    way_out, longest = np.full(k, np.inf), np.zeros(k)
    np.minimum.at(way_out, ends[~inner].ravel(), tree.lengths[~inner].repeat(2))
    np.maximum.at(longest, ends[inner, 0], tree.lengths[inner])
    count = np.bincount(ends[inner, 0], minlength=k)
    mean = np.bincount(ends[inner, 0], tree.lengths[inner], k) / np.maximum(count, 1)
    is_group = np.bincount(labels) >= tuning.SMALLEST_GROUP
    low, high = MEASURES["gap"].low, MEASURES["gap"].high
    inside = np.maximum([mean, longest], np.maximum(way_out / high, 1e-300))
    return np.exp(np.log(np.maximum(is_group * way_out / inside, low)).mean(axis=1))


def _agreement(partitions: np.ndarray, panel: np.ndarray) -> np.ndarray:
    """Return each partition's mean adjusted Rand index with those of the `panel`.

    References
    ----------
    Hubert and Arabie (1985), Comparing partitions, Journal of Classification 2.
    """
    step = -(-partitions.shape[1] // tuning.FIT_ROWS)
    partitions, panel = (np.ascontiguousarray(each[:, ::step]) for each in (partitions, panel))
    n, theirs, means = panel.shape[1], np.array([*map(_pairs_together, panel)]), []
    for labels in partitions:
        counts = np.empty((labels.max() + 1, tuning.FEW_CLUSTERS), np.int64)
        ours = _pairs_together(labels)
        by_chance = ours * theirs / (n * (n - 1) / 2)
        most = np.maximum((ours + theirs) / 2 - by_chance, 1e-9)
        means.append(np.mean((shared_pairs(labels, panel, counts) - by_chance) / most))
    return np.array(means)


def _pairs_together(labels: np.ndarray) -> float:
    sizes = np.bincount(labels)
    return float(sizes @ (sizes - 1) / 2)


def _elbows(points: np.ndarray, kmeans: np.ndarray) -> np.ndarray:
    """Return, by k, the fall in k-means' log sum of squares at k, over the largest soon after."""
    squares = np.array([ss_within(points, labels) for labels in kmeans])
    falls = -np.diff(np.log(squares + 1e-9 * squares[0] + 1e-300))
    falls = np.maximum(np.append(falls, np.zeros(tuning.ELBOW_STEPS)), 1e-3)
    later = sliding_window_view(falls[1:], tuning.ELBOW_STEPS).max(axis=1)
    return np.r_[1, 1, falls[: len(later)] / later]


def _largest_after(by_k: np.ndarray) -> np.ndarray:
    """Return for each position the largest value that follows it.

    >>> _largest_after(np.array([5, 1, 3, 2])).tolist()
    [3, 3, 2, 0]
    """
    return np.append(np.maximum.accumulate(by_k[::-1])[::-1][1:], 0)


def _doubt(depths: np.ndarray) -> np.ndarray:
    """Return 1 for a valley that chance could make, and less the deeper it is."""
    return tuning.CHANCE_DEPTH / np.maximum(depths, tuning.CHANCE_DEPTH)
