"""Gaps, filled from the rows that are nearest on the known columns.

References
----------
Troyanskaya and others (2001), Missing value estimation methods for DNA microarrays,
Bioinformatics 17(6).
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..pacing import LARGE_BLOCK, row_blocks
from .geometry import row_scales
from .ordering import hash_orders

_MOST_DONORS = 2_000  # each is measured against every row with a gap, and saved in the model
_NEAR = 100  # donors that are asked for a cell; if none has it, a whole group lacks it
_VOTERS = 5  # the nearest of those that have it give their median, which bridges no groups
_REACH = 2.5  # with all up to this many times as far, squared: echoes of a few rows form clumps
_STAND_INS = 15  # nearest donors; if none is complete, no complete row stands for this group
_ENOUGH = 80  # rows are searched at least, filled or not, as fewer hardly show groups
_ROWS_PER_SEARCHED = 5  # and one in so many, so that a large table keeps its small groups
_TAILS = 0.05, 0.95  # the quantiles that give a column's spread, which outliers then do not set
_SLIGHT = 0.01  # of a row may be gaps for each column: the more are known, the surer the filling
_GRID = 1024  # sums of whole numbers are exact, so no order of rows or columns can move a tie


class Filling(NamedTuple):
    """The rows that lend their values. It holds only plain values."""

    metric: str
    donors: np.ndarray  # (m, d) with their own gaps, and without what the metric ignores

    def fill(self, values: np.ndarray, allowed: float = 0) -> tuple[np.ndarray, np.ndarray]:
        """Fill each gap with the median of the nearest donors that have the value.

        Parameters
        ----------
        values : array of shape (n, d), with NaN for a gap
        allowed : float
            The gaps that a donor may have and still count as complete.

        Returns
        -------
        filled : array of shape (n, d)
        apart : array of shape (n,)
            Marks the filled rows that have no complete donor nearby.

        Examples
        --------
        >>> known = np.repeat([[0.0, 1.0], [10.0, 7.0]], 6, axis=0)
        >>> fit_filling(known, "euclidean").fill(np.array([[9.0, np.nan]]))[0].tolist()
        [[9.0, 7.0]]
        """
        n_gaps = np.isnan(values).sum(axis=1)
        apart = np.zeros(len(values), bool)
        gappy = np.flatnonzero(n_gaps)
        if not len(gappy):
            return values, apart
        filled = values.copy()
        donors = _Donors(self.donors)
        is_whole = np.isnan(self.donors).sum(axis=1) <= allowed
        held = max(len(self.donors), _NEAR * n_gaps.max())  # numbers for each row
        for block in row_blocks(len(gappy), held, LARGE_BLOCK // 2):  # it makes several such arrays
            rows = gappy[block]
            level, scale = row_scales(values[rows], self.metric)
            near, squared = donors.nearest((values[rows] - level) / scale)
            row, column = np.nonzero(np.isnan(values[rows]))
            lent = donors.lend(near[row], squared[row], column)
            filled[rows[row], column] = level[row, 0] + scale[row, 0] * lent
            apart[rows] = ~is_whole[near[:, :_STAND_INS]].any(axis=1)
        return filled, apart


def fill_gaps(values: np.ndarray, metric: str) -> tuple[np.ndarray, np.ndarray]:
    """Fill a table's gaps from its own rows, and choose those that should decide the clusters.

    Filled rows lie closer together than real ones, so only as many are searched as are needed:
    the most complete, and those of a group that has no complete row to stand for it.

    Parameters
    ----------
    values : array of shape (n, d), with NaN for a gap
    metric : str
        Rows are compared without what it ignores: see `row_scales`.

    Returns
    -------
    filled : array of shape (n, d)
    searched : array of shape (n,)
        Marks the rows to search.

    Examples
    --------
    >>> values = np.repeat([[0.0, 1.0], [10.0, 7.0]], 50, axis=0)
    >>> values[0, 1] = np.nan
    >>> filled, searched = fill_gaps(values, "euclidean")
    >>> filled[0].tolist(), searched[:2].tolist()
    ([0.0, 1.0], [False, True])
    """
    n_gaps = np.isnan(values).sum(axis=1)
    order = hash_orders(values)[0]
    n_needed = max(_ENOUGH, len(values) // _ROWS_PER_SEARCHED)
    needed = order[n_gaps[order].argsort(kind="stable")][:n_needed]
    slight = _SLIGHT * values.shape[1] ** 2
    allowed = max(slight, n_gaps[needed].max() - 1)
    filled, searched = _filling(values, order, metric).fill(values, allowed)
    searched[needed] = True
    searched[n_gaps <= slight] = True
    return filled, searched


def fit_filling(values: np.ndarray, metric: str) -> Filling:
    """Choose the donors: all rows, or a sample that no order of rows or columns changes.

    Parameters
    ----------
    values, metric
        As for `fill_gaps`.

    Returns
    -------
    Filling

    Examples
    --------
    >>> fit_filling(np.arange(10_000.0).reshape(-1, 2), "euclidean").donors.shape
    (2000, 2)
    """
    return _filling(values, hash_orders(values)[0], metric)


def _filling(values: np.ndarray, order: np.ndarray, metric: str) -> Filling:
    donors = values[order[:_MOST_DONORS]]
    level, size = row_scales(donors, metric)
    return Filling(metric, (donors - level) / size)


class _Donors:
    def __init__(self, values: np.ndarray) -> None:
        self.values = values
        low, high = (_quantile(values.T, share) for share in _TAILS)
        self.middle = np.nan_to_num(_quantile(values.T, 0.5))
        whole = _quantile(values.T, 1) - _quantile(values.T, 0)
        self.spread = np.select([high > low, whole > 0], [(high - low) / 2, whole], np.inf)
        grid = pd.DataFrame(self._on_grid(values))
        # Where a donor has a gap, the squared difference is the one to be expected.
        moments = (each.fillna(each.mean().round()).fillna(0) for each in (grid**2, -2 * grid))
        self.terms = np.hstack([*moments]).T

    def _on_grid(self, values: np.ndarray) -> np.ndarray:
        return np.round(_GRID * np.arcsinh((values - self.middle) / self.spread))  # tames tails

    def nearest(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each row's nearest donors in order, and their squared distances."""
        grid = self._on_grid(rows)
        m = len(self.values)
        costs = np.hstack([~np.isnan(grid), np.nan_to_num(grid)]) @ self.terms
        keys = costs.astype(np.int64)
        keys *= m  # of equally near donors the first wins
        keys += np.arange(m)
        keys.partition(min(_NEAR, m) - 1, axis=1)
        costs, near = np.divmod(np.sort(keys[:, :_NEAR], axis=1), m)
        return near, costs + np.nansum(grid**2, axis=1, keepdims=True)

    def lend(self, near: np.ndarray, squared: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Return a value for each of some cells, given its row's donors and its column."""
        offers = self.values[near, columns[:, None]]
        is_voter = ~np.isnan(offers) & (np.cumsum(~np.isnan(offers), axis=1) <= _VOTERS)
        offers[squared > _REACH * (squared * is_voter).max(axis=1, keepdims=True)] = np.nan
        lent = _quantile(offers, 0.5)
        return np.where(np.isnan(lent), self.middle[columns], lent)


def _quantile(rows: np.ndarray, share: float) -> np.ndarray:
    """Return one of each row's own values, skipping gaps. numpy's loops over the rows."""
    last = np.maximum(np.count_nonzero(~np.isnan(rows), axis=1) - 1, 0)
    return np.sort(rows, axis=1)[np.arange(len(rows)), (share * last).astype(int)]
