"""Exact nearest neighbours in many dimensions, where a k-d tree prunes nothing.

A matrix product in single precision bounds every distance from below. Only the few points that
might be among the nearest are measured again, as the tree would measure them.
"""

import numpy as np

from . import kernel

_BLOCK = 2**18  # products at a time, so that they stay in cache
_STRETCH = 32  # of them are ruled out at once
_ERROR = 8 * float(np.finfo(np.float32).eps)  # of a product, for each column and unit of length


def nearest(
    known: np.ndarray, queries: np.ndarray, count: int, skip: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each query's `count` nearest points but the one at `skip`, and squared distances."""
    known, queries = (np.require(each, float, ["C", "W"]) for each in (known, queries))
    found = np.full((len(queries), count), len(known))
    distance = np.full(found.shape, np.inf)
    centre = known.mean(axis=0)
    unit = max(np.abs(known - centre).max(), np.abs(queries - centre).max(initial=0)) or 1.0
    ours, theirs = _augmented((queries - centre) / unit), _augmented((known - centre) / unit)
    theirs = np.column_stack([-2 * theirs[:, :-2], theirs[:, :-3:-1]])
    rounding = 2 * _ERROR * theirs.shape[1] * (ours[:, -1] + theirs[:, -2].max()) + 1e-29
    step = max(_BLOCK // len(known), 2 * _STRETCH)
    for start in range(0, len(queries), step):
        part = slice(start, start + step)
        bounds = ours[part] @ theirs.T
        limits = _first_limits(bounds, count + 1) + rounding[part]
        _measure(bounds, limits, known, queries[part], skip[part], found[part], distance[part])
    return found, distance


def _augmented(points: np.ndarray) -> np.ndarray:
    """Append a 1 and the squared length, less all that rounding could add to a distance."""
    d = points.shape[1]
    lengths = np.square(points).sum(axis=1) * (1 - _ERROR * (d + 2)) - 1e-30
    return np.column_stack([points, np.ones(len(points)), lengths]).astype(np.float32)


@kernel
def _first_limits(bounds: np.ndarray, count: int) -> np.ndarray:
    """Return for each row a value that `count` or more of its bounds do not exceed."""
    limits, least = np.empty(len(bounds), np.float32), np.empty(_STRETCH, np.float32)
    for q in range(len(bounds)):
        for lane in range(_STRETCH):
            least[lane] = np.inf
        for start in range(0, bounds.shape[1] - _STRETCH + 1, _STRETCH):
            for lane in range(_STRETCH):
                bound = bounds[q, np.uint64(start + lane)]  # unsigned: no wrap-around check
                least[lane] = bound if bound < least[lane] else least[lane]
        limits[q] = np.inf
        for value in least:
            below = np.int32(0)
            for lane in range(_STRETCH):
                below += np.int32(least[lane] <= value)
            limits[q] = value if below >= count and value < limits[q] else limits[q]
    return limits


@kernel
def _measure(
    bounds: np.ndarray,
    limits: np.ndarray,
    known: np.ndarray,
    queries: np.ndarray,
    skip: np.ndarray,
    found: np.ndarray,
    distance: np.ndarray,
) -> None:
    last, hopeful = found.shape[1] - 1, np.empty(len(known) + 1, np.int64)
    for q in range(len(queries)):
        limit, count = limits[q], 0
        for start in range(0, len(known), _STRETCH):
            stop, some = min(start + _STRETCH, len(known)), False
            for index in range(np.uint64(start), np.uint64(stop)):
                some |= bounds[q, index] <= limit
            for index in range(start, stop if some else start):
                hopeful[count] = index
                count += (bounds[q, np.uint64(index)] <= limit) & (index != skip[q])
        for index in hopeful[:count]:
            squared = 0.0
            for c in range(known.shape[1]):
                squared += (known[index, c] - queries[q, c]) ** 2
            if squared < distance[q, last]:
                slot = last
                while slot and distance[q, slot - 1] > squared:
                    distance[q, slot] = distance[q, slot - 1]
                    found[q, slot] = found[q, slot - 1]
                    slot -= 1
                distance[q, slot], found[q, slot] = squared, index
