"""Keeps rounding and repeated rows from looking like clusters."""

import numpy as np

from .. import tuning
from ..graph.neighbours import find_neighbours
from ..pacing import row_blocks
from .ordering import first_copies

_REAL_GAP = 2 - 1e-6  # a step with room for two of the next one, give or take rounding
_ADJACENT = 2  # the squared distance, in steps, to a cell of the grid that touches at a corner


def jitter(values: np.ndarray, rng: np.random.Generator, piles: bool = False) -> np.ndarray:
    """Spread each column's tied values evenly over the interval that they were rounded from.

    Parameters
    ----------
    values : array of shape (n, d)
    rng : Generator
    piles : bool
        Whether to spread the rows at a column's floor or cap outwards, as thinly as the same
        number of rows next to them lie.

    Examples
    --------
    >>> jitter(np.array([[1.0], [2], [2], [3]]), np.random.default_rng(0)).ravel().round(1).tolist()
    [1.0, 1.8, 1.5, 3.0]
    """
    spread, n = values.copy(), len(values)
    for block in row_blocks(values.shape[1], n):  # of columns, which are the rows of the transpose
        columns = spread.T[block]
        ordered = np.sort(columns, axis=1)
        n_ties = np.count_nonzero(ordered[:, 1:] == ordered[:, :-1], axis=1)
        if (tied := (n_ties > 0) & (n_ties < n - 1)).any():
            below, above = np.empty((2, tied.sum(), n))
            places = np.arange(len(below))[:, None], columns[tied].argsort(axis=1)
            below[places], above[places] = _intervals(ordered[tied], piles)
            columns[tied] += rng.random(below.shape) * (below + above) - below
    return spread


def _intervals(ordered: np.ndarray, piles: bool) -> np.ndarray:
    """Return how far below and above each value its interval reaches, or 0 if it has no tie.

    Each row of `ordered` holds one column's values, ascending.
    """
    n = ordered.shape[1]
    starts = np.flatnonzero(np.diff(ordered, prepend=-np.inf))  # of the levels, column by column
    counts = np.diff(starts, append=ordered.size)
    lowest, highest = starts % n == 0, (starts + counts) % n == 0
    levels = ordered.ravel()[starts]
    below, above = np.diff(levels, prepend=0), np.diff(levels, append=0)
    below[lowest], above[highest] = above[lowest], below[highest]

    # Beside a real gap, the shorter step stands for both.
    shorter = np.minimum(below, above)
    at_gap = np.maximum(below, above) / shorter >= _REAL_GAP
    below, above = np.where(at_gap, shorter, [below, above]) / 2
    if piles:
        each = np.arange(len(ordered))
        up = ordered[each, np.minimum(2 * counts[lowest], n) - 1] - ordered[:, 0]
        down = ordered[:, -1] - ordered[each, -np.minimum(2 * counts[highest], n)]
        below[lowest] = np.maximum(below[lowest], up - above[lowest])
        above[highest] = np.maximum(above[highest], down - below[highest])
    return np.where(counts > 1, [below, above], 0).repeat(counts, axis=1).reshape(2, -1, n)


def observations(values: np.ndarray) -> np.ndarray:
    """Return the positions of the sorted rows that count as observations of their own.

    Copies count when they come from a crowded grid, which shows in the cells next to theirs
    being filled too, or when there is little else. Otherwise they are one row entered again.
    """
    distinct, counts = np.unique(first_copies(values), return_counts=True)
    if len(distinct) == len(values) or len(distinct) < tuning.DISTINCT_ROWS:
        return np.arange(len(values))
    steps = np.diff(np.sort(values[distinct], axis=0), axis=0)
    finest = np.where(steps > 0, steps, np.inf).min(axis=0)
    nearest = find_neighbours(values[distinct] / finest, 1).squared[:, 0]
    on_grid = np.average(nearest.round() <= _ADJACENT, weights=counts - 1) > 0.5
    return np.arange(len(values)) if on_grid else distinct


def without_copies(points: np.ndarray) -> np.ndarray:
    """Return the positions of the distinct points, or of all if their counts are all there is.

    Copies that jitter has not parted lie at distance 0, where no density can be measured.
    """
    rows = np.ascontiguousarray(points + 0.0).view(f"V{points.itemsize * points.shape[1]}")
    _, firsts = np.unique(rows, return_index=True)
    return np.sort(firsts) if len(firsts) >= tuning.DISTINCT_ROWS else np.arange(len(points))
