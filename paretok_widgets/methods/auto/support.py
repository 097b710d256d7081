"""Which k the valleys suggest."""

import numpy as np

from ...objectives.scores import connectivity
from . import tuning
from .valleys import Hierarchy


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
    cuts = cuts[: np.flatnonzero(support).max(initial=1) + 1]  # the rest have none to weigh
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
