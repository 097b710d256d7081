"""How plainly one column sets each cluster apart from the other rows.

Every strength is a difference of two shares, so numbers and categories can be ranked together. For
high and low numbers it is Cliff's delta: of all pairs of a row inside and a row outside, the share
in which the one inside is higher, less the share in which it is lower. No outlier can sway that.

References
----------
Cliff (1993), Dominance statistics, Psychological Bulletin 114(3).
"""

from typing import Literal, NamedTuple

import numpy as np

from .sampling import Sample
from .variables import Variable

Side = Literal["low", "medium", "high", "is"]

BULK = (0.1, 0.9)  # the quantiles between which most of a cluster lies, without its strays
_FLANK = 0.1  # of the other rows must lie on each side of a medium cluster, or it is at an end
_DISCOUNT = 0.5  # of a lead that is beside the point, which is then told only for want of better
_BESIDE_THE_POINT = {"word": "low", "distance": "high"}  # a topic is known by the words it has


class Lead(NamedTuple):
    """What may be worth saying of one cluster."""

    strength: float  # up to 1
    z: float  # how many standard errors that is
    side: Side
    level: int = -1  # which category it "is", or -1 for a gap among numbers


def leads(variable: Variable, sample: Sample) -> list[Lead]:
    """Return each cluster's strongest lead. `variable` holds the sample's rows."""
    values = variable.values
    if variable.levels:
        return _by_category(values, len(variable.levels), sample)
    known = ~np.isnan(values)
    strength, z = _of_shares(~known, sample)
    gaps = [Lead(*each, "is") for each in zip(strength, z, strict=True)]
    if not known.any():
        return gaps
    shares_known = np.bincount(sample.labels, known) / np.bincount(sample.labels)
    found = []
    for lead, share, gap in zip(
        _by_number(*_known(values, sample)), shares_known, gaps, strict=True
    ):
        discount = _DISCOUNT if lead.side == _BESIDE_THE_POINT.get(variable.form.kind) else 1
        found.append(max(lead._replace(strength=lead.strength * share * discount), gap))
    return found


def deltas(values: np.ndarray, sample: Sample) -> np.ndarray:
    """Return Cliff's delta of each cluster. For values of 0 and 1, it is the difference in share.

    >>> sample = Sample(np.arange(4), np.array([0, 0, 1, 1]), np.ones(4), 2)
    >>> deltas(np.array([1.0, 3, 2, 999]), sample).tolist()
    [-0.5, 0.5]
    """
    values, sample = _known(values, sample)
    return _of_shares(_ranks(values, sample.weights), sample)[0]


def _known(values: np.ndarray, sample: Sample) -> tuple[np.ndarray, Sample]:
    known = ~np.isnan(values)
    rows, labels, weights, k = sample
    return values[known], Sample(rows[known], labels[known], weights[known], k)


def _ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return mid-ranks from 0 to 2, whose means differ by Cliff's delta."""
    places = np.unique(values, return_inverse=True)[1]
    mass = np.bincount(places, weights)
    return (2 * mass.cumsum() - mass)[places] / max(mass.sum(), 1)


def _by_category(codes: np.ndarray, count: int, sample: Sample) -> list[Lead]:
    strength, z = np.stack([_of_shares(codes == level, sample) for level in range(count)], axis=1)
    best = strength.argmax(axis=0).tolist()
    return [Lead(strength[level, c], z[level, c], "is", level) for c, level in enumerate(best)]


def _of_shares(scores: np.ndarray, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Return each cluster's mean score less that of the other rows, and the z of that."""
    _, labels, weights, k = sample
    mass = np.bincount(labels, weights, k)
    sums = np.bincount(labels, weights * scores, k)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = sums.sum() / mass.sum()
        variance = weights @ np.square(scores - mean) / mass.sum()
        difference = _finite(sums / mass - (sums.sum() - sums) / (mass.sum() - mass))
        return difference, _finite(difference / np.sqrt(variance * _noise(sample)))


def _noise(sample: Sample) -> np.ndarray:
    """Return 1/n + 1/m for each cluster and the other rows, allowing for the weights."""
    mass, squares = (np.bincount(sample.labels, sample.weights**p, sample.k) for p in (1, 2))
    return squares / mass**2 + (squares.sum() - squares) / (mass.sum() - mass) ** 2


def _finite(numbers: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(numbers), numbers, 0)


def _by_number(values: np.ndarray, sample: Sample) -> list[Lead]:
    """A cluster is medium if others flank it, or as many clusters lie beyond it as behind."""
    delta, z = _of_shares(_ranks(values, sample.weights), sample)
    low, median, high = _quantiles(values, sample, (BULK[0], 0.5, BULK[1]))
    inside, inside_z = _flanked(values, sample, low, high)
    above = (median > high[:, None]).sum(axis=1)
    below = (median < low[:, None]).sum(axis=1)
    beyond, behind = np.where(delta > 0, (above, below), (below, above))
    found = []
    for c in range(sample.k):
        side: Side = "high" if delta[c] > 0 else "low"
        if beyond[c] >= behind[c] > 0:
            side = "medium"
        found.append(
            max(Lead(abs(delta[c]), abs(z[c]), side), Lead(inside[c], inside_z[c], "medium"))
        )
    return found


def _quantiles(values: np.ndarray, sample: Sample, shares: tuple[float, ...]) -> np.ndarray:
    """Return a row for each share, with a value of each cluster, or NaN if it has none."""
    counts = np.bincount(sample.labels, minlength=sample.k)
    places = counts.cumsum() - counts + np.outer(shares, counts - 1).round().astype(int)
    ordered = values[np.lexsort((values, sample.labels))]
    return np.where(counts > 0, ordered.take(places, mode="clip"), np.nan)


def _flanked(
    values: np.ndarray, sample: Sample, low: np.ndarray, high: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return how much more of each cluster than of the others lies in its range, and the z."""
    _, labels, weights, k = sample
    order = np.argsort(values)
    mass = np.bincount(labels, weights, k)
    running = np.r_[0, weights[order].cumsum()]
    ordered = values[order]
    everyone = np.array(
        [
            running[ordered.searchsorted(low)],
            running[-1] - running[ordered.searchsorted(high, "right")],
        ]
    )
    outside = (values < low[labels], values > high[labels])
    own = np.array([np.bincount(labels, weights * marks, k) for marks in outside])
    with np.errstate(invalid="ignore", divide="ignore"):
        flanks = (everyone - own) / (mass.sum() - mass)
        # A range that was drawn around a few rows would hold fewer of their like.
        held = (1 - own.sum(axis=0) / mass) * mass / (mass + 2)
        is_flanked = flanks.min(axis=0) >= _FLANK
        strength = np.where(is_flanked, _finite(held - 1 + flanks.sum(axis=0)), 0)
        return strength, _finite(2 * strength / np.sqrt(_noise(sample)))
