"""Nested partitions, numbered so that a cluster keeps its label as k grows."""

import numpy as np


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


def cut_ranks(partitions: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return how many of the nested `partitions` keep each pair together, or 0 if all do.

    A pair of rank r is parted by the r-th cut.
    """
    ranks = np.zeros(len(pairs), np.int64)
    apart = np.flatnonzero(partitions[-1, pairs[:, 0]] != partitions[-1, pairs[:, 1]])
    ranks[apart] = (partitions[:, pairs[apart, 0]] == partitions[:, pairs[apart, 1]]).sum(axis=0)
    return ranks
