"""The EM algorithm for normal clouds with one covariance.

Up to a term that all clouds share, a log density is linear in a point's *features*: a 1 and its
coordinates. So each half of a round is one matrix product.
"""

import numpy as np

from . import kernel, subroutine
from .normal import factor, shrink, solve

_NEGLIGIBLE = 12  # a share under e⁻¹² counts as none, so that far points pull on no centre
_SETTLED = 2e-4  # of a point's shares may still move, on average
_EMPTY = 1e-9  # the weight of a cloud that has lost all its points


@kernel
def fit_clouds(
    features: np.ndarray, columns: np.ndarray, starts: np.ndarray, ks: np.ndarray, rounds: int
) -> np.ndarray:
    """Fit a mixture from each of several partitions.

    Parameters
    ----------
    features : array of shape (n, 1 + d)
    columns : array of shape (1 + d, n)
        The same, transposed.
    starts : array of shape (c, n)
        The partitions to start from, into `ks` clusters.
    rounds : int
        The most to take. A fit ends sooner if it has settled.

    Returns
    -------
    array of shape (sum of `ks`, 1 + d)
        Each cloud's coefficients of the features, mixture after mixture.
    """
    n, width = features.shape
    count = 0
    for k in ks:
        count += k
    fitted, first = np.empty((count, width)), 0
    scatter = np.dot(columns, columns.T)
    shared, work = np.empty((width - 1, width - 1)), np.empty((3, n))
    for row in range(len(starts)):
        coefficients = fitted[first : first + ks[row]]
        first += ks[row]
        shares, moved = np.zeros((ks[row], n)), np.inf
        for i in range(n):
            shares[starts[row, i], i] = 1
        for done in range(rounds + 1):
            _maximise(np.dot(shares, columns.T), scatter, shared, coefficients)
            if done == rounds or moved < _SETTLED * n:
                break
            moved = _expect(np.dot(coefficients, features.T), shares, work)
    return fitted


@subroutine
def _expect(densities: np.ndarray, shares: np.ndarray, work: np.ndarray) -> float:
    """Share each point among the clouds by its log `densities`; return how much changed hands."""
    k, n = shares.shape
    top, total, moved = work[0], work[1], work[2]
    for i in range(n):
        top[i], total[i], moved[i] = -np.inf, 0, 0
    for j in range(k):
        for i in range(n):
            top[i] = densities[j, i] if densities[j, i] > top[i] else top[i]
    for j in range(k):
        for i in range(n):
            densities[j, i] = _decay(top[i] - densities[j, i])
            total[i] += densities[j, i]
    for i in range(n):
        total[i] = 1 / total[i]
    for j in range(k):
        for i in range(n):
            share = densities[j, i] * total[i]
            moved[i] += abs(share - shares[j, i])
            shares[j, i] = share
    changed = 0.0
    for i in range(n):
        changed += moved[i]
    return changed / 2


@subroutine
def _decay(x: float) -> float:
    """Return e to the power of -x, to within 0.4%. Unlike `np.exp`, this runs on SIMD."""
    y = x * (1 / 64)
    root = 1 - y * (1 - y * (1 / 2 - y * (1 / 6)))  # Taylor's series for the 64th root
    return root**64 if x < _NEGLIGIBLE else 0.0


@subroutine
def _maximise(
    sums: np.ndarray, scatter: np.ndarray, shared: np.ndarray, coefficients: np.ndarray
) -> None:
    """Turn each cloud's `sums` of the features into the `coefficients` of its log density.

    `scatter` holds the products of the features, and `shared` is room for the covariance.
    """
    d = len(shared)
    for c in range(d):
        for e in range(d):
            shared[c, e] = scatter[1 + c, 1 + e]
    for j in range(len(sums)):
        sums[j, 0] += _EMPTY
        for c in range(d):
            centre = sums[j, 1 + c] / sums[j, 0]
            coefficients[j, 1 + c] = centre
            for e in range(d):
                shared[c, e] -= centre * sums[j, 1 + e]
    shrink(shared, int(scatter[0, 0]))

    factor(shared)
    for j in range(len(sums)):
        coefficients[j, 0] = np.log(sums[j, 0]) - solve(shared, coefficients[j, 1:]) / 2
