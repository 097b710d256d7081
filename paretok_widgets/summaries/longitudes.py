"""Longitudes made fit to average: 179 and -179 must not give 0."""

from dataclasses import replace

import numpy as np

from .variables import Variable


def joined(degrees: np.ndarray, labels: np.ndarray, meridian: float) -> np.ndarray:
    """Let longitudes run on past the `meridian` where all rows, or one cluster's, lie around it.

    >>> joined(np.array([179.0, -179, -60, 60]), np.array([0, 0, 1, 1]), 180).tolist()
    [179.0, 181.0, -60.0, 60.0]
    """
    onward = np.where(degrees < meridian - 180, degrees + 360, degrees)
    if _is_across(degrees, onward):
        return onward
    degrees = degrees.copy()
    for cluster in np.unique(labels):
        inside = labels == cluster
        if _is_across(degrees[inside], onward[inside]):
            shift = 360 if onward[inside].mean() > meridian else 0
            degrees[inside] = onward[inside] - shift
    return degrees


def unwrapped(variable: Variable, labels: np.ndarray) -> Variable:
    """Return a longitude `joined`, and any other column as it is."""
    if not variable.form.meridian:
        return variable
    values = variable.values.copy()
    known = ~np.isnan(values) & (labels >= 0)
    values[known] = joined(values[known], labels[known], variable.form.meridian)
    return replace(variable, values=values)


def wrapped(means: np.ndarray, meridians: np.ndarray) -> np.ndarray:
    """Return means to the user's range. A meridian of NaN leaves its mean as it is."""
    return np.where(means > meridians, means - 360, means)


def _is_across(degrees: np.ndarray, onward: np.ndarray) -> bool:
    """Tell whether the places lie within half of the globe only by way of the meridian."""
    return bool(len(degrees)) and np.ptp(onward) < 180 < np.ptp(degrees)
