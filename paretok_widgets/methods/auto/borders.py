"""The clusters of many partitions, taken as round groups.

Partitions for neighbouring k have most of their clusters in common. So each distinct cluster, and
each distinct border, is measured only once.
"""

import numpy as np

from ...graph.valleys import settings
from ...kernels import borders
from ...kernels.stacks import cluster_sums, sort_members

_KEY_BITS = 48  # two clusters hardly ever share a sum of such keys, and no sum overflows


class Clusters:
    """The distinct clusters in a stack of partitions.

    Parameters
    ----------
    points : array of shape (n, d)
    neighbours : array of shape (n, L)
    stack : array of shape (c, n)
        Partitions that skip no label.

    Attributes
    ----------
    ks : array of shape (c,)
    sizes : array of shape (c, largest k)
        Of each cluster, and 0 past a partition's last.

    Examples
    --------
    >>> neighbours = np.zeros((8, 1), int)
    >>> points = np.array([[-1.0], [1], [-1], [1], [9], [11], [9], [11]])
    >>> Clusters(points, neighbours, np.repeat([[0, 1]], 4, axis=1)).separation()
    array([10.])
    """

    def __init__(self, points: np.ndarray, neighbours: np.ndarray, stack: np.ndarray) -> None:
        self._points, self._neighbours, self._stack = points, neighbours, stack
        self.ks = stack.max(axis=1) + 1
        self.sizes = cluster_sums(stack, np.ones(len(points), np.int64), self.ks.max())
        self._exist = self.sizes > 0

        # A cluster is known by the sum of its points' random keys.
        keys = cluster_sums(stack, _keys(len(points)), self.ks.max())
        _, firsts, ids = np.unique(keys[self._exist], return_index=True, return_inverse=True)
        self._ids = np.zeros_like(keys)
        self._ids[self._exist] = ids

        firsts = np.flatnonzero(self._exist)[firsts]
        self._starts = np.append(0, self.sizes.flat[firsts].cumsum())
        self._members = np.empty(self._starts[-1], np.int64)
        places = np.full_like(keys, -1)
        places.flat[firsts] = self._starts[:-1]
        sort_members(stack, places, self._members)

    def roundness(self, radius: np.ndarray) -> np.ndarray:
        """For each partition, how steadily its clusters thin out: their mean, weighted by size."""
        each = borders.measure_roundness(self._points, radius, self._members, self._starts)
        return (each[self._ids] * self.sizes).sum(axis=1) / len(self._points)

    def separation(self) -> np.ndarray:
        """For each partition, the standard deviations between its two closest clusters' means."""
        return np.fmin.reduce(self._borders(valleys=False), axis=(0, 2), initial=np.inf)

    def deepest_border(self) -> np.ndarray:
        """For each partition, the depth of the deepest valley between two of its clusters."""
        return np.fmax.reduce(self._borders(valleys=True), axis=(0, 2), initial=0)

    def _borders(self, valleys: bool) -> np.ndarray:
        """Measure the two borders that `adjacent` gives each cluster; NaN where there is none."""
        others = borders.adjacent(
            self._points, self._neighbours, self._stack, self.ks, self.ks.max()
        )
        ours, theirs = self._ids, self._ids[np.arange(len(self.ks))[:, None], others]
        is_border = self._exist & (ours != theirs)
        count = len(self._starts)
        codes = np.minimum(ours, theirs) * count + np.maximum(ours, theirs)
        distinct, which = np.unique(codes[is_border], return_inverse=True)
        pairs = np.column_stack(np.divmod(distinct, count))
        measured = borders.measure_borders(
            self._points, self._members, self._starts, pairs, settings(), valleys
        )
        found = np.full(others.shape, np.nan)
        found[is_border] = measured[which]
        return found


def _keys(n: int) -> np.ndarray:
    return np.random.default_rng(0).integers(2**_KEY_BITS, size=n)
