"""The measures that the score is made of. docs/method.md gives each with its formula."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import entr

from ... import tuning
from ...graph.tree import Tree
from ...graph.valleys import Hierarchy
from ...kernels.measures import edge_lengths, shared_pairs, silhouettes
from ...kernels.normal import TINY
from ...kernels.stacks import cluster_sums
from ...pacing import in_blocks
from .borders import Clusters
from .candidates import MIXTURE, Candidates
from .mixtures import evenly_spaced

_ROUNDING = 1e-9  # of a sum, below which it counts as 0
_LEAST_FALL = 1e-3  # in the log sum of squares; a step of k-means that gains less has stalled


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
    points: np.ndarray, hierarchy: Hierarchy, kmeans_squares: np.ndarray, candidates: Candidates
) -> np.ndarray:
    """Take all `MEASURES` of the shortlisted candidates.

    Parameters
    ----------
    points : array of shape (n, d)
    hierarchy : Hierarchy
        Gives the tree, its valleys and the points' neighbours.
    kmeans_squares : array
        k-means' sums of squares for k = 1, 2, …, reaching `ELBOW_STEPS` past the candidates.
    candidates : Candidates

    Returns
    -------
    array of shape (shortlisted, measures)
        Each measure is held within its bounds.
    """
    stack = candidates.labels[candidates.shortlisted].astype(np.int64)
    if not len(stack):
        return np.empty((0, len(MEASURES)))
    clusters = Clusters(points, hierarchy.neighbours, stack)
    ks = clusters.ks
    valleys = np.concatenate([[0, 0], hierarchy.weakest_valleys(), np.zeros(ks.max())])  # by k
    later_valleys = _largest_after(valleys)
    simple = (candidates.kinds != MIXTURE) & (candidates.ks <= tuning.FEW_CLUSTERS)
    gap, isolation = _gaps(hierarchy.tree, stack, clusters.sizes)
    columns = {
        "evenness": _evenness(clusters.sizes),
        "silhouette": _silhouettes(points, stack, ks),
        "tightness": _tightness(candidates)[candidates.shortlisted],
        "roundness": clusters.roundness(hierarchy.links.radius),
        "separation": clusters.separation(),
        "gap": gap,
        "isolation": isolation,
        "agreement": _agreement(stack, candidates.labels[simple].astype(np.int64)),
        "clusters": ks,
        "elbow": _elbows(kmeans_squares)[ks],
        "valley": _doubt(later_valleys[ks]) - _doubt(valleys[ks]),
        "valley left": later_valleys[ks],
    }
    return np.nan_to_num(np.column_stack([columns[name] for name in MEASURES])).clip(_LOW, _HIGH)


def on_score_scale(measures: np.ndarray) -> np.ndarray:
    """Take the log of the measures that are ratios."""
    return np.where(_IS_RATIO, np.log(np.where(_IS_RATIO, measures, 1)), measures)


def _evenness(sizes: np.ndarray) -> np.ndarray:
    """Return the entropy of each partition's shares of the points, over the most that it could be.

    >>> _evenness(np.array([[2, 2, 0], [6, 1, 1]])).round(2).tolist()
    [1.0, 0.67]
    """
    shares = sizes / sizes.sum(axis=1, keepdims=True)
    return entr(shares).sum(axis=1) / np.log(np.count_nonzero(sizes, axis=1))


def _silhouettes(points: np.ndarray, stack: np.ndarray, ks: np.ndarray) -> np.ndarray:
    blocks = in_blocks(
        lambda rows: silhouettes(points, stack[rows], ks[rows]), len(ks), points.size
    )
    return np.concatenate(blocks)


def _tightness(candidates: Candidates) -> np.ndarray:
    squares = candidates.objectives[:, 1] + TINY
    lowest = np.full(candidates.ks.max() + 1, np.inf)
    np.minimum.at(lowest, candidates.ks, squares)
    return lowest[candidates.ks] / squares


def _gaps(tree: Tree, stack: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Set each cluster's shortest way out along the tree against its mean and its longest edge.

    Returns the geometric mean of each of the two ratios over the clusters, shape (2, c).
    """
    way_out, longest, total, count = edge_lengths(tree.edges, tree.lengths, stack, sizes.shape[1])
    low, high = MEASURES["gap"].low, MEASURES["gap"].high
    inside = np.maximum([total / np.maximum(count, 1), longest], np.maximum(way_out / high, TINY))
    ratios = np.where(sizes >= tuning.SMALLEST_GROUP, np.maximum(way_out / inside, low), low)
    return np.exp(np.log(ratios).mean(axis=2, where=sizes > 0))


def _agreement(stack: np.ndarray, panel: np.ndarray) -> np.ndarray:
    """Return each partition's mean adjusted Rand index with those of the `panel`.

    References
    ----------
    Hubert and Arabie (1985), Comparing partitions, Journal of Classification 2.
    """
    stack, panel = evenly_spaced(stack, axis=1), evenly_spaced(panel, axis=1)
    n = panel.shape[1]
    shared = shared_pairs(stack, stack.max(axis=1) + 1, panel, tuning.FEW_CLUSTERS)
    ours, theirs = _pairs_together(stack)[:, None], _pairs_together(panel)
    by_chance = ours * theirs / (n * (n - 1) / 2)
    most = np.maximum((ours + theirs) / 2 - by_chance, _ROUNDING)
    return ((shared - by_chance) / most).mean(axis=1)


def _pairs_together(stack: np.ndarray) -> np.ndarray:
    sizes = cluster_sums(stack, np.ones(stack.shape[1], np.int64), stack.max(initial=0) + 1)
    return (sizes * (sizes - 1) / 2).sum(axis=1)


def _elbows(squares: np.ndarray) -> np.ndarray:
    """Return, by k, the fall in the log of k-means' `squares` at k, over the largest soon after.

    >>> _elbows(np.array([64.0, 8, 4, 2, 1]))[2].round(2).item()
    3.0
    """
    falls = -np.diff(np.log(squares + _ROUNDING * squares[0] + TINY))
    falls = np.maximum(np.append(falls, np.zeros(tuning.ELBOW_STEPS)), _LEAST_FALL)
    later = sliding_window_view(falls[1:], tuning.ELBOW_STEPS).max(axis=1)
    return np.concatenate([[1, 1], falls[: len(later)] / later])


def _largest_after(by_k: np.ndarray) -> np.ndarray:
    """Return for each position the largest value that follows it.

    >>> _largest_after(np.array([5, 1, 3, 2])).tolist()
    [3, 3, 2, 0]
    """
    return np.append(np.maximum.accumulate(by_k[::-1])[::-1][1:], 0)


def _doubt(depths: np.ndarray) -> np.ndarray:
    """Return 1 for a valley that chance could make, and less the deeper it is."""
    return tuning.CHANCE_DEPTH / np.maximum(depths, tuning.CHANCE_DEPTH)
