"""Some rows of every cluster, so that a small one is seen as well as a large one."""

from typing import NamedTuple

import numpy as np

_SAMPLE_ROWS = 20_000  # in all, which puts a share within a few points
_FEWEST_SAMPLE_ROWS = 200  # of each cluster if it has them, however many clusters share those


class Sample(NamedTuple):
    rows: np.ndarray
    labels: np.ndarray  # of those rows: positions among the clusters that were sampled
    weights: np.ndarray  # how many rows each stands for
    k: int


def shuffled_members(labels: np.ndarray) -> list[np.ndarray]:
    """Return each cluster's rows, in a random order that is the same each time."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    order = shuffled[np.argsort(labels[shuffled].astype(np.int16), kind="stable")]
    return np.split(order, np.bincount(labels + 1).cumsum()[:-1])[1:]


def first_of_each(members: list[np.ndarray], total: int, fewest: int) -> list[np.ndarray]:
    """Cut each cluster's `members` to an equal part of `total`, but not below `fewest`."""
    most = max(total // len(members), fewest)
    return [rows[:most] for rows in members]


def sample_of(members: list[np.ndarray]) -> Sample:
    """Take the first of each cluster's `members`: all of them, unless they are many."""
    k = len(members)
    sizes = np.array([len(rows) for rows in members])
    parts = members
    if sizes.sum() > _SAMPLE_ROWS:
        parts = first_of_each(members, _SAMPLE_ROWS, _FEWEST_SAMPLE_ROWS)
    labels = np.repeat(np.arange(k), [len(rows) for rows in parts])
    return Sample(np.concatenate(parts), labels, (sizes / np.bincount(labels))[labels], k)
