"""Gathers the candidates of one point set, and chooses among them."""

from typing import NamedTuple

import numpy as np

from ...objectives.scores import connectivity
from . import tuning
from .mixtures import fit_mixtures, kmeans_partitions
from .outliers import handful
from .quality import Quality, are_separated, assess, objectives_score, roundness
from .valleys import Hierarchy, build_hierarchy, fragment_size


class Search(NamedTuple):
    """What one point set offers. Arrays by k start at k = 0."""

    hierarchy: Hierarchy
    kmeans: np.ndarray  # (K, n) the labels for k = 1, 2, …
    by_valleys: np.ndarray  # by k, how well the valleys support the hierarchy's cut
    finalists: dict[int, Quality]  # the best admissible candidate of a k; none if valleys decide
    merits: np.ndarray  # by k, relative to the best

    @property
    def k(self) -> int:
        return max(int(self.merits.argmax()), 1)


def search(points: np.ndarray, k_max: int, reach: int, observed: bool = False) -> Search:
    """Find the best k from 2 to `k_max`. Round groups are sought up to `reach`."""
    hierarchy = build_hierarchy(points, observed)
    cuts, kmeans = hierarchy.partitions(k_max + 2), kmeans_partitions(points, reach)
    by_valleys = valley_support(hierarchy, cuts, k_max)
    finalists = _finalists(points, hierarchy, cuts[:k_max], kmeans, int(by_valleys.argmax()))
    merits = np.zeros(k_max + 1) if finalists else by_valleys.copy()
    merits[list(finalists)] = [quality.score for quality in finalists.values()]
    return Search(hierarchy, kmeans, by_valleys, finalists, merits / (merits.max() or 1))


def valley_support(hierarchy: Hierarchy, cuts: np.ndarray, k_max: int) -> np.ndarray:
    """Weigh each of the hierarchy's `cuts`. `k_max` stands for all larger k too.

    No one critical depth suits all data, since large shapes have minor valleys of their own. So a
    k weighs as much as the range of critical depths that selects it, on the scale 1 / depth.
    """
    support = np.zeros(max(k_max, len(hierarchy.depths) + 1) + 1)
    if len(cuts) == 1:
        return support[: k_max + 1]
    weakest = hierarchy.weakest_valleys()
    passed = 1 / np.maximum(np.r_[weakest, 0], tuning.CHANCE_DEPTH)
    passed_later = np.minimum.accumulate(passed[::-1])[::-1][1:]
    support[2 : len(weakest) + 2] = np.maximum(passed_later - passed[:-1], 0)
    support[2 : len(cuts) + 1] *= _connectivity_knees(hierarchy, cuts) ** tuning.CONNECTIVITY
    if not support.any():
        support[2 + weakest.argmax()] = 1
    return np.r_[support[:k_max], support[k_max:].max()]


def _connectivity_knees(hierarchy: Hierarchy, cuts: np.ndarray) -> np.ndarray:
    """Return for k = 2, 3, … what the next cut costs in connectivity, over the dearest so far."""
    added = np.diff([connectivity(hierarchy.neighbours, labels) for labels in cuts])
    parted = [np.count_nonzero(labels == new) for new, labels in enumerate(cuts[1:], start=1)]
    cost = (added + 1 / tuning.NEIGHBOURS) / parted  # no cut is cheaper than the faintest link
    return np.r_[cost[1:], cost[-1]] / np.maximum.accumulate(cost)


def _finalists(
    points: np.ndarray, hierarchy: Hierarchy, cuts: np.ndarray, kmeans: np.ndarray, k: int
) -> dict[int, Quality]:
    """Return the best admissible partition into round groups for each promising k.

    `k` is what the valleys suggest, or 0. If nothing is admissible, their word is the last.
    """
    low = points.shape[1] <= tuning.LOW_DIMENSIONS
    weakest = hierarchy.weakest_valleys()
    depth = weakest[k - 2] if k else 0.0
    decisive = depth >= tuning.DECISIVE * weakest[k - 1 :].max(initial=tuning.CHANCE_DEPTH)
    are_shapes = _mean_roundness(points, hierarchy, cuts[k - 1]) < tuning.ROUNDNESS
    if decisive and are_shapes:
        return {}  # round groups would cut across them
    fewest = k if decisive or (low and depth > tuning.CHANCE_DEPTH) else 0

    most = max(
        min(len(points) // min(fragment_size(len(points)), tuning.FRAGMENT_SIZE), len(kmeans)), k, 2
    )
    starts = [*kmeans[1:most], *cuts[1:most]]
    candidates = _promising(points, hierarchy, starts, fewest, k)
    candidates += [fit for labels in candidates for fit in fit_mixtures(points, labels, own=low)]
    distinct = {labels.tobytes(): labels for labels in candidates if labels.any()}
    assessed = [assess(points, hierarchy, labels) for labels in distinct.values()]

    beyond_doubt = [each for each in assessed if _is_beyond_doubt(each, low)]
    fewest = max([fewest, *(each.k for each in beyond_doubt)])
    if low or fewest:
        least = tuning.ROUNDNESS if are_shapes else 0
        plausible = [each for each in assessed if each.is_plausible and each.roundness >= least]
        assessed = beyond_doubt + plausible
    ranked = sorted(assessed, key=lambda each: each.score)
    return {each.k: each for each in ranked if each.k >= fewest and each.score > 0}


def _mean_roundness(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> float:
    return float(roundness(points, hierarchy, labels)[labels].mean())


def _promising(
    points: np.ndarray, hierarchy: Hierarchy, starts: list[np.ndarray], fewest: int, k: int
) -> list[np.ndarray]:
    """Keep the partitions whose k scores among the best, or is `k` or the next."""
    starts = [labels for labels in starts if labels.max() + 1 >= fewest]
    starts.sort(key=lambda labels: -objectives_score(points, hierarchy, labels))
    ks = [int(labels.max()) + 1 for labels in starts]
    kept = {*list(dict.fromkeys(ks))[: tuning.FINALISTS], k, k + 1}
    return [labels for labels, count in zip(starts, ks, strict=True) if count in kept]


def _is_beyond_doubt(quality: Quality, low: bool) -> bool:
    """Tell whether a partition breaks no link or, where valleys show, has only plain borders."""
    n, smallest = len(quality.labels), np.bincount(quality.labels).min()
    if smallest < max(fragment_size(n), handful(n) + 1):
        return False
    deep = quality.depths >= tuning.DECISIVE * tuning.CHANCE_DEPTH
    plain = quality.is_plausible and (deep | are_separated(quality.separations)).all()
    is_round = quality.roundness >= tuning.ROUNDNESS
    return bool(quality.connectedness == 1 or (low and plain and is_round))
