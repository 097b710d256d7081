"""Keeps rounding and repeated rows from looking like clusters."""

import numpy as np

from .neighbours import find_neighbours

_FEW_DISTINCT = 20  # with fewer different rows than this, their counts are all there is
_EVEN = 1.9  # neighbouring steps of a grid differ by less than this factor, logged counts too


def first_copies(values: np.ndarray) -> np.ndarray:
    """For each of the sorted rows, return the position of the first row equal to it."""
    new = np.r_[True, (values[1:] != values[:-1]).any(axis=1)]
    return np.flatnonzero(new)[new.cumsum() - 1]


def informative_rows(values: np.ndarray) -> np.ndarray:
    """Return the positions of the sorted rows that count as observations of their own.

    Copies count when they come from a crowded grid, which shows in the cells next to theirs
    being filled too. Otherwise they are one observation entered again.
    """
    distinct, counts = np.unique(first_copies(values), return_counts=True)
    if len(distinct) == len(values) or len(distinct) < _FEW_DISTINCT:
        return np.arange(len(values))
    levels, ranks = zip(
        *(np.unique(c, return_inverse=True) for c in values[distinct].T), strict=True
    )
    adjacent = find_neighbours(np.column_stack(ranks), 1).squared[:, 0] == 1
    even = np.concatenate([_steps(level)[2] for level in levels])
    on_grid = np.average(adjacent, weights=counts - 1) > 0.5 and even.mean() > 0.6
    return np.arange(len(values)) if on_grid else distinct


def unround(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Spread each column's tied values evenly over the interval that they were rounded from."""
    spread = values.copy()
    for column in spread.T:
        levels, level, counts = np.unique(column, return_inverse=True, return_counts=True)
        if 1 < len(levels) < len(column):
            below, above, _ = _steps(levels)
            column += (counts[level] > 1) * rng.uniform(-below[level], above[level]) / 2
    return spread


def share_labels(partitions: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """Give each row the labels of its first copy, and drop partitions that lose a cluster by it."""
    shared = partitions[:, copies]
    return shared[[np.count_nonzero(np.bincount(row)) == k for k, row in enumerate(shared, 1)]]


def _steps(levels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the step below and above each level, and whether the two are even.

    Where they are not, the longer one is a real gap, and the shorter stands for both.
    """
    steps = np.diff(levels) if len(levels) > 1 else np.zeros(1)
    below, above = np.r_[steps[0], steps][: len(levels)], np.r_[steps, steps[-1]][: len(levels)]
    shorter = np.minimum(below, above)
    even = np.maximum(below, above) < _EVEN * shorter
    return np.where(even, below, shorter), np.where(even, above, shorter), even
