"""Monte Carlo p-values that take no more simulations than the outcome needs.

Each function takes the measurements of the data and then of one simulation after another. The
first measurement of each is a valley's depth.

References
----------
Besag and Clifford (1991), Sequential Monte Carlo p-values, Biometrika 78(2).
"""

from collections.abc import Iterator
from itertools import islice
from math import ceil, floor

import numpy as np


def fewest_simulations(p_value: float) -> int:
    return ceil(1 / p_value - 1e-9) - 1


def looks(most: int, alpha: float) -> list[int]:
    """Return the numbers of simulations after which the test may stop. It can pass from the second.

    >>> looks(199, 0.05)
    [19, 39, 79, 199]
    """
    return [*(min(fewest_simulations(alpha / parts), most) for parts in (1, 2, 4)), most]


def first_look(measurements: Iterator[np.ndarray], stops: list[int]) -> np.ndarray | None:
    """Return each set's evidence if the data is ahead of all up to the second stop."""
    measured: list[np.ndarray] = []
    for stop in stops[:2]:
        measured += islice(measurements, stop + 1 - len(measured))
        evidence = _strongest(np.array(measured))
        if evidence[1:].max() >= evidence[0]:
            return None
    return evidence


def sequential_test(
    measurements: Iterator[np.ndarray], stops: list[int], alpha: float, valleys_first: bool = True
) -> tuple[np.ndarray, float]:
    """Return each set's evidence and the p-value, at the first of the `stops` that settles it.

    Data that is too far behind keeps "one cloud", which cannot raise the rate of false splits.
    Data that is ahead of all at the second stop has passed, and later p-values allow for that.
    Without `valleys_first`, that chance was a `first_look` without them, which the data failed.
    """
    early, fatal = stops[1], floor(alpha * (stops[-1] + 1) + 1e-9)  # so many as strong: p > alpha
    measured = [next(measurements)]
    for done, value in enumerate(measurements, start=1):
        measured.append(value)
        if done in stops or len(value) == 1:
            evidence = _strongest(np.array(measured))
            as_strong = evidence >= evidence[0]
            ahead = np.count_nonzero(as_strong) - 1
            if ahead >= fatal or (valleys_first and done == early and not ahead):
                break

    # A weaker set would have passed early too, had all that beat it at that look come late.
    first = (
        evidence if valleys_first else _strongest(np.array(measured) * (np.arange(len(value)) > 0))
    )
    beaten_by = np.count_nonzero(first >= first[:, None], axis=1) - 1
    come_late = np.maximum(1 - early / np.arange(done, 0, -1), 0)
    passes_early = np.append(1, come_late.cumprod())[beaten_by]
    return evidence, float(np.where(as_strong, 1, passes_early).mean())


def _strongest(measured: np.ndarray) -> np.ndarray:
    """Return each set's largest z-score against all the other sets, so that none is special.

    A depth is in standard deviations already, and is never magnified.
    """
    centred, others = measured - measured.mean(axis=0), len(measured) - 1
    offsets = centred * len(measured) / others  # from the others' mean
    variances = (np.square(centred).sum(axis=0) - centred * offsets) / others
    variances[:, 0] = np.maximum(variances[:, 0], 1)
    return (offsets / np.sqrt(np.maximum(variances, 1e-12))).max(axis=1)
