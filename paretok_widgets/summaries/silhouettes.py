"""How much nearer each row lies to its own cluster than to the next.

References
----------
Rousseeuw (1987), Silhouettes, Journal of Computational and Applied Mathematics 20.
"""

from typing import NamedTuple

import numpy as np
lazy from sklearn.metrics import silhouette_samples

from .clustering import Clustering
from .measured import Measured, measured_rows


class Silhouettes(NamedTuple):
    measured: Measured
    values: np.ndarray  # of the measured rows, from -1 to 1

    @property
    def means(self) -> np.ndarray:
        """By cluster."""
        labels = self.measured.labels
        return np.bincount(labels, self.values) / np.bincount(labels)

    @property
    def mean(self) -> float:
        """Of all rows. Each cluster counts by its size, whatever its part in a sample."""
        return float(np.average(self.means, weights=self.measured.sizes))


def silhouettes(result: Clustering) -> Silhouettes:
    """Measure the silhouettes of two or more clusters. A row that is alone in its cluster has 0."""
    measured = measured_rows(result)
    if result.k == len(measured.rows):
        return Silhouettes(measured, np.zeros(result.k))
    return Silhouettes(measured, silhouette_samples(measured.points, measured.labels))
