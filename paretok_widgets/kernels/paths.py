"""Distances from the boundary between two groups, walking along neighbour links."""

from typing import NamedTuple

import numpy as np

from . import kernel
from .heap import pop, push

_FACING = 2.0  # points within this many gaps of the other group face it, linked or not
_SLACK = 0.8  # spacings on each side; less, and uniform data shows valleys that deepen with n
_TARGETS = 256  # of the other group's points are enough to tell which


class Links(NamedTuple):
    """Neighbour links and tree edges, in both directions, grouped by the point they start at."""

    starts: np.ndarray  # (n + 1,)
    ends: np.ndarray
    lengths: np.ndarray
    spacing: np.ndarray  # (n,) mean distance to the three nearest neighbours
    radius: np.ndarray  # (n,) mean distance to all L neighbours


@kernel
def path_distances(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    small: np.ndarray,
    large: np.ndarray,
    limit: int,
) -> tuple[np.ndarray, np.ndarray, float]:
    """Return the first `limit` distances in each of two linked groups, and a slack.

    The slack is the width of the gap that any boundary has, because points are spaced apart.
    """
    gap, slack, widest = np.inf, 0.0, 0.0
    for i in small:
        for e in range(links.starts[i], links.starts[i + 1]):
            if group[links.ends[e]] == group[large[0]]:
                gap = min(gap, links.lengths[e])
    for members in (small, large):
        spacing = 0.0
        for i in members:
            spacing += links.spacing[i] / len(members)
        slack, widest = slack + _SLACK * spacing, max(widest, spacing)
    facing = _FACING * gap if gap > widest and len(small) >= 15 else 0.0
    left = _walk(points, links, group, small, large, gap, facing, limit)
    return left, _walk(points, links, group, large, small, gap, facing, limit), slack


@kernel
def _walk(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    own: np.ndarray,
    other: np.ndarray,
    gap: float,
    facing: float,
    limit: int,
) -> np.ndarray:
    """Run Dijkstra's algorithm inside `own`, from everything that touches or faces `other`."""
    starts, ends, lengths = links.starts, links.ends, links.lengths
    distance = np.empty(len(points), np.float64)
    for i in own:
        distance[i] = np.inf
    if facing:
        for j in other[:: 1 + len(other) // _TARGETS]:
            for i in own:
                squared = 0.0
                for c in range(points.shape[1]):
                    squared += (points[i, c] - points[j, c]) ** 2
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
    found, count = np.empty(min(limit, len(own)), np.float64), 0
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
