"""The links between points, and how closely they tie fragments together."""

from typing import NamedTuple

import numpy as np

from . import kernel


class Links(NamedTuple):
    """Neighbour links and tree edges, in both directions, grouped by the point they start at."""

    starts: np.ndarray  # (n + 1,)
    ends: np.ndarray
    lengths: np.ndarray
    radius: np.ndarray  # (n,) mean distance to its neighbours


@kernel
def gather_links(
    neighbours: np.ndarray, distances: np.ndarray, edges: np.ndarray, lengths: np.ndarray
) -> Links:
    """Link each point with its `neighbours`, and with the other ends of its tree `edges`."""
    n, count = neighbours.shape
    total, starts, radius = n * count + len(edges), np.zeros(n + 2, np.int64), np.zeros(n)
    ends, spans = np.empty(2 * total, np.int64), np.empty(2 * total)
    for placing in range(2):  # a counting sort
        for link in range(total):
            if link < n * count:
                a, rank = link // count, link % count
                b, length = neighbours[a, rank], distances[a, rank]
                radius[a] += placing * length / count
            else:
                e = link - n * count
                a, b, length = edges[e, 0], edges[e, 1], lengths[e]
            for start, end in ((a, b), (b, a)):
                if placing:
                    ends[starts[start + 1]], spans[starts[start + 1]] = end, length
                starts[start + 2 - placing] += 1
        for i in range(0 if placing else n + 1):
            starts[i + 1] += starts[i]
    return Links(starts[: n + 1], ends, spans, radius)


@kernel
def contacts(
    neighbours: np.ndarray,
    distances: np.ndarray,
    edges: np.ndarray,
    radius: np.ndarray,
    fragments: np.ndarray,
    contact: np.ndarray,
) -> None:
    """Enter each linked pair of fragments in the upper triangle of `contact`, which starts at -1.

    A link to the j-th neighbour weighs 1/j, as in connectivity, and less where points are sparse.
    The tree's edges weigh nothing, and keep groups linked that nothing else joins.
    """
    for e in range(len(edges)):
        a, b = fragments[edges[e, 0]], fragments[edges[e, 1]]
        if a != b:
            contact[min(a, b), max(a, b)] = 0
    for i in range(len(neighbours)):
        for rank in range(neighbours.shape[1]):
            j = neighbours[i, rank]
            a, b = min(fragments[i], fragments[j]), max(fragments[i], fragments[j])
            if a != b:
                reach = max(distances[i, rank], radius[i], radius[j], 1e-150)
                contact[a, b] = max(contact[a, b], 0) + 1 / (rank + 1) / reach**2
