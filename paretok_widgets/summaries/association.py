"""Whether two groupings of the same rows have anything to do with each other."""

import numpy as np
from scipy.special import chdtrc
lazy from scipy.stats import random_table

ALPHA = 0.05
_FEWEST_EXPECTED = 5  # rows in each cell, for the chi-squared distribution to hold
_DRAWS = 9_999
_CELLS_DRAWN = 5_000_000


def association(counts: np.ndarray) -> float:
    """Return the p-value of Pearson's test on a cross-table. Thin tables are shuffled instead.

    >>> round(association(np.array([[30, 10], [10, 30]])), 6), association(np.array([[4, 2]]))
    (8e-06, 1.0)
    """
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 1.0
    margins = counts.sum(axis=1), counts.sum(axis=0)
    expected = np.outer(*margins) / counts.sum()
    statistic = (np.square(counts - expected) / expected).sum()
    if expected.min() >= _FEWEST_EXPECTED:
        return float(chdtrc(np.prod(np.subtract(counts.shape, 1)), statistic))
    n_draws = int(np.clip(_CELLS_DRAWN // counts.size, 99, _DRAWS))
    drawn = random_table(*margins, seed=0).rvs(n_draws)
    by_chance = (np.square(drawn - expected) / expected).sum(axis=(1, 2))
    return float((1 + np.count_nonzero(by_chance >= statistic - 1e-9)) / (1 + n_draws))


def p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
