"""Keeps rounding and repeated rows from looking like clusters."""

import numpy as np

from ...graph.neighbours import find_neighbours
from ..space import first_copies
from . import tuning


def jitter(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Spread each column's tied values evenly over the interval that they were rounded from."""
    spread = values.copy()
    for column in spread.T:
        levels, level, counts = np.unique(column, return_inverse=True, return_counts=True)
        if 1 < len(levels) < len(column):
            below, above = _steps(levels)
            column += (counts[level] > 1) * rng.uniform(-below[level], above[level]) / 2
    return spread


def _steps(levels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the step below and above each level.

    Where one has room for two of the other it is a real gap, and the shorter stands for both.
    """
    steps = np.diff(levels)
    below, above = np.r_[steps[0], steps], np.r_[steps, steps[-1]]
    shorter = np.minimum(below, above)
    even = np.maximum(below, above) / shorter < 2 - 1e-6
    below[~even] = above[~even] = shorter[~even]
    return below, above


def observations(values: np.ndarray) -> np.ndarray:
    """Return the positions of the sorted rows that count as observations of their own.

    Copies count when they come from a crowded grid, which shows in the cells next to theirs
    being filled too, or when there is little else. Otherwise they are one row entered again.
    """
    distinct, counts = np.unique(first_copies(values), return_counts=True)
    if len(distinct) == len(values) or len(distinct) < tuning.FEW:
        return np.arange(len(values))
    steps = np.diff(np.sort(values[distinct], axis=0), axis=0)
    finest = np.where(steps > 0, steps, np.inf).min(axis=0)
    nearest = find_neighbours(values[distinct] / finest, 1).squared[:, 0]
    on_grid = np.average(nearest.round() <= 2, weights=counts - 1) > 0.5  # diagonals are adjacent
    return np.arange(len(values)) if on_grid else distinct


def without_copies(points: np.ndarray) -> np.ndarray:
    """Return the positions of the distinct points, or of all if their counts are all there is.

    Copies that jitter has not parted lie at distance 0, where no density can be measured.
    """
    rows = np.ascontiguousarray(points + 0.0).view(f"V{points.itemsize * points.shape[1]}")
    _, firsts = np.unique(rows, return_index=True)
    return np.sort(firsts) if len(firsts) >= tuning.FEW else np.arange(len(points))
