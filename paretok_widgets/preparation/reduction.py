"""A wide sparse table as its leading principal components, found without making it dense.

References
----------
Horn (1965), A rationale and test for the number of factors in factor analysis, Psychometrika 30(2).
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..pacing import LARGE_BLOCK, row_blocks
from .components import principal_axes
from .ordering import hash_orders

_MOST_AXES = 64  # k clusters span k - 1 axes, and k is sought up to 60 by default
_MARGIN = 1.1  # by which an axis must beat chance, since one shuffle measures that only roughly
_SPARE = 1  # axis beyond those that beat it, so that a near miss is not lost
_RAYS = 3  # the kurtosis of the cosines within one round cloud stays under this in any dimension
_PAIRED = 1_000  # rows to measure that by, as the pairs grow with their square
_UNLIKE = 10  # columns share no unit if one reaches this many times as far as the median one
_FAR = 2  # times the longest known row makes a new one novel; an ordinary one may be a bit longer
_LEAST_SIZE = 1e-300  # stands in for 0 as a column's largest value, to divide by
_LEAST_VARIANCE = 1e-30  # likewise for a variance, within single precision


class Reduction(NamedTuple):
    """A fitted map from d sparse features to r components. It holds only plain values."""

    metric: str
    means: np.ndarray  # (d,) they fill gaps
    spread: np.ndarray  # (d,) what each feature is divided by
    axes: np.ndarray  # (d, r) with that division, and any centring of rows, folded in
    centre: np.ndarray  # (r,)
    directions: bool  # whether the components are then scaled to length 1
    longest: float  # that a row may be without being novel

    def transform(self, features: csr_array) -> np.ndarray:
        """Return the (n, r) components of (n, d) rows. No row depends on the others."""
        rows = _comparable(features, self.means, self.metric)
        n = rows.shape[0]
        scores = np.empty((n, len(self.centre)))
        for block in row_blocks(n, rows.nnz // max(n, 1), LARGE_BLOCK):
            scores[block] = rows[block] @ self.axes - self.centre
        return _directions(scores) if self.directions else scores

    def too_long(self, features: csr_array) -> np.ndarray:
        """Mark the rows that are far larger than any known, which the axes need not show."""
        return _lengths(_comparable(features, self.means, self.metric), self.spread) > self.longest


def reduce(
    features: csr_array, metric: str, scale: bool | str, weights: np.ndarray
) -> tuple[Reduction, np.ndarray]:
    """Return the fitted map and the rows' components, whatever order rows and columns come in.

    The axes kept are those that beat the axes of the same columns, each shuffled by itself, as in
    Horn's parallel analysis.

    Parameters
    ----------
    features : sparse matrix of shape (n, d), with NaN for a gap
    metric : "euclidean", "cosine" or "correlation"
    scale : "auto", True or False
        That of `find_k`. By default, only columns of unlike sizes are rescaled.
    weights : array of shape (d,)
        What each feature is then multiplied by.

    Returns
    -------
    reduction : Reduction
    components : array of shape (n, r)

    Examples
    --------
    Two topics with 20 words each lie on either side of the first axis.

    >>> counts = csr_array(np.kron(np.eye(2), np.ones((30, 20))))
    >>> _, components = reduce(counts, "euclidean", "auto", np.ones(40))
    >>> sorted(components[[0, -1], 0].round(1).tolist())
    [-3.2, 3.2]
    """
    unitless = features.data / np.maximum(_largest(features), _LEAST_SIZE)[features.indices]
    rows, columns = hash_orders(_with(features, unitless.astype(np.float32)))
    ordered = features[rows][:, columns]
    ordered.sort_indices()
    fitted = _fit(ordered, metric, scale, weights[columns])
    back = columns.argsort()
    as_given = {name: getattr(fitted, name)[back] for name in ("means", "spread", "axes")}
    return fitted._replace(**as_given), fitted.transform(ordered)[rows.argsort()]


def _fit(features: csr_array, metric: str, scale: bool | str, weights: np.ndarray) -> Reduction:
    n, d = features.shape
    gaps = np.bincount(features.indices[np.isnan(features.data)], minlength=d)
    means = _column_sums(features, np.nan_to_num(features.data)) / np.maximum(n - gaps, 1)
    rows = _comparable(features, means, metric)
    spread = np.ones(d)
    if scale != "auto" and scale:
        variances = _moments(rows)[1]
        spread = np.where(variances > 0, np.sqrt(variances), 1)
    elif scale and metric == "euclidean":
        spread = _unlike_sizes(rows)
    spread = spread / weights
    scaled = _with(rows, rows.data / spread[rows.indices])
    axes = _telling_axes(scaled, metric == "correlation") / spread[:, None]
    longest = _FAR * float(_lengths(rows, spread).max())
    fitted = Reduction(metric, means, spread, axes, _moments(rows)[0] @ axes, False, longest)
    # Topics are rays that touch at the centre, and part on a sphere. So would one cloud, wrongly.
    by_angle = metric != "euclidean" or np.isclose(np.median(_lengths(rows, np.ones(d))), 1)
    return fitted._replace(directions=bool(by_angle) and _are_rays(fitted.transform(features)))


def _unlike_sizes(rows: csr_array) -> np.ndarray:
    """Return each column's largest size, or ones if those are alike."""
    sizes = _largest(rows)
    are_unlike = sizes.any() and sizes.max() >= _UNLIKE * np.median(sizes[sizes > 0])
    return np.where(are_unlike & (sizes > 0), sizes, 1)


