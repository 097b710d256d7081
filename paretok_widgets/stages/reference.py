"""Structureless reference data: uniform in the box around the data's principal axes."""

from typing import NamedTuple

import numpy as np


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


def principal_axes(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the variances, largest first, and their axes as rows with a fixed sign."""
    n, d = centred.shape
    if d <= n:
        squares, axes = np.linalg.eigh(centred.T @ centred)
        squares, axes = np.maximum(squares[::-1], 0), axes.T[::-1]
    else:
        _, singular, axes = np.linalg.svd(centred, full_matrices=False)
        squares = singular**2
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return squares / n, axes * np.sign(largest)


def bounding_box(points: np.ndarray) -> Box:
    """Fit the box to `points`, shape (n, d)."""
    centre = points.mean(axis=0)
    _, axes = principal_axes(points - centre)
    rotated = (points - centre) @ axes.T
    return Box(centre, axes, rotated.min(axis=0), rotated.max(axis=0))
