"""The test's statistic: how plainly a set of points has gaps in it."""

from typing import NamedTuple

import numpy as np

from ... import tuning
from ...graph.cuts import sizeable_cuts
from ...graph.tree import Tree
from ...graph.valleys import Hierarchy, build_hierarchy
from ...kernels.normal import TINY
from .borders import Clusters
from .mixtures import fit_mixtures, kmeans_partitions

_SHORTEST = 1e-9  # of the longest edge: what one between copies counts as


class Rating(NamedTuple):
    valley: float  # the depth of the tree's deepest valley
    borders: float  # the depth of a mixture's deepest border: at k = 2, or on average
    gap: float  # the largest ratio of a tree's edge between groups to the longest within them

    @property
    def total(self) -> float:
        gap = tuning.GAP_WEIGHT * max(float(np.log(self.gap / tuning.CHANCE_GAP)), 0)
        return tuning.TREE_WEIGHT * self.valley + self.borders + gap


def rate(points: np.ndarray, mixtures: bool) -> Rating:
    """Rate how plainly some points have gaps in them.

    Parameters
    ----------
    points : array of shape (n, d)
        On their principal axes, the widest first.
    mixtures : bool
        Whether to rate the borders between mixtures' clouds. If not, they count 0.

    Returns
    -------
    Rating
        Its `total` is the test's statistic. One cloud seldom rates over 4.

    Examples
    --------
    >>> points = np.random.default_rng(0).normal(size=(100, 2))
    >>> parted = points + np.repeat([[0, 0], [9, 0]], 50, axis=0)
    >>> rate(points, mixtures=True).total < 4 < rate(parted, mixtures=True).total
    True
    """
    hierarchy = build_hierarchy(points)
    borders = _deepest_borders(points, hierarchy) if mixtures else 0.0
    return Rating(hierarchy.deepest, borders, _widest_gap(hierarchy.tree))


def _deepest_borders(points: np.ndarray, hierarchy: Hierarchy) -> float:
    """Mixtures start from k-means and from the tree's cut, as in the search.

    Among many clusters one border is deep by chance, so only that between two counts by itself.
    """
    leading = np.ascontiguousarray(points[:, : tuning.FEWEST_COMPONENTS])
    kmeans = kmeans_partitions(leading, max(tuning.BORDER_KS))
    most = min(len(kmeans), len(points) // tuning.SMALLEST_GROUP)
    rows = [k - 1 for k in tuning.BORDER_KS if k <= most]
    if not rows:
        return 0.0
    cuts = hierarchy.partitions(max(tuning.BORDER_KS))
    cut_rows = [row for row in rows if row < len(cuts)]
    mixtures = fit_mixtures(leading, np.vstack([kmeans[rows], cuts[cut_rows]]))
    deepest = Clusters(leading, hierarchy.neighbours, mixtures).deepest_border()
    by_k, from_cuts = deepest[: len(rows)], deepest[len(rows) :]
    by_k[: len(cut_rows)] = np.maximum(by_k[: len(cut_rows)], from_cuts)
    return float(max(by_k[0], by_k.mean()))


def _widest_gap(tree: Tree) -> float:
    """Cut the longest edges first, as long as each parts two groups, and find the largest drop.

    >>> edges = np.array([[0, 1], [1, 2], [3, 4], [4, 5], [2, 3]])
    >>> _widest_gap(Tree(edges, np.array([1.0, 1, 1, 2, 10])))
    5.0
    """
    count = int(sizeable_cuts(tree.edges, tuning.SMALLEST_GROUP)[::-1].cumprod().sum())
    lengths = tree.lengths[::-1][: count + 1]
    floor = max(_SHORTEST * lengths[0], TINY)
    return float((lengths[:-1] / np.maximum(lengths[1:], floor)).max(initial=1))
