"""Structureless reference data: uniform in the box around the data's principal axes."""

from typing import NamedTuple

import numpy as np

from ...preparation.components import principal_axes


class Box(NamedTuple):
    """The box that bounds the data once it is rotated onto its principal axes."""

    centre: np.ndarray  # (d,) the data's mean
    axes: np.ndarray  # (r, d) orthonormal rows, widest spread first
    low: np.ndarray  # (r,) the box's corners, in rotated coordinates
    high: np.ndarray

    def rotate(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.axes.T

    def rotate_back(self, rotated: np.ndarray) -> np.ndarray:
        return rotated @ self.axes + self.centre

    def fill(self, n: int, rng: np.random.Generator) -> np.ndarray:
        """Draw `n` uniform points, in rotated coordinates."""
        return rng.uniform(self.low, self.high, (n, len(self.axes)))


def bounding_box(points: np.ndarray) -> Box:
    """Fit the box to `points`, shape (n, d).

    >>> box = bounding_box(np.array([[0.0], [1.0], [5.0]]))
    >>> box.low.tolist(), box.high.tolist()
    ([-2.0], [3.0])
    """
    centre = points.mean(axis=0)
    _, axes = principal_axes(points)
    rotated = (points - centre) @ axes.T
    return Box(centre, axes, rotated.min(axis=0), rotated.max(axis=0))
