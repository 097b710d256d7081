"""Wide tables that are mostly zeros, kept as their stored values."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, csr_array, issparse, vstack

from ..limits import check_sparse
from ..pacing import paced, row_blocks
from .glances import Glance

NARROW = 100  # columns; so few take little more room when dense than their components would
SMALL = 1_000_000  # cells, which are quick in any form
_FILLED = 0.1  # the largest share of other values in a table that is "mostly zeros"
_MOST_STORED = 0.5  # of the cells; with their indices, more would save little room


class SparseColumns(NamedTuple):
    """The sparse columns of a table. Any others are in a frame beside them."""

    matrix: csc_array  # of floats, with sorted rows and no stored zero
    positions: np.ndarray  # of its columns in the table
    labels: Sequence[Any]  # of all the table's columns, or none if they have no names
    width: int  # of the table

    @property
    def others(self) -> np.ndarray:
        """The positions of the other columns."""
        return np.delete(np.arange(self.width), self.positions)

    def beside(self, others: pd.DataFrame, rows: Any = slice(None)) -> pd.DataFrame:
        """Some rows of the whole table, with its columns by position. Only a few become dense."""
        matrix = self.matrix[rows]
        others = others.iloc[rows]
        if np.prod(matrix.shape) <= SMALL:
            own = pd.DataFrame(matrix.toarray())
        else:  # `from_spmatrix` takes what is not stored for NaN in some releases of pandas
            arrays = pd.DataFrame.sparse.from_spmatrix(matrix).items()
            zeros = pd.SparseDtype(float, 0.0)
            own = pd.DataFrame(
                {i: _with_dtype(each.array, zeros) for i, each in arrays}, copy=False
            )
        own.index = others.index
        if not others.shape[1]:
            return own
        order = np.argsort([*self.positions, *self.others])
        return pd.concat([own, others], axis=1).iloc[:, order]

    def glances(self) -> list[Glance]:
        matrix = self.matrix
        n, d = self.matrix.shape
        counts = np.diff(matrix.indptr)
        data = matrix.data
        starts = matrix.indptr[:-1][counts > 0]
        stored = counts > 0

        def by_column(reduce: np.ufunc, values: np.ndarray, dtype: type = float) -> np.ndarray:
            found: np.ndarray = np.zeros(d, dtype)
            found[stored] = reduce.reduceat(values, starts, dtype=dtype)
            return found

        zero = np.where(counts < n, 0, np.nan)
        low, high = (each(by_column(each, data), zero) for each in (np.fmin, np.fmax))
        n_known = n - by_column(np.add, np.isnan(data), int)
        whole = ~by_column(np.logical_or, np.floor(data) < data, bool)
        row_weights = (matrix.indices + 1).astype(np.uint64)
        hashes = by_column(np.add, data.view(np.uint64) * row_weights, np.uint64)
        facts = (low, high, n_known, whole, counts >= n - 1, hashes)
        return list(map(Glance, *(each.tolist() for each in facts), strict=True))


def _with_dtype(array: pd.arrays.SparseArray, dtype: pd.SparseDtype) -> pd.arrays.SparseArray:
    if array.dtype == dtype:
        return array
    return pd.arrays.SparseArray(array.sp_values, array.sp_index, dtype=dtype)


def split_sparse(data: Any) -> tuple[SparseColumns, pd.DataFrame] | None:
    """A copy of the sparse columns and of the others, if the former are worth keeping sparse."""
    if issparse(data) and data.ndim == 2 and data.dtype.kind in "biuf":
        n_rows, width = data.shape
        if not _is_worth(n_rows, width, data.nnz):
            return None
        matrix = _canonical(csc_array(data, dtype=float, copy=True))
        return SparseColumns(matrix, np.arange(width), (), width), pd.DataFrame(index=range(n_rows))
    if not isinstance(data, pd.DataFrame) or data.shape[1] <= NARROW:
        return None
    positions = np.flatnonzero([_skips_zeros(dtype) for dtype in data.dtypes.tolist()])
    arrays = [column.array for _, column in paced(data.iloc[:, positions].items())]
    if not _is_worth(len(data), len(arrays), sum(array.npoints for array in arrays)):
        return None
    values = np.concatenate([array.sp_values for array in arrays], dtype=float)
    rows = np.concatenate([array.sp_index.to_int_index().indices for array in arrays])
    starts = np.cumsum([0, *(array.npoints for array in arrays)])
    matrix = _canonical(csc_array((values, rows, starts), (len(data), len(arrays))))
    sparse = SparseColumns(matrix, positions, data.columns.tolist(), data.shape[1])
    return sparse, data.iloc[:, sparse.others].copy()


def is_mostly_zeros(values: np.ndarray | csr_array) -> bool:
    most = _FILLED * np.prod(values.shape)
    if not isinstance(values, np.ndarray):
        return values.nnz <= most
    counts = accumulate(np.count_nonzero(values[rows]) for rows in row_blocks(*values.shape))
    return all(count <= most for count in counts)


def to_sparse(values: np.ndarray) -> csr_array:
    blocks = [csr_array(values[rows]) for rows in row_blocks(*values.shape)]
    return vstack(blocks, format="csr") if blocks else csr_array(values)


def _is_worth(n_rows: int, width: int, n_stored: int) -> bool:
    is_worth = width > NARROW and n_stored < _MOST_STORED * n_rows * width
    if is_worth:
        check_sparse(n_rows, width, n_stored)
    return is_worth


def _skips_zeros(dtype: Any) -> bool:
    """NaN counts as 0, since it is what some releases of pandas make of a matrix's zeros."""
    is_sparse = isinstance(dtype, pd.SparseDtype) and dtype.kind in "biuf"
    return is_sparse and (pd.isna(dtype.fill_value) or not dtype.fill_value)


def _canonical(matrix: csc_array) -> csc_array:
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix
