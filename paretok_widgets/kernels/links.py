"""The links between points, and how closely they tie fragments together."""

from typing import NamedTuple

import numpy as np

from . import kernel

_LEAST_REACH = 1e-150  # of equal points; its square is not yet 0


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
    """Link each point with its `neighbours`, and with the other ends of its tree `edges`.

    Parameters
    ----------
    neighbours, distances : arrays of shape (n, L)
    edges : array of shape (n - 1, 2)
    lengths : array of shape (n - 1,)
    """
    n, count = neighbours.shape
    total = n * count + len(edges)
    starts, radius = np.zeros(n + 2, np.int64), np.zeros(n)
    ends, spans = np.empty(2 * total, np.int64), np.empty(2 * total)
    # A counting sort: count each point's links two places on, and then place them one place on.
    for is_placing in (False, True):
        for link in range(total):
            if link < n * count:
                a, rank = link // count, link % count
                b, length = neighbours[a, rank], distances[a, rank]
                if is_placing:
                    radius[a] += length / count
            else:
                e = link - n * count
                a, b, length = edges[e, 0], edges[e, 1], lengths[e]
            for start, end in ((a, b), (b, a)):
                if is_placing:
                    ends[starts[start + 1]], spans[starts[start + 1]] = end, length
                    starts[start + 1] += 1
                else:
                    starts[start + 2] += 1
        if not is_placing:
            for i in range(n + 1):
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

    Parameters
    ----------
    neighbours, distances : arrays of shape (n, L)
    edges : array of shape (n - 1, 2)
    radius, fragments : arrays of shape (n,)
    contact : array of shape (fragments, fragments)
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
                reach = max(distances[i, rank], radius[i], radius[j], _LEAST_REACH)
                contact[a, b] = max(contact[a, b], 0) + 1 / (rank + 1) / reach**2
