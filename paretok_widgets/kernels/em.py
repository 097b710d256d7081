"""The EM algorithm for normal clouds with one covariance.

Up to a term that all clouds share, a log density is linear in a point's *features*: a 1 and its
coordinates. So each half of a round is one matrix product.
"""

import numpy as np

from . import kernel
from .normal import add, factor, shrink, solve

_NEGLIGIBLE = 12  # a share of e⁻¹² is not worth an exponential
_SETTLED = 2e-4  # of a point's shares may still move, on average


@kernel
def fit_clouds(
    features: np.ndarray, scatter: np.ndarray, labels: np.ndarray, k: int, rounds: int
) -> np.ndarray:
    """Start from `labels`, and return each cloud's coefficients of the features, shape (k, f).

    `scatter` is the sum of the products of the points' coordinates, shape (d, d).
    """
    n = len(features)
    shares = np.zeros((n, k))
    for i in range(n):
        shares[i, labels[i]] = 1
    moved = np.inf
    for done in range(rounds + 1):
        coefficients = _maximise(np.dot(shares.T, features), scatter, n)
        if done == rounds or moved < _SETTLED * n:
            break
        moved = _expect(np.dot(features, coefficients.T), shares)
    return coefficients


@kernel
def _expect(densities: np.ndarray, shares: np.ndarray) -> float:
    """Share each point among the clouds by its log `densities`; return how much changed hands."""
    moved, k = 0.0, shares.shape[1]
    for i in range(len(shares)):
        top, total = -np.inf, 0.0
        for j in range(k):
            top = max(top, densities[i, j])
        for j in range(k):
            below = top - densities[i, j]
            densities[i, j] = np.exp(-below) if 0 < below < _NEGLIGIBLE else below == 0
            total += densities[i, j]
        for j in range(k):
            share = densities[i, j] * (1 / total)
            moved += abs(share - shares[i, j]) / 2
            shares[i, j] = share
    return moved


@kernel
def _maximise(sums: np.ndarray, scatter: np.ndarray, n: int) -> np.ndarray:
    """Turn each cloud's `sums` of the features into the coefficients of its log density."""
    k, d = len(sums), len(scatter)
    shared, coefficients = np.zeros((d, d)), np.zeros(sums.shape)
    for c in range(d):
        add(shared[c], scatter[c], 1.0)
    for j in range(k):
        sums[j, 0] += 1e-9
        add(coefficients[j, 1 : 1 + d], sums[j, 1:], 1 / sums[j, 0])  # the centre, for now
        for c in range(d):
            add(shared[c], sums[j, 1:], -coefficients[j, 1 + c])
    shrink(shared, float(n))

    factor(shared)
    for j in range(k):
        coefficients[j, 0] = np.log(sums[j, 0]) - solve(shared, coefficients[j, 1 : 1 + d]) / 2
    return coefficients
