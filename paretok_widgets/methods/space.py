"""From a table's values to the coordinates in which distances are measured."""

from typing import NamedTuple, Protocol

import numpy as np

_EXACT_AXES = 1_000  # rows and columns, beyond which an exact solution takes seconds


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


def principal_axes(centred: np.ndarray, count: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Return the variances, largest first, and their axes as rows with a fixed sign.

    With a `count`, only that many are found: fewer if the rows span fewer dimensions than there
    are columns, and approximately in a large table.
    """
    n, d = centred.shape
    if count and min(n, d) > _EXACT_AXES:
        from sklearn.utils.extmath import randomized_svd

        _, singular, axes = randomized_svd(centred, count, n_iter=4, random_state=0)
        squares = singular**2
    elif d <= n:
        squares, axes = np.linalg.eigh(centred.T @ centred)
        squares, axes = np.maximum(squares[::-1], 0)[:count], axes.T[::-1][:count]
    elif count and centred.any():
        squares, rows = np.linalg.eigh(centred @ centred.T)
        real = np.flatnonzero(squares > 1e-12 * squares[-1])[::-1][:count]
        squares, axes = squares[real], (rows[:, real] / np.sqrt(squares[real])).T @ centred
    else:
        _, singular, axes = np.linalg.svd(centred, full_matrices=False)
        squares, axes = singular[:count] ** 2, axes[:count]
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return squares / n, axes * np.sign(largest)


def coordinate_order(points: np.ndarray, columns: np.ndarray | None = None) -> np.ndarray:
    """Sort rows by their coordinates, so that nothing later depends on the order they came in.

    The `columns` count in their given order, each only among the rows that are still tied.
    """
    order = np.arange(len(points))
    tied, runs = order.copy(), np.zeros(len(points), np.int64)
    for c in range(points.shape[1]) if columns is None else columns:
        keys = points[order[tied], c]
        ranked = np.lexsort((keys, runs)) if runs.any() else keys.argsort()
        order[tied], keys = order[tied[ranked]], keys[ranked]
        same = (keys[1:] == keys[:-1]) & (runs[1:] == runs[:-1])
        still = np.append(same, False) | np.append(False, same)
        tied, runs = tied[still], np.append(0, np.cumsum(~same))[still]
        if not len(tied):
            break
    return order


def first_copies(values: np.ndarray) -> np.ndarray:
    """For each of the sorted rows, return the position of the first row equal to it."""
    new = np.r_[True, (values[1:] != values[:-1]).any(axis=1)]
    return np.flatnonzero(new)[new.cumsum() - 1]
