"""Samples that keep the small, far groups which a uniform sample would thin to nothing."""

import numpy as np
from scipy.spatial.distance import cdist

from ... import tuning
from ...graph.neighbours import find_neighbours, nearest_known
from ...kernels.forest import components
from ...preparation.ordering import coordinate_order
from ...preparation.sampling import uniform_sample


def fair_sample(points: np.ndarray, size: int) -> np.ndarray:
    """Return the positions of a uniform sample, and of the `rare_rows` that it lacks."""
    rows = uniform_sample(len(points), size)
    if len(rows) == len(points):
        return rows
    indices, squared = nearest_known(points[rows], points)
    return np.union1d(rows, rare_rows(points, points[rows], indices[:, 0], np.sqrt(squared[:, 0])))


def rare_rows(
    points: np.ndarray, anchors: np.ndarray, nearest: np.ndarray, distances: np.ndarray
) -> np.ndarray:
    """Find the isolated groups that a sample has too few rows of.

    Groups are sought among the points that the sample explains worst, and need `RARE_GROUP`
    distinct rows with an empty shell around them.

    Parameters
    ----------
    points : array of shape (n, d)
    anchors : array of shape (m, d)
        The sample.
    nearest, distances : arrays of shape (n,)
        Each point's nearest anchor, and how far from it the point lies.

    Returns
    -------
    array of positions in `points`
        Up to `RARE_GROUP_TAKEN` from each such group.
    """
    reach = np.sqrt(find_neighbours(anchors, tuning.RARE_GROUP).squared[:, -1])
    remoteness = np.maximum(distances, reach[nearest])
    count = min(len(anchors), len(points) - 1)
    remote = np.flatnonzero(remoteness > np.partition(remoteness, -count - 1)[-count - 1])
    remote = remote[np.unique(points[remote], axis=0, return_index=True)[1]]
    if len(remote) < tuning.RARE_GROUP:
        return np.empty(0, int)
    links = find_neighbours(points[remote], tuning.RARE_GROUP_LINKS).indices
    ends = np.column_stack([np.arange(len(remote)).repeat(links.shape[1]), links.ravel()])
    parts = components(ends, len(remote))
    large_parts = np.flatnonzero(np.bincount(parts) >= tuning.RARE_GROUP)
    groups = (remote[parts == part] for part in large_parts)
    wholes = (_isolated(points, anchors, group) for group in groups)
    taken = [rows[uniform_sample(len(rows), tuning.RARE_GROUP_TAKEN)] for rows in wholes]
    return np.concatenate([np.empty(0, int), *taken])


def _isolated(points: np.ndarray, anchors: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Return the rows in the ball around a `group`, if a shell around that is empty."""
    centre = points[group].mean(axis=0, keepdims=True)
    squared = cdist(points[group], centre, "sqeuclidean").max()
    shell = 1 + np.sqrt(2 / points.shape[1])  # as squared radii vary in a normal cloud
    for rows in (anchors, points):  # most groups are ruled out by the anchors already
        apart = cdist(rows, centre, "sqeuclidean")[:, 0] / squared
        if np.any((apart > 1) & (apart < shell)):
            return np.empty(0, int)
    inside = np.flatnonzero(apart <= 1)
    if len(inside) * len(anchors) >= tuning.RARE_GROUP_TAKEN * len(points):  # the sample has enough
        return np.empty(0, int)
    return inside[coordinate_order(points[inside])]
