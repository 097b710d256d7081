"""Joins the fragments of the spanning tree again, shallowest valley first."""

from typing import NamedTuple

import numpy as np

from . import kernel, subroutine
from .axis import project, roundness, sides
from .links import Links
from .paths import path_distances
from .valley import Allowances, deepest_valley


class Settings(NamedTuple):
    """The values of the same names in `tuning.py`."""

    chance_depth: float
    slack: float
    facing: float
    unevenness: float
    drift: float
    peak_width: float
    axis_window: float
    roundness: float


@subroutine
def straight_allowances(settings: Settings) -> Allowances:
    """Return what a valley on the straight axis between two round groups must exceed."""
    return Allowances(0.0, settings.axis_window, 0.0, 0.0, settings.peak_width)


@kernel
def valley_between(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    small: np.ndarray,
    large: np.ndarray,
    settings: Settings,
    windows: np.ndarray,
) -> tuple[float, bool, np.ndarray, np.ndarray]:
    """Measure the valley along the links and, for round groups, along a straight axis.

    Parameters
    ----------
    points : array of shape (n, d)
    links : Links
    group : array of shape (n,)
    small, large : arrays of positions in `points`
    settings : Settings
    windows : array of shape (2, 3, 2)
        Receives the windows of the two measurements, as in `deepest_valley`.

    Returns
    -------
    depth : float
        The greater of the two.
    is_straight : bool
    left, right : arrays
        The distances from the boundary that gave it, on each side.
    """
    slack = 0.0  # any boundary has a gap this wide, because points are spaced apart
    for members in (small, large):
        for i in members:
            slack += settings.slack * links.radius[i] / len(members)
    left, right = path_distances(points, links, group, small, large, settings.facing)
    allow = Allowances(slack, slack, settings.unevenness, 0.0, settings.peak_width)
    depth = deepest_valley(left, right, allow, windows[0])
    n_round = 0
    for members in (small, large):
        doubt = 1 / np.sqrt(len(members))  # the standard error of a correlation
        n_round += roundness(points, links.radius, members) + doubt >= settings.roundness
        if depth == 0 and n_round == 0:  # neither step below could change it
            return depth, False, left, right

    if n_round == 2:
        before, after = sides(project(points, small, large)[0])
        straight = deepest_valley(before, after, straight_allowances(settings), windows[1])
        if straight > depth:
            return straight, True, before, after
    if n_round == 0:
        allow = Allowances(slack, slack, settings.unevenness, settings.drift, settings.peak_width)
        depth = deepest_valley(left, right, allow, windows[0])
    return depth, False, left, right


@kernel
def join_fragments(
    points: np.ndarray,
    links: Links,
    group: np.ndarray,
    size: np.ndarray,
    pairs: np.ndarray,
    contact: np.ndarray,
    settings: Settings,
    merges: np.ndarray,
    depths: np.ndarray,
) -> None:
    """Join groups two at a time until one is left.

    Of the linked pairs with no real valley, the one with the most contact for its size goes first.
    The others follow, shallowest valley first. A pair is measured only when its turn comes.

    Parameters
    ----------
    points : array of shape (n, d)
    links : Links
    group : array of shape (n,)
        Each point's fragment. This and the next three are used up.
    size : array of shape (fragments,)
    pairs : array of shape (p, 2)
        The fragments that are linked.
    contact : array of shape (p,)
    settings : Settings
    merges, depths : arrays of fragments - 1 rows
        They receive the (smaller, larger) groups in the order joined, and the valleys' depths.
    """
    known, slot = np.empty(len(pairs)), np.empty(len(size), np.int64)
    for p in range(len(pairs)):
        known[p] = -1  # the depth is not measured yet
    members, windows = np.empty((2, len(group)), np.int64), np.empty((2, 3, 2))
    count, done = len(pairs), 0
    while done < len(merges):
        turn, lowest, closest = 0, np.inf, 0.0
        for p in range(count):
            depth = max(known[p], settings.chance_depth)
            closeness = contact[p] / size[pairs[p, 0]] + contact[p] / size[pairs[p, 1]]
            if depth < lowest or (depth == lowest and closeness > closest):
                turn, lowest, closest = p, depth, closeness
        a, b = pairs[turn, 0], pairs[turn, 1]
        if size[a] > size[b]:
            a, b = b, a
        in_a = in_b = 0
        for i in range(len(group)):
            members[0, in_a] = members[1, in_b] = i  # and stays only in its own group's row
            in_a += group[i] == a
            in_b += group[i] == b
        if known[turn] < 0:
            small, large = members[0, :in_a], members[1, :in_b]
            known[turn] = valley_between(points, links, group, small, large, settings, windows)[0]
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
            x = b if x == a else x
            y = b if y == a else y
            other = -1  # the group that this pair links b with, if it has b
            if x == b or y == b:
                other = y if x == b else x
            if other >= 0 and slot[other] >= 0:
                contact[slot[other]] += contact[p]
            elif x != y:
                pairs[kept, 0], pairs[kept, 1], contact[kept] = x, y, contact[p]
                known[kept] = known[p]
                if other >= 0:
                    slot[other], known[kept] = kept, -1
                kept += 1
        count = kept
