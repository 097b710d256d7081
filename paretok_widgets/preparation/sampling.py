"""The rows that stand for a large table."""

import numpy as np

from .. import tuning
from .ordering import coordinate_order
from .ties import observations


def sample_size(n_columns: int) -> int:
    """Return the most rows to search: fewer in wide tables, where each pair must be measured."""
    return tuning.SAMPLE_ROWS if n_columns <= tuning.FEWEST_COMPONENTS else tuning.WIDE_SAMPLE_ROWS


def choose_rows(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the rows to search, sorted by the `columns`: a sample, without mere repeats."""
    rows = coordinate_order(values, columns)[uniform_sample(len(values), sample_size(len(columns)))]
    return rows[observations(values[rows])]


def uniform_sample(n: int, size: int) -> np.ndarray:
    """Return `size` of `n` positions in order. `random_state` seeds references, not this."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, size), replace=False))
