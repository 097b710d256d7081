"""The sequential Monte Carlo test of Besag and Clifford (1991)."""

from collections.abc import Iterable
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from ..limits import MAX_SIMULATIONS


class Test(NamedTuple):
    observed: float
    simulated: np.ndarray  # the same statistic of each reference set that was needed
    p_value: float
    bar: float  # the statistic passes when it exceeds this


def simulation_count(asked: int | None, alpha: float) -> int:
    """Return `asked` if it can reach `alpha`; by default, enough for a p-value of alpha / 5.

    >>> simulation_count(None, 0.05), simulation_count(None, 0.01)
    (99, 499)
    """
    fewest, ample = (ceil(steps / alpha - 1e-9) - 1 for steps in (1, 5))
    if asked is not None and asked < fewest:
        raise ValueError(
            f"n_sim={asked} can never give a p-value as low as alpha={alpha}: "
            f"use at least {fewest:,} simulations."
        )
    return asked or min(max(99, ample), MAX_SIMULATIONS)


def sequential_test(observed: float, simulations: Iterable[float], most: int, alpha: float) -> Test:
    """Compare `observed` with up to `most` simulations, and stop once it can no longer pass.

    >>> sequential_test(1.0, [0.0, 2.0, 0.0], most=19, alpha=0.05).p_value
    0.5
    """
    fatal = floor(alpha * (most + 1) + 1e-9)  # this many as large, and p exceeds alpha
    seen, as_large = [], 0
    for value in simulations:
        seen.append(value)
        as_large += value >= observed
        if as_large == fatal:
            break
    p_value = fatal / len(seen) if as_large == fatal else (as_large + 1) / (most + 1)
    return Test(observed, np.array(seen), p_value, sorted(seen)[-fatal])
