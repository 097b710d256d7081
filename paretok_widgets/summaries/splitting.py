"""One cluster, clustered again by itself."""

from dataclasses import replace

import numpy as np

from ..tables import Table
from ..tables.table import MIN_ROWS
from .wording import counted


def rows_of(table: Table, labels: np.ndarray, cluster: int) -> Table:
    """Return the table with every row outside of `cluster` left out.

    A code that went with the clusters may be unrelated within this one, and is then muted.
    """
    last = int(labels.max())
    if isinstance(cluster, bool) or cluster not in range(last + 1):
        raise ValueError(f"cluster must be a whole number from 0 to {last}, not {cluster!r}.")
    kept = labels == cluster
    inside = kept[table.kept]
    if (size := int(inside.sum())) < MIN_ROWS:
        raise ValueError(f"Cluster {cluster} has {counted(size, 'row')}; a split needs {MIN_ROWS}.")
    searched = table.searched[inside]
    part = replace(
        table,
        values=table.values[inside],
        filled=table.filled[inside],
        searched=searched | (searched.sum() < MIN_ROWS),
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
