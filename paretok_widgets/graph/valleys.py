"""Candidates of any shape: fragments of the tree, joined across their shallowest valleys."""

from typing import NamedTuple

import numpy as np

from .. import tuning
from ..kernels import merging
from ..kernels.forest import components
from ..kernels.links import Links, contacts, gather_links
from . import cuts
from .neighbours import Neighbours, find_neighbours
from .partitions import nested_partitions
from .tree import Tree, array_tree, observed_tree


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
        group = components(self.splits[k_max - 1 :].copy(), len(self.splits) + 1)  # by fragment
        finest = group[self.fragments]
        labels = nested_partitions(finest, group[self.splits[: k_max - 1]])
        return labels.astype(np.int64).take(finest, axis=1)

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


def build_hierarchy(
    points: np.ndarray, neighbours: Neighbours | None = None, observed: bool = False, least: int = 1
) -> Hierarchy:
    """Build the tree, cut it into fragments, and join them again, shallowest valley first.

    Cutting the longest edges, as single linkage does, fails where a few points bridge two groups.
    The depth of the valley in density between them is far less easily upset.

    Parameters
    ----------
    points : array of shape (n, d)
    neighbours : Neighbours, optional
        Of those points, if they are at hand.
    observed : bool
        Whether users will see this tree. If so, networkx builds and cuts it. Arrays give the same
        one faster.
    least : int
        The fewest points in a fragment, if that is more than `fragment_size`.

    Returns
    -------
    Hierarchy

    Examples
    --------
    >>> points = np.append(np.arange(20.0), np.arange(40.0, 50))[:, None]
    >>> np.bincount(build_hierarchy(points).partitions(2)[-1]).tolist()
    [20, 10]
    """
    neighbours = neighbours or find_neighbours(points, tuning.NEIGHBOURS)
    tree = (observed_tree if observed else array_tree)(points, neighbours)
    parts = cuts.observed_components if observed else cuts.array_components
    least = max(least, fragment_size(len(points)))
    fragments = parts(tree.edges, np.flatnonzero(cuts.sizeable_cuts(tree.edges, least)))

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
    usual = min(tuning.FRAGMENT_SIZE, n // tuning.FEWEST_FRAGMENTS)
    return max(tuning.SMALLEST_GROUP, usual, n // tuning.MOST_FRAGMENTS)


def settings() -> merging.Settings:
    """Return the tuned values that kernels need. Compiled in, they could not be changed."""
    return merging.Settings(*(float(getattr(tuning, n.upper())) for n in merging.Settings._fields))


def _link(
    neighbours: Neighbours, tree: Tree, fragments: np.ndarray
) -> tuple[Links, np.ndarray, np.ndarray]:
    """Return all links, the pairs of fragments that they join, and each pair's contact."""
    indices, distances = neighbours.indices, np.sqrt(neighbours.squared)
    links = gather_links(indices, distances, *tree)
    contact = np.full((fragments.max() + 1,) * 2, -1.0)
    contacts(indices, distances, tree.edges, links.radius, fragments, contact)
    return links, np.column_stack(np.nonzero(contact >= 0)), contact[contact >= 0]
