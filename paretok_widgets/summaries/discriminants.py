"""The plane on which the clusters overlap least, and whether a map needs it.

Given enough dimensions, some plane parts any grouping of the rows. So only a few leading principal
components are searched, and a gap counts only for what it exceeds chance.

References
----------
Fisher (1936), The use of multiple measurements in taxonomic problems, Annals of Eugenics 7(2).
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist, squareform
from scipy.special import ndtr
lazy from scipy.optimize import minimize

_ROWS_PER_COMPONENT = 10  # with fewer, the axes would fit noise
_MOST_COMPONENTS = 30  # later ones carry little, and each slows the search
_MOST_TURNED = 6  # of Fisher's axes, among which the plane is turned; each adds two unknowns
_RIDGE = 0.02  # of the mean variance, as categories may not vary at all inside a cluster
_APART = 4  # standard deviations between two means; a cloud's halves lie 2.7 to 3.5 apart
_MOST_OVERLAP_LEFT = 2 / 3  # of that on the components; a smaller gain is not worth fitted axes
_TIE_BREAK = 1e-4  # weight of the total spread, too small to compete with the clusters' means
_UNSEEN_OVERLAP = 1e-3  # less does not show on a map, so the search need not chase it
_RESTARTS = 2  # beside Fisher's own plane, which may be a local optimum
_RESTART_SPREAD = 0.5  # around that plane's weights of 0 and 1, far enough to leave its valley


class Discriminants(NamedTuple):
    axes: np.ndarray  # (2, d) weights of the components
    needed: bool  # whether they part clusters that the first two components overlay


def searched_components(n_rows: int) -> int:
    """Return how many leading components the axes may be made of."""
    return min(n_rows // _ROWS_PER_COMPONENT, _MOST_COMPONENTS)


def discriminants(components: np.ndarray, labels: np.ndarray) -> Discriminants:
    """Find two axes among three or more principal `components`, whose rows have these `labels`."""
    labels = np.unique(labels, return_inverse=True)[1]
    if not labels.any():
        return Discriminants(np.eye(2, components.shape[1]), False)
    axes = _least_overlap(components, labels)
    apart = _apart(components, labels)
    before = separations(components[:, :2], labels)[apart]
    after = separations(components @ axes.T, labels)[apart]
    is_better = _overlap(after) <= _MOST_OVERLAP_LEFT * _overlap(before)
    return Discriminants(axes, bool((before < _APART).any() and is_better))


def separations(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the Mahalanobis distance of each pair of clusters, less what chance would give."""
    n, d = points.shape
    sizes = np.bincount(labels)
    means, pooled = _moments(points, labels)
    residuals = [points[labels == c] - mean for c, mean in enumerate(means)]
    # A small cluster borrows its shape from the others.
    shapes = np.array([(each.T @ each + d * pooled) / (len(each) + d) for each in residuals])
    a, b = np.triu_indices(len(sizes), 1)
    steps = means[a] - means[b]
    squares = np.vecdot(
        steps, np.linalg.solve((shapes[a] + shapes[b]) / 2, steps[..., None])[..., 0]
    )
    unbiased = squares * (n - len(sizes) - d - 1) / n - d * (1 / sizes[a] + 1 / sizes[b])
    return np.sqrt(np.maximum(unbiased, 0))


def _apart(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Mark the pairs that no chain of near clusters links, as one links the slices of a cloud."""
    near = squareform(separations(points, labels) < _APART)
    groups = connected_components(near, directed=False)[1]
    return pdist(groups[:, None]) > 0


def _moments(points: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the clusters' means, and the covariance inside them."""
    means = np.array([points[labels == c].mean(axis=0) for c in range(labels.max() + 1)])
    residuals = points - means[labels]
    inside = residuals.T @ residuals / len(points)
    ridge = _RIDGE * inside.diagonal().mean() + 1e-9 * (points.var() or 1)
    return means, inside + ridge * np.eye(len(inside))


def _overlap(distances: np.ndarray) -> float:
    """Sum the shares of two normal clusters that lie past the middle between them."""
    return float(ndtr(-distances / 2).sum())


def _least_overlap(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return Fisher's first two axes or, past three clusters, the best blend of his first few."""
    means, inside = _moments(points, labels)
    # Two clusters need one axis. The second then follows the widest spread that is left.
    between = np.cov(means.T) + _TIE_BREAK * np.cov(points.T)
    fisher = eigh(between, inside)[1][:, ::-1][:, : np.clip(len(means) - 1, 2, _MOST_TURNED)]
    axes = fisher @ _turned(means @ fisher) if fisher.shape[1] > 2 else fisher
    return (axes * np.where(means[0] @ axes > means.mean(axis=0) @ axes, -1, 1)).T


def _turned(means: np.ndarray) -> np.ndarray:
    """Find the plane that parts every pair. Fisher's own gives up near pairs for far ones."""

    a, b = np.triu_indices(len(means), 1)
    steps = means[a] - means[b]

    def cost(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the log of the overlap on the plane that two axes span, and its gradient."""
        axes = numbers.reshape(-1, 2)
        places = steps @ np.linalg.pinv(axes).T
        shadows = places @ axes.T
        lengths = np.maximum(np.linalg.norm(shadows, axis=1), 1e-12)
        overlap = _overlap(lengths) + _UNSEEN_OVERLAP
        slopes = -np.exp(-(lengths**2) / 8) / np.sqrt(8 * np.pi)  # of a pair's overlap, by length
        gradient = (steps - shadows).T @ (places * (slopes / lengths)[:, None])
        return np.log(overlap), gradient.ravel() / overlap

    first = np.eye(means.shape[1], 2).ravel()
    shifts = np.random.default_rng(0).normal(0, _RESTART_SPREAD, (_RESTARTS, len(first)))
    starts = [first, *(first + shifts)]
    found = [minimize(cost, start, jac=True, method="L-BFGS-B", tol=1e-4) for start in starts]
    winner = min(found, key=lambda each: round(each.fun, 2))
    best = np.linalg.qr(winner.x.reshape(-1, 2))[0]
    return best @ eigh(np.cov((means @ best).T))[1][:, ::-1]  # the wider direction across
