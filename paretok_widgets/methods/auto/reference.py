"""Reference data: one cloud that is otherwise as like the data as it can be.

References
----------
Helgeson, Vock and Bair (2021), Nonparametric cluster significance testing with reference to a
unimodal null distribution, Biometrics 77(4).
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from ...graph.neighbours import find_neighbours
from ..space import principal_axes
from . import tuning
from .ordering import rank_shares
from .preparation import are_numeric
from .ties import without_copies
from .unimodal import unimodal_fit


class Cloud(NamedTuple):
    """A Gaussian copula with the data's rank correlations and its columns' distributions."""

    quantiles: np.ndarray  # (n, d) each column in order, smoothed to one mode if continuous
    continuous: np.ndarray  # (d,)
    sources: np.ndarray  # (d,) each column's normal variable; a category's indicators share one
    factor: np.ndarray  # turns independent normal variables into correlated ones
    spreads: np.ndarray  # (r,) along the data's principal axes

    def draw(self, rng: np.random.Generator) -> np.ndarray:
        """Draw as many rows as the data has, and put them on its principal axes."""
        n = len(self.quantiles)
        normal = rng.normal(size=(n, len(self.factor))) @ self.factor
        drawn, smooth = np.empty_like(self.quantiles), self.continuous
        ranked = normal[:, self.sources[~smooth]].argsort(axis=0)
        drawn[ranked, np.flatnonzero(~smooth)] = self.quantiles[:, ~smooth]
        # Continuous columns get fresh values, which leave chance gaps.
        part, below = np.modf(
            np.minimum(ndtr(normal[:, self.sources[smooth]]), 1 - 1e-12) * (n - 1)
        )
        low, high = (self.quantiles[below.astype(int) + i, np.flatnonzero(smooth)] for i in (0, 1))
        drawn[:, smooth] = low + part * (high - low)
        points, spreads = principal_components(drawn, len(self.spreads))
        return points * (self.spreads[: len(spreads)] / np.where(spreads > 0, spreads, 1))


def fit_cloud(scaled: np.ndarray, sources: np.ndarray, count: int) -> Cloud:
    """Fit the cloud to the `scaled` columns, for a search in `count` principal components.

    Points along a curve get a line, as a curve has wider chance gaps than the space around it.
    """
    points, spreads = principal_components(scaled, count)
    if points.shape[1] > 1 and lies_along_curves(points):
        scaled, sources, spreads = points[:, :1], np.zeros(1, int), spreads[:1]
    n = len(scaled)
    _, sources = np.unique(sources, return_inverse=True)

    # Categories have no order of their own, so they take that of the first component.
    keys = np.zeros((sources.max() + 1, n))
    alone = are_numeric(sources)
    loadings = 1 if alone.all() else principal_axes(scaled - scaled.mean(axis=0), 1)[1][0]
    np.add.at(keys, sources, (scaled * np.where(alone, 1, loadings)).T)
    quantiles = np.take_along_axis(scaled, keys.argsort(axis=1, kind="stable")[sources].T, axis=0)
    distinct = np.count_nonzero(np.diff(quantiles, axis=0), axis=0) + 1
    continuous = alone & (2 * distinct > n)
    for c in np.flatnonzero(continuous):
        quantiles[:, c] = unimodal_fit(quantiles[:, c])

    normal = ndtri(rank_shares(keys.T))
    normal /= np.maximum(np.linalg.norm(normal, axis=0), 1e-300)
    factor = np.asarray(np.linalg.qr(normal, mode="r"))
    return Cloud(quantiles, continuous, sources, factor, spreads)


def principal_components(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `count` principal components of the rows that a search takes, and their spreads."""
    values = values[without_copies(values)]
    centred = values - values.mean(axis=0)
    variances, axes = principal_axes(centred, count)
    return centred @ axes.T, np.sqrt(variances)


def lies_along_curves(points: np.ndarray) -> bool:
    """Tell whether most neighbourhoods stretch in a single direction."""
    around = points[find_neighbours(points, tuning.NEIGHBOURS).indices] - points[:, None]
    variances = np.square(np.linalg.svd(around, compute_uv=False))
    return bool(np.mean(variances[:, 0] > tuning.CURVE * variances.sum(axis=1)) > 0.5)
