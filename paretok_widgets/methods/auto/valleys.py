"""Candidates of any shape: fragments of the tree, joined across their shallowest valleys."""

from typing import NamedTuple

import numpy as np

from ...graph import cuts
from ...graph.neighbours import Neighbours, find_neighbours
from ...graph.partitions import nested_partitions
from ...graph.tree import Tree, array_tree, observed_tree
from ...kernels import merging
from ...kernels.paths import Links
from . import tuning


class Hierarchy(NamedTuple):
    """A spanning tree over the fragments. Undoing its first k - 1 `splits` leaves k clusters."""

    neighbours: np.ndarray  # (n, NEIGHBOURS)
    links: Links
    tree: Tree
    fragments: np.ndarray  # (n,) each point's fragment
    splits: np.ndarray  # (fragments - 1, 2) a fragment of the smaller side and one of the larger
    depths: np.ndarray  # (fragments - 1,) of the valley at each split, in standard deviations

    def partitions(self, k_max: int) -> np.ndarray:
        """Return every point's cluster for k = 1, 2, …, up to `k_max`."""
        labels = nested_partitions(self.fragments, self.splits)
        return labels[:k_max, self.fragments].astype(np.int64)

    def weakest_valleys(self) -> np.ndarray:
        """Return the depth that all valleys of a partition reach, for k = 2, 3, …

        A split that is no deeper than chance was ordered by contact alone, so it vouches for no
        more than the split before it.
        """
        weakest = self.depths.copy()
        for i in np.flatnonzero(weakest[1:] <= tuning.CHANCE_DEPTH):
            weakest[i + 1] = min(weakest[i], weakest[i + 1])
        return weakest

    @property
    def deepest(self) -> float:
        return float(self.weakest_valleys().max(initial=0))


class Valley(NamedTuple):
    """What was measured at one split."""

    small: np.ndarray  # the points of the smaller side
    large: np.ndarray
    depth: float
    straight: bool  # measured along a straight axis rather than along the links
    positions: np.ndarray  # distances from the boundary, negative on the smaller side
    windows: np.ndarray  # (3, 2) ends of the peak, valley and peak compared; NaN at depth 0


def build_hierarchy(points: np.ndarray, observed: bool = False) -> Hierarchy:
    """Build the tree, cut it into fragments and join them again.

    networkx builds and cuts the tree of `observed` data. Arrays give the same one faster.
    """
    neighbours = find_neighbours(points, tuning.NEIGHBOURS)
    tree = (observed_tree if observed else array_tree)(points, neighbours)
    components = cuts.observed_components if observed else cuts.array_components
    fragments = components(tree.edges, _edges_to_cut(tree)).astype(np.int64)

    links, pairs, contact = _link(neighbours, tree, fragments)
    sizes = np.bincount(fragments)
    merges, depths = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    merging.join_fragments(
        points, links, fragments.copy(), sizes, pairs, contact, settings(), merges, depths
    )
    return Hierarchy(neighbours.indices, links, tree, fragments, merges[::-1], depths[::-1])


def measure_valley(points: np.ndarray, hierarchy: Hierarchy, k: int) -> Valley:
    """Repeat the measurement of the split that turns k - 1 clusters into `k`."""
    group = hierarchy.partitions(k)[-1]
    sides = (group[np.argmax(hierarchy.fragments == end)] for end in hierarchy.splits[k - 2])
    small, large = (np.flatnonzero(group == side) for side in sides)
    windows, links = np.full((2, 3, 2), np.nan), Links(*map(np.array, hierarchy.links))
    depth, straight, left, right = merging.valley_between(
        np.array(points), links, np.array(group), small, large, settings(), windows
    )
    return Valley(small, large, depth, straight, np.r_[-left[::-1], right], windows[int(straight)])


def fragment_size(n: int) -> int:
    """Return the fewest points in a fragment: fewer in a tiny table, and more in a large one."""
    usual = min(tuning.FRAGMENT_SIZE, n // tuning.FRAGMENT_SIZE)
    return max(3, usual, n // tuning.MOST_FRAGMENTS)  # any two points look like a cluster


def settings() -> merging.Settings:
    return merging.Settings(*(float(getattr(tuning, n.upper())) for n in merging.Settings._fields))


def _edges_to_cut(tree: Tree) -> np.ndarray:
    """Return the edges that Kruskal's algorithm adds between two parts of a fragment's size."""
    n = len(tree.edges) + 1
    cut = np.empty(n - 1, bool)
    merging.mark_cuts(tree.edges, fragment_size(n), np.arange(n), np.ones(n, np.int64), cut)
    return np.flatnonzero(cut)


def _link(
    neighbours: Neighbours, tree: Tree, fragments: np.ndarray
) -> tuple[Links, np.ndarray, np.ndarray]:
    """Return all links, the pairs of fragments that they join, and each pair's contact.

    A link to the j-th neighbour weighs 1/j, as in connectivity, and less where points are sparse.
    The tree's edges weigh nothing, and keep groups linked that nothing else joins.
    """
    n, count = neighbours.indices.shape
    distances = np.sqrt(neighbours.squared)
    radius = distances.mean(axis=1)
    a = np.concatenate([np.arange(n).repeat(count), tree.edges[:, 0]])
    b = np.concatenate([neighbours.indices.ravel(), tree.edges[:, 1]])
    lengths = np.concatenate([distances.ravel(), tree.lengths])

    cross = np.flatnonzero(fragments[a] != fragments[b])
    weight = np.where(cross < n * count, 1 / (cross % count + 1), 0)
    reach = np.maximum(lengths[cross], np.maximum(radius[a[cross]], radius[b[cross]]))
    first, second = fragments[a[cross]], fragments[b[cross]]
    keys = np.minimum(first, second) * n + np.maximum(first, second)
    keys, pair = np.unique(keys, return_inverse=True)
    contact = np.bincount(pair, weight / np.maximum(reach, 1e-150) ** 2).astype(float)

    sources = np.concatenate([a, b])
    order = np.argsort(sources.astype(np.min_scalar_type(n)), kind="stable")  # a radix sort
    starts = np.concatenate([[0], np.bincount(sources).cumsum()])
    ends, lengths = np.concatenate([b, a])[order], np.tile(lengths, 2)[order]
    return Links(starts, ends, lengths, radius), np.column_stack(np.divmod(keys, n)), contact
