"""Gathers the candidates of one point set, and chooses among them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from math import ceil

import numpy as np

from ...graph.neighbours import Neighbours
from . import tuning
from .mixtures import Mixtures, kmeans_partitions
from .outliers import handful
from .quality import Candidate
from .support import valley_support
from .valleys import FRAGMENT_SIZE, build_hierarchy, fragment_size


class Search:
    """What one point set offers for k from 2 to `k_max`. Round groups are sought up to `reach`.

    No cluster has less than a `share` of the points.

    Attributes
    ----------
    cuts, kmeans : arrays of shape (K, n)
        The labels for k = 1, 2, …: the hierarchy's, and those of k-means.
    by_valleys : int
        The k that the valleys suggest; 1 if the tree has a single fragment.
    """

    def __init__(
        self,
        points: np.ndarray,
        k_max: int,
        reach: int,
        share: float = 0,
        neighbours: Neighbours | None = None,
        observed: bool = False,
    ) -> None:
        self.points, self._reach = points, reach
        self._least = ceil(share * len(points) - 1e-9)
        self.hierarchy = build_hierarchy(points, neighbours, observed, self._least)
        cuts = self.hierarchy.partitions(k_max + 2)
        self.cuts = cuts[:k_max]
        self.by_valleys = max(int(valley_support(self.hierarchy, cuts, k_max).argmax()), 1)
        self._low = points.shape[1] <= tuning.LOW_DIMENSIONS
        self._known: dict[bytes, Candidate] = {}

    @property
    def k(self) -> int:
        return self.winner.k if self.winner else self.by_valleys

    @cached_property
    def winner(self) -> Candidate | None:
        """The best partition into round groups. Without one, the valleys decide."""
        return self._best(self._contenders)

    @cached_property
    def finalists(self) -> dict[int, Candidate]:
        """The best admissible partition of each k that has one."""
        ks = sorted({each.k for each in self._contenders})
        best = (self._best(each for each in self._contenders if each.k == k) for k in ks)
        return {each.k: each for each in best if each}

    @property
    def merits(self) -> dict[int, float]:
        """The score of each k above 1 that is on offer, relative to the best."""
        if not self.winner:
            return {self.k: 1.0} if self.k > 1 else {}
        return {k: each.score / self.winner.score for k, each in self.finalists.items()}

    @cached_property
    def kmeans(self) -> np.ndarray:
        return kmeans_partitions(self.points, self._reach)

    def best_round(self, k: int) -> Candidate | None:
        """Return the best partition into `k` round groups, admissible or not."""
        starts = self._sizeable([*self.kmeans[k - 1 : k], *self.cuts[k - 1 : k]])
        fitted = (each for each in self._with_mixtures(starts) if each.k == k)
        return max(fitted, key=lambda each: each.score, default=None)

    def candidate(self, labels: np.ndarray) -> Candidate:
        return self._known.setdefault(
            labels.tobytes(), Candidate(self.points, self.hierarchy, labels)
        )

    @cached_property
    def _decisive(self) -> bool:
        """Whether the suggested valleys are much deeper than chance and than the next one."""
        later = self.hierarchy.weakest_valleys()[self.by_valleys - 1 :]
        return self._depth >= tuning.DECISIVE * later.max(initial=tuning.CHANCE_DEPTH)

    @property
    def _depth(self) -> float:
        return np.append(0, self.hierarchy.weakest_valleys())[self.by_valleys - 1]

    @cached_property
    def _are_shapes(self) -> bool:
        """Whether the clusters between the suggested valleys are, on the whole, not round."""
        cut = self.candidate(self.cuts[self.by_valleys - 1])
        return np.average(cut.roundness, weights=cut.sizes) < tuning.ROUNDNESS

    @property
    def has_plain_shapes(self) -> bool:
        """Whether decisive valleys part shapes, which round groups would cut across."""
        return self._decisive and self._are_shapes

    @property
    def settles_k(self) -> bool:
        """Whether resamples should have no say, since losing rows tears thin shapes."""
        return self._low and self.has_plain_shapes

    @cached_property
    def _kept_by_valleys(self) -> int:
        """How many clusters the valleys vouch for."""
        plain = self._decisive or (self._low and self._depth >= tuning.DEEP)
        return self.by_valleys if plain else 0

    @cached_property
    def _fitted(self) -> list[Candidate]:
        """The cuts and k-means partitions of the most promising k, and mixtures fitted to them."""
        if self.has_plain_shapes:
            return []
        n, k = len(self.points), self.by_valleys
        room = n // min(fragment_size(n), FRAGMENT_SIZE)
        most = max(min(room, len(self.kmeans)), k, 2)
        starts = self._sizeable([*self.kmeans[1:most], *self.cuts[1:most]])
        ranked = sorted(
            (each for each in starts if each.k >= self._kept_by_valleys),
            key=lambda each: -each.objectives,
        )
        promising = {k, k + 1, *islice(dict.fromkeys(each.k for each in ranked), tuning.FINALISTS)}
        return self._with_mixtures([each for each in ranked if each.k in promising])

    def _with_mixtures(self, starts: list[Candidate]) -> list[Candidate]:
        mixtures, distinct = Mixtures(self.points, own=self._low), dict.fromkeys(starts)
        fits = (labels for each in distinct for labels in mixtures.refit(each.labels))
        return [*distinct | dict.fromkeys(self._sizeable(fits))]

    def _sizeable(self, partitions: Iterable[np.ndarray]) -> list[Candidate]:
        candidates = map(self.candidate, partitions)
        return [each for each in candidates if each.k > 1 and each.sizes.min() >= self._least]

    @cached_property
    def _fewest(self) -> int:
        """The clusters that are not to be merged, whatever the score says."""
        finer = sorted(self._fitted, key=lambda each: -each.k)
        beyond_doubt = (each.k for each in finer if self._is_beyond_doubt(each))
        return max(next(beyond_doubt, 0), self._kept_by_valleys)

    @cached_property
    def _contenders(self) -> list[Candidate]:
        contenders = (each for each in self._fitted if each.k >= self._fewest and each.objectives)
        return sorted(contenders, key=lambda each: -each.objectives)

    @cached_property
    def is_guess(self) -> bool:
        """Whether there is neither a valley nor an admissible partition, so that any will do."""
        return self._depth <= tuning.CHANCE_DEPTH and not any(
            map(self._is_admissible, self._contenders)
        )

    def _best(self, ranked: Iterable[Candidate]) -> Candidate | None:
        """Return the admissible candidate with the highest score, measuring as few as can be."""
        best = None
        for each in ranked:
            if best and each.ceiling <= best.score:
                break
            if (not best or each.score > best.score) and (
                self.is_guess or self._is_admissible(each)
            ):
                best = each
        return best

    def _is_admissible(self, each: Candidate) -> bool:
        if not (self._low or self._fewest) or self._is_beyond_doubt(each):
            return True
        return each.is_plausible and (each.is_round or not self._are_shapes)

    def _is_beyond_doubt(self, each: Candidate) -> bool:
        """Tell whether it breaks no link or, where valleys show, has only plain borders."""
        n = len(self.points)
        if each.sizes.min() < max(fragment_size(n), handful(n) + 1):
            return False
        if each.connectedness == 1:
            return True
        if not (self._low and each.roundness.min() >= tuning.ROUNDNESS and each.is_plausible):
            return False
        return bool(((each.depths >= tuning.DEEP) | each.are_apart).all())
