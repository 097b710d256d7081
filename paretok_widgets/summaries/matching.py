"""Which rows of two tables are the same."""

from itertools import product

import numpy as np
import pandas as pd

from ..tables import Table
from .clustering import Clustering

_MATCHED = 0.5  # of the shorter table's keys; fewer in common may be a coincidence
BY_POSITION = "The rows were matched by their position, as no names or index tell them apart."


def matched_labels(table: Table, other: Clustering) -> tuple[pd.Series, bool]:
    """Return another result's label for each of the table's rows, and whether position decided.

    Rows match by their names, or else by the index. Those that share a key match nothing.
    """
    labels = pd.Series(np.where(other.labels >= 0, other.labels, np.nan))
    for ours, theirs in product(_keys(table), _keys(other.data)):
        if is_count(ours) and is_count(theirs):
            break
        ours = as_keys(ours)
        theirs = as_keys(theirs)
        known = labels.set_axis(theirs)[~theirs.duplicated(keep=False)]
        if ours.isin(known.index).sum() > _MATCHED * min(len(ours), len(theirs)):
            return known.reindex(ours).mask(ours.duplicated(keep=False)), False
    check_lengths(table.n_rows, len(labels))
    return labels, True


def _keys(table: Table) -> list[pd.Index]:
    names = [pd.Index(table.row_names(slice(None)))] if table.name_column else []
    return [*names, table.dense.index]


def is_count(index: pd.Index) -> bool:
    """Tell whether an index only counts the rows, and so says nothing about which they are."""
    return index.name is None and index.equals(pd.RangeIndex(len(index)))


def as_keys(keys: pd.Index | pd.Series) -> pd.Index:
    """Keys match as text, and whole numbers however they are written: 7, 7.0 or 007."""
    texts = pd.Series(keys.tolist(), dtype=object).astype("string").str.strip().fillna("")
    return pd.Index(texts.str.replace(r"^0*(\d+)(\.0)?$", r"\1", regex=True).tolist())


def check_lengths(first: int, second: int) -> None:
    if first != second:
        raise ValueError(
            f"The tables have {first:,} and {second:,} rows, and neither names nor an index tell "
            "which are the same. Give a column of ids the role “name”."
        )
