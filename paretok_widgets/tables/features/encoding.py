"""What stands for columns in distances: their values, or a 0 or 1 for each category."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from ...limits import check_shape
from ..columns.categories import read_categories
from ..columns.column import Column, SparseColumn
from ..messages import quote
from ..pacing import paced, row_blocks
from ..sparse import to_sparse

Levels = Sequence[tuple[str, ...]]  # the categories of each column; none for a numeric one


def feature_starts(levels: Levels) -> list[int]:
    """Where each column's features start, and then their number."""
    return np.cumsum([0, *(len(each) or 1 for each in levels)]).tolist()


def dense_features(columns: Sequence[Column], levels: Levels, frame: pd.DataFrame) -> np.ndarray:
    """C-ordered floats. They are the frame's own memory, if it holds just these."""
    *starts, width = feature_starts(levels)
    check_shape(len(frame), width)
    values, block, places, slots = np.empty((len(frame), width)), None, [], []
    for column, own, start in paced(zip(columns, levels, starts, strict=True)):
        if own:
            cells = frame[column.name] if column.name in frame else pd.Series(column.values)
            values[:, start : start + len(own)] = read_categories(cells).indicators(own)
            continue
        _check_numbers(column, len(frame))
        if column.block is None:
            values[:, start] = column.values
        else:
            block = column.block
            places.append(start)
            slots.append(column.slot)
    if block is None:
        return values
    if block.shape == values.shape and slots == list(range(width)):
        return block
    targets, sources = slice(None) if len(places) == width else np.array(places), np.array(slots)
    for rows in row_blocks(*values.shape):
        values[rows, targets] = block[rows].take(sources, axis=1)
    return values


def sparse_features(columns: Sequence[Column], levels: Levels, frame: pd.DataFrame) -> csr_array:
    """The same numbers, without making a sparse column dense."""
    sparse, others, their_levels, is_sparse = [], [], [], []
    for column, own in zip(columns, levels, strict=True):
        if isinstance(column, SparseColumn) and not own:
            _check_numbers(column, len(frame))
            sparse.append(column)
            is_sparse.append(True)
        else:
            others.append(column)
            their_levels.append(own)
            is_sparse += [False] * (len(own) or 1)
    parts = [to_sparse(dense_features(others, their_levels, frame)).tocsc()]
    if sparse:
        parts.append(sparse[0].matrix[:, [column.slot for column in sparse]])
    order = np.argsort(is_sparse, kind="stable").argsort()
    return csr_array(hstack(parts, format="csc")[:, order] if others else parts[-1])


def has_enough(features: np.ndarray | csr_array, n_columns: int) -> np.ndarray:
    """Mark the rows that lack fewer than half of their values."""
    if isinstance(features, np.ndarray):
        rows = np.flatnonzero(np.isnan(features)) // features.shape[1]
    else:
        gaps = np.flatnonzero(np.isnan(features.data))
        rows = np.searchsorted(features.indptr, gaps, "right") - 1
    return 2 * np.bincount(rows, minlength=features.shape[0]) < n_columns


def _check_numbers(column: Column, n_rows: int) -> None:
    if n_rows and not column.is_numeric:
        raise ValueError(f"Column {quote(column.name)} holds {column.reason}, not numbers.")
    if column.glance.low == -np.inf or column.glance.high == np.inf:
        row = np.isinf(column.values).argmax() + 1
        raise ValueError(
            f"Column {column.name!r} has an infinite value (inf) in data row {row:,}. "
            "Correct it, blank it or leave the column out."
        )
