"""What stands for columns in distances: their values, or a 0 or 1 for each category."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from ..limits import check_shape
from ..pacing import paced, row_blocks
from .columns.coding import Coding, Field
from .columns.column import Column, SparseColumn
from .sparse import to_sparse


def feature_starts(columns: Iterable[Column | Field]) -> list[int]:
    """Where each column's features start, and then their number."""
    return np.cumsum([0, *(column.coding.width for column in columns)]).tolist()


def dense_features(columns: Sequence[Column], rows: range) -> np.ndarray:
    """C-ordered floats. They are the frame's own memory, if it holds just these."""
    *starts, width = feature_starts(columns)
    check_shape(len(rows), width)
    part = slice(rows.start, rows.stop)
    values = np.empty((len(rows), width))
    block = None
    places = []
    slots = []
    for column, start in paced(zip(columns, starts, strict=True)):
        if column.coding.levels:
            indicators = _indicators(column.coding)
            values[:, start : start + column.coding.width] = indicators[column.values[part]]
        elif column.block is None:
            values[:, start] = column.values[part]
        else:
            block = column.block[part]
            places.append(start)
            slots.append(column.slot)
    if block is None:
        return values
    if block.shape == values.shape and slots == list(range(width)):
        return block
    targets = slice(None) if len(places) == width else np.array(places)
    sources = np.array(slots)
    for some in row_blocks(*values.shape):
        values[some, targets] = block[some].take(sources, axis=1)
    return values


def _indicators(coding: Coding) -> np.ndarray:
    """Return the features of each level, then of each echo, and last of an unknown category."""
    echoes = [coding.shares] * len(coding.echoes)
    return np.vstack([np.eye(coding.width), *echoes, np.zeros(coding.width)])


def sparse_features(columns: Sequence[Column], n_rows: int) -> csr_array:
    """The same numbers, without making a sparse column dense."""
    sparse = [column for column in columns if isinstance(column, SparseColumn)]
    others = [column for column in columns if not isinstance(column, SparseColumn)]
    parts = [to_sparse(dense_features(others, range(n_rows))).tocsc()]
    if sparse:
        parts.append(sparse[0].matrix[:, [column.slot for column in sparse]])
    if not others:
        return csr_array(parts[-1])
    kinds = [isinstance(column, SparseColumn) for column in columns]
    is_sparse = np.repeat(kinds, np.diff(feature_starts(columns)))
    return csr_array(hstack(parts, format="csc")[:, is_sparse.argsort(kind="stable").argsort()])


def has_enough(features: np.ndarray | csr_array, n_columns: int) -> np.ndarray:
    """Mark the rows that lack fewer than half of their values."""
    if isinstance(features, np.ndarray):
        rows = np.flatnonzero(np.isnan(features)) // features.shape[1]
    else:
        gaps = np.flatnonzero(np.isnan(features.data))
        rows = np.searchsorted(features.indptr, gaps, "right") - 1
    return 2 * np.bincount(rows, minlength=features.shape[0]) < n_columns
