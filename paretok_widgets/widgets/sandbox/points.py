"""The points that a drawing may start from: presets, or the user's own."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import datasets
from ...plots.scene import MAX_DRAWN
from ...tables import as_table

SIDE = 10.0
PRESETS: dict[str, Callable[[], tuple[np.ndarray, Any]]] = {
    "Three blobs": lambda: datasets.blobs(150),
    "Two moons": lambda: datasets.moons(200),
    "Two rings": lambda: datasets.rings(300),
    "Outliers": lambda: datasets.outliers(150),
    "No clusters": lambda: datasets.no_clusters(200),
}


def preset(name: str) -> np.ndarray:
    points, _ = PRESETS[name]()
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return SIDE * (0.5 + 0.8 * (points - middle) / np.ptp(points, axis=0).max())


def checked(data: Any) -> np.ndarray:
    if isinstance(data, np.ndarray | list):
        points = np.array(data if len(data) else np.empty((0, 2)), float)
    else:
        points = as_table(data).values
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all():
        raise ValueError("The Sandbox takes two columns of numbers. For more, use the Explorer.")
    if len(points) > MAX_DRAWN:
        raise ValueError(f"The Sandbox holds up to {MAX_DRAWN:,} points, not {len(points):,}.")
    return points
