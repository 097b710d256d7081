"""Clusters taken as round groups. Each border is measured along Fisher's discriminant."""

import numpy as np

from ...graph.valleys import Hierarchy, settings
from ...kernels import borders


def border_depths(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> np.ndarray:
    """Return the depth of the valley between each two clusters that border on each other."""
    return borders.depths(points, *_bordering(points, hierarchy, labels), settings())


def separation(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> float:
    """Return how many standard deviations lie between the two closest clusters' means."""
    return borders.least_distance(points, *_bordering(points, hierarchy, labels))


def roundness(points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray) -> float:
    """Return how steadily the clusters thin out from their centres, from 1 down to about 0."""
    return borders.mean_roundness(points, hierarchy.links.radius, *_members(labels))


def _bordering(
    points: np.ndarray, hierarchy: Hierarchy, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the pairs of clusters that border on each other, and the `_members`."""
    order, starts = _members(labels)
    adjacent = borders.adjacent(points, hierarchy.neighbours, labels, len(starts) - 1)
    return np.ascontiguousarray(np.argwhere(np.triu(adjacent))), order, starts


def _members(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the points in order of their cluster, and where each cluster starts."""
    return labels.astype(np.int16).argsort(kind="stable"), np.append(
        0, np.bincount(labels).cumsum()
    )
