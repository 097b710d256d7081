"""Keeps the way that values were recorded from passing the test for gaps."""

from itertools import compress

import numpy as np
from scipy.linalg import orth

from ... import tuning
from ...objectives.scores import centroids
from ...preparation.ties import jitter


def loosened(scaled: np.ndarray, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Close the gaps that the way of recording made: rounding, floors, caps and categories.

    Any gap that is left lies in the data. Each source keeps its mean and its variance.

    Parameters
    ----------
    scaled : array of shape (n, d)
    sources : array of shape (d,)
        Numbers from 0 that are equal for the indicators of one category.
    rng : Generator

    Examples
    --------
    >>> flags = np.repeat([[0.0], [1.0]], 50, axis=0)
    >>> len(np.unique(loosened(flags, np.array([0]), np.random.default_rng(0))))
    100
    """
    loose, widths = scaled.copy(), np.bincount(sources)
    numeric = widths[sources] == 1
    loose[:, numeric] = jitter(_without_restatements(scaled[:, numeric]), rng, piles=True)
    for source in np.flatnonzero(widths > 1):
        loose[:, sources == source] = _leanings(scaled[:, sources == source], rng)
    before, after = (np.bincount(sources, each.var(axis=0)) for each in (scaled, loose))
    stretch = np.sqrt(before / np.where(after > 0, after, 1))[sources]
    return scaled.mean(axis=0) + (loose - loose.mean(axis=0)) * stretch


def _without_restatements(values: np.ndarray) -> np.ndarray:
    """Take out any mix of continuous columns that only restates a column of few levels.

    The log of a total less that of a price is one: it has a gap between each two quantities, which
    jitter in the column of quantities does not close.
    """
    if values.shape[1] > tuning.FEWEST_COMPONENTS:
        return values
    levels = [np.unique(column, return_inverse=True)[1] for column in values.T]
    are_few, rest = np.array([2 * each.max() < len(each) for each in levels], bool), values.copy()
    for level in compress(levels, are_few):
        centred = rest - rest.mean(axis=0)
        within = centred - centroids(centred, level)[level]
        # A column that the levels all but decide by itself holds real, tight groups.
        mixed = ~are_few & (within.var(axis=0) > tuning.TIGHT_LEVELS * centred.var(axis=0))
        if mixed.sum() > 1:
            basis = orth(centred[:, mixed])
            _, left, directions = np.linalg.svd(basis - centroids(basis, level)[level], False)
            restating = basis @ directions[left**2 < tuning.EXACT].T
            rest[:, mixed] -= restating @ (restating.T @ centred[:, mixed])
    return rest


def _leanings(indicators: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Give each row random shares of all categories, of which its own is the largest."""
    rows, held = np.arange(len(indicators)), indicators - indicators.min(axis=0)
    own = held.argmax(axis=1)
    if (is_shared := np.count_nonzero(held, axis=1) > 1).any():  # it has a part of several
        odds = held[is_shared] / rng.exponential(size=held[is_shared].shape)
        own[is_shared] = odds.argmax(axis=1)
    shares = rng.dirichlet(np.ones(indicators.shape[1]), len(rows))
    largest = shares.argmax(axis=1)
    shares[rows, own], shares[rows, largest] = shares[rows, largest], shares[rows, own]
    return shares
