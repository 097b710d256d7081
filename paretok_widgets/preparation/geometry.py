"""Each metric as coordinates, since the methods measure only Euclidean distances.

References
----------
Gower (1968), Adding a point to vector diagrams in multivariate analysis, Biometrika 55(3).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .components import eigenpairs

MOST_LANDMARKS = 1_000  # rows of a distance table that set its axes; the others are added to them
_MOST_AXES = 200  # the later ones add little to any distance, and much to the time
_NOISE = 1.5  # an axis must outweigh the most negative eigenvalue by this factor
_FLAT = 0.1  # a flat map serves if it gets no distance wrong by more than about this share
_PRECISION = 2.0**-30  # of the largest distance: what is finer is rounding error
_LEAST_VARIANCE = 2.0**-30  # of the first axis's; dividing by less would magnify that error
_USUAL_SEAM = 0.5  # of the widest gap; if that around the given range is as wide, no value moves


class Geometry(NamedTuple):
    """A fitted map from a table's features to coordinates. It holds only plain values."""

    metric: str = "euclidean"

    place: tuple[int, ...] = ()  # where latitude and longitude stand among the features
    west: float = -180.0  # longitudes run for 360° from here, so that the seam parts no places
    centre: tuple[float, ...] = ()  # of the flat map; none if places go on the unit sphere

    landmarks: np.ndarray = np.empty(0, np.int64)  # (m,) features that are distances to these
    mean_squares: np.ndarray = np.empty(0)  # (m,) of each landmark's distances to the others
    axes: np.ndarray = np.empty((0, 0))  # (m, r)
    step: float = 0.0  # coordinates are rounded to this, so that equal rows stay equal

    def transform(self, values: np.ndarray) -> np.ndarray:
        """Return the coordinates of rows that have no gaps.

        Cosine and correlation put the rows on a sphere, where distance grows with the angle.

        Parameters
        ----------
        values : array of shape (n, d)

        Returns
        -------
        array of shape (n, r)

        Examples
        --------
        >>> Geometry("correlation").transform(np.array([[1.0, 2, 3], [10, 30, 50]])).round(2)
        array([[-0.71,  0.  ,  0.71],
               [-0.71,  0.  ,  0.71]])
        """
        if self.metric == "precomputed":
            added = (self.mean_squares - values[:, self.landmarks] ** 2) @ self.axes
            return np.round(added / self.step) * self.step
        if self.metric == "haversine":
            return self._on_map(values) if self.centre else _on_sphere(values[:, self.place])
        if self.metric == "euclidean":
            return values
        level, size = row_scales(values, self.metric)
        return (values - level) / (size * values.shape[1] ** 0.5)

    def unwrap(self, values: np.ndarray) -> np.ndarray:
        """Return the rows with longitudes that do not jump: -179 becomes 181 beside 179."""
        if not self.place:
            return values
        values = values.copy()
        longitude = values[:, self.place[1]]
        longitude -= 360 * np.floor((longitude - self.west) / 360)
        return values

    def names(self, features: Sequence[str]) -> list[str]:
        """Return a name for each coordinate."""
        if self.metric == "precomputed":
            return [f"coordinate {i + 1}" for i in range(self.axes.shape[1])]
        if self.metric == "haversine" and not self.centre:
            return ["globe x", "globe y", "globe z"]
        return list(features)

    def sets_distances(self, n_features: int) -> bool:
        """Tell whether the distances are given, so that no coordinate may be rescaled."""
        return self.metric == "precomputed" or len(self.place) == n_features

    def _on_map(self, values: np.ndarray) -> np.ndarray:
        flat = self.unwrap(values)
        flat[:, self.place] -= self.centre
        flat[:, self.place[1]] *= np.cos(np.radians(self.centre[0]))
        return flat


def row_scales(values: np.ndarray, metric: str) -> tuple[np.ndarray, np.ndarray]:
    """Return what `metric` ignores in each row: a level, and a size about it. Gaps are skipped.

    Parameters
    ----------
    values : array of shape (n, d)
    metric : str
        "cosine" ignores the size, "correlation" both, and any other neither.

    Returns
    -------
    level, size : arrays of shape (n, 1)
        The mean or 0, and the root mean square about that or 1.

    Examples
    --------
    >>> [each.item() for each in row_scales(np.array([[1.0, 5.0]]), "correlation")]
    [3.0, 2.0]
    """
    level = np.zeros((len(values), 1))
    size = np.ones((len(values), 1))
    if metric == "correlation":
        low = np.nanmin(values, axis=1, keepdims=True)  # so that a flat row gives exactly 0
        level = low + np.nanmean(values - low, axis=1, keepdims=True)
    if metric in ("cosine", "correlation"):
        size = np.sqrt(np.nanmean((values - level) ** 2, axis=1, keepdims=True))
    return level, np.where(size > 0, size, 1.0)


