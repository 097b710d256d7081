"""Flat views of data with any number of columns, and the outlines drawn on them."""

import numpy as np

from ..preparation.components import principal_axes
from ..preparation.scaling import Scaling


def principal_space(points: np.ndarray, count: int) -> tuple[Scaling, np.ndarray]:
    """Return the projection onto `count` principal components, and their shares of the variance."""
    centre = points.mean(axis=0)
    variances, axes = principal_axes(points)
    shares = variances / (variances.sum() or 1)
    return Scaling.linear(centre, np.ones(len(centre)), axes[:count]), shares[:count]


def shares_below(values: np.ndarray) -> np.ndarray:
    """Return each value's place in the sorted order, as a share: a second axis for 1-D data.

    >>> shares_below(np.array([7.0, 1.0, 3.0, 9.0])).tolist()
    [0.75, 0.25, 0.5, 1.0]
    """
    return (values.argsort(kind="stable").argsort() + 1) / len(values)


def two_columns(points: np.ndarray, pair: tuple[int, int] = (0, 1)) -> np.ndarray:
    """Return a pair of columns. Data with only one gets `shares_below` as its second."""
    if points.shape[1] == 1:
        points = np.column_stack([points, shares_below(points[:, 0])])
    return points[:, pair]


def box_outline(centre: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Return the closed outline of a box's shadow, from its projected centre and sides (r, 2)."""
    upward = np.where((np.arctan2(sides[:, 1], sides[:, 0]) < 0)[:, None], -sides, sides)
    upward = upward[np.argsort(np.arctan2(np.abs(upward[:, 1]), upward[:, 0]))]
    steps = np.vstack([[0, 0], upward, -upward])
    return centre - upward.sum(axis=0) / 2 + np.cumsum(steps, axis=0)


def covariance_ellipse(cloud: np.ndarray, distance: float) -> np.ndarray:
    """Return the closed curve that lies at a Mahalanobis `distance` from a 2-D cloud's mean."""
    variances, axes = principal_axes(cloud)
    spreads = np.sqrt(variances * len(cloud) / (len(cloud) - 1))
    angles = np.linspace(0, 2 * np.pi, 65)
    circle = distance * np.column_stack([np.cos(angles), np.sin(angles)])
    return cloud.mean(axis=0) + circle * spreads @ axes
