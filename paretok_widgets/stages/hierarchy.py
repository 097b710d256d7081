"""The default method's candidates: pieces of the tree, joined across their shallowest valleys."""

from typing import NamedTuple

import numpy as np

from ..kernels import merging
from ..kernels.paths import Links
from .neighbours import Neighbours
from .partitions import nested_partitions
from .tree import Tree

SMALLEST_PIECE = 5  # fewer points than this are outliers, however far away
_PIECE_SHARE = 600  # large data gets larger pieces, of at least n / 600 points
_TREE_CONTACT = 1e-3  # keeps groups linked that only the tree joins, but last in line


class Hierarchy(NamedTuple):
    """A spanning tree over the pieces. Undoing its first k - 1 `splits` leaves k clusters."""

    pieces: np.ndarray  # (n,) each point's piece
    splits: np.ndarray  # (pieces - 1, 2) a piece of the smaller side and one of the larger
    depths: np.ndarray  # (pieces - 1,) of the valley at each split, in standard deviations
    links: Links

    def piece_labels(self) -> np.ndarray:
        """Return every piece's cluster for k = 1, 2, …"""
        return nested_partitions(self.pieces, self.splits)

    def weakest_valleys(self) -> np.ndarray:
        """Return the depth that all valleys of a partition reach, for k = 2, 3, …

        A split that is no deeper than chance was ordered by contact alone, so it vouches for no
        more than the split before it.
        """
        weakest = self.depths.copy()
        for i in np.flatnonzero(weakest[1:] <= merging.CHANCE_DEPTH):
            weakest[i + 1] = min(weakest[i], weakest[i + 1])
        return weakest


class Valley(NamedTuple):
    """What was measured at one split."""

    small: np.ndarray  # the points of the smaller side
    large: np.ndarray
    depth: float
    straight: bool  # measured along a straight axis rather than along the links
    positions: np.ndarray  # distances from the boundary, negative on the smaller side
    windows: np.ndarray  # (3, 2) ends of the peak, valley and peak compared; NaN at depth 0


def build_hierarchy(points: np.ndarray, neighbours: Neighbours, tree: Tree) -> Hierarchy:
    """Break `tree` into pieces and join them again."""
    n = len(points)
    roots = np.arange(n)
    least = max(2, min(SMALLEST_PIECE, n // 4), n // _PIECE_SHARE)
    merging.break_tree(tree.edges, least, roots, np.ones(n, np.int64))
    _, pieces, sizes = np.unique(roots, return_inverse=True, return_counts=True)
    links, pairs, contact = _link(neighbours, tree, pieces)
    merges, depths = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    merging.join_pieces(points, links, pieces.copy(), sizes, pairs, contact, merges, depths)
    return Hierarchy(pieces, merges[::-1], depths[::-1], links)


def measure_valley(points: np.ndarray, hierarchy: Hierarchy, k: int) -> Valley:
    """Repeat the measurement of the split that turns k - 1 clusters into `k`."""
    labels = hierarchy.piece_labels()[k - 1].astype(np.int64)
    group = labels[hierarchy.pieces]
    small, large = (np.flatnonzero(group == labels[side]) for side in hierarchy.splits[k - 2])
    windows, links = np.full((2, 3, 2), np.nan), Links(*map(np.array, hierarchy.links))
    depth, straight, left, right = merging.valley_between(
        np.array(points), links, group, small, large, windows
    )
    return Valley(small, large, depth, straight, np.r_[-left[::-1], right], windows[int(straight)])


def _link(
    neighbours: Neighbours, tree: Tree, pieces: np.ndarray
) -> tuple[Links, np.ndarray, np.ndarray]:
    """Return all links, the pairs of pieces that they join, and each pair's contact.

    A link to the j-th neighbour weighs 1/j, as in connectivity, and less where points are sparse.
    """
    n, count = neighbours.indices.shape
    distances = np.sqrt(neighbours.squared)
    radius = distances.mean(axis=1)
    a = np.concatenate([np.arange(n).repeat(count), tree.edges[:, 0]])
    b = np.concatenate([neighbours.indices.ravel(), tree.edges[:, 1]])
    lengths = np.concatenate([distances.ravel(), tree.lengths])

    cross = np.flatnonzero(pieces[a] != pieces[b])
    weight = np.where(cross < n * count, 1 / (cross % count + 1), _TREE_CONTACT)
    reach = np.maximum(lengths[cross], np.maximum(radius[a[cross]], radius[b[cross]]))
    first, second = pieces[a[cross]], pieces[b[cross]]
    keys = np.minimum(first, second) * n + np.maximum(first, second)
    keys, pair = np.unique(keys, return_inverse=True)
    contact = np.bincount(pair, weight / np.maximum(reach, 1e-150) ** 2).astype(float)

    sources = np.concatenate([a, b])
    order = np.argsort(sources.astype(np.min_scalar_type(n)), kind="stable")  # a radix sort
    starts = np.concatenate([[0], np.bincount(sources).cumsum()])
    ends, lengths = np.concatenate([b, a])[order], np.tile(lengths, 2)[order]
    links = Links(starts, ends, lengths, distances[:, :3].mean(axis=1), radius)
    return links, np.column_stack(np.divmod(keys, n)), contact
