"""The rows that stand for a large table."""

import numpy as np

from .. import tuning
from .ordering import coordinate_order
from .ties import observations


def sample_size(n_columns: int) -> int:
    """Return the most rows to search: fewer in wide tables, where each pair must be measured.

    >>> sample_size(2) > sample_size(200)
    True
    """
    return tuning.SAMPLE_ROWS if n_columns <= tuning.FEWEST_COMPONENTS else tuning.WIDE_SAMPLE_ROWS


def choose_rows(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the rows to search, sorted by the `columns`: a sample, without mere repeats.

    The sample is drawn after sorting, so the order that the rows came in does not change it.

    Parameters
    ----------
    values : array of shape (n, d)
    columns : array of shape (d,)
        The order in which the columns count, from `column_order`.

    Returns
    -------
    array of shape (m,)
        The rows' positions.

    Examples
    --------
    >>> choose_rows(np.array([[3.0], [1.0], [2.0]]), np.array([0])).tolist()
    [1, 2, 0]
    """
    rows = coordinate_order(values, columns)[uniform_sample(len(values), sample_size(len(columns)))]
    return rows[observations(values[rows])]


def uniform_sample(n: int, size: int) -> np.ndarray:
    """Return `size` of `n` positions in order. `random_state` seeds references, not this.

    >>> uniform_sample(3, size=10).tolist(), len(uniform_sample(100, size=10))
    ([0, 1, 2], 10)
    """
    return np.sort(np.random.default_rng(0).choice(n, min(n, size), replace=False))
