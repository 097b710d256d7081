"""From a table's values to the coordinates in which distances are measured."""

from typing import NamedTuple, Protocol

import numpy as np


class Transformer(Protocol):
    def transform(self, values: np.ndarray) -> np.ndarray: ...


class Space(NamedTuple):
    """A fitted change of coordinates: shift and scale each column, then project."""

    centre: np.ndarray  # (d,)
    spread: np.ndarray  # (d,)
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


def coordinate_order(points: np.ndarray) -> np.ndarray:
    """Sort rows by their coordinates, so that nothing later depends on the order they came in."""
    order = np.argsort(points[:, 0])
    same = np.diff(points[order, 0]) == 0
    tied = np.r_[same, False] | np.r_[False, same]
    order[tied] = order[tied][np.lexsort(points[order[tied]].T[::-1])]
    return order


def first_copies(values: np.ndarray) -> np.ndarray:
    """For each of the sorted rows, return the position of the first row equal to it."""
    new = np.r_[True, (values[1:] != values[:-1]).any(axis=1)]
    return np.flatnonzero(new)[new.cumsum() - 1]
