"""The exact Euclidean minimum spanning tree, on arrays and through networkx."""

from itertools import islice
from typing import NamedTuple

import numpy as np
lazy import networkx as nx

from ..kernels import kdtree
from ..kernels.boruvka import boruvka
from ..kernels.candidates import candidate_edges
from ..pacing import in_blocks
from .neighbours import Neighbours, find_neighbours

NETWORKX_MAX_ROWS = 5_000
_SHORT_LIST = 4  # neighbours enough to hold most of the tree's edges
_WITNESSES = 10  # and to rule out most other pairs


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
    """Build the same tree with networkx's Kruskal, from the `candidates` for its edges.

    >>> networkx_tree(np.array([[0.0], [5.0], [1.0]])).edges.tolist()
    [[0, 2], [1, 2]]

    References
    ----------
    Kruskal (1956), On the shortest spanning subtree of a graph and the traveling salesman problem,
    Proceedings of the American Mathematical Society 7(1).
    """
    edges, squared = candidates(points, neighbours or find_neighbours(points, _WITNESSES))
    graph: nx.Graph = nx.Graph()  # weighing edges by their place in the order settles ties
    graph.add_weighted_edges_from(zip(*edges.T.tolist(), range(len(edges)), strict=True))
    added = nx.minimum_spanning_edges(graph, algorithm="kruskal")
    chosen = [attributes["weight"] for _, _, attributes in islice(added, len(points) - 1)]
    return Tree(edges[chosen], np.sqrt(squared[chosen]))


def candidates(points: np.ndarray, neighbours: Neighbours) -> tuple[np.ndarray, np.ndarray]:
    """Return a sparse set of edges that holds the tree, shortest first, and their squared lengths.

    It is a superset of the relative neighbourhood graph.

    References
    ----------
    Toussaint (1980), The relative neighbourhood graph of a finite planar set, Pattern
    Recognition 12(4).
    """
    n, points = len(points), np.array(points, dtype=np.float64, order="C")
    indices, columns = np.array(neighbours.indices, order="C"), points.T.copy()

    def search(block: slice) -> tuple[np.ndarray, np.ndarray]:
        room = (block.stop - block.start) * n
        edges, squared = np.empty((room, 2), np.int64), np.empty(room)
        count = candidate_edges(points, columns, indices, block.start, block.stop, edges, squared)
        return edges[:count].copy(), squared[:count].copy()

    edges, squared = map(np.concatenate, zip(*in_blocks(search, n, n), strict=True))
    order = np.argsort(squared, kind="stable")
    return edges[order], squared[order]


def observed_tree(points: np.ndarray, neighbours: Neighbours | None = None) -> Tree:
    """Build the tree of the user's data: with networkx, unless it is too large."""
    build = networkx_tree if len(points) <= NETWORKX_MAX_ROWS else array_tree
    return build(points, neighbours)


def tree_graph(tree: Tree, nodes: np.ndarray, labels: np.ndarray, ranks: np.ndarray) -> nx.Graph:
    """Export `tree` with its points renamed to `nodes`. A cut rank of 0 becomes None."""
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
    boruvka(kdtree.build(points), points, indices, distances, edges, squared)
    return edges, squared
