"""Which rows of two tables are the same."""

import numpy as np
import pandas as pd

from ..tables import Table
from .clustering import Clustering


def matched_labels(table: Table, other: Clustering) -> pd.Series:
    """Return another result's label for each of the table's rows: by name, index or position."""
    labels = pd.Series(np.where(other.labels >= 0, other.labels, np.nan))
    for ours, theirs in zip(_keys(table), _keys(other.data), strict=True):
        are_keys = ours.is_unique and theirs.is_unique
        # Two plain counts of unlike length would match unrelated rows.
        if are_keys and theirs.isin(ours).any() and not _are_unlike_counts(ours, theirs):
            return labels.set_axis(theirs).reindex(ours)
    if len(labels) != table.n_rows:
        raise ValueError(
            f"The results have {table.n_rows:,} and {len(labels):,} rows, and neither names nor an "
            "index that tell which are the same."
        )
    return labels


def _are_unlike_counts(ours: pd.Index, theirs: pd.Index) -> bool:
    return len(ours) != len(theirs) and all(
        each.equals(pd.RangeIndex(len(each))) for each in (ours, theirs)
    )


def _keys(table: Table) -> tuple[pd.Index, pd.Index]:
    """Return the rows' names, which may be none, and their index."""
    names = pd.Index(table.row_names(slice(None)) if table.name_column else [])
    return names, table.dense.index
