"""Shapes for charts of bars."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .drawing import Layer
from .palette import colour


def rectangles(left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """Return closed outlines, with a break after each.

    >>> rectangles(0, [1, 2], 0, 1).shape
    (12, 2)
    """
    x0, x1, y0, y1 = np.broadcast_arrays(left, right, low, high)
    gap = np.full(x0.shape, np.nan)
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0), (gap, gap)]
    return np.stack([np.stack(corner, axis=-1) for corner in corners], axis=-2).reshape(-1, 2)


def cluster_areas(parts: Sequence[np.ndarray], opacity: float = 1) -> Layer:
    """Fill each cluster's outlines in its colour."""
    return Layer("areas", parts, [*map(colour, range(len(parts)))], 0, opacity=opacity)
