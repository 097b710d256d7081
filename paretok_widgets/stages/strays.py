"""Keeps a wild value, such as a typed 99999, from swamping every mean that it enters."""

import numpy as np

from .hierarchy import SMALLEST_PIECE


def fences(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's limits: its middle 96%, and as much again on both sides."""
    ordered = np.sort(values[:: 1 + len(values) // 2_000], axis=0)
    trimmed = max(1, round(0.02 * len(ordered))) if len(ordered) > 2 * SMALLEST_PIECE else 0
    low, high = ordered[trimmed], ordered[-1 - trimmed]
    reach = np.where(high > low, high - low, np.inf)
    return low - reach, high + reach


def pull_in_strays(values: np.ndarray) -> np.ndarray:
    """Move values outside the fences onto them, unless enough lie together to be a cluster.

    >>> float(pull_in_strays(np.r_[:20.0, 99999][:, None]).max())
    37.0
    """
    low, high = fences(values)
    tamed = np.clip(values, low, high)
    for c in np.flatnonzero((tamed != values).any(axis=0)):
        column, ordered, reach = values[:, c], np.sort(values[:, c]), (high[c] - low[c]) / 3
        near = np.searchsorted(ordered, column + reach) - np.searchsorted(ordered, column - reach)
        tamed[:, c] = np.where(near >= SMALLEST_PIECE, column, tamed[:, c])
    return tamed
