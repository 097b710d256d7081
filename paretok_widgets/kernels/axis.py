"""Distances from the boundary between two round groups, along the axis that best parts them."""

import numpy as np

from . import kernel
from .heap import pop, push
from .normal import add, factor, solve, whiten

_ENOUGH = 200  # points of a group that stand for it, where all of them would cost too much


@kernel
def thinned(members: np.ndarray) -> np.ndarray:
    return members[:: 1 + len(members) // _ENOUGH]


@kernel
def axis_distances(
    points: np.ndarray, small: np.ndarray, large: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ascending distances from the boundary on each side, in standard deviations."""
    along, boundary, unit, _ = project(points, small, large)
    return _beyond(along, boundary, -unit), _beyond(along, boundary, unit)


@kernel
def project(
    points: np.ndarray, small: np.ndarray, large: np.ndarray
) -> tuple[np.ndarray, float, float, float]:
    """Project two groups on Fisher's discriminant.

    Returns the points' places along it, that of the boundary, the groups' standard deviation, and
    how many of those lie between their means.
    """
    d = points.shape[1]
    small_centre, scatter = _moments(points, small)
    large_centre, large_scatter = _moments(points, large)
    axis = np.empty(d, np.float64)
    for c in range(d):
        axis[c] = large_centre[c] - small_centre[c]
        for e in range(d):
            scatter[c, e] = (scatter[c, e] + large_scatter[c, e]) / 2
    rarity = 1 / len(small) + 1 / len(large)
    _factor(scatter, d * rarity / (d * rarity + 2))
    solve(scatter, axis)

    total = len(small) + len(large)
    along, means, sds = (
        np.empty(total, np.float64),
        np.empty(2, np.float64),
        np.empty(2, np.float64),
    )
    for side in range(2):
        members, offset = (large, len(small)) if side else (small, 0)
        # A point pulls its own centre towards itself. This takes that pull out, on average.
        pull = (d - 1) / len(members) * (1 - 2 * side)
        first = second = 0.0
        for m in range(len(members)):
            t = pull
            for c in range(d):
                t += (points[members[m], c] - small_centre[c]) * axis[c]
            along[offset + m], first, second = t, first + t, second + t * t
        means[side] = first / len(members)
        sds[side] = np.sqrt(max(second / len(members) - means[side] ** 2, 1e-12))
    boundary = (means[0] * sds[1] + means[1] * sds[0]) / (sds[0] + sds[1])
    unit = np.sqrt((sds[0] ** 2 + sds[1] ** 2) / 2)
    return along, boundary, unit, (means[1] - means[0]) / unit


@kernel
def roundness(points: np.ndarray, radius: np.ndarray, members: np.ndarray) -> float:
    """Return how steadily a group thins out from its centre: a correlation, or 0 if hollow."""
    centre, scatter = _moments(points, members)
    d = len(centre)
    _factor(scatter, d / (d + len(members)))
    members = thinned(members)
    n = len(members)
    offsets, core = np.empty((d, n)), np.inf  # the neighbourhood radius at the centre
    for m, i in enumerate(members):
        squared = 0.0
        for c in range(d):
            offsets[c, m] = points[i, c] - centre[c]
            squared += offsets[c, m] ** 2
        core = min(core, max(np.sqrt(squared), radius[i]))
    whiten(scatter, offsets)
    x_sum = y_sum = xx = yy = xy = 0.0
    for m, i in enumerate(members):
        squared = 0.0
        for c in range(d):
            squared += offsets[c, m] ** 2
        x, y = np.sqrt(squared), np.log(radius[i] + 1e-300)
        x_sum, y_sum, xx, yy, xy = x_sum + x, y_sum + y, xx + x * x, yy + y * y, xy + x * y
    typical, spread = y_sum / n, np.sqrt(max(n * yy - y_sum**2, 0.0)) / n
    if not np.log(core) <= typical + spread:  # a ring or crescent is sparse at its centre
        return 0.0
    variances = (n * xx - x_sum**2) * (n * yy - y_sum**2)
    return (n * xy - x_sum * y_sum) / np.sqrt(variances) if variances > 0 else 0.0


@kernel
def _beyond(along: np.ndarray, boundary: float, unit: float) -> np.ndarray:
    """Return the positive values of (along - boundary) / unit, ascending."""
    keys, items = np.empty(len(along), np.float64), np.empty(len(along), np.int64)
    size = np.int64(0)
    for t in along:
        if (t - boundary) / unit > 0:
            push(keys, items, size, (t - boundary) / unit, size)
            size += 1
    found = np.empty(int(size), np.float64)
    for i in range(len(found)):
        found[i] = pop(keys, items, size - i)[0]
    return found


@kernel
def _moments(points: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean and the covariance."""
    members = thinned(members)
    centre, offsets = np.zeros(points.shape[1]), np.empty((len(members), points.shape[1]))
    for i in members:
        add(centre, points[i], 1 / len(members))
    scale = 1 / np.sqrt(len(members))
    for m in range(len(members)):
        for c in range(len(centre)):
            offsets[m, c] = (points[members[m], c] - centre[c]) * scale
    return centre, np.dot(offsets.T, offsets)


@kernel
def _factor(covariance: np.ndarray, shrinkage: float) -> None:
    """Shrink a covariance towards a sphere and overwrite it with its Cholesky factor."""
    d, sphere = len(covariance), 1e-300
    for c in range(d):
        sphere += covariance[c, c] / d
    for c in range(d):
        for e in range(d):
            covariance[c, e] *= 1 - shrinkage
        covariance[c, c] += shrinkage * sphere
    factor(covariance)
