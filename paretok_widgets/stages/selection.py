"""Which candidate the evidence supports: valleys, connectivity and the sum of squares together."""

from typing import NamedTuple

import numpy as np

from .hierarchy import Hierarchy
from .objectives import centroids, link_penalties
from .partitions import cut_ranks

_DOUBTFUL_DEPTH = 2.0  # standard deviations, below which a valley is hardly ever real
_LEAST_RANGE = 0.003  # leaves the objectives a say among candidates with no valley to show
_CONNECTIVITY_WEIGHT, _SS_WEIGHT = 0.3, 0.15  # knees are noisier than valleys, so they count less
_SHARPEST_KNEE = 3.0  # log ratio; a perfect gap must not outvote everything else
_FAINTEST_LINK = 0.2  # added to connectivity, so that a cut of no link has a finite log
_DOMINATED = 1e-4
_CLEAR_SHARE, _CLEAR_DEPTH = 0.55, 3.5  # a majority of the support, and a valley well past chance
_ALTERNATIVE_SHARE, _MOST_ALTERNATIVES = 0.008, 3


class Support(NamedTuple):
    """The case for each k = 2, 3, … The first three are factors of `weight`."""

    valley_range: np.ndarray  # the share of plausible bars on valley depth that give this k
    connectivity_knee: np.ndarray  # above 1 if the next cut breaks more links than any so far
    ss_knee: np.ndarray  # above 1 if later cuts gain less sum of squares than any so far
    weight: np.ndarray
    links_broken: np.ndarray  # what the cut that makes this k adds to connectivity
    ss_gain: np.ndarray  # and takes off the sum of squares

    @property
    def favourite(self) -> int:
        return int(self.weight.argmax()) + 2


def weigh_candidates(points: np.ndarray, neighbours: np.ndarray, hierarchy: Hierarchy) -> Support:
    """Weigh every candidate of `hierarchy`."""
    weakest = hierarchy.weakest_valleys()
    valley_range = _bars_above(_best_later(weakest, 0)) - _bars_above(weakest)
    valley_range = np.maximum(valley_range, 0) + _LEAST_RANGE

    broken, gained, smaller = _cut_effects(points, neighbours, hierarchy)
    leak = (broken + _FAINTEST_LINK) / smaller
    gain = gained + 1e-300
    connectivity = _knee(np.r_[leak[1:], leak[-1:]], np.maximum.accumulate(leak))
    ss = _knee(np.minimum.accumulate(gain), _best_later(gain, gain[-1:]))
    connectivity, ss = connectivity**_CONNECTIVITY_WEIGHT, ss**_SS_WEIGHT

    # If the next cut breaks no link, it lowers the sum of squares for free: not Pareto-optimal.
    pareto = np.where(np.r_[broken[1:], 1][: len(broken)] > 0, 1, _DOMINATED)
    weight = valley_range * connectivity * ss * pareto
    return Support(valley_range, connectivity, ss, weight, broken, gained)


def merit(hierarchy: Hierarchy, support: Support) -> float:
    """Rate one scaling against others: a firm answer counts, and so do many deep valleys."""
    if not len(support.weight):
        return 0.0
    depths = hierarchy.depths[: support.favourite - 1]
    found = np.log(np.maximum(depths / 1.5, 1.001)).sum()
    # The sum of squares is left out: its knee depends on the very units that are being compared.
    return float((support.weight / support.ss_knee).max() * found)


def share_support(hierarchy: Hierarchy, support: Support, bar: float, count: int) -> np.ndarray:
    """Share the support among k = 1…`count`, the last standing for all larger k too.

    A candidate passes the test if one of its valleys is deeper than `bar`. If none does, k is 1.
    """
    passes = np.maximum.accumulate(hierarchy.weakest_valleys()) > bar
    weights = np.r_[not passes.any(), support.weight * passes]
    weights = np.r_[weights[: count - 1], weights[count - 1 :].max()]
    return weights / weights.sum()


def read_shares(shares: np.ndarray, hierarchy: Hierarchy) -> tuple[int, tuple[int, ...], bool]:
    """Return the answer, its alternatives, and whether the evidence is clear.

    Clear evidence has its last valley twice as deep as any left uncut. Finding no valley is never
    clear evidence: clusters may overlap too much to leave one.
    """
    k, *others = (np.argsort(-shares, kind="stable") + 1).tolist()
    # A near miss is likelier than a far one, and more use to the reader.
    worth = {other: shares[other - 1] / abs(other - k) for other in others}
    offered = sorted(others, key=lambda other: -worth[other])[:_MOST_ALTERNATIVES]
    alternatives = tuple(o for o in others if o in offered and worth[o] >= _ALTERNATIVE_SHARE)
    needed = max(_CLEAR_DEPTH, 2 * hierarchy.weakest_valleys()[k - 1 :].max(initial=0))
    clear = k > 1 and shares[k - 1] >= _CLEAR_SHARE and hierarchy.depths[k - 2] >= needed
    return k, alternatives, bool(clear)


def _bars_above(depth: np.ndarray) -> np.ndarray:
    """Return the share of plausible bars that `depth` fails: all near 0, then falling as 1/depth.

    No single bar suits all data, since large shapes have real but minor valleys of their own.
    """
    return (1 + (depth / _DOUBTFUL_DEPTH) ** 4) ** -0.25


def _best_later(values: np.ndarray, last: float | np.ndarray) -> np.ndarray:
    return np.r_[np.maximum.accumulate(values[::-1])[::-1][1:], last][: len(values)]


def _knee(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(np.log(high) - np.log(low), -_SHARPEST_KNEE, _SHARPEST_KNEE))


def _cut_effects(
    points: np.ndarray, neighbours: np.ndarray, hierarchy: Hierarchy
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return what each split adds to connectivity, takes off ss_within, and its smaller size."""
    pieces, labels = hierarchy.pieces, hierarchy.piece_labels()
    penalties = link_penalties(neighbours, pieces)
    point, place = np.nonzero(penalties)
    ranks = cut_ranks(labels, pieces[np.column_stack([point, neighbours[point, place]])])
    broken = np.bincount(ranks, penalties[point, place], minlength=len(labels))[1:]

    ends = np.take_along_axis(labels[1:], hierarchy.splits, axis=1)
    sides = (labels[1:] == ends.T[:, :, None]) * np.bincount(pieces)  # (2, splits, pieces)
    sizes = sides.sum(axis=2)
    centres = sides @ centroids(points, pieces) / sizes[:, :, None]
    gained = np.square(centres[0] - centres[1]).sum(axis=1) / (1 / sizes).sum(axis=0)
    return broken, gained, sizes[0]
