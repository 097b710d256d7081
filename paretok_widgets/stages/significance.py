"""The sequential Monte Carlo test of Besag and Clifford (1991)."""

from collections.abc import Iterable
from math import ceil, floor
from typing import NamedTuple

import numpy as np


class Test(NamedTuple):
    observed: float
    simulated: np.ndarray  # the same statistic of each reference set that was needed
    p_value: float
    bar: float  # the statistic passes when it exceeds this


def simulations_needed(alpha: float) -> int:
    """Return the fewest simulations whose smallest p-value is alpha / 5, or 99 if that is more.

    >>> simulations_needed(0.05), simulations_needed(0.01)
    (99, 499)
    """
    return max(99, ceil(5 / alpha - 1e-9) - 1)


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
