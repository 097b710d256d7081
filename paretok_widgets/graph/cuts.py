"""Which edges of the tree to cut, and the partitions that are left."""

from collections.abc import Iterable

import numpy as np
lazy import networkx as nx

from ..kernels.forest import components, mark_cuts
from ..kernels.ranks import neighbour_ranks
from .tree import NETWORKX_MAX_ROWS


def link_degrees(points: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return for each edge the smaller of the ranks that its ends have as each other's neighbour.

    An edge is an *interesting link* (Handl and Knowles, 2007) when its degree exceeds L.
    `points` must be sorted by their first column.
    """
    pairs = np.vstack([edges, edges[:, ::-1]])
    ranks = np.empty(len(pairs), np.int64)
    neighbour_ranks(np.array(points, order="C"), pairs, ranks)
    return ranks.reshape(2, -1).min(axis=0)


def cut_order(points: np.ndarray, edges: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Order the edges: interesting links by falling degree and length, then the rest by length.

    Parameters
    ----------
    points : array of shape (n, d)
        Sorted by their first column.
    edges : array of shape (n - 1, 2)
    neighbours : array of shape (n, L)
        An edge is interesting if neither end is among these for the other.

    Returns
    -------
    array of positions in `edges`, the first to cut first

    Examples
    --------
    >>> points, edges = np.array([[0.0], [1], [5], [7]]), np.array([[0, 1], [2, 3], [1, 2]])
    >>> cut_order(points, edges, neighbours=np.array([[1], [0], [3], [2]])).tolist()
    [2, 1, 0]
    """
    a, b = edges.T
    interesting = ~((neighbours[a] == b[:, None]) | (neighbours[b] == a[:, None])).any(axis=1)
    degree = np.zeros(len(edges), np.int64)
    degree[interesting] = link_degrees(points, edges[interesting])
    return np.lexsort((b, a, -np.square(points[a] - points[b]).sum(axis=1), -degree))


def sizeable_cuts(edges: np.ndarray, least: int) -> np.ndarray:
    """Add a tree's edges in order, and mark those between two parts of `least` points or more.

    Cutting any of them leaves no smaller part.

    >>> sizeable_cuts(np.array([[0, 1], [2, 3], [1, 2], [3, 4]]), least=2).tolist()
    [False, False, True, False]
    """
    n = len(edges) + 1
    cut = np.empty(n - 1, bool)
    mark_cuts(np.ascontiguousarray(edges), least, np.arange(n), np.ones(n, np.int64), cut)
    return cut


def array_components(edges: np.ndarray, cut: Iterable[int]) -> np.ndarray:
    """Label the parts that a tree falls into without the edges at the positions `cut`."""
    return components(np.delete(edges, list(cut), axis=0), len(edges) + 1)


def networkx_components(edges: np.ndarray, cut: Iterable[int]) -> np.ndarray:
    """Label the same parts with networkx."""
    graph: nx.Graph = nx.Graph(edges.tolist())
    graph.remove_edges_from(edges[list(cut)].tolist())
    labels = np.empty(len(edges) + 1, np.int64)
    for label, part in enumerate(sorted(nx.connected_components(graph), key=min)):
        labels[list(part)] = label
    return labels


def observed_components(edges: np.ndarray, cut: Iterable[int]) -> np.ndarray:
    """Cut the tree of the user's data: with networkx, unless it is too large.

    >>> observed_components(np.array([[0, 1], [1, 2], [2, 3]]), cut=[1]).tolist()
    [0, 0, 1, 1]
    """
    label = networkx_components if len(edges) < NETWORKX_MAX_ROWS else array_components
    return label(edges, cut)
