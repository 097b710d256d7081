"""Which columns can hold clusters: those that depend on another, or have several modes."""

import numpy as np
from scipy.special import chdtr, chdtrc

from .. import tuning
from ..graph.valleys import build_hierarchy
from .ordering import column_order, rank_shares
from .sampling import choose_rows
from .ties import jitter

_HEAD = 1_001  # rows, among which any code has a value twice
_STRETCH = 3  # adjacent levels that make a stretch of a scale, where two may be a flag


def are_judged(values: np.ndarray, scale: bool | str) -> bool:
    """Tell whether each of these varying columns is to be weighed and scaled on its own merits.

    Columns of a kind are not: pixels, words, an embedding or component scores.
    """
    return scale == "auto" and not (_are_wide_and_alike(values) or _are_components(values))


def _are_wide_and_alike(values: np.ndarray) -> bool:
    if values.shape[1] <= tuning.WIDE_COLUMNS:
        return False
    ranges = np.ptp(values, axis=0)
    ranges = ranges[ranges > 0]
    is_wide = len(ranges) > tuning.WIDE_COLUMNS
    return bool(is_wide and ranges.max() < tuning.RANGE_RATIO * np.median(ranges))


def unrelated_codes(coordinates: np.ndarray, doubtful: np.ndarray) -> np.ndarray:
    """Mark those of the `doubtful` columns that are a flag, year or code unrelated to the others.

    Such a column would double every cluster. It is unrelated if its ties to the others are slight,
    even where many rows show them to be real. At least one column is left.
    """
    codes, rng = np.zeros(len(doubtful), bool), np.random.default_rng(0)
    head = np.sort(coordinates[:_HEAD], axis=0)
    doubtful = doubtful & (head[1:] == head[:-1]).any(axis=0)
    if (
        not doubtful.any()
        or len(coordinates) < tuning.ROWS_TO_JUDGE
        or _are_wide_and_alike(coordinates)
    ):
        return codes
    order = column_order(coordinates)
    values = coordinates[choose_rows(coordinates, order)]
    order = order[np.ptp(values, axis=0)[order] > 0]
    values = values[:, order]
    if len(order) < 2 or not are_judged(values, "auto"):
        return codes
    n_levels = np.array([len(np.unique(column)) for column in values.T])
    crowded = doubtful[order] & (len(values) >= tuning.ROWS_PER_LEVEL * n_levels)
    if crowded.any():
        p_values, strengths = dependence(values)
        slight = (n_levels < tuning.MANY_LEVELS) & (strengths < tuning.WEAK_TIE)
        for c in np.flatnonzero(crowded & ((p_values > tuning.RELATED_P) | slight)):
            codes[order[c]] = _is_code(values[:, c], rng)
    return codes & ~codes[order].all()


def noise_weights(values: np.ndarray, doubtful: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return 1 for a column that can hold clusters, and less for `doubtful` ones that are noise.

    Those have one mode and depend on no other column. Together they weigh as much as one.

    Parameters
    ----------
    values : array of shape (n, d)
    doubtful : array of d bools
        The columns that may be discounted.
    rng : Generator
        For jitter.
    """
    n, d = values.shape
    noise = np.zeros(d, bool)
    if d > 1 and n >= tuning.ROWS_TO_JUDGE:
        for c in np.flatnonzero(doubtful & (dependence(values)[0] > tuning.RELATED_P)):
            noise[c] = _has_one_mode(values[:, c], rng)
    weights = np.where(noise, max(noise.sum(), 1) ** -0.5, 1)
    return weights / weights.max()


def dependence(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's p-value of being independent of all others, and its strongest tie.

    Each pair gets a rank correlation test and, for any other shape of dependence, a chi-squared
    test on a table of quantiles. Bonferroni's correction covers them all. A tie's strength is the
    statistic beyond chance for each row, which is the squared correlation or its like.

    Examples
    --------
    >>> x = np.linspace(-1, 1, 200)
    >>> noise = np.random.default_rng(0).random(200)
    >>> (dependence(np.column_stack([x, x**2, noise]))[0] < 0.001).tolist()
    [True, True, False]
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


def _are_components(values: np.ndarray) -> bool:
    """Tell whether the columns are far nearer to orthogonal than chance leaves unrelated ones.

    Only a rotation, such as PCA or a truncated SVD, makes them so. Their spreads then say which of
    them matter, and standardising would level the signal with the noise.
    """
    n, d = values.shape
    if not 2 < d < n or any(2 * len(np.unique(column)) <= n for column in values.T):
        return False  # the factors of a designed experiment are orthogonal too
    for columns in (values - values.mean(axis=0), values):
        directions = columns / np.linalg.norm(columns, axis=0)
        cosines = (directions.T @ directions)[np.triu_indices(d, 1)]
        if chdtr(len(cosines), (n - 1) * cosines @ cosines) < tuning.NO_CHANCE:
            return True
    return False


def _has_one_mode(column: np.ndarray, rng: np.random.Generator) -> bool:
    sample = np.sort(column)[:: 1 + len(column) // tuning.FIT_ROWS, None]
    return build_hierarchy(jitter(sample, rng)).deepest < tuning.DEEP


def _is_code(column: np.ndarray, rng: np.random.Generator) -> bool:
    """Tell a flag, year or region from a rounded measurement, whose counts change smoothly."""
    levels, counts = np.unique(column, return_counts=True)
    steps = np.diff(levels)
    adjacent = np.round(steps / steps.min()) == 1
    runs = np.bincount(np.append(0, np.cumsum(~adjacent)))
    if (
        len(runs) > 1 and runs.min() >= _STRETCH
    ):  # stretches of a scale, with a real gap between them
        return False
    smoothness = (counts[1:] * counts[:-1] * adjacent).sum() / (counts @ counts)
    return smoothness < tuning.SMOOTHNESS or (
        len(levels) < tuning.MANY_LEVELS and _has_one_mode(column, rng)
    )
