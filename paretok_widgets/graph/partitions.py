"""Partitions for k = 1, 2, …, numbered so that a cluster keeps its label as k grows."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def nested_partitions(finest: np.ndarray, splits: np.ndarray) -> np.ndarray:
    """Return the cluster of each group of `finest` for k = 1, 2, …, shape (groups, groups).

    `splits` is a spanning tree over those groups: pairs of labels, in the order that
    they are cut. At each cut the larger side keeps its label and the other takes the next one.

    >>> nested_partitions(np.array([0, 1, 1, 2]), np.array([[0, 1], [1, 2]])).tolist()
    [[0, 0, 0], [1, 0, 0], [1, 0, 2]]
    """
    count = len(splits) + 1
    sizes = np.bincount(finest, minlength=count)
    cluster, smaller_sides = np.arange(count), []
    for a, b in splits[::-1]:
        small, large = sorted((cluster == cluster[b], cluster == cluster[a]), key=sizes.dot)
        smaller_sides.append(small)
        cluster[small] = cluster[large][0]
    labels = np.zeros((count, count), np.int16)
    for new, side in enumerate(reversed(smaller_sides), start=1):
        labels[new:, side] = new
    return labels


def carry_labels(before: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Renumber `labels` so that as many points as possible keep the label that they had `before`.

    Clusters without a match take the lowest labels that are free.

    >>> carry_labels(np.array([0, 0, 1, 1, 1]), np.array([2, 2, 0, 1, 1])).tolist()
    [0, 0, 2, 1, 1]
    """
    count, earlier = int(labels.max()) + 1, int(before.max()) + 1
    overlaps = np.bincount(labels.astype(np.int64) * earlier + before, minlength=count * earlier)
    clusters, matches = linear_sum_assignment(overlaps.reshape(count, earlier), maximize=True)
    names = np.full(count, -1)
    names[clusters] = matches
    names[names < 0] = np.setdiff1d(np.arange(count), matches)[: count - len(matches)]
    return names[labels]


def renumbered(partitions: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Give the labels 0, 1, … to one partition's clusters in this `order`, and carry them on.

    Finer partitions take the same numbers. A coarser one has fewer, so one cluster may change its.

    >>> nested = np.array([[0, 0, 0, 0], [0, 0, 1, 1], [0, 2, 1, 1], [0, 2, 1, 3]])
    >>> renumbered(nested, np.array([1, 0, 2])).tolist()
    [[0, 0, 0, 0], [1, 1, 0, 0], [1, 2, 0, 0], [1, 2, 0, 3]]
    """
    k, partitions = len(order), partitions.copy()
    numbers = np.append(order.argsort(), np.arange(k, len(partitions)))
    partitions[k - 1 :] = numbers[partitions[k - 1 :]]
    for count in range(k - 1, 0, -1):
        finer, labels = partitions[count], partitions[count - 1].astype(np.int64)
        shared = np.bincount(labels * (count + 1) + finer, minlength=count * (count + 1))
        _, kept = linear_sum_assignment(shared.reshape(count, -1)[:, :count], maximize=True)
        partitions[count - 1] = kept[labels]
    return partitions


def cut_ranks(partitions: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return the position of the first of `partitions` that parts each pair, or 0 if none does."""
    ranks = np.zeros(len(pairs), np.int64)
    for rank in range(len(partitions) - 1, 0, -1):
        ranks[partitions[rank, pairs[:, 0]] != partitions[rank, pairs[:, 1]]] = rank
    return ranks
