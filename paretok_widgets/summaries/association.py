"""Whether two groupings of the same rows have anything to do with each other."""

import numpy as np
from scipy.special import chdtrc
lazy from scipy.stats import random_table

ALPHA = 0.05  # the customary chance of calling luck a finding, in every test of the summaries
_FEWEST_EXPECTED = 5  # rows in each cell, for the chi-squared distribution to hold
_MOST_DRAWS = 9_999  # shuffled tables, enough to resolve the smallest p that is written
_FEWEST_DRAWS = 99  # with which p can still fall well below ALPHA
_CELLS_DRAWN = 5_000_000  # in all shuffled tables together, to bound the memory
_SMALLEST_P = 0.001  # that is written out; further digits would change no conclusion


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
    n_draws = int(np.clip(_CELLS_DRAWN // counts.size, _FEWEST_DRAWS, _MOST_DRAWS))
    drawn = random_table(*margins, seed=0).rvs(n_draws)
    by_chance = (np.square(drawn - expected) / expected).sum(axis=(1, 2))
    return float((1 + np.count_nonzero(by_chance >= statistic - 1e-9)) / (1 + n_draws))


def p_text(p_value: float) -> str:
    return f"p < {_SMALLEST_P}" if p_value < _SMALLEST_P else f"p = {p_value:.2g}"
