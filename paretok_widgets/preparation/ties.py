"""Keeps rounding and repeated rows from looking like clusters."""

import numpy as np

from .. import tuning
from ..graph.neighbours import find_neighbours
from .ordering import first_copies


def jitter(values: np.ndarray, rng: np.random.Generator, piles: bool = False) -> np.ndarray:
    """Spread each column's tied values evenly over the interval that they were rounded from.

    With `piles`, the rows at a column's floor or cap are spread outwards, as thinly as the same
    number of rows next to them lie.
    """
    spread = values.copy()
    for column in spread.T:
        levels, level, counts = np.unique(column, return_inverse=True, return_counts=True)
        if 1 < len(levels) < len(column):
            below, above = (steps / 2 for steps in _steps(levels))
            if piles:
                below[0] = max(below[0], _span(levels, counts) - above[0])
                above[-1] = max(above[-1], _span(levels[::-1], counts[::-1]) - below[-1])
            column += (counts[level] > 1) * rng.uniform(-below[level], above[level])
    return spread


def _span(levels: np.ndarray, counts: np.ndarray) -> float:
    """Return how far from the first level one must go to meet as many rows again."""
    last = min(np.searchsorted(counts.cumsum(), 2 * counts[0]), len(levels) - 1)
    return float(abs(levels[last] - levels[0]))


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
