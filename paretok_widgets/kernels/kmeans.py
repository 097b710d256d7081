"""Ward's clusters, and Lloyd's algorithm from each number of them.

On a few hundred rows, scikit-learn's `KMeans` takes longer to start than this takes to finish, and
scipy's `ward` holds the GIL.
"""

import numpy as np

from . import kernel
from .normal import cluster_means, inner


@kernel
def ward(costs: np.ndarray, merges: np.ndarray, heights: np.ndarray) -> None:
    """Fill `merges` with a point of each pair of clusters joined, and `heights` with their cost.

    `costs` holds the points' inner products, and is used up. The merges are found
    along chains of nearest neighbours, so they do not come in order of height.

    References
    ----------
    Müllner (2011), Modern hierarchical, agglomerative clustering algorithms, arXiv:1109.2378.
    """
    n, length = len(costs), 0
    sizes, chain, active = np.empty(n), np.empty(n + 1, np.int64), np.empty(n, np.int64)
    for i in range(n):
        sizes[i] = costs[i, i]
    for i in range(n):
        for j in range(n):
            costs[i, j] = max(sizes[i] + sizes[j] - 2 * costs[i, j], 0.0)
    for i in range(n):
        sizes[i], active[i], costs[i, i] = 1, i, np.inf
    for done in range(n - 1):
        left = active[: n - done]
        if not length:
            chain[0], length = left[0], 1
        while True:
            a, b = chain[length - 1], chain[max(length - 2, 0)]
            nearest, height = b, costs[a, b]
            for other in left:
                if costs[a, other] < height:
                    nearest, height = other, costs[a, other]
            if nearest == b:
                break
            chain[length], length = nearest, length + 1
        merges[done, 0], merges[done, 1], heights[done], length = a, b, height, length - 2

        kept = 0
        for other in left:  # Lance and Williams's update; b now stands for both
            size = sizes[other]
            joined = (sizes[a] + size) * costs[a, other] + (sizes[b] + size) * costs[b, other]
            cost = (joined - size * height) / (sizes[a] + sizes[b] + size)
            costs[b, other] = costs[other, b] = cost
            active[kept], kept = other, kept + (other != a)
        sizes[b] += sizes[a]


@kernel
def cut_merges(merges: np.ndarray, partitions: np.ndarray) -> None:
    """Fill row k - 1 of `partitions` with the k clusters that the first merges leave."""
    n = partitions.shape[1]
    group, names = np.empty(n, np.int64), np.empty(n, np.int64)
    for i in range(n):
        group[i] = i
    for k in range(n, 0, -1):
        if k <= len(partitions):
            count = 0
            for i in range(n):
                names[i], count = count, count + (group[i] == i)
            for i in range(n):
                partitions[k - 1, i] = names[group[i]]
        if k > 1:
            a, b = group[merges[n - k, 0]], group[merges[n - k, 1]]
            for i in range(n):
                group[i] = min(a, b) if group[i] == max(a, b) else group[i]


@kernel
def nearest_centres(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return the position of the centre that is nearest to each point."""
    products = np.dot(centres, points.T)
    nearest, best = np.zeros(len(points), np.int64), np.empty(len(points))
    for j in range(len(centres)):
        half = inner(centres[j], centres[j]) / 2
        for i in range(len(points)):
            nearer = (j == 0) | (products[j, i] - half > best[i])
            best[i] = products[j, i] - half if nearer else best[i]
            nearest[i] = j if nearer else nearest[i]
    return nearest


@kernel
def lloyd(points: np.ndarray, labels: np.ndarray, k: int, rounds: int) -> None:
    """Improve `labels` in place, emptying no cluster."""
    for _ in range(rounds):
        centres, sizes = cluster_means(points, labels, k)
        nearest, moves = nearest_centres(points, centres), 0
        for i in range(len(points)):
            if nearest[i] != labels[i] and sizes[labels[i]] > 1:
                sizes[labels[i]] -= 1
                labels[i], moves = nearest[i], moves + 1
        if not moves:
            break
