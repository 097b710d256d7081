"""Round clusters that overlap: sums of squares tell them apart better than neighbour links do."""

import numpy as np

from ..kernels.axis import axis_distances, is_round, roundness
from ..kernels.merging import AXIS_WINDOW
from ..kernels.valley import Allowances, deepest_valley
from .hierarchy import Hierarchy

_ROUNDS = 10
_BELL = 0.75  # a likelihood is only trusted for groups that are clearly round
_LEAST_POINTS = 15  # and large enough to show it
_HINT = 1.3  # standard deviations, or one chance in ten; skew alone leaves no valley


def second_look(points: np.ndarray, hierarchy: Hierarchy, k: int) -> Hierarchy:
    """If all `k` clusters are round, bring forward the next cut of each that is really two bells."""
    labels = hierarchy.piece_labels()
    clusters, radius = labels[k - 1, hierarchy.pieces], hierarchy.links.radius
    if not _round_clusters(points, radius, clusters).all():
        return hierarchy
    later = np.arange(k - 1, len(hierarchy.splits))
    owners, first = np.unique(labels[k - 1, hierarchy.splits[later, 0]], return_index=True)
    credit = np.zeros(len(later))
    for owner, cut in zip(owners, first, strict=True):
        inside = clusters == owner
        leaves = labels[k + cut, hierarchy.pieces[inside]] != owner
        credit[cut] = _two_bells(points[inside], radius[inside], leaves)
    # No cut can vouch for more than the ones that it comes after.
    credit = np.minimum(credit, hierarchy.depths[k - 2])
    depths = np.r_[hierarchy.depths[: k - 1], np.maximum(hierarchy.depths[later], credit)]
    order = np.r_[: k - 1, later[np.argsort(-credit, kind="stable")]]
    return hierarchy._replace(splits=hierarchy.splits[order], depths=depths[order])


def _two_bells(points: np.ndarray, radius: np.ndarray, side: np.ndarray) -> float:
    """Refit two normal clouds, starting from `side`, and return the evidence for them or 0.

    It is the geometric mean of the valley's depth and of the same measure of their better fit.
    """
    n, d = points.shape
    for _ in range(_ROUNDS):
        if not _LEAST_POINTS <= side.sum() <= n - _LEAST_POINTS:
            return 0.0
        fits = _log_bell(points[side], points), _log_bell(points[~side], points)
        halves = np.flatnonzero(side), np.flatnonzero(~side)
        side = fits[0] > fits[1]
    gain = np.logaddexp(*fits).sum() - _log_bell(points, points).sum()
    bic_penalty = np.log(n) * (d + 1) * (d + 2) / 4
    if gain <= bic_penalty or not all(roundness(points, radius, h) >= _BELL for h in halves):
        return 0.0
    left, right = axis_distances(points, *halves, n)
    depth = deepest_valley(left, right, Allowances(0.0, AXIS_WINDOW, 0.0, 0.0), np.empty((3, 2)))
    return float(np.sqrt(depth * np.sqrt(2 * gain))) if depth >= _HINT else 0.0


def settle_borders(
    points: np.ndarray,
    neighbours: np.ndarray,
    radius: np.ndarray,
    partitions: np.ndarray,
    k: int,
    copies: np.ndarray,
) -> np.ndarray:
    """Where round clusters touch, give each border point to the one whose bell fits it best.

    Pieces of the tree have ragged edges. A point that moves takes a neighbour's labels at every
    k, so the returned `partitions` are still nested. Points follow their first `copies`.
    """
    labels, finest = partitions[k - 1], partitions[-1]
    round_ = _round_clusters(points, radius, labels)
    like = np.arange(len(points))  # whose labels each point has
    options = np.column_stack([like, neighbours])
    for _ in range(_ROUNDS):
        own, theirs = labels[like], labels[like][options]
        allowed = round_[theirs] & round_[own, None] & (theirs != own[:, None])
        border = np.flatnonzero(allowed.any(axis=1))
        allowed[:, 0] = True
        fits = np.column_stack([_log_bell(points[own == c], points[border]) for c in range(k)])
        fits = np.where(allowed[border], np.take_along_axis(fits, theirs[border], axis=1), -np.inf)
        moved, gain = like.copy(), np.zeros(len(points))
        moved[border] = like[options[border, fits.argmax(axis=1)]]
        gain[border] = fits.max(axis=1) - fits[:, 0]
        # No cluster at any k may be emptied: in each, the point that would gain least stays.
        order = np.lexsort((gain[copies], finest[like]))
        stay = copies[order[np.unique(finest[like[order]], return_index=True)[1]]]
        moved[stay] = like[stay]
        if np.array_equal(labels[moved[copies]], own):
            break
        like = moved[copies]
    return partitions[:, like]


def _log_bell(cluster: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Return the log density at `queries` of a normal cloud with the cluster's size and shape."""
    n, d = cluster.shape
    centre = cluster.mean(axis=0)
    variances, axes = np.linalg.eigh((cluster - centre).T @ (cluster - centre) / n)
    variances = (n * np.abs(variances) + d * variances.mean()) / (n + d) + 1e-300
    squared = (((queries - centre) @ axes) ** 2 / variances).sum(axis=1)
    return np.log(n) - (np.log(variances).sum() + squared) / 2


def _round_clusters(points: np.ndarray, radius: np.ndarray, labels: np.ndarray) -> np.ndarray:
    groups = (np.flatnonzero(labels == cluster) for cluster in range(labels.max() + 1))
    return np.array([is_round(points, radius, members) for members in groups])
