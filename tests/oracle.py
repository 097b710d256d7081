"""The thesis's steps in plain scipy on full distance matrices. No code of the package is used."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import mahalanobis, pdist, squareform


def cuts(points, n_neighbors, k_max):
    """Return the labels and (connectivity, ss_within) for k = 2…k_max, of points without ties."""
    n = len(points)
    a, b = minimum_spanning_tree(squareform(pdist(points))).nonzero()
    z = (points - points.mean(axis=0)) / points.std(axis=0, ddof=1)
    distance = squareform(pdist(z))
    by_distance = distance.argsort(axis=1)
    rank = np.empty((n, n), int)
    rank[np.arange(n)[:, None], by_distance] = np.arange(n)
    degree = np.minimum(rank[a, b], rank[b, a])
    order = np.lexsort((-distance[a, b], -np.where(degree > n_neighbors, degree, 0)))

    partitions, scores = [], []
    for k in range(2, k_max + 1):
        kept = order[k - 1 :]
        forest = coo_array((np.ones(len(kept)), (a[kept], b[kept])), (n, n))
        labels = connected_components(forest, directed=False)[1]
        partitions.append(labels)
        scores.append(objectives(z, labels, by_distance[:, 1 : n_neighbors + 1]))
    return partitions, np.array(scores)


def objectives(points, labels, neighbours):
    crossings = (labels[neighbours] != labels[:, None]).sum(axis=0)
    clusters = (points[labels == label] for label in set(labels))
    return (
        sum(count / j for j, count in enumerate(crossings, 1)),
        sum(((cluster - cluster.mean(axis=0)) ** 2).sum() for cluster in clusters),
    )


def undominated(scores):
    return [not any((o <= s).all() and (o < s).any() for o in scores) for s in scores]


def distances(observed, simulated):
    """Step 7: each k's Mahalanobis distance from its cloud of Pareto-optimal simulated scores."""
    survivors = np.array([undominated(scores) for scores in simulated])
    clouds = [simulated[survivors[:, i], i] for i in range(len(observed))]
    return np.array(
        [
            mahalanobis(pair, cloud.mean(axis=0), np.linalg.pinv(np.cov(cloud.T)))
            if len(cloud) >= 3
            else np.nan
            for pair, cloud in zip(observed, clouds, strict=True)
        ]
    )


def thesis(points, n_neighbors, k_max, n_sim, seed=0):
    """Return the chosen k and the simulated scores."""
    rng, centre = np.random.default_rng(seed), points.mean(axis=0)
    axes = np.linalg.svd(points - centre, full_matrices=False)[2]
    rotated = (points - centre) @ axes.T
    boxes = (rng.uniform(rotated.min(0), rotated.max(0), rotated.shape) for _ in range(n_sim))
    simulated = np.array([cuts(box @ axes + centre, n_neighbors, k_max)[1] for box in boxes])
    observed = cuts(points, n_neighbors, k_max)[1]
    eligible = np.where(undominated(observed), distances(observed, simulated), np.nan)
    return int(np.nanargmax(eligible)) + 2, simulated
