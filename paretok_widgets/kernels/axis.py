"""Round groups: how round one is, and where points lie on the axis that best parts two."""

import numpy as np

from . import kernel, subroutine
from .heap import pop, push
from .normal import TINY, factor, solve, whiten

_ENOUGH = 200  # points of a group that stand for it, where all of them would cost too much
_LEAST_VARIANCE = 1e-12  # along the axis, so that a pile of equal points has a spread


@kernel
def thinned(members: np.ndarray) -> np.ndarray:
    """Return evenly spaced members, up to `_ENOUGH` of them."""
    step = 1 + len(members) // _ENOUGH
    some = np.empty((len(members) + step - 1) // step, np.int64)
    for m in range(len(some)):
        some[m] = members[m * step]
    return some


@kernel
def project(points: np.ndarray, small: np.ndarray, large: np.ndarray) -> tuple[np.ndarray, float]:
    """Project two groups on Fisher's discriminant.

    Parameters
    ----------
    points : array of shape (n, d)
    small, large : arrays of positions in `points`

    Returns
    -------
    along : array
        The place of each point of `small`, then of `large`, in the groups' standard deviations.
        The boundary is at 0, equally many of its own deviations from each mean.
    distance : float
        Between the two means, in the same unit.

    References
    ----------
    Fisher (1936), The use of multiple measurements in taxonomic problems, Annals of Eugenics 7(2).
    """
    d = points.shape[1]
    origin, axis = np.empty(d), np.empty(d)
    small_offsets = _offsets(points, thinned(small), origin)
    large_offsets = _offsets(points, thinned(large), axis)
    scatter = np.dot(small_offsets, small_offsets.T)
    large_scatter = np.dot(large_offsets, large_offsets.T)
    for c in range(d):
        axis[c] -= origin[c]
        for e in range(d):
            scatter[c, e] = (scatter[c, e] + large_scatter[c, e]) / 2
    rarity = d / len(small) + d / len(large)
    _factor(scatter, rarity / (rarity + 2))
    solve(scatter, axis)

    # A point pulls its own centre towards itself. The shifts take that pull out, on average.
    along, split = np.empty(len(small) + len(large)), len(small)
    low, low_sd = _place(points, small, origin, axis, (d - 1) / len(small), along[:split])
    high, high_sd = _place(points, large, origin, axis, (1 - d) / len(large), along[split:])
    boundary = (low * high_sd + high * low_sd) / (low_sd + high_sd)
    unit = np.sqrt((low_sd**2 + high_sd**2) / 2)
    for m in range(len(along)):
        along[m] = (along[m] - boundary) / unit
    return along, (high - low) / unit


@subroutine
def _place(
    points: np.ndarray,
    members: np.ndarray,
    origin: np.ndarray,
    axis: np.ndarray,
    shift: float,
    along: np.ndarray,
) -> tuple[float, float]:
    """Fill `along` with the members' places on the axis; return their mean and their spread."""
    total = squares = 0.0
    for m in range(len(members)):
        i, place = np.uint64(members[m]), shift
        for c in range(len(axis)):
            place += (points[i, c] - origin[c]) * axis[c]
        along[m] = place
        total += place
        squares += place**2
    mean = total / len(members)
    return mean, np.sqrt(max(squares / len(members) - mean**2, _LEAST_VARIANCE))


@kernel
def sides(along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the ascending distances from 0 of the places below it, and of those above it.

    >>> [side.tolist() for side in sides(np.array([3.0, -1, 2, -5]))]
    [[1.0, 5.0], [2.0, 3.0]]
    """
    n = len(along)
    keys, items = np.empty(n), np.empty(n, np.int64)
    for i in range(n):
        push(keys, items, i, abs(along[i]), i)
    left, right = np.empty(n), np.empty(n)
    n_left = n_right = 0
    for size in range(n, 0, -1):
        distance, i = pop(keys, items, size)
        left[n_left] = right[n_right] = distance  # and only the point's own side moves on
        n_left += along[i] < 0
        n_right += along[i] > 0
    return left[:n_left], right[:n_right]


@kernel
def roundness(points: np.ndarray, radius: np.ndarray, members: np.ndarray) -> float:
    """Return how steadily a group thins out from its centre, or 0 if it is hollow.

    That is the correlation of its points' Mahalanobis distances from the centre with the logs of
    their neighbourhoods' `radius`. A normal cloud has about 0.9.

    Parameters
    ----------
    points : array of shape (n, d)
    radius : array of shape (n,)
    members : array of positions in `points`
    """
    some, d = thinned(members), points.shape[1]
    n = len(some)
    offsets = _offsets(points, some, np.empty(d))
    scatter, squared = np.dot(offsets, offsets.T), np.empty(n)
    _factor(scatter, d / (d + len(members)))

    _squared_lengths(offsets, squared)
    core = np.inf  # the neighbourhood radius at the centre
    for m in range(n):
        core = min(core, max(np.sqrt(n * squared[m]), radius[some[m]]))
    whiten(scatter, offsets)
    _squared_lengths(offsets, squared)
    x_sum = y_sum = xx = yy = xy = 0.0
    for m in range(n):
        x, y = np.sqrt(squared[m]), np.log(radius[some[m]] + TINY)
        x_sum, y_sum = x_sum + x, y_sum + y
        xx, yy, xy = xx + x * x, yy + y * y, xy + x * y
    typical, spread = y_sum / n, np.sqrt(max(n * yy - y_sum**2, 0.0)) / n
    if not np.log(core) <= typical + spread:  # a ring or crescent is sparse at its centre
        return 0.0
    variances = (n * xx - x_sum**2) * (n * yy - y_sum**2)
    return (n * xy - x_sum * y_sum) / np.sqrt(variances) if variances > 0 else 0.0


@subroutine
def _squared_lengths(columns: np.ndarray, squared: np.ndarray) -> None:
    for m in range(len(squared)):
        squared[m] = 0
    for c in range(len(columns)):
        for m in range(len(squared)):
            squared[m] += columns[c, m] ** 2


@kernel
def _offsets(points: np.ndarray, members: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Fill in the `centre`, and return offsets from it, (d, m), whose scatter is the covariance."""
    n = len(members)
    offsets = np.empty((len(centre), n))
    for c in range(len(centre)):
        centre[c] = 0
    for m in range(n):
        for c in range(len(centre)):
            centre[c] += points[members[m], c] * (1 / n)
    for m in range(n):
        for c in range(len(centre)):
            offsets[c, m] = (points[members[m], c] - centre[c]) * (1 / np.sqrt(n))
    return offsets


@subroutine
def _factor(covariance: np.ndarray, shrinkage: float) -> None:
    """Shrink a covariance towards a sphere and overwrite it with its Cholesky factor."""
    d, sphere = len(covariance), TINY
    for c in range(d):
        sphere += covariance[c, c] / d
    for c in range(d):
        for e in range(d):
            covariance[c, e] *= 1 - shrinkage
        covariance[c, c] += shrinkage * sphere
    factor(covariance)
