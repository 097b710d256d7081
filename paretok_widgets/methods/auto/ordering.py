"""Which rows are searched, in an order of rows and columns that their values alone decide."""

import numpy as np
import pandas as pd

from ..space import coordinate_order
from . import tuning
from .ties import observations


def column_order(values: np.ndarray) -> np.ndarray:
    """Order the columns in the same way, however they and the rows were shuffled.

    A column is known by a hash of its cells, each paired with a hash of its row. Cells enter by
    their rank, so that a change of unit changes nothing; in large tables, by their bits.
    """
    columns = np.ascontiguousarray(values.T) + 0.0  # adding 0 turns -0.0 into 0.0
    if len(values) <= tuning.SAMPLE_ROWS:
        columns = np.ascontiguousarray(rank_shares(columns.T).T)
    cells = _scramble(columns.view(np.uint64))
    keys = cells.sum(axis=1, keepdims=True)
    rows = _scramble(cells + keys).sum(axis=0)
    return np.argsort(_scramble(cells + rows).sum(axis=1), kind="stable")


def choose_rows(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the rows to search, sorted by the `columns`: a sample, without mere repeats."""
    rows = coordinate_order(values[:, columns])
    if len(rows) > tuning.SAMPLE_ROWS:
        rng = np.random.default_rng(0)  # `random_state` seeds the references, not what is seen
        rows = rows[np.sort(rng.choice(len(rows), tuning.SAMPLE_ROWS, replace=False))]
    return rows[observations(values[rows])]


def rank_shares(values: np.ndarray) -> np.ndarray:
    """Return the share of its column that lies below each value, counting half of its ties.

    >>> rank_shares(np.array([[5.0], [1.0], [5.0], [9.0]])).ravel().tolist()
    [0.5, 0.125, 0.5, 0.875]
    """
    return (pd.DataFrame(values).rank().to_numpy() - 0.5) / len(values)


def _scramble(words: np.ndarray) -> np.ndarray:
    """Mix the bits of 64-bit words in place, as SplitMix64 does."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        words ^= words >> np.uint64(shift)
        words *= np.uint64(factor)
    return words
