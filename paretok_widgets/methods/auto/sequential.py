"""Monte Carlo p-values that take no more simulations than the outcome needs.

References
----------
Besag and Clifford (1991), Sequential Monte Carlo p-values, Biometrika 78(2).
"""

from collections.abc import Iterable
from math import ceil, floor

import numpy as np


def fewest_simulations(p_value: float) -> int:
    return ceil(1 / p_value - 1e-9) - 1


def looks(most: int, alpha: float) -> list[int]:
    """Return how many simulations are done after each batch. The data can pass at the second.

    >>> looks(199, 0.05)
    [19, 39, 79, 199]
    """
    return [*(min(fewest_simulations(alpha / parts), most) for parts in (1, 2, 4)), most]


def sequential_test(
    observed: float, simulations: Iterable[float], stops: list[int], alpha: float
) -> tuple[np.ndarray, float]:
    """Return the simulations that were needed, and the p-value of `observed`.

    Data that too many simulations reach keeps "one cloud", which cannot raise the rate of false
    splits. Data that is ahead of all at the second of the `stops` has passed, and later p-values
    allow for that chance.
    """
    early, fatal = stops[1], floor(alpha * (stops[-1] + 1) + 1e-9)  # so many as high: p > alpha
    drawn, reached = [], 0
    for value in simulations:
        drawn.append(value)
        reached += value >= observed
        if reached >= fatal or (len(drawn) == early and not reached):
            break

    # A lower set would have passed early too, had all that reach it come late.
    ratings = np.array([observed, *drawn])
    reached_by = len(drawn) - np.searchsorted(np.sort(ratings), ratings)
    come_late = np.maximum(1 - early / np.arange(len(drawn), 0, -1), 0)
    passes_early = np.append(1, come_late.cumprod())[reached_by]
    return ratings[1:], float(np.where(ratings >= observed, 1, passes_early).mean())
