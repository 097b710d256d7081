"""Breaks the spanning tree into pieces, and joins them again, shallowest valley first."""

import numpy as np

from . import kernel
from .axis import axis_distances, is_round
from .kdtree import root
from .paths import Links, path_distances
from .valley import Allowances, deepest_valley

CHANCE_DEPTH = 2.0  # valleys up to this deep are too common to decide the order of merges
_REACH = 8  # how far to look into the larger group, in sizes of the smaller
_UNEVENNESS = 0.03  # density may swing by a sixth without making a valley
_DRIFT = 0.25  # and by half along a curve or band, though not within a bell
_SEARCH = 0.5  # thin shapes offer many places for a chance gap
_AXIS_WINDOW = 1.5  # standard deviations: round groups have wide valleys, so try no narrow ones


@kernel
def break_tree(edges: np.ndarray, least: int, piece: np.ndarray, size: np.ndarray) -> None:
    """Add the edges in order, but none between two parts that both hold `least` points.

    `piece` starts as 0…n-1 and ends as each point's representative; `size` starts as ones.
    """
    for e in range(len(edges)):
        a, b = root(piece, edges[e, 0]), root(piece, edges[e, 1])
        if min(size[a], size[b]) < least:
            piece[a] = b
            size[b] += size[a]
    for i in range(len(piece)):
        piece[i] = root(piece, i)


@kernel
def straight_valley(
    points: np.ndarray, small: np.ndarray, large: np.ndarray, windows: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """Return the valley's depth along a straight axis, and the distances on both sides."""
    left, right = axis_distances(points, small, large, _REACH * len(small))
    allow = Allowances(0.0, _AXIS_WINDOW, 0.0, 0.0, 0.0)
    return deepest_valley(left, right, allow, windows), left, right


@kernel
def valley_between(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    small: np.ndarray,
    large: np.ndarray,
    windows: np.ndarray,
) -> tuple[float, bool, np.ndarray, np.ndarray]:
    """Measure the valley along the links and, for round groups, along a straight axis.

    Returns the greater depth, whether it is the straight one, and the distances on both sides.
    `windows[0]` and `windows[1]` receive the windows of the two measurements.
    """
    left, right, slack = path_distances(points, links, group, small, large, _REACH * len(small))
    depth = deepest_valley(
        left, right, Allowances(slack, slack, _UNEVENNESS, 0.0, _SEARCH), windows[0]
    )
    straight, before, after = straight_valley(points, small, large, windows[1])
    bells = 0
    if max(depth, straight) > 0:
        for members in (small, large):
            bells += is_round(points, links.radius, members)
    if bells == 2 and straight > depth:
        return straight, True, before, after
    if bells == 0 and depth > 0:
        allow = Allowances(slack, slack, _UNEVENNESS, _DRIFT, _SEARCH)
        depth = deepest_valley(left, right, allow, windows[0])
    return depth, False, left, right


@kernel
def join_pieces(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    size: np.ndarray,
    pairs: np.ndarray,
    contact: np.ndarray,
    merges: np.ndarray,
    depths: np.ndarray,
) -> None:
    """Fill `merges` with (smaller, larger) groups in the order joined, and their valley `depths`.

    Of the linked `pairs` with no real valley, the one with the most `contact` for its size goes
    first. A pair is measured only when its turn comes. The inputs after `links` are used up.
    """
    known, slot = np.empty(len(pairs), np.float64), np.empty(len(size), np.int64)
    for p in range(len(pairs)):
        known[p] = -1
    members, windows = np.empty((2, len(group)), np.int64), np.empty((2, 3, 2), np.float64)
    count, done = len(pairs), 0
    while done < len(merges):
        turn, lowest, closest = 0, np.inf, 0.0
        for p in range(count):
            depth = max(known[p], CHANCE_DEPTH)
            closeness = contact[p] / size[pairs[p, 0]] + contact[p] / size[pairs[p, 1]]
            if depth < lowest or (depth == lowest and closeness > closest):
                turn, lowest, closest = p, depth, closeness
        a, b = pairs[turn, 0], pairs[turn, 1]
        if size[a] > size[b]:
            a, b = b, a
        in_a = in_b = 0
        for i in range(len(group)):
            members[0, in_a] = members[1, in_b] = i
            in_a, in_b = in_a + (group[i] == a), in_b + (group[i] == b)
        if known[turn] < 0:
            small, large = members[0, :in_a], members[1, :in_b]
            known[turn] = valley_between(points, links, group, small, large, windows)[0]
            if known[turn] > lowest:
                continue

        merges[done, 0], merges[done, 1], depths[done] = a, b, known[turn]
        done += 1
        size[b] += size[a]
        for i in members[0, :in_a]:
            group[i] = b
        for other in range(len(slot)):
            slot[other] = -1
        kept = 0
        for p in range(count):  # give a's pairs to b, and forget what was measured of either
            x, y = pairs[p, 0], pairs[p, 1]
            x, y = b if x == a else x, b if y == a else y
            other = x + y - b if x == b or y == b else -1
            if other >= 0 and slot[other] >= 0:
                contact[slot[other]] += contact[p]
            elif x != y:
                pairs[kept, 0], pairs[kept, 1], contact[kept] = x, y, contact[p]
                known[kept] = known[p]
                if other >= 0:
                    slot[other], known[kept] = kept, -1
                kept += 1
        count = kept
