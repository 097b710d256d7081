"""Round clusters that overlap: sums of squares tell them apart better than neighbour links do."""

import numpy as np

from ..kernels.axis import is_round, roundness
from ..kernels.merging import CHANCE_DEPTH, straight_valley
from .hierarchy import Hierarchy
from .neighbours import nearest_known

_ROUNDS = 10
_BELL = 0.75  # a likelihood is only trusted for groups that are clearly round
_LEAST_POINTS = 15  # and large enough to show it
_HINT = 1.3  # standard deviations, or one chance in ten; skew alone leaves no valley


def second_look(points: np.ndarray, hierarchy: Hierarchy, k: int, gains: np.ndarray) -> Hierarchy:
    """If all `k` clusters are round, ask of each whether it is really two bells.

    The cut to try is the one with the best of the `gains` in sum of squares. If it holds up, it
    is brought forward and credited with the evidence as its depth.
    """
    labels = hierarchy.piece_labels()
    clusters, radius = labels[k - 1, hierarchy.pieces], hierarchy.links.radius
    if not all(is_round(points, radius, np.flatnonzero(clusters == c)) for c in range(k)):
        return hierarchy
    later = np.arange(k - 1, len(hierarchy.splits))
    owners, credit = labels[k - 1, hierarchy.splits[later, 0]], np.zeros(len(later))
    for owner in np.unique(owners):
        cut, inside = np.where(owners == owner, gains[later], -1).argmax(), clusters == owner
        leaves = labels[k + cut, hierarchy.pieces[inside]] == k + cut
        credit[cut] = _two_bells(points[inside], radius[inside], leaves)
    if credit.max(initial=0) > CHANCE_DEPTH:
        credit[credit <= CHANCE_DEPTH] = 0
    # No cut can vouch for more than the ones that it comes after.
    credit = np.minimum(credit, hierarchy.depths[k - 2])
    depths = np.r_[hierarchy.depths[: k - 1], np.maximum(hierarchy.depths[later], credit)]
    ahead = np.maximum(credit, np.minimum.accumulate(hierarchy.depths[later]))
    order = np.r_[: k - 1, later[np.argsort(-ahead, kind="stable")]]
    return hierarchy._replace(splits=hierarchy.splits[order], depths=depths[order])


def _two_bells(points: np.ndarray, radius: np.ndarray, side: np.ndarray) -> float:
    """Refit two normal clouds, starting from `side`, and return the evidence for them.

    It is the geometric mean of their valley's depth and of how much better they fit than one
    cloud, both in standard deviations. Unconvincing evidence can only make an alternative.
    """
    n, d = points.shape
    for step in range(2 * _ROUNDS):
        if not _LEAST_POINTS <= side.sum() <= n - _LEAST_POINTS:
            return 0.0
        small, large = sorted((np.flatnonzero(side), np.flatnonzero(~side)), key=len)
        fit = _log_bell if step >= _ROUNDS else _nearness  # k-means first, as it moves more freely
        fits = fit(points[small], points), fit(points[large], points)
        side = fits[0] > fits[1]
    if not all(roundness(points, radius, half) >= _BELL for half in (small, large)):
        return 0.0
    depth = straight_valley(points, small, large, np.empty((3, 2)))[0]
    gain = np.logaddexp(*fits).sum() - _log_bell(points, points).sum()
    parameters = (d + 1) * (d + 2) / 2
    if gain <= parameters:  # AIC
        return 0.0
    evidence = float(np.sqrt(depth * np.sqrt(2 * gain)))
    convincing = depth >= _HINT and gain > parameters * np.log(n) / 2  # BIC
    return evidence if convincing else min(evidence, CHANCE_DEPTH)


def settle_borders(
    points: np.ndarray,
    neighbours: np.ndarray,
    radius: np.ndarray,
    partitions: np.ndarray,
    k: int,
    copies: np.ndarray,
) -> np.ndarray:
    """Where bells touch, give each of their points to the one that fits it best.

    Pieces of the tree have ragged edges. A point that moves takes the labels of its nearest new
    fellow at every k, so the returned `partitions` are still nested. Rows follow their first
    `copies`.
    """
    before, finest = partitions[k - 1], partitions[-1]
    groups = [np.flatnonzero(before == cluster) for cluster in range(k)]
    bell = np.array([roundness(points, radius, members) >= _BELL for members in groups])
    touch = np.zeros((k, k), bool)
    touch[before[:, None], before[neighbours]] = True
    touch = (touch | touch.T) & bell & bell[:, None] | np.eye(k, dtype=bool)

    labels, fits = before, np.full((len(points), k), -np.inf)
    for _ in range(_ROUNDS):
        for cluster in np.flatnonzero(touch.sum(axis=1) > 1):
            near = touch[cluster, before]
            inside = labels == cluster
            fits[near, cluster] = _log_bell(points[inside], points[near], inside[near])
        best = np.where(np.isfinite(fits).any(axis=1), fits.argmax(axis=1), before)
        # No cluster at any k may be emptied: of each, the point that fits best stays.
        order = np.lexsort((-fits[np.arange(len(points)), before], best != before, finest))
        stay = copies[order[np.unique(finest[order], return_index=True)[1]]]
        best[stay] = before[stay]
        if np.array_equal(best[copies], labels):
            break
        labels = best[copies]

    like = np.arange(len(points))
    for cluster in np.unique(labels[labels != before]):
        stayed = np.flatnonzero((labels == cluster) & (before == cluster))
        came = (labels == cluster) & (before != cluster)
        like[came] = stayed[nearest_known(points[stayed], points[came]).indices[:, 0]]
    return partitions[:, like[copies]]


def _nearness(cluster: np.ndarray, queries: np.ndarray) -> np.ndarray:
    return -np.square(queries - cluster.mean(axis=0)).sum(axis=1)


def _log_bell(
    cluster: np.ndarray, queries: np.ndarray, own: np.ndarray | None = None
) -> np.ndarray:
    """Return the log density at `queries` of a normal cloud with the cluster's size and shape.

    Queries marked as its `own` are judged as if the cloud had been fitted without them.
    """
    n, d = cluster.shape
    centre = cluster.mean(axis=0)
    variances, axes = np.linalg.eigh((cluster - centre).T @ (cluster - centre) / n)
    prior = d * (d + 1) / 2  # a point's worth of sphere for each number that a shape takes
    variances = (n * np.abs(variances) + prior * variances.mean()) / (n + prior) + 1e-300
    squared = (((queries - centre) @ axes) ** 2 / variances).sum(axis=1)
    if own is not None and n > 1:
        shrunk = np.maximum(1 - squared[own] / (n + prior), 1e-12)
        squared[own] = squared[own] * (n / (n - 1)) ** 2 / shrunk + np.log(shrunk)
    return np.log(n) - (np.log(variances).sum() + squared) / 2
