"""From a table's values to the coordinates in which distances are measured."""

from typing import NamedTuple

import numpy as np


class Space(NamedTuple):
    """A fitted change of coordinates: shift, scale each column, then project if `axes` is set."""

    centre: np.ndarray  # (d,)
    spread: np.ndarray  # (d,) infinite for a column that is ignored
    axes: np.ndarray | None = None  # (r, d)

    def transform(self, values: np.ndarray) -> np.ndarray:
        scaled = (values - self.centre) / self.spread
        return scaled if self.axes is None else scaled @ self.axes.T


def standard_space(points: np.ndarray) -> Space:
    """Centre each column and divide it by its sample standard deviation."""
    spread = points.std(axis=0, ddof=1)
    return Space(points.mean(axis=0), np.where(np.ptp(points, axis=0) > 0, spread, 1.0))


def centred_space(points: np.ndarray) -> Space:
    """Centre each column and keep its unit."""
    return Space(points.mean(axis=0), np.ones(points.shape[1]))


def apply_metric(values: np.ndarray, metric: str) -> np.ndarray:
    """For the cosine metric, put rows on the unit sphere, where Euclidean distance follows it."""
    if metric == "euclidean":
        return values
    norms = np.linalg.norm(values, axis=1, keepdims=True)
    return values / np.where(norms > 0, norms, 1.0)


def coordinate_order(points: np.ndarray) -> np.ndarray:
    """Sort rows by their coordinates, so that nothing later depends on the order they came in."""
    order = np.argsort(points[:, 0])
    if np.diff(points[order, 0]).all():
        return order
    return np.lexsort(points.T[::-1])
