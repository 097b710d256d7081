"""From coordinates to points: how much each counts, in what unit, and along which axes."""

from typing import NamedTuple, Self

import numpy as np

from .. import tuning
from .components import principal_axes
lazy from .relevance import are_judged, noise_weights
lazy from .ties import jitter

_LEAST_AMOUNT = 1e-300  # stands in for 0 under a log


class Weighing(NamedTuple):
    """What the schema says of each coordinate."""

    sources: np.ndarray  # (d,) its column; the indicators of a category share theirs
    weights: np.ndarray  # (d,) NaN where the user gave none, and 0 for a muted code

    @property
    def numeric(self) -> np.ndarray:
        """Mark the coordinates that are no indicators."""
        return np.bincount(self.sources)[self.sources] == 1


class Scaling(NamedTuple):
    """What is done to the coordinates, in this order. Arrays have an entry for each one taken.

    Both methods and the model share it. Saved files depend on its arithmetic.
    """

    features: np.ndarray  # (d,) which of them are taken
    floor: np.ndarray  # (d,) the least known value of a logged one; lower values are raised to it
    offset: np.ndarray  # (d,) log(value + offset) replaces the value, unless this is NaN
    fences: np.ndarray  # (2, d) what lies beyond these is shrunk to its log
    centre: np.ndarray  # (d,)
    spread: np.ndarray  # (d,)
    axes: np.ndarray | None = None  # (r, d) orthonormal

    weights: np.ndarray = np.empty(0)  # (d,) for the record: they are part of `spread`
    standardised: bool = False  # likewise

    @classmethod
    def linear(cls, centre: np.ndarray, spread: np.ndarray, axes: np.ndarray | None = None) -> Self:
        """Take every coordinate, with no logs and no fences."""
        d = len(centre)
        fences = np.outer([-np.inf, np.inf], np.ones(d))
        return cls(np.arange(d), fences[0], np.full(d, np.nan), fences, centre, spread, axes)

    def scale(self, values: np.ndarray) -> np.ndarray:
        """Do everything but the projection."""
        logged = _take_logs(values.take(self.features, axis=1), self.floor, self.offset)
        return (_winsorise(logged, self.fences) - self.centre) / self.spread

    def project(self, scaled: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(scaled if self.axes is None else scaled @ self.axes.T)

    def transform(self, values: np.ndarray) -> np.ndarray:
        return self.project(self.scale(values))

    def residuals(self, scaled: np.ndarray) -> np.ndarray:
        """Return the length of what the projection drops of each row."""
        if self.axes is None:
            return np.zeros(len(scaled))
        return np.linalg.norm(scaled - self.project(scaled) @ self.axes, axis=1)


def plain_scaling(values: np.ndarray, standardise: bool, weights: np.ndarray) -> Scaling:
    """Centre each column, divide it by its sample standard deviation if asked, and weigh it."""
    spread = np.where(standardise & (np.ptp(values, axis=0) > 0), values.std(axis=0, ddof=1), 1.0)
    scaling = Scaling.linear(values.mean(axis=0), spread / weights)
    return scaling._replace(weights=weights, standardised=standardise)


def fit_scaling(
    values: np.ndarray,
    columns: np.ndarray,
    weighing: Weighing,
    scale: bool | str,
    rng: np.random.Generator,
) -> Scaling:
    """Fit the default method's scaling.

    Constant columns are dropped, noise is discounted, skewed amounts are logged, wild values are
    fenced in, and many columns give way to their leading principal components.

    Parameters
    ----------
    values : array of shape (n, d)
    columns : array of int
        The order in which to take them.
    weighing : Weighing
    scale : "auto", True or False
        As for `find_k`.
    rng : Generator
        For jitter.

    Examples
    --------
    >>> values, weighing = np.array([[1.0, 7], [2, 7], [3, 7]]), Weighing(np.arange(2), np.ones(2))
    >>> scaling = fit_scaling(values, np.arange(2), weighing, "auto", np.random.default_rng(0))
    >>> scaling.transform(values).round(1).tolist()
    [[-1.2], [0.0], [1.2]]
    """
    varying = (np.ptp(values, axis=0) > 0)[columns] & (weighing.weights[columns] != 0)
    columns = columns[varying] if varying.any() else columns[:1]
    taken = values[:, columns]
    numeric, given = weighing.numeric[columns], weighing.weights[columns]
    automatic = bool(varying.any()) and are_judged(taken, scale)
    weights, offset = np.ones(len(columns)), np.full(len(columns), np.nan)
    if automatic:
        weights = noise_weights(taken, numeric & np.isnan(given), rng)
        offset = np.array([_log_offset(column) for column in taken.T])
    weights = np.where(given > 0, given, weights)
    floor = np.where(np.isnan(offset), -np.inf, taken.min(axis=0))
    logged = _take_logs(taken, floor, offset)
    fences = _fences(logged)
    clipped = np.clip(logged, *fences)
    standardised = bool(automatic or (scale != "auto" and scale and varying.any()))
    as_searched = clipped if len(columns) > tuning.FEWEST_COMPONENTS else jitter(clipped, rng)
    centre = clipped.mean(axis=0)
    spread = np.where(standardised & numeric, as_searched.std(axis=0), 1) / weights
    axes = _components((clipped - centre) / spread)
    return Scaling(columns, floor, offset, fences, centre, spread, axes, weights, standardised)


def _log_offset(column: np.ndarray) -> float:
    """Return what to add to a column before taking logs, or NaN if it is not a skewed amount."""
    if column.min() < 0 or len(np.unique(column)) < tuning.MANY_LEVELS:
        return np.nan
    middle = np.clip(column, *_middle(column))
    middle -= middle.mean()
    middle /= np.abs(middle).max() or 1
    if np.mean(middle**3) <= tuning.SKEWNESS * np.mean(middle**2) ** 1.5:
        return np.nan
    return 0.0 if column.min() > 0 else float(np.median(column[column > 0]))


def _take_logs(values: np.ndarray, floor: np.ndarray, offset: np.ndarray) -> np.ndarray:
    skewed = ~np.isnan(offset)
    logged = values.copy() if skewed.any() else values
    amounts = np.maximum(values[:, skewed], floor[skewed]) + offset[skewed]
    logged[:, skewed] = np.log(np.maximum(amounts, _LEAST_AMOUNT))
    return logged


def _middle(values: np.ndarray) -> np.ndarray:
    """Return each column's lowest and highest value once its tails are trimmed."""
    n = len(values)
    trimmed = int(np.ceil(tuning.TAIL_SHARE * n)) if n >= tuning.ROWS_TO_TRIM else 0
    return np.sort(values, axis=0)[[trimmed, -1 - trimmed]]


def _fences(values: np.ndarray) -> np.ndarray:
    """Return each column's middle range, widened by its own length on both sides."""
    low, high = _middle(values)
    reach = np.where(high > low, high - low, np.inf)
    return np.array([low - reach, high + reach])


def _winsorise(values: np.ndarray, fences: np.ndarray) -> np.ndarray:
    """Shrink what lies beyond the fences to its log: still far out, but swamping no mean."""
    tamed = np.clip(values, *fences)
    rows, columns = np.divmod(np.flatnonzero(tamed != values), values.shape[1])
    excess = values[rows, columns] - tamed[rows, columns]
    unit = (fences[1] - fences[0])[columns] / tuning.FENCE_UNITS
    tamed[rows, columns] += np.sign(excess) * unit * np.log1p(np.abs(excess) / unit)
    return tamed


def _components(centred: np.ndarray) -> np.ndarray | None:
    """Return the principal axes that stand out from noise, by Marchenko and Pastur's edge.

    References
    ----------
    Marchenko and Pastur (1967), Distribution of eigenvalues for some sets of random matrices,
    Mathematics of the USSR-Sbornik 1(4).
    """
    n, d = centred.shape
    if d <= tuning.FEWEST_COMPONENTS:
        return None
    variances, axes = principal_axes(centred, tuning.MOST_COMPONENTS)
    remaining = d - np.arange(len(variances))
    noise = (np.vdot(centred, centred) / n - variances.cumsum() + variances) / remaining
    stands_out = variances > noise * (1 + np.sqrt(remaining / n)) ** 2
    return axes[: max(stands_out.cumprod().sum(), tuning.FEWEST_COMPONENTS)]
