"""Splitting a cluster, and merging some."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..tables import Table
from ..tables.table import MIN_ROWS
from .wording import counted, listed

if TYPE_CHECKING:
    from .clustering import Clustering


class Split(NamedTuple):
    outer: Clustering  # before the edit
    cluster: int
    inner: Clustering  # of that cluster's rows alone

    @property
    def k(self) -> int:
        return self.outer.k + self.inner.k - 1

    @property
    def largest_k(self) -> int:
        return self.outer.k + self.inner.largest_k - 1

    def labels_at(self, k: int) -> np.ndarray:
        outer, cluster, inner = self
        if k <= outer.k:
            return outer.labels_at(k)
        parts = inner.labels_at(k - outer.k + 1)[inner.data.kept]
        return divided(outer.labels, cluster, parts, outer.k)

    @property
    def told(self) -> str:
        new = [str(label) for label in (self.cluster, *range(self.outer.k, self.k))]
        outcome = f"was split into {listed(new)}" if self.inner.k > 1 else "stayed whole"
        return f"Then cluster {self.cluster} {outcome}. Inside it: {self.inner.verdict}"


class Merge(NamedTuple):
    outer: Clustering  # before the edit
    clusters: tuple[int, ...]  # in rising order

    @property
    def k(self) -> int:
        return self.outer.k - len(self.clusters) + 1

    @property
    def largest_k(self) -> int:
        return self.outer.largest_k

    def labels_at(self, k: int) -> np.ndarray:
        outer, clusters = self
        return merged(outer.labels, clusters, outer.k) if k == self.k else outer.labels_at(k)

    @property
    def told(self) -> str:
        joined = listed([str(cluster) for cluster in self.clusters])
        return f"Then clusters {joined} were merged into {self.clusters[0]}."


def has_merge(edits: Sequence[Split | Merge]) -> bool:
    return any(isinstance(edit, Merge) for edit in edits)


def check_cluster(cluster: Any, names: Sequence[str]) -> int:
    """Return the label of a cluster that is given by its label or its name."""
    if isinstance(cluster, str) and cluster in names:
        return list(names).index(cluster)
    if isinstance(cluster, bool) or np.ndim(cluster) or cluster not in range(len(names)):
        raise ValueError(
            f"cluster must be a whole number from 0 to {len(names) - 1} or a name, not {cluster!r}."
        )
    return int(cluster)


def rows_of(table: Table, labels: np.ndarray, cluster: int) -> Table:
    """Return the table with every row outside of `cluster` left out.

    A code that went with the clusters may be unrelated within this one, and is then muted.
    """
    kept = labels == cluster
    inside = kept[table.kept]
    if (size := int(inside.sum())) < MIN_ROWS:
        raise ValueError(f"Cluster {cluster} has {counted(size, 'row')}; a split needs {MIN_ROWS}.")
    searched = table.searched[inside]
    if searched.sum() < MIN_ROWS:
        searched = np.ones_like(searched)
    part = replace(
        table,
        values=table.values[inside],
        filled=table.filled[inside],
        searched=searched,
        kept=kept,
    )
    return replace(part, muted=tuple(np.flatnonzero(part.codes_among(part.searched)).tolist()))


def divided(labels: np.ndarray, cluster: int, parts: np.ndarray, k: int) -> np.ndarray:
    """Relabel one of `k` clusters by its rows' `parts`. Part 0 keeps the label; the rest follow k.

    >>> divided(np.array([0, 1, 1, 2, 1]), 1, np.array([0, 2, 1]), k=3).tolist()
    [0, 1, 4, 2, 3]
    """
    labels = labels.astype(np.int64)
    labels[labels == cluster] = np.where(parts > 0, k - 1 + parts, cluster)
    return labels


def merged(labels: np.ndarray, clusters: Sequence[int], k: int) -> np.ndarray:
    """Give some of `k` clusters the lowest of their labels. Higher labels close the gaps.

    >>> merged(np.array([0, 1, 2, 3, -1]), (0, 2), k=4).tolist()
    [0, 1, 0, 2, -1]
    """
    targets = np.arange(k)
    targets[list(clusters)] = min(clusters)
    return np.where(labels < 0, -1, np.unique(targets, return_inverse=True)[1][labels])
