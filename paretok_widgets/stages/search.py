"""The default method's search for valleys, which the data and every reference set go through."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..kernels.merging import CHANCE_DEPTH
from .hierarchy import Hierarchy, build_hierarchy
from .neighbours import Neighbours, coarse_dimension, find_neighbours
from .reference import Box, bounding_box
from .tree import Tree, array_tree, observed_tree

# Chance valleys deepen a little with the rows and the scalings searched, but stay below this
# depth. Only data that falls short of it needs reference sets of its own size.
_DECISIVE, _FEW_ROWS = 5.0, 150
_LINKS = 10  # neighbours that valleys are walked along: fewer fall apart, more jump narrow gaps
_CURVE_DIMENSION = 1.5


class Search(NamedTuple):
    """The candidates of one point set."""

    points: np.ndarray
    neighbours: np.ndarray
    tree: Tree
    hierarchy: Hierarchy

    @property
    def deepest(self) -> float:
        """The test statistic: the deepest valley found. All that chance explains rank equal."""
        return float(self.hierarchy.weakest_valleys().max(initial=CHANCE_DEPTH))


def search(points: np.ndarray, n_neighbors: int, observed: bool = False) -> Search:
    """Build the tree, and break and join it. `n_neighbors` are kept for connectivity."""
    neighbours = find_neighbours(points, max(n_neighbors, _LINKS))
    tree = (observed_tree if observed else array_tree)(points, neighbours)
    links = Neighbours(*(part[:, :_LINKS] for part in neighbours))
    hierarchy = build_hierarchy(points, links, tree)
    return Search(points, neighbours.indices[:, :n_neighbors], tree, hierarchy)


def search_reference(box: Box, n: int, n_neighbors: int, rng: np.random.Generator) -> Search:
    """Search one reference set. It stays in the box's coordinates, as rotation changes nothing."""
    return search(box.fill(n, rng), n_neighbors)


def plan_references(searches: Sequence[Search], chosen: int) -> tuple[list[Box], int]:
    """Return the boxes that each simulation fills, and with how many points.

    Every scaling that was searched has a box. Points that lie along curves get a line too,
    because a curve has wider chance gaps than the box around it. When none of that can change
    the outcome, one small box will do.
    """
    points = searches[chosen].points
    if not CHANCE_DEPTH < searches[chosen].deepest < _DECISIVE:
        return [bounding_box(points)], min(len(points), _FEW_ROWS)
    boxes = [bounding_box(found.points) for found in searches]
    if points.shape[1] > 1 and coarse_dimension(points) < _CURVE_DIMENSION:
        centre, axes, low, high = boxes[chosen]
        boxes.append(Box(centre, axes[:1], low[:1], high[:1]))
    return boxes, len(points)


def reference_depth(
    boxes: Sequence[Box], n: int, n_neighbors: int, rng: np.random.Generator
) -> float:
    """Run one simulation: the deepest valley of uniform data in any of the boxes."""
    return max(search_reference(box, n, n_neighbors, rng).deepest for box in boxes)