def _largest(rows: csr_array) -> np.ndarray:
    sizes = np.zeros(rows.shape[1])
    np.fmax.at(sizes, rows.indices, np.abs(rows.data))
    return sizes


def _telling_axes(rows: csr_array, centred: bool) -> np.ndarray:
    """Return the axes that beat those of independent columns, and one more.

    Axes of noise hide groups, and as each picks out a few rows, they also pass for small groups.
    """
    # Single precision halves the time, and only the choice of axes depends on it.
    rows = _with(rows, (rows.data / (np.abs(rows.data).max(initial=0) or 1)).astype(np.float32))
    axes, variances, excess = _leading_axes(rows, centred)
    _, by_chance, chance_excess = _leading_axes(_scattered(rows), centred)
    # An axis of a few heavy columns stands out by its variance, and one of many by its excess.
    count = min(len(variances), len(by_chance))
    n_wide = (variances[:count] > _MARGIN * by_chance[:count]).cumprod().sum()
    n_real = np.count_nonzero(excess > _MARGIN * chance_excess.max())
    # The widest always stays: one column alone may hold groups.
    return axes[:, np.union1d(np.argsort(-excess)[: n_real + _SPARE], np.arange(max(n_wide, 1)))]


def _scattered(rows: csr_array) -> csr_array:
    """Return the same columns, each with the rows in an order of its own."""
    rng = np.random.default_rng(0)
    n, d = rows.shape
    starts = rng.permutation(n)
    shifts = rng.integers(n, size=d)
    places = starts.repeat(np.diff(rows.indptr)) + shifts[rows.indices]
    return csr_array((rows.data, ((places % n).astype(np.int32), rows.indices)), rows.shape)


def _are_rays(scores: np.ndarray) -> bool:
    """Tell whether rows point in a few directions, by the kurtosis of the cosines between them."""
    some = _directions(scores[np.argsort(scores[:, 0])[:: len(scores) // _PAIRED + 1]])
    squares = (some @ some.T)[np.triu_indices(len(some), 1)] ** 2
    return bool(np.mean(squares**2) > _RAYS * np.mean(squares) ** 2)


def _leading_axes(rows: csr_array, centred: bool) -> tuple[np.ndarray, ...]:
    """Return axes, the variance along each, and its excess: over that of independent columns."""
    along, axes = principal_axes(rows, _MOST_AXES, centred)
    return axes.T, along, along / np.maximum(axes**2 @ _moments(rows)[1], _LEAST_VARIANCE)


def _moments(rows: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's mean and variance."""
    data = rows.data.astype(float, copy=False)
    means, squares = (_column_sums(rows, each) / rows.shape[0] for each in (data, data**2))
    return means, np.maximum(squares - means**2, 0)


def _comparable(features: csr_array, means: np.ndarray, metric: str) -> csr_array:
    """Return the rows without gaps and, if `metric` ignores their length, at length 1."""
    data = features.data
    if (gaps := np.isnan(data)).any():
        data = np.where(gaps, means[features.indices], data)
    if metric != "euclidean":
        squares = _with(features, data**2).sum(axis=1)
        if metric == "correlation":
            squares -= _with(features, data).sum(axis=1) ** 2 / features.shape[1]
        data = data / np.sqrt(np.where(squares > 0, squares, 1)).repeat(np.diff(features.indptr))
    return _with(features, data)


def _directions(scores: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(scores, axis=1, keepdims=True)
    return scores / np.where(lengths > 0, lengths, 1)


def _lengths(rows: csr_array, spread: np.ndarray) -> np.ndarray:
    return np.sqrt(_with(rows, rows.data**2) @ spread**-2)


def _column_sums(matrix: csr_array, data: np.ndarray) -> np.ndarray:
    return _with(matrix, data).sum(axis=0)


def _with(matrix: csr_array, data: np.ndarray) -> csr_array:
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)
