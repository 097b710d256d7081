"""Lays a tree flat with every edge at its true length and no two edges crossing.

Positions are complex numbers here, so that a rotation is a product.

References
----------
Felsenstein (2004), Inferring Phylogenies, chapter 34: the equal-angle algorithm.
Madras and Sokal (1988), The pivot algorithm, Journal of Statistical Physics 50.
"""

import networkx as nx
import numpy as np

_SWEEPS = 6
_TURNS = np.exp(1j * np.radians([0, 3, -3, 10, -10, 30, -30]))
_PULL = 5  # toward the middle, which curls a long chain up
_BLUR = 0.1  # squared, in mean edge lengths: copies of a point are not infinitely crowded


def unfold(edges: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return a place for each point of a tree, shape (n, 2). The time grows faster than n².

    >>> xy = unfold(np.array([[0, 1], [1, 2]]), np.array([3.0, 4.0]))
    >>> np.hypot(*np.diff(xy, axis=0).T).round(9).tolist()
    [3.0, 4.0]
    """
    unit = lengths.mean() or 1
    order, parents, reach = _depth_first(edges, lengths / unit)
    sizes = np.ones(len(order), np.int64)
    for child in range(len(order) - 1, 0, -1):
        sizes[parents[child]] += sizes[child]
    places = _equal_angles(parents, sizes, reach)
    for _ in range(_SWEEPS):
        for child in range(1, len(order)):
            _pivot(places, parents, slice(child, child + sizes[child]))
    places = places[order.argsort()] * unit
    xy = np.column_stack([places.real, places.imag])
    return xy - xy.min(axis=0)


def _depth_first(edges: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, ...]:
    """Order the points from the tree's middle, so that each branch is a run of them.

    Returns that order and, in it, each point's parent and its distance from that.
    """
    tree: nx.Graph = nx.Graph()
    tree.add_weighted_edges_from(zip(*edges.T.tolist(), lengths, strict=True))
    root = nx.barycenter(tree)[0]
    steps = [(root, root), *nx.dfs_edges(tree, root)]
    above, order = np.array(steps).T
    reach = [0, *(tree.edges[step]["weight"] for step in steps[1:])]
    return order, order.argsort()[above], np.array(reach)


def _equal_angles(parents: np.ndarray, sizes: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Give each branch a wedge of its own, as wide as its share of the points."""
    n = len(parents)
    places = np.zeros(n, complex)
    for child in range(1, n):
        middle = 2 * np.pi * (child + sizes[child] / 2) / n
        places[child] = places[parents[child]] + reach[child] * np.exp(1j * middle)
    return places


def _pivot(places: np.ndarray, parents: np.ndarray, branch: slice) -> None:
    """Turn a branch about its parent, to where the picture is least crowded and nothing crosses."""
    hinge = places[parents[branch.start]]
    rest = np.delete(np.arange(len(places)), branch)
    tried = np.tile(places, (len(_TURNS), 1))
    tried[:, branch] = hinge + (places[branch] - hinge) * _TURNS[:, None]
    gaps = tried[:, branch, None] - places[rest]
    closeness = (1 / (gaps.real**2 + gaps.imag**2 + _BLUR)).sum(axis=(1, 2))
    for turn in np.argsort(closeness + _PULL * tried.var(axis=1), kind="stable"):
        moved = tried[turn]
        starts = moved[parents]
        if turn == 0 or not _cross(starts[branch], moved[branch], starts[rest], moved[rest]):
            places[:] = moved
            return


def _cross(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> bool:
    """Tell whether any segment from `a` to `b` crosses any from `c` to `d`."""

    def straddle(start: np.ndarray, end: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
        along = (end - start).conj()
        return ((p - start) * along).imag * ((q - start) * along).imag < -1e-12

    a, b = a[:, None], b[:, None]
    return bool((straddle(a, b, c, d) & straddle(c, d, a, b)).any())
