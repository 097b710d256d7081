"""Principal components, of dense and sparse tables.

References
----------
Halko, Martinsson and Tropp (2011), Finding structure with randomness, SIAM Review 53(2).
"""

from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ..pacing import LARGE_BLOCK, paced, row_blocks, threaded

_MOST_EXACT = 1_000  # rows and columns, beyond which an exact solution takes seconds
_CELLS_PER_COLUMN = 30  # in a block of sparse rows
_ROUNDS = 4  # of subspace iteration; each reads the whole table, and clear axes settle early
_ROUNDING = 1e-11  # of the largest eigenvalue; dividing by a smaller one would magnify errors


def principal_axes(
    rows: np.ndarray | csr_array, count: int | None = None, shapes_only: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Find the directions in which the rows spread most about their mean.

    Parameters
    ----------
    rows : array or sparse matrix of shape (n, d)
    count : int, optional
        The most axes to find. With it, a table that is large both ways gets approximate ones,
        and a wide one gets none along which it does not spread. A sparse table needs it.
    shapes_only : bool
        Whether to ignore each sparse row's own mean, as a correlation does.

    Returns
    -------
    variances : array of shape (r,), largest first
    axes : array of shape (r, d), each with its largest entry positive

    Examples
    --------
    >>> variances, axes = principal_axes(np.array([[0.0, 0], [3, 4], [6, 8]]), 1)
    >>> variances.round(2).tolist(), axes.round(2).tolist()
    ([16.67], [[0.6, 0.8]])
    """
    n, d = rows.shape
    mean = rows.mean(axis=0)
    if count and (issparse(rows) or min(n, d) > _MOST_EXACT):
        squares, axes = _iterated(rows, mean, count, shapes_only)
    elif d <= n:
        centred = rows - mean
        squares, axes = eigenpairs(centred.T @ centred)
    elif count:
        centred = rows - mean
        axes = _orthonormal(centred.T, count)
        squares = np.square(centred @ axes).sum(axis=0)
    else:
        axes, singular, _ = np.linalg.svd((rows - mean).T, full_matrices=False)
        squares = singular**2
    return np.maximum(squares[:count], 0) / n, _signed(axes[:, :count]).T


def eigenpairs(symmetric: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Decompose a symmetric matrix, with the signs that LAPACK leaves open fixed.

    Parameters
    ----------
    symmetric : array of shape (d, d)

    Returns
    -------
    values : array of shape (d,), largest first
    vectors : array of shape (d, d)
        As columns, each with its largest entry positive.

    Examples
    --------
    >>> values, vectors = eigenpairs(np.diag([1.0, 4.0]))
    >>> values.tolist(), vectors.tolist()
    ([4.0, 1.0], [[0.0, 1.0], [1.0, 0.0]])
    """
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], _signed(vectors[:, ::-1])


def _signed(vectors: np.ndarray) -> np.ndarray:
    return vectors * np.where(vectors.max(axis=0) < -vectors.min(axis=0), -1, 1)


def _iterated(rows: Any, mean: np.ndarray, count: int, shapes_only: bool) -> tuple[np.ndarray, ...]:
    """Subspace iteration. Centring would fill a sparse table, so it is applied to the products."""
    parts = [rows]
    if issparse(rows):
        n = rows.shape[0]
        # Each block also costs a pass over the dense `product`, so it needs many cells per column.
        cells = int(np.clip(_CELLS_PER_COLUMN * len(mean), LARGE_BLOCK // 8, 2 * LARGE_BLOCK))
        parts = [rows[block] for block in row_blocks(n, rows.nnz // n, cells)]
    middle = mean.astype(rows.dtype)
    product = np.random.default_rng(0).standard_normal((len(mean), count))
    for _ in range(_ROUNDS):
        if shapes_only:
            product -= product.mean(axis=0)
        axes = _orthonormal(product, count)
        alike = axes.astype(rows.dtype)
        product = np.zeros(axes.shape)
        for term in threaded(partial(_scatter_times, alike, middle), paced(parts)):
            product += term
    squares, turn = eigenpairs(axes.T @ product)
    return squares, axes @ turn


def _scatter_times(axes: np.ndarray, mean: np.ndarray, rows: Any) -> np.ndarray:
    """Multiply the `axes` by the scatter matrix of some `rows` about the `mean` of all."""
    scores = rows @ axes - mean @ axes
    return rows.T @ scores - np.outer(mean, scores.sum(axis=0))


def _orthonormal(vectors: np.ndarray, count: int) -> np.ndarray:
    """Return the left singular vectors, largest first, without those that are rounding error."""
    squares, turn = eigenpairs(vectors.T @ vectors)
    real = np.flatnonzero(squares > _ROUNDING * squares[0])[:count]
    if not len(real):
        return np.eye(len(vectors), 1)
    return vectors @ (turn[:, real] / np.sqrt(squares[real]))
