"""From a table's values to points whose distances mean something."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtr

from ...graph.neighbours import Neighbours, find_neighbours
from ..space import Space, principal_axes
from . import tuning
from .outliers import odd_rows
from .relevance import column_weights
from .ties import jitter, without_copies


class Preparation(NamedTuple):
    """What is done to the columns, in this order. Arrays have an entry for each one used."""

    columns: np.ndarray  # positions in the table's values
    offset: np.ndarray  # log(value + offset) replaces a skewed column; NaN for the others
    fences: np.ndarray  # (2, d) values beyond these are pulled in
    space: Space
    weights: np.ndarray  # already part of the space's spread
    standardised: bool

    def scale(self, values: np.ndarray) -> np.ndarray:
        """Do everything but the projection."""
        tamed = _winsorise(_take_logs(values.take(self.columns, axis=1), self.offset), self.fences)
        return (tamed - self.space.centre) / self.space.spread

    def project(self, scaled: np.ndarray) -> np.ndarray:
        axes = self.space.axes
        return np.ascontiguousarray(scaled if axes is None else scaled @ axes.T)

    def transform(self, values: np.ndarray) -> np.ndarray:
        return self.project(self.scale(values))


class Prepared(NamedTuple):
    preparation: Preparation
    kept: np.ndarray  # (m,) the rows that are searched: no odd one, and no copy without jitter
    points: np.ndarray  # (m, r) those rows
    neighbours: Neighbours  # of those points
    scaled: np.ndarray  # (n, d) all but the odd rows, before any jitter or projection
    sources: np.ndarray  # (d,) equal for the indicators of one category
    odd: np.ndarray  # the rows that were set aside


def prepare(
    values: np.ndarray,
    columns: np.ndarray,
    sources: np.ndarray,
    scale: bool | str,
    set_aside: bool = True,
) -> Prepared:
    """Prepare the `columns` of `values`. A category's indicators share one of the `sources`.

    With `set_aside`, a handful of rows far from all others are left out of the search.
    """
    numeric = are_numeric(sources)
    rng = np.random.default_rng(0)
    preparation = _fit(values, columns, numeric, scale, rng)
    scaled = jittered = preparation.scale(values)
    if preparation.space.axes is None:  # components mix so many columns that no grid shows
        rounded = numeric[preparation.columns]
        jittered = scaled.copy()
        jittered[:, rounded] = jitter(scaled[:, rounded], rng)
    points = preparation.project(jittered)
    neighbours = find_neighbours(points, tuning.NEIGHBOURS)
    odd = odd_rows(points, neighbours) if set_aside else np.empty(0, int)
    usual = np.delete(np.arange(len(points)), odd)
    kept = usual[without_copies(jittered[usual])]
    if len(kept) < len(points):
        neighbours = find_neighbours(points[kept], tuning.NEIGHBOURS)
    ranks = pd.factorize(sources[preparation.columns])[0]
    return Prepared(preparation, kept, points[kept], neighbours, scaled[usual], ranks, odd)


def are_numeric(sources: np.ndarray) -> np.ndarray:
    """Mark the columns that share their source with no other, as indicators do."""
    return np.bincount(sources)[sources] == 1


def _fit(
    values: np.ndarray,
    columns: np.ndarray,
    numeric: np.ndarray,
    scale: bool | str,
    rng: np.random.Generator,
) -> Preparation:
    varying = np.ptp(values, axis=0)[columns] > 0
    columns = columns[varying] if varying.any() else columns[:1]
    automatic = scale == "auto" and varying.any() and not _share_a_unit(values[:, columns])
    weights, offset = np.ones(len(columns)), np.full(len(columns), np.nan)
    if automatic:
        weights = column_weights(values[:, columns], numeric[columns], rng)
        columns, weights = columns[weights > 0], weights[weights > 0]
        offset = np.array([_log_offset(values[:, c]) for c in columns])
    logged = _take_logs(values[:, columns], offset)
    fences = _fences(logged)
    clipped = np.clip(logged, *fences)
    standardised = bool(automatic or (scale != "auto" and scale and varying.any()))
    as_searched = clipped if len(columns) > tuning.FEWEST_COMPONENTS else jitter(clipped, rng)
    spread = np.where(standardised & numeric[columns], as_searched.std(axis=0), 1) / weights
    space = Space(clipped.mean(axis=0), spread)
    space = space._replace(axes=_components(space.transform(clipped)))
    return Preparation(columns, offset, fences, space, weights, standardised)


def _share_a_unit(values: np.ndarray) -> bool:
    """Tell whether these are columns of a kind: pixels, words, an embedding or component scores."""
    ranges = np.ptp(values, axis=0)
    wide = len(ranges) > tuning.MOST_COMPONENTS
    alike = ranges.max() < tuning.RANGE_RATIO * np.median(ranges)
    return (wide and alike) or _are_components(values)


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


def _log_offset(column: np.ndarray) -> float:
    """Return what to add to a column before taking logs, or NaN if it is not a skewed amount."""
    if column.min() < 0 or len(np.unique(column)) < tuning.FEW:
        return np.nan
    middle = np.clip(column, *_middle(column))
    middle -= middle.mean()
    middle /= np.abs(middle).max() or 1
    if np.mean(middle**3) <= tuning.SKEWNESS * np.mean(middle**2) ** 1.5:
        return np.nan
    return 0.0 if column.min() > 0 else float(np.median(column[column > 0]))


def _take_logs(values: np.ndarray, offset: np.ndarray) -> np.ndarray:
    skewed = ~np.isnan(offset)
    logged = values.copy() if skewed.any() else values
    logged[:, skewed] = np.log(np.maximum(values[:, skewed] + offset[skewed], 1e-300))
    return logged


def _middle(values: np.ndarray) -> np.ndarray:
    """Return each column's lowest and highest value once its tails are trimmed."""
    n = len(values)
    trimmed = int(np.ceil(tuning.RARE * n)) if n > tuning.NEIGHBOURS else 0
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
    excess, unit = (
        values[rows, columns] - tamed[rows, columns],
        (fences[1] - fences[0])[columns] / 3,
    )
    tamed[rows, columns] += np.sign(excess) * unit * np.log1p(np.abs(excess) / unit)
    return tamed


def _components(centred: np.ndarray) -> np.ndarray | None:
    """Return the principal axes that stand out from noise, by Marchenko and Pastur's edge."""
    n, d = centred.shape
    if d <= tuning.FEWEST_COMPONENTS:
        return None
    variances, axes = principal_axes(centred, tuning.MOST_COMPONENTS)
    remaining = d - np.arange(len(variances))
    noise = (np.vdot(centred, centred) / n - variances.cumsum() + variances) / remaining
    stands_out = variances > noise * (1 + np.sqrt(remaining / n)) ** 2
    return axes[: max(stands_out.cumprod().sum(), tuning.FEWEST_COMPONENTS)]
