"""Ward's clusters, and Lloyd's algorithm from each number of them.

On a few hundred rows, scikit-learn's `KMeans` takes longer to start than this takes to finish, and
scipy's `ward` holds the GIL.
"""

import numpy as np

from . import kernel
from .forest import number_trees, unite
from .normal import cluster_means, squared_length


@kernel
def ward(costs: np.ndarray, merges: np.ndarray, heights: np.ndarray) -> None:
    """Join clusters two at a time, always at the least cost to the sum of squares.

    The merges are found along chains of nearest neighbours, so they do not come in order of height.

    Parameters
    ----------
    costs : array of shape (n, n)
        The points' inner products. It is used up.
    merges : array of shape (n - 1, 2)
        Receives a point of each of the two clusters joined.
    heights : array of shape (n - 1,)
        Receives each merge's cost.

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
            chain[length] = nearest
            length += 1
        merges[done, 0], merges[done, 1] = a, b
        heights[done] = height
        length -= 2

        kept = 0
        for other in left:  # Lance and Williams's update; b now stands for both
            size = sizes[other]
            joined = (sizes[a] + size) * costs[a, other] + (sizes[b] + size) * costs[b, other]
            cost = (joined - size * height) / (sizes[a] + sizes[b] + size)
            costs[b, other] = costs[other, b] = cost
            if other != a:
                active[kept] = other
                kept += 1
        sizes[b] += sizes[a]


@kernel
def cut_merges(merges: np.ndarray, partitions: np.ndarray) -> None:
    """Fill row k - 1 of `partitions` with the k clusters that the first merges leave.

    Clusters are numbered in the order of their first points.
    """
    n = partitions.shape[1]
    parent = np.empty(n, np.int64)
    for i in range(n):
        parent[i] = i
    for k in range(n, 0, -1):
        if k <= len(partitions):
            number_trees(parent, partitions[k - 1])
        if k > 1:
            unite(parent, merges[n - k, 0], merges[n - k, 1])


@kernel
def likeliest(features: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """Give each point the cluster whose linear function of its features is the highest.

    Parameters
    ----------
    features : array of shape (n, 1 + d)
        A 1 and the coordinates.
    coefficients : array of shape (k, 1 + d)

    Examples
    --------
    >>> likeliest(np.array([[1.0, -3], [1, 3]]), np.array([[0.0, 1], [0, -1]])).tolist()
    [1, 0]
    """
    values = np.dot(coefficients, features.T)
    labels = np.zeros(len(features), np.int64)
    for j in range(1, len(coefficients)):
        for i in range(len(features)):  # row 0 keeps the highest so far
            is_higher = values[j, i] > values[0, i]
            values[0, i] = values[j, i] if is_higher else values[0, i]
            labels[i] = j if is_higher else labels[i]
    return labels


@kernel
def lloyd(features: np.ndarray, labels: np.ndarray, k: int, rounds: int) -> np.ndarray:
    """Move each point to its nearest centre and each centre to its mean, until none moves.

    No cluster is emptied.

    Parameters
    ----------
    features : array of shape (n, 1 + d)
        A 1 and the coordinates.
    labels : array of shape (n,)
        A partition into `k` clusters, which is improved in place.
    rounds : int
        The most to take.

    Returns
    -------
    array of shape (k, 1 + d)
        The coefficients with which `likeliest` finds any point's nearest centre.

    References
    ----------
    Lloyd (1982), Least squares quantization in PCM, IEEE Transactions on Information Theory 28(2).
    """
    for done in range(rounds + 1):
        centres, sizes = cluster_means(features, labels, k)
        for j in range(k):  # the nearest centre c has the highest x·c - c·c / 2
            centres[j, 0] = 0
            centres[j, 0] = -squared_length(centres, j) / 2
        if done == rounds:
            break
        nearest, moves = likeliest(features, centres), 0
        for i in range(len(features)):
            if nearest[i] != labels[i] and sizes[labels[i]] > 1:
                sizes[labels[i]] -= 1
                labels[i] = nearest[i]
                moves += 1
        if not moves:
            break
    return centres
