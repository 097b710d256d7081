"""Monte Carlo p-values that take no more simulations than the outcome needs.

References
----------
Besag and Clifford (1991), Sequential Monte Carlo p-values, Biometrika 78(2).
"""

from collections.abc import Iterable
from math import ceil, floor, inf, log
from typing import NamedTuple

import numpy as np

from ... import tuning

_PARTS = 1, 2, 4  # each batch about doubles the simulations, and so halves the least p-value
_ROUNDING = 1e-9  # so that 1 / 0.05 counts as the whole number that it is meant to be


class Outcome(NamedTuple):
    simulated: np.ndarray  # the ratings that were needed
    p_value: float
    skipped: int  # simulations that a landslide spared; the p-value counts them as lower


def fewest_simulations(p_value: float) -> int:
    """Return how many simulations the data must beat to get this p-value.

    >>> fewest_simulations(0.05)
    19
    """
    return ceil(1 / p_value - _ROUNDING) - 1


def looks(most: int, alpha: float) -> list[int]:
    """Return how many simulations are done after each batch. The data can pass at the second.

    >>> looks(199, 0.05)
    [19, 39, 79, 199]
    """
    return [*(min(fewest_simulations(alpha / parts), most) for parts in _PARTS), most]


def landslide_lead(early: int, n_rows: int) -> float:
    """Return the lead over the first few references that stands for beating `early` of them.

    One cloud leads by x points less than e⁻ˣ / odds of the time, where the odds grow with the rows.
    This is the x at which that chance is the p-value of beating them all. A tiny table can
    have no landslide, as chance gives it far larger leads.

    >>> round(landslide_lead(39, n_rows=30), 1), round(landslide_lead(39, n_rows=400), 1)
    (2.6, 1.4)
    """
    if n_rows < tuning.ROWS_TO_TELL:
        return inf
    odds = min(n_rows / tuning.LANDSLIDE_ROWS, tuning.LANDSLIDE_ODDS)
    return max(log((early + 1) / odds), tuning.LEAST_LANDSLIDE)


def sequential_test(
    observed: float, simulations: Iterable[float], stops: list[int], alpha: float, lead: float
) -> Outcome:
    """Compare a rating with simulated ones, and stop as soon as the outcome is plain.

    There are three early ends. Data that too many simulations reach keeps "one cloud", which cannot
    raise the rate of false splits. Data that is ahead of all at the second of the `stops` has
    passed, and later p-values allow for that chance. And data that wins the first few by a
    *landslide* is taken to be ahead of all up to that stop.

    Parameters
    ----------
    observed : float
    simulations : iterable of float
        Only as many are taken as are needed.
    stops : list of int
        From `looks`.
    alpha : float
    lead : float
        What a landslide takes: from `landslide_lead`.

    Examples
    --------
    >>> outcome = sequential_test(9.0, [2.0] * 199, looks(199, 0.05), 0.05, lead=2.6)
    >>> len(outcome.simulated), outcome.skipped, outcome.p_value
    (8, 31, 0.025)
    """
    early = stops[1]
    fatal = floor(alpha * (stops[-1] + 1) + _ROUNDING)  # with so many as high, p > alpha
    drawn, reached = [], 0
    for value in simulations:
        drawn.append(value)
        reached += value >= observed
        if reached >= fatal or (len(drawn) == early and not reached):
            break
        if len(drawn) == tuning.LANDSLIDE_SETS < early and observed > max(drawn) + lead:
            return Outcome(np.array(drawn), 1 / (early + 1), early - len(drawn))

    # A lower set would have passed early too, had all that reach it come late.
    ratings = np.array([observed, *drawn])
    reached_by = len(drawn) - np.searchsorted(np.sort(ratings), ratings)
    come_late = np.maximum(1 - early / np.arange(len(drawn), 0, -1), 0)
    passes_early = np.append(1, come_late.cumprod())[reached_by]
    return Outcome(ratings[1:], float(np.where(ratings >= observed, 1, passes_early).mean()), 0)
