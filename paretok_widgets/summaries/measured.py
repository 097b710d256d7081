"""The rows between which every distance is measured: all, or a sample of each cluster."""

from typing import NamedTuple

import numpy as np

from ..preparation.sampling import uniform_sample
from .clustering import Clustering

_MEASURED_ROWS = 3_000  # the pairs grow with their square
_FEWEST_PER_CLUSTER = 30  # if it has them, so that its mean is steady


class Measured(NamedTuple):
    rows: np.ndarray  # positions in the user's table, in order
    points: np.ndarray  # in the space where the search measured its distances
    labels: np.ndarray
    sizes: np.ndarray  # of the whole clusters

    @property
    def note(self) -> str:
        """Say that the rows are a sample, if they are."""
        count = len(self.rows)
        total = self.sizes.sum()
        return f"From a sample of {count:,} of the {total:,} rows." if count < total else ""


def measured_rows(result: Clustering) -> Measured:
    """Take the same share of each cluster at random, but more of a very small one."""
    positions = np.flatnonzero(result.data.kept)
    labels = result.labels[positions]
    share = _MEASURED_ROWS / len(positions)
    parts = []
    for cluster, size in enumerate(result.sizes):
        count = max(round(share * size), _FEWEST_PER_CLUSTER)
        parts.append(np.flatnonzero(labels == cluster)[uniform_sample(size, count)])
    taken = np.sort(np.concatenate(parts))
    return Measured(positions[taken], result.points(taken), labels[taken], result.sizes)
