"""Which columns can hold clusters: those that depend on another, or have several modes."""

import numpy as np
from scipy.special import chdtrc

from . import tuning
from .ordering import rank_shares
from .ties import jitter
from .valleys import build_hierarchy


def column_weights(values: np.ndarray, numeric: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return 1 for a column that can hold clusters, less for noise, and 0 for an unrelated code.

    The noise columns together weigh as much as one other. Only `numeric` columns are judged. A code
    is unrelated if its ties to the others are slight, even where many rows show them to be real.
    """
    n, d = values.shape
    noise, code = np.zeros(d, bool), np.zeros(d, bool)
    if d == 1 or n < tuning.FEW:
        return np.ones(d)
    p_values, strengths = dependence(values)
    unrelated = p_values > tuning.RARE
    few_levels = np.array([len(np.unique(column)) < tuning.FEW for column in values.T])
    for c in np.flatnonzero(numeric & (unrelated | few_levels & (strengths < tuning.SLIGHT))):
        one_mode = _has_one_mode(values[:, c], rng)
        noise[c], code[c] = one_mode & unrelated[c], _is_code(values[:, c], one_mode)
    code |= numeric & _are_binned_copies(values, few_levels)
    if code.all():
        return np.ones(d)
    noise &= ~code
    weights = np.select([code, noise], [0, max(noise.sum(), 1) ** -0.5], 1)
    return weights / weights.max()


def dependence(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's p-value of being independent of all others, and its strongest tie.

    Each pair gets a rank correlation test and, for any other shape of dependence, a chi-squared
    test on a table of quantiles. Bonferroni's correction covers them all. A tie's strength is the
    statistic beyond chance for each row, which is the squared correlation or its like.
    """
    n, d = values.shape
    shares, others = rank_shares(values), min(d, tuning.RELATED_COLUMNS)
    scores = (shares - 0.5) / np.linalg.norm(shares - 0.5, axis=0)
    monotone = (n - 1) * np.square(scores.T @ scores[:, :others])

    count = round(n**0.25)  # of the quantiles; a cell of the table then expects √n rows
    inside = (shares * count).astype(int)[:, :, None] == np.arange(count)
    filled = inside.mean(axis=0)
    residuals = ((inside - filled) / np.sqrt(np.where(filled, filled, 1))).reshape(n, -1)
    squares = np.square(residuals.T @ residuals[:, : others * count]) / n
    squares = squares.reshape(d, count, others, count).sum(axis=(1, 3))
    freedom = np.maximum(np.count_nonzero(filled, axis=1) - 1, 1)
    freedom = np.outer(freedom, freedom[:others])
    np.fill_diagonal(monotone, 0)
    np.fill_diagonal(squares, 0)
    p_values = np.minimum(chdtrc(1, monotone.max(axis=1)), chdtrc(freedom, squares).min(axis=1))
    return p_values * 2 * (others - 1), np.maximum(monotone - 1, squares - freedom).max(axis=1) / n


def _are_binned_copies(values: np.ndarray, few_levels: np.ndarray) -> np.ndarray:
    """Mark the columns that only repeat another in a few coarse steps, as a decade does an age."""
    binned, few = np.zeros(len(few_levels), bool), np.flatnonzero(few_levels)
    for finer in np.flatnonzero(~few_levels)[: tuning.RELATED_COLUMNS] if len(few) else ():
        steps = np.diff(values[np.ix_(values[:, finer].argsort(kind="stable"), few)], axis=0)
        binned[few] |= (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
    return binned


def _has_one_mode(column: np.ndarray, rng: np.random.Generator) -> bool:
    sample = np.sort(column)[:: 1 + len(column) // tuning.FIT_ROWS, None]
    return build_hierarchy(jitter(sample, rng)).deepest < tuning.DEEP


def _is_code(column: np.ndarray, one_mode: bool) -> bool:
    """Tell a flag, year or region from a rounded measurement, whose counts change smoothly."""
    levels, counts = np.unique(column, return_counts=True)
    if counts.mean() < tuning.NEIGHBOURS:
        return False
    steps = np.diff(levels)
    adjacent = np.round(steps / steps.min()) == 1
    runs = np.bincount(np.append(0, np.cumsum(~adjacent)))
    if len(runs) > 1 and runs.min() > 2:  # stretches of a scale, with a real gap between them
        return False
    smoothness = (counts[1:] * counts[:-1] * adjacent).sum() / (counts @ counts)
    return smoothness < tuning.SMOOTHNESS or (one_mode and len(levels) < tuning.FEW)
