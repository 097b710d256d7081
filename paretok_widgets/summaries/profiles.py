"""What sets each cluster apart, column by column."""

from typing import NamedTuple

import numpy as np

from ..objectives.scores import centroids


class Profiles(NamedTuple):
    sizes: np.ndarray  # (k,)
    means: np.ndarray  # (k, d)
    spread: np.ndarray  # (d,) each column's standard deviation over all rows

    @property
    def contrasts(self) -> np.ndarray:
        """How far each mean lies from its column's, in standard deviations: shape (k, d)."""
        overall = np.average(self.means, axis=0, weights=self.sizes)
        return (self.means - overall) / np.where(self.spread > 0, self.spread, np.inf)

    def telling_columns(self, count: int) -> np.ndarray:
        """Return, in their own order, the columns whose variance the clusters explain best."""
        return np.sort(np.argsort(-(self.sizes @ self.contrasts**2), kind="stable")[:count])


def profile(values: np.ndarray, labels: np.ndarray) -> Profiles:
    """Count and average the rows of each cluster.

    >>> profile(np.array([[1.0], [3.0], [8.0]]), np.array([0, 0, 1])).means.ravel().tolist()
    [2.0, 8.0]
    """
    return Profiles(np.bincount(labels), centroids(values, labels), values.std(axis=0))