def fit_places(values: np.ndarray, place: tuple[int, ...]) -> Geometry:
    """Put places on the unit sphere, or on a flat map if they are close or have other features.

    The sphere's third coordinate would only add curvature to a town, and could not be
    standardised beside a measurement.

    Parameters
    ----------
    values : array of shape (n, d), with NaN for a gap
    place : tuple of int
        The columns of latitude and longitude, which are in degrees.

    Returns
    -------
    Geometry

    Examples
    --------
    >>> town = np.array([[60.0, 10.0], [60.1, 10.2], [60.2, 10.4]])
    >>> fit_places(town, (0, 1)).transform(town)[0].round(2).tolist()
    [-0.1, -0.1]
    """
    geometry = Geometry("haversine", place, _seam(values[:, place[1]]))
    degrees = [each[~np.isnan(each)] for each in geometry.unwrap(values)[:, place].T]
    latitude, longitude = map(np.radians, degrees)
    stretch = np.ptp(np.cos(latitude)) / np.cos(latitude).max()
    bend = 1 - np.cos(np.ptp(longitude) / 2)
    if values.shape[1] == 2 and max(stretch, bend) > _FLAT:
        return geometry
    return geometry._replace(centre=tuple(float(np.median(each)) for each in degrees))


def _seam(longitudes: np.ndarray) -> float:
    """Return a meridian in a wide gap between the places: the usual one, if it will do."""
    longitudes = longitudes[~np.isnan(longitudes)]
    around = np.sort(longitudes % 360)
    gaps = np.diff(around, append=around[0] + 360)
    outside = 360 - np.ptp(longitudes)
    if outside >= _USUAL_SEAM * gaps.max():
        return float(longitudes.min() - outside / 2)
    return float((around[gaps.argmax()] + gaps.max() / 2 + 180) % 360 - 180)


def _on_sphere(degrees: np.ndarray) -> np.ndarray:
    latitude, longitude = np.radians(degrees).T
    radius = np.cos(latitude)
    return np.column_stack(
        [radius * np.cos(longitude), radius * np.sin(longitude), np.sin(latitude)]
    )


def fit_distances(distances: np.ndarray, own: np.ndarray) -> Geometry:
    """Find coordinates that have the given distances, by classical multidimensional scaling.

    Rounded and non-Euclidean distances give negative eigenvalues, and positive ones of that size
    are as spurious. Some rows set the axes, and Gower's formula adds any other row to them.

    Parameters
    ----------
    distances : array of shape (n, d)
        From each row to each of the d objects, among which it is one.
    own : array of shape (n,)
        Each row's position among the columns.

    Returns
    -------
    Geometry

    Examples
    --------
    >>> distances = np.array([[0.0, 1, 5], [1, 0, 4], [5, 4, 0]])
    >>> fit_distances(distances, np.arange(3)).transform(distances).round(2).tolist()
    [[-2.0], [-1.0], [3.0]]
    """
    order = np.argsort(np.sort(distances, axis=1).sum(axis=1))  # the same in any order of rows
    ranks = np.linspace(0, len(order) - 1, min(len(order), MOST_LANDMARKS))
    rows = order[ranks.round().astype(int)]
    squares = distances[np.ix_(rows, own[rows])] ** 2
    squares = (squares + squares.T) / 2
    means = squares.mean(axis=0)
    eigenvalues, vectors = eigenpairs((means + means[:, None] - means.mean() - squares) / 2)
    floor = max(-_NOISE * eigenvalues[-1], _LEAST_VARIANCE * eigenvalues[0])
    count = np.clip(np.count_nonzero(eigenvalues > floor), 1, _MOST_AXES)
    eigenvalues, vectors = eigenvalues[:count], vectors[:, :count]
    axes = vectors / (2 * np.sqrt(np.where(eigenvalues > 0, eigenvalues, np.inf)))
    step = _PRECISION * float(distances.max() or 1)
    return Geometry("precomputed", landmarks=own[rows], mean_squares=means, axes=axes, step=step)
