"""The exact Euclidean minimum spanning tree, on arrays and through networkx."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..kernels import kdtree
from .neighbours import Neighbours, find_neighbours

if TYPE_CHECKING:
    import networkx as nx

NETWORKX_MAX_ROWS = 5_000
_SHORT_LIST = 4  # neighbours enough to hold most of the tree's edges


class Tree(NamedTuple):
    """Edges in the order that Kruskal's algorithm adds them: by length, then by their ends."""

    edges: np.ndarray  # (n - 1, 2), lower index first
    lengths: np.ndarray  # (n - 1,)


def array_tree(points: np.ndarray, neighbours: Neighbours | None = None) -> Tree:
    """Build the tree with Borůvka's algorithm, reusing the points' `neighbours` if given.

    >>> array_tree(np.array([[0.0], [5.0], [1.0]])).edges.tolist()
    [[0, 2], [1, 2]]
    """
    edges, squared = _boruvka(points, neighbours or find_neighbours(points, _SHORT_LIST))
    order = np.lexsort((edges[:, 1], edges[:, 0], squared))
    return Tree(edges[order], np.sqrt(squared[order]))


def networkx_tree(points: np.ndarray, neighbours: Neighbours | None = None) -> Tree:
    """Build the same tree with networkx's Kruskal.

    Its input is a sparse graph that is sure to contain the tree: each point's nearest
    neighbours, and the shortest edge out of every component that Borůvka's algorithm meets.
    """
    import networkx as nx

    neighbours = neighbours or find_neighbours(points, _SHORT_LIST)
    bridges, bridge_squared = _boruvka(points, neighbours)
    near = neighbours.indices[:, :_SHORT_LIST]
    links = np.column_stack([np.repeat(np.arange(len(points)), near.shape[1]), near.ravel()])
    edges = np.vstack([bridges, np.sort(links, axis=1)])
    squared = np.concatenate([bridge_squared, neighbours.squared[:, :_SHORT_LIST].ravel()])
    order = np.lexsort((edges[:, 1], edges[:, 0], squared))

    graph: nx.Graph = nx.Graph()  # weighing edges by their place in that order settles ties
    graph.add_weighted_edges_from(zip(*edges[order].T.tolist(), range(len(order)), strict=True))
    added = nx.minimum_spanning_edges(graph, algorithm="kruskal")
    chosen = order[[attributes["weight"] for _, _, attributes in added]]
    return Tree(edges[chosen], np.sqrt(squared[chosen]))


def observed_tree(points: np.ndarray, neighbours: Neighbours | None = None) -> Tree:
    """Build the tree of the user's data: with networkx, unless it is too large."""
    build = networkx_tree if len(points) <= NETWORKX_MAX_ROWS else array_tree
    return build(points, neighbours)


def tree_graph(tree: Tree, nodes: np.ndarray, labels: np.ndarray, ranks: np.ndarray) -> nx.Graph:
    """Export `tree` with its points renamed to `nodes`. A cut rank of 0 becomes None."""
    import networkx as nx

    graph: nx.Graph = nx.Graph()
    clusters = sorted(zip(nodes.tolist(), labels.tolist(), strict=True))
    graph.add_nodes_from((node, {"cluster": label}) for node, label in clusters)
    edges = zip(nodes[tree.edges].tolist(), tree.lengths.tolist(), ranks.tolist(), strict=True)
    graph.add_edges_from(
        (*ends, {"length": d, "cut_rank": rank or None}) for ends, d, rank in edges
    )
    return graph


def _boruvka(points: np.ndarray, neighbours: Neighbours) -> tuple[np.ndarray, np.ndarray]:
    edges, squared = np.empty((len(points) - 1, 2), np.int64), np.empty(len(points) - 1)
    points = np.array(points, dtype=np.float64, order="C")
    indices, distances = (np.require(array, requirements=["C", "W"]) for array in neighbours)
    kdtree.boruvka(kdtree.build(points), points, indices, distances, edges, squared)
    return edges, squared
