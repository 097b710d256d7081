"""Distances from the boundary between two groups, walking along neighbour links."""

import numpy as np

from . import inlined, kernel
from .axis import thinned
from .heap import pop, push
from .links import Links

# The larger group is walked only near the boundary: for so many points, which hold any peak that
# the smaller group could match.
_WALKED_PER_POINT = 8
_WALKED_ANYWAY = 100


@inlined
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

    Parameters
    ----------
    points : array of shape (n, d)
    links : Links
    group : array of shape (n,)
        Each point's group.
    small, large : arrays of positions in `points`
    facing : float

    References
    ----------
    Dijkstra (1959), A note on two problems in connexion with graphs, Numerische Mathematik 1.
    """
    distance, gap = np.empty(len(points)), np.inf
    for members in (small, large):
        for i in members:
            distance[i] = np.inf
    for i in small:
        for e in range(links.starts[i], links.starts[i + 1]):
            j, length = links.ends[e], links.lengths[e]
            if group[j] == group[large[0]]:
                gap = min(gap, length)
                distance[i], distance[j] = min(distance[i], length), min(distance[j], length)
    for few, many in ((small, large), (large, small)):
        some = thinned(few)
        _face(points, some, many, facing * gap, distance)
        if len(some) == len(few):  # every pair has been seen
            break
    most = _WALKED_PER_POINT * len(small) + _WALKED_ANYWAY
    left = _walk(links, group, small, distance, gap, most)
    return left, _walk(links, group, large, distance, gap, most)


@inlined
def _face(
    points: np.ndarray, few: np.ndarray, many: np.ndarray, reach: float, distance: np.ndarray
) -> None:
    """Lower the `distance` of each point to that of any point of the other group within `reach`."""
    d = points.shape[1]
    low, high = np.empty(d), np.empty(d)
    for c in range(d):
        low[c], high[c] = np.inf, -np.inf
    for i in few:
        for c in range(d):
            low[c] = min(low[c], points[i, c] - reach)
            high[c] = max(high[c], points[i, c] + reach)
    near, count = np.empty(len(many), np.int64), 0
    for j in many:
        inside = True
        for c in range(d):
            inside &= (low[c] <= points[j, c]) & (points[j, c] <= high[c])
        near[count] = j  # and stays only if it is inside
        count += inside

    ours, own_squares = _offsets(points, few, few[0])
    theirs, their_squares = _offsets(points, near[:count], few[0])
    products, least = np.dot(ours, theirs.T), np.empty(count)
    for m in range(count):
        least[m] = reach**2
    for row in range(len(few)):
        within = 0
        for m in range(count):
            squared = own_squares[row] + their_squares[m] - 2 * products[row, m]
            products[row, m] = squared
            least[m] = squared if squared < least[m] else least[m]
            within += squared < reach**2
        if within:  # counting runs on SIMD, and finding the least does not
            nearest = np.inf
            for m in range(count):
                nearest = min(nearest, products[row, m])
            distance[few[row]] = min(distance[few[row]], np.sqrt(max(nearest, 0.0)))
    for m in range(count):
        if least[m] < reach**2:
            distance[near[m]] = min(distance[near[m]], np.sqrt(max(least[m], 0.0)))


@kernel
def _offsets(points: np.ndarray, members: np.ndarray, origin: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the members' offsets from one point, and their squared lengths."""
    offsets, squares = np.empty((len(members), points.shape[1])), np.empty(len(members))
    for m in range(len(members)):
        i, squares[m] = members[m], 0
        for c in range(points.shape[1]):
            offsets[m, c] = points[i, c] - points[origin, c]
            squares[m] += offsets[m, c] ** 2
    return offsets, squares


@kernel
def _walk(
    links: Links, group: np.ndarray, own: np.ndarray, distance: np.ndarray, gap: float, most: int
) -> np.ndarray:
    """Run Dijkstra's algorithm inside `own`, from the points that have a `distance` already."""
    starts, ends, lengths = links.starts, links.ends, links.lengths
    keys, items = np.empty(len(ends)), np.empty(len(ends), np.int64)
    size, own_group = np.int64(0), group[own[0]]
    for i in own:
        if distance[i] < np.inf:
            push(keys, items, size, distance[i], i)
            size += 1
    found, count = np.empty(min(len(own), most)), 0
    while size and count < len(found):
        reached, i = pop(keys, items, size)
        size -= 1
        if reached == distance[i]:
            found[count] = reached - gap / 2
            count += 1
            for e in range(starts[i], starts[i + 1]):
                j = ends[e]
                if group[j] == own_group and reached + lengths[e] < distance[j]:
                    distance[j] = reached + lengths[e]
                    push(keys, items, size, distance[j], j)
                    size += 1
    return found[:count]
