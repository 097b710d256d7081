"""Gaps, filled from the rows that are nearest on the known columns."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..pacing import LARGE_BLOCK, row_blocks
from .geometry import row_scales
from .ordering import hash_orders

_MOST_DONORS = 2_000
_NEAR = 100  # donors that are asked for a cell; if none has it, a whole group lacks it
_VOTERS = 5  # the nearest of those that have it give their median, which bridges no groups
_REACH = 2.5  # with all up to this many times as far, squared: echoes of a few rows form clumps
_ENOUGH = 80  # rows to search, or a fifth of all if that is more
_SLIGHT = 0.01  # of a row may be gaps for each column: the more are known, the surer the filling
_GRID = 1024  # sums of whole numbers are exact, so no order of rows or columns can move a tie


class Filling(NamedTuple):
    """The rows that lend their values. It holds only plain values."""

    metric: str
    donors: np.ndarray  # (m, d) with their own gaps, and without what the metric ignores

    def fill(self, values: np.ndarray, allowed: float = 0) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows without gaps, and marks on those whose neighbours all have too many."""
        n_gaps = np.isnan(values).sum(axis=1)
        apart = np.zeros(len(values), bool)
        gappy = np.flatnonzero(n_gaps)
        if not len(gappy):
            return values, apart
        filled = values.copy()
        donors = _Donors(self.donors)
        is_whole = np.isnan(self.donors).sum(axis=1) <= allowed
        held = max(len(self.donors), _NEAR * n_gaps.max())  # numbers for each row
        for block in row_blocks(len(gappy), held, LARGE_BLOCK):
            rows = gappy[block]
            level, scale = row_scales(values[rows], self.metric)
            near, squared = donors.nearest((values[rows] - level) / scale)
            row, column = np.nonzero(np.isnan(values[rows]))
            lent = donors.lend(near[row], squared[row], column)
            filled[rows[row], column] = level[row, 0] + scale[row, 0] * lent
            apart[rows] = ~is_whole[near[:, : 3 * _VOTERS]].any(axis=1)
        return filled, apart


def fill_gaps(values: np.ndarray, metric: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows without gaps, and marks on those that should decide the clusters.

    Filled rows lie closer together than real ones, so only as many are searched as are needed:
    the most complete, and those of a group that has no complete row to stand for it.
    """
    n_gaps = np.isnan(values).sum(axis=1)
    order = hash_orders(values)[0]
    needed = order[n_gaps[order].argsort(kind="stable")][: max(_ENOUGH, len(values) // 5)]
    slight = _SLIGHT * values.shape[1] ** 2
    allowed = max(slight, n_gaps[needed].max() - 1)
    filled, searched = fit_filling(values, metric).fill(values, allowed)
    searched[needed] = True
    searched[n_gaps <= slight] = True
    return filled, searched


def fit_filling(values: np.ndarray, metric: str) -> Filling:
    donors = values[hash_orders(values)[0][:_MOST_DONORS]]
    level, size = row_scales(donors, metric)
    return Filling(metric, (donors - level) / size)


class _Donors:
    def __init__(self, values: np.ndarray) -> None:
        self.values = values
        low, middle, high = (_quantile(values.T, share) for share in (0.05, 0.5, 0.95))
        self.middle = np.nan_to_num(middle)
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
