"""How good a partition into round groups is."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ...graph.tree import array_tree
from ...kernels import axis, merging
from ...objectives.scores import centroids
from . import tuning
from .mixtures import squared_distances, within_covariance
from .valleys import Hierarchy, settings


class Quality(NamedTuple):
    """A partition and what was measured of it."""

    labels: np.ndarray
    connectedness: float
    roundness: float  # of the least round cluster
    depths: np.ndarray  # of the valleys at its borders
    separations: np.ndarray  # across them, in standard deviations
    score: float

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def is_plausible(self) -> bool:
        """Whether every border has a valley. The less round the clusters, the deeper it must be."""
        if self.roundness >= tuning.ROUNDNESS:
            return bool(self.depths.min() > tuning.CHANCE_DEPTH / tuning.DECISIVE)
        return bool(self.roundness > 0 and self.depths.min() > tuning.CHANCE_DEPTH)


def assess(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> Quality:
    """Score a partition on the two objectives and on the valley at its weakest border."""
    depths, separations = borders(points, hierarchy.neighbours, labels)
    valley = min(depths.min(), tuning.DECISIVE * tuning.CHANCE_DEPTH)
    return Quality(
        labels,
        connectedness(hierarchy.neighbours, labels),
        float(roundness(points, hierarchy, labels).min()),
        depths,
        separations,
        objectives_score(points, hierarchy, labels) * (1 + valley) ** tuning.FORM,
    )


def objectives_score(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> float:
    """Multiply the two objectives, each on a scale from 0 to 1, and discount small clusters."""
    connected = connectedness(hierarchy.neighbours, labels) ** tuning.CONNECTIVITY
    smallest = np.bincount(labels).min() / len(labels)
    return compactness(points, labels) * connected * balance(labels) * smallest**tuning.FORM


def compactness(points: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean silhouette on centroids, in the metric that makes the clusters spheres.

    References
    ----------
    Rousseeuw (1987), Silhouettes, Journal of Computational and Applied Mathematics 20.
    """
    white = points @ np.linalg.inv(np.linalg.cholesky(within_covariance(points, labels))).T
    squared, rows = squared_distances(white, centroids(white, labels)), np.arange(len(points))
    sizes = np.bincount(labels)[labels]
    own = np.sqrt(squared[rows, labels]) * sizes / np.maximum(sizes - 1, 1)  # as if it were out
    squared[rows, labels] = np.inf
    other = np.sqrt(squared.min(axis=1))
    silhouettes = (other - own) / np.maximum(np.maximum(other, own), 1e-300)
    return max(float(silhouettes.mean()), 0.0)


def connectedness(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Return connectivity corrected for chance: 1 if no link is broken, 0 for random labels.

    A point is not charged for more neighbours than its cluster could supply.
    """
    ranks = np.arange(1, neighbours.shape[1] + 1)
    weights = (ranks < np.bincount(labels)[labels, None]) / ranks
    broken = weights[labels[neighbours] != labels[:, None]].sum() / max(weights.sum(), 1)
    return max(1 - broken / balance(labels), 0.0)


def are_separated(separations: np.ndarray) -> np.ndarray:
    """Tell whether two normal clouds so far apart rarely have a point on the wrong side."""
    return ndtr(-separations / 2) < tuning.RARE


def balance(labels: np.ndarray) -> float:
    """Return the chance that two points lie in different clusters.

    >>> balance(np.array([0, 0, 1, 1]))
    0.5
    """
    return 1 - float(np.square(np.bincount(labels) / len(labels)).sum())


def roundness(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> np.ndarray:
    """Return how steadily each cluster thins out from its centre."""
    radius = hierarchy.links.radius
    return np.array([axis.roundness(points, radius, members) for members in _members(labels)])


def borders(
    points: np.ndarray, neighbours: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each border's depth, and how many standard deviations its two clusters lie apart.

    Each cluster borders on the one that most of its links lead to, and on those next to it in the
    centroids' spanning tree. A border is measured along the axis that best parts its clusters.
    """
    members, allowed, found = _members(labels), settings(), []
    k = len(members)
    links = np.bincount((labels[:, None] * k + labels[neighbours]).ravel(), minlength=k * k)
    links = links.reshape(k, k) * (1 - np.eye(k, dtype=int))
    linked = np.column_stack([np.arange(k), links.argmax(axis=1)])[links.any(axis=1)]
    pairs = np.vstack([array_tree(centroids(points, labels)).edges, np.sort(linked, axis=1)])
    for a, b in np.unique(pairs, axis=0):
        left, right, apart = axis.axis_distances(points, members[a], members[b])
        # A gap looks wider the fewer points there are for each dimension.
        apart /= 1 + np.sqrt(points.shape[1] / (len(members[a]) + len(members[b])))
        found.append((merging.straight_valley(left, right, allowed, np.empty((3, 2))), apart))
    depths, separations = np.transpose(found)
    return depths, separations


def _members(labels: np.ndarray) -> list[np.ndarray]:
    return np.split(np.argsort(labels, kind="stable"), np.bincount(labels).cumsum()[:-1])
