"""Orders of rows and columns that their values alone decide."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..kernels.hashing import fingerprints

_MOST_RANKED = 500_000  # cells; ranking more would take a noticeable part of the search


def column_order(values: np.ndarray) -> np.ndarray:
    """Order the columns in the same way, however they and the rows were shuffled.

    Cells enter by their rank, so that a change of unit changes nothing; in large tables, as they
    are.

    Parameters
    ----------
    values : array of shape (n, d)

    Returns
    -------
    array of shape (d,)
        The columns' positions.

    Examples
    --------
    >>> table = np.array([[1.0, 5.0], [1.0, 3.0], [2.0, 4.0]])
    >>> (column_order(table) + column_order(10 * table[:, ::-1])).tolist()
    [1, 1]
    """
    return hash_orders(rank_shares(values) if values.size <= _MOST_RANKED else values)[1]


def hash_orders(cells: np.ndarray | csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Return an order of the rows and one of the columns, which look random but are not.

    Each row and column is sorted by a hash of its cells, so it takes its place along in a shuffle.

    Parameters
    ----------
    cells : array or sparse matrix of shape (n, d)

    Returns
    -------
    rows : array of shape (n,)
    columns : array of shape (d,)

    Examples
    --------
    >>> table = np.array([[1.0, 5.0], [2.0, np.nan], [3.0, 4.0]])
    >>> rows, flipped = hash_orders(table)[0], hash_orders(table[::-1, ::-1])[0]
    >>> (rows + flipped).tolist()
    [2, 2, 2]
    """
    n, d = cells.shape
    if isinstance(cells, np.ndarray):
        values = cells.ravel()
        starts = np.arange(n + 1) * d
        columns = np.empty(0, int)
        rounds = 1
    else:  # counts tie so often that the hashes have to pass to and fro twice
        values = cells.data
        starts = cells.indptr
        columns = cells.indices
        rounds = 2
    bits = values.astype(float, copy=False).view(np.uint64)
    bits.flags.writeable = False  # as a table's values are, so that one compiled kernel serves
    hashes = fingerprints(bits, starts.astype(np.int64), columns.astype(np.int32), d, rounds)
    return hashes[0].argsort(kind="stable"), hashes[1].argsort(kind="stable")


def coordinate_order(points: np.ndarray, columns: np.ndarray | None = None) -> np.ndarray:
    """Sort rows by their coordinates, so that nothing later depends on the order they came in.

    Each column is sorted only among the rows that are still tied, so most are never read.

    Parameters
    ----------
    points : array of shape (n, d)
    columns : array of int, optional
        The order in which the columns count; by default, from the left.

    Returns
    -------
    array of shape (n,)
        The rows' positions.

    Examples
    --------
    >>> coordinate_order(np.array([[2.0, 0], [1, 9], [1, 3]])).tolist()
    [2, 1, 0]
    """
    order = np.arange(len(points))
    tied = order.copy()
    runs = np.zeros(len(points), np.int64)
    for c in range(points.shape[1]) if columns is None else columns:
        keys = points[order[tied], c]
        ranked = np.lexsort((keys, runs)) if runs.any() else keys.argsort()
        order[tied] = order[tied[ranked]]
        keys = keys[ranked]
        same = (keys[1:] == keys[:-1]) & (runs[1:] == runs[:-1])
        still = np.append(same, False) | np.append(False, same)
        tied = tied[still]
        runs = np.append(0, np.cumsum(~same))[still]
        if not len(tied):
            break
    return order


def first_copies(values: np.ndarray) -> np.ndarray:
    """For each of the sorted rows, return the position of the first row equal to it.

    Parameters
    ----------
    values : array of shape (n, d), in which equal rows are adjacent

    Returns
    -------
    array of shape (n,)

    Examples
    --------
    >>> first_copies(np.array([[1.0], [1.0], [4.0]])).tolist()
    [0, 0, 2]
    """
    new = np.r_[True, (values[1:] != values[:-1]).any(axis=1)]
    return np.flatnonzero(new)[new.cumsum() - 1]


def rank_shares(values: np.ndarray) -> np.ndarray:
    """Return the share of its column that lies below each value, counting half of its ties.

    Parameters
    ----------
    values : array of shape (n, d)

    Returns
    -------
    array of shape (n, d), strictly between 0 and 1

    Examples
    --------
    >>> rank_shares(np.array([[5.0], [1.0], [5.0], [9.0]])).ravel().tolist()
    [0.5, 0.125, 0.5, 0.875]
    """
    return (pd.DataFrame(values).rank().to_numpy() - 0.5) / len(values)
