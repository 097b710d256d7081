"""The distribution with one mode that lies nearest to a sample."""

import numpy as np
from scipy.optimize import isotonic_regression

from . import tuning


def unimodal_fit(column: np.ndarray) -> np.ndarray:
    """Return the sorted values, moved so as to have one mode.

    The gaps between successive values are made to shrink up to the mode and to grow after it. Of
    the modes tried, the one that changes the distribution function least is kept.

    References
    ----------
    Grenander (1956), On the theory of mortality measurement, part II.
    """
    ordered = np.sort(column)
    if len(ordered) <= tuning.NEIGHBOURS:  # too few to show any shape
        return np.linspace(ordered[0], ordered[-1], len(ordered))
    gaps, ranks = np.diff(ordered), np.arange(len(ordered))
    own = np.interp(ordered, ordered, ranks)
    fits = []
    for mode in np.linspace(0, len(gaps), len(gaps).bit_length() + 2).astype(int):
        shrinking = isotonic_regression(gaps[:mode], increasing=False).x if mode else []
        growing = isotonic_regression(gaps[mode:]).x if mode < len(gaps) else []
        fits.append(ordered[0] + np.concatenate([[0], shrinking, growing]).cumsum())
    return min(fits, key=lambda fit: np.abs(np.interp(ordered, fit, ranks) - own).max().round(6))
