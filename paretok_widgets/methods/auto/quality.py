"""How good a partition into round groups is."""

from functools import cached_property

import numpy as np
from scipy.special import ndtr

from ...kernels import axis, borders, objectives
from . import tuning
from .valleys import FAINT, Hierarchy, settings


class Candidate:
    """A partition of `points`, measured only as far as it is asked about."""

    def __init__(self, points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> None:
        self._points, self._hierarchy = points, hierarchy
        self.labels, self.sizes = labels, np.bincount(labels)
        self.k = len(self.sizes)

    @cached_property
    def score(self) -> float:
        """The `objectives`, raised by the valley at the weakest border."""
        return self.objectives * (1 + min(self.depths.min(), tuning.DEEP)) ** tuning.FORM

    @property
    def ceiling(self) -> float:
        """The most that the score can be, known without measuring a border."""
        return self.objectives * (1 + tuning.DEEP) ** tuning.FORM

    @cached_property
    def objectives(self) -> float:
        """The product of the two objectives, each from 0 to 1, less for small clusters."""
        smallest = self.sizes.min() / len(self.labels)
        both = self.compactness * self.connectedness**tuning.CONNECTIVITY
        return both * self.balance * smallest**tuning.FORM

    @property
    def compactness(self) -> float:
        """The mean silhouette on centroids, in the metric that makes the clusters spheres.

        References
        ----------
        Rousseeuw (1987), Silhouettes, Journal of Computational and Applied Mathematics 20.
        """
        return max(objectives.whitened_silhouette(self._points, self.labels, self.k), 0.0)

    @cached_property
    def connectedness(self) -> float:
        """Connectivity corrected for chance: 1 if no link is broken, 0 for random labels.

        A point is not charged for more neighbours than its cluster could supply.
        """
        counts = objectives.broken_links(self._hierarchy.neighbours, self.labels, self.k)
        ranks = np.arange(1, counts.shape[1] + 1)
        weights = (ranks < self.sizes[:, None]) / ranks
        broken = np.vdot(weights, counts) / max((self.sizes @ weights).sum(), 1)
        return max(1 - broken / self.balance, 0.0)

    @cached_property
    def balance(self) -> float:
        """The chance that two points lie in different clusters."""
        return 1 - int(self.sizes @ self.sizes) / len(self.labels) ** 2

    @cached_property
    def roundness(self) -> np.ndarray:
        """How steadily each cluster thins out from its centre."""
        radius, (order, starts) = self._hierarchy.links.radius, self._members
        clusters = (order[starts[j] : starts[j + 1]] for j in range(self.k))
        return np.array([axis.roundness(self._points, radius, members) for members in clusters])

    @property
    def depths(self) -> np.ndarray:
        """The depth of the valley at each border."""
        return self._borders[:, 0]

    @property
    def are_apart(self) -> np.ndarray:
        """Marks the borders that a point of a normal cloud would rarely lie across."""
        _, distances, sizes = self._borders.T
        optimism = 1 + (self._points.shape[1] + tuning.FEW / 2) / sizes  # few points look far apart
        return ndtr(-distances / optimism / 2) < tuning.RARE

    @property
    def is_round(self) -> bool:
        """Whether the clusters are round on average, and each at least half so."""
        return bool(min(self.roundness.mean(), 2 * self.roundness.min()) >= tuning.ROUNDNESS)

    @property
    def is_plausible(self) -> bool:
        """Whether every border has a valley. The less round the clusters, the deeper it must be."""
        if self.is_round:
            return bool(self.depths.min() > FAINT)
        return bool(self.roundness.min() > 0 and self.depths.min() > tuning.CHANCE_DEPTH)

    @cached_property
    def _members(self) -> tuple[np.ndarray, np.ndarray]:
        """The points in order of their cluster, and where each cluster starts."""
        return self.labels.argsort(kind="stable"), np.append(0, self.sizes.cumsum())

    @cached_property
    def _borders(self) -> np.ndarray:
        adjacent = borders.adjacent(self._points, self._hierarchy.neighbours, self.labels, self.k)
        return borders.measure(self._points, adjacent, *self._members, settings())
