"""Exact nearest neighbours in many dimensions, where a k-d tree prunes nothing.

A matrix product in single precision bounds every distance from below. Only the few points that
might be among the nearest are measured again, as the tree would measure them.
"""

import numpy as np

from . import kernel

_BLOCK = 2**18  # products at a time, so that they stay in cache
_STRETCH = 64  # of them are ruled out at once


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
    step = max(_BLOCK // len(known), _STRETCH)
    for start in range(0, len(queries), step):
        part = slice(start, start + step)
        bounds = ours[part] @ theirs.T
        _measure(bounds, unit**2, known, queries[part], skip[part], found[part], distance[part])
    return found, distance


def _augmented(points: np.ndarray) -> np.ndarray:
    """Append a 1 and the squared length, less all that rounding could add to a distance."""
    d = points.shape[1]
    lengths = np.square(points).sum(axis=1) * (1 - 4 * (d + 4) * np.finfo(np.float32).eps) - 1e-30
    return np.column_stack([points, np.ones(len(points)), lengths]).astype(np.float32)


@kernel
def _measure(
    bounds: np.ndarray,
    unit: float,
    known: np.ndarray,
    queries: np.ndarray,
    skip: np.ndarray,
    found: np.ndarray,
    distance: np.ndarray,
) -> None:
    last = found.shape[1] - 1
    for q in range(len(queries)):
        limit = np.inf
        for start in range(0, len(known), _STRETCH):
            stretch, hopeful = bounds[q, start : start + _STRETCH], 0
            for i in range(len(stretch)):
                hopeful += stretch[i] < limit
            for index in range(start, start + len(stretch) if hopeful else start):
                if not bounds[q, index] < limit or index == skip[q]:
                    continue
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
                    limit = distance[q, last] / unit
