"""Which rows are searched, in an order of rows and columns that their values alone decide."""

import numpy as np
import pandas as pd

from ...kernels.hashing import column_hashes
from ..space import coordinate_order
from . import tuning
from .sampling import uniform_sample
from .ties import observations

_MOST_RANKED = 500_000  # cells


def column_order(values: np.ndarray) -> np.ndarray:
    """Order the columns in the same way, however they and the rows were shuffled.

    A column is known by a hash of its cells, each paired with a hash of its row. Cells enter by
    their rank, so that a change of unit changes nothing; in large tables, by their bits.
    """
    small = values.size <= _MOST_RANKED
    bits = np.ascontiguousarray(rank_shares(values) if small else values, float).view(np.uint64)
    bits.flags.writeable = False  # as a table's values are, so that one compiled kernel serves
    return np.argsort(column_hashes(bits), kind="stable")


def sample_size(n_columns: int) -> int:
    """Return the most rows to search: fewer in wide tables, where each pair must be measured."""
    return tuning.SAMPLE_ROWS if n_columns <= tuning.FEWEST_COMPONENTS else tuning.WIDE_SAMPLE_ROWS


def choose_rows(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the rows to search, sorted by the `columns`: a sample, without mere repeats."""
    rows = coordinate_order(values, columns)[uniform_sample(len(values), sample_size(len(columns)))]
    return rows[observations(values[rows])]


def rank_shares(values: np.ndarray) -> np.ndarray:
    """Return the share of its column that lies below each value, counting half of its ties.

    >>> rank_shares(np.array([[5.0], [1.0], [5.0], [9.0]])).ravel().tolist()
    [0.5, 0.125, 0.5, 0.875]
    """
    return (pd.DataFrame(values).rank().to_numpy() - 0.5) / len(values)
