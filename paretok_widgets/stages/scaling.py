"""From a table's values to the coordinates in which distances are measured."""

from typing import NamedTuple

import numpy as np

from .reference import principal_axes
from .strays import fences

AS_GIVEN = "kept in their own units"
_MIXED_UNITS = 2  # columns whose spreads differ less than this gain nothing from scaling
_RANK_COLUMNS = 4  # ranks close the gaps in each column, so it takes several to show clusters
_RANK_STEPS = 500
_COMPONENTS = 10, 30  # fewer can hide clusters; with more, neighbours are mostly noise
_WIDE_COLUMNS, _WIDE_COMPONENTS = 100, 50  # embeddings may need one for each of their topics


class Space(NamedTuple):
    """A fitted change of coordinates: rank, shift and scale each column, then project."""

    centre: np.ndarray  # (d,)
    spread: np.ndarray  # (d,)
    axes: np.ndarray | None = None  # (r, d)
    quantiles: np.ndarray | None = None  # (d, steps), if values are replaced by their ranks

    def transform(self, values: np.ndarray) -> np.ndarray:
        if self.quantiles is not None:
            ranks = np.linspace(0, 1, self.quantiles.shape[1])
            pairs = zip(values.T, self.quantiles, strict=True)
            values = np.column_stack([np.interp(column, knots, ranks) for column, knots in pairs])
        scaled = (values - self.centre) / self.spread
        return scaled if self.axes is None else scaled @ self.axes.T


def standard_space(points: np.ndarray) -> Space:
    """Centre each column and divide it by its sample standard deviation."""
    spread = points.std(axis=0, ddof=1)
    return Space(points.mean(axis=0), np.where(np.ptp(points, axis=0) > 0, spread, 1.0))


def centred_space(points: np.ndarray) -> Space:
    """Centre each column and keep its unit."""
    return Space(points.mean(axis=0), np.ones(points.shape[1]))


def ranked_space(points: np.ndarray) -> Space:
    """Replace each value by its rank in its column, which evens out units and skew alike."""
    d = points.shape[1]
    quantiles = np.sort(points, axis=0).T[:, :: 1 + len(points) // _RANK_STEPS]
    ranks = Space(np.zeros(d), np.ones(d), quantiles=quantiles).transform(points)
    return standard_space(ranks)._replace(quantiles=quantiles)


def candidate_spaces(points: np.ndarray, scale: bool | str) -> dict[str, Space]:
    """Return the scalings that are worth trying, by name, each projected if it is wide."""
    points = np.clip(points, *fences(points))  # far values set neither a scale nor an axis
    mixed = scale == "auto" and _spread_ratio(points) > _MIXED_UNITS
    wanted = {
        AS_GIVEN: (centred_space, scale == "auto" or not scale),
        "standardised": (standard_space, mixed or (scale != "auto" and scale)),
        "ranked": (ranked_space, mixed and points.shape[1] >= _RANK_COLUMNS),
    }
    return {name: _projected(fit(points), points) for name, (fit, use) in wanted.items() if use}


def _spread_ratio(points: np.ndarray) -> float:
    """Return the widest column's standard deviation over the narrowest's, constants aside."""
    spreads = points.std(axis=0)[np.ptp(points, axis=0) > 0]
    return float(spreads.max() / spreads.min()) if len(spreads) else 1.0


def _projected(space: Space, points: np.ndarray) -> Space:
    """Keep the principal components that stand out from noise, by Marchenko and Pastur's edge."""
    n, d = points.shape
    fewest, most = _COMPONENTS
    if d <= fewest:
        return space
    if d >= _WIDE_COLUMNS:
        most = _WIDE_COMPONENTS
    variances, axes = principal_axes(space.transform(points))
    remaining = d - np.arange(len(variances))
    noise = variances[::-1].cumsum()[::-1] / remaining
    stands_out = variances > noise * (1 + np.sqrt(remaining / n)) ** 2
    return space._replace(axes=axes[: np.clip(stands_out.cumprod().sum(), fewest, most)])


def check_magnitude(values: np.ndarray) -> None:
    """Refuse numbers whose squares would overflow or vanish."""
    size = max(values.max(), -values.min())
    if size and not 1e-100 <= size <= 1e100:
        raise ValueError(
            f"The largest value is of size {size:.3g}; distances can be measured from 1e-100 to "
            "1e100. Rescale the data, or remove placeholder values."
        )


def apply_metric(values: np.ndarray, metric: str) -> np.ndarray:
    """For the cosine metric, put rows on the unit sphere, where Euclidean distance follows it."""
    if metric == "euclidean":
        return values
    norms = np.linalg.norm(values, axis=1, keepdims=True)
    return values / np.where(norms > 0, norms, 1.0)


def coordinate_order(points: np.ndarray) -> np.ndarray:
    """Sort rows by their coordinates, so that nothing later depends on the order they came in."""
    order = np.argsort(points[:, 0])
    same = np.diff(points[order, 0]) == 0
    tied = np.r_[same, False] | np.r_[False, same]
    order[tied] = order[tied][np.lexsort(points[order[tied]].T[::-1])]
    return order
