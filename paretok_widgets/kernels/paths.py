"""Distances from the boundary between two groups, walking along neighbour links."""

from typing import NamedTuple

import numpy as np

from . import kernel
from .axis import thinned
from .heap import pop, push
from .ranks import squared_distance


class Links(NamedTuple):
    """Neighbour links and tree edges, in both directions, grouped by the point they start at."""

    starts: np.ndarray  # (n + 1,)
    ends: np.ndarray
    lengths: np.ndarray
    radius: np.ndarray  # (n,) mean distance to its neighbours


@kernel
def path_distances(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    small: np.ndarray,
    large: np.ndarray,
    facing: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ascending distances from the boundary in each of two linked groups.

    Across a gap, points within `facing` times its width of the other group are on the boundary,
    linked or not.
    """
    gap = np.inf
    for i in small:
        for e in range(links.starts[i], links.starts[i + 1]):
            if group[links.ends[e]] == group[large[0]]:
                gap = min(gap, links.lengths[e])
    left = _walk(points, links, group, small, large, gap, facing * gap)
    return left, _walk(points, links, group, large, small, gap, facing * gap)


@kernel
def _walk(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    own: np.ndarray,
    other: np.ndarray,
    gap: float,
    facing: float,
) -> np.ndarray:
    """Run Dijkstra's algorithm inside `own`, from everything that touches or faces `other`."""
    starts, ends, lengths = links.starts, links.ends, links.lengths
    distance = np.empty(len(points), np.float64)
    for i in own:
        distance[i] = np.inf
    for j in thinned(other):
        for i in own:
            squared = squared_distance(points, i, j)
            if squared < facing**2 and squared < distance[i] ** 2:
                distance[i] = np.sqrt(squared)
    own_group = group[own[0]]
    for i in own if len(own) < len(other) else other:
        for e in range(starts[i], starts[i + 1]):
            a, b = (i, ends[e]) if group[i] == own_group else (ends[e], i)
            if group[a] == own_group and group[b] == group[other[0]]:
                distance[a] = min(distance[a], lengths[e])

    keys, items = np.empty(len(ends), np.float64), np.empty(len(ends), np.int64)
    size = np.int64(0)
    for i in own:
        if distance[i] < np.inf:
            push(keys, items, size, distance[i], i)
            size += 1
    found, count = np.empty(len(own), np.float64), 0
    while size and count < len(found):
        reached, i = pop(keys, items, size)
        size -= 1
        if reached == distance[i]:
            found[count], count = reached - gap / 2, count + 1
            for e in range(starts[i], starts[i + 1]):
                j = ends[e]
                if group[j] == own_group and reached + lengths[e] < distance[j]:
                    distance[j] = reached + lengths[e]
                    push(keys, items, size, distance[j], j)
                    size += 1
    return found[:count]
