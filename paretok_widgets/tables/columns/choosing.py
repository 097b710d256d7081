"""Which columns are clustered on, and by which metric."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..messages import listing, no_such_column, quote
from .column import Column, SparseColumn
from .measurements import choose_measurements
from .metrics import distance_columns, place_columns


class Choice(NamedTuple):
    """What the user asked for."""

    columns: tuple[Any, ...] | None = None
    exclude: tuple[Any, ...] = ()
    metric: str = "auto"
    scale: bool | str = "auto"  # only for a table that is reduced, as scaling must come first


def choose(
    columns: list[Column], frame: pd.DataFrame, labels: Iterable[Any], choice: Choice
) -> tuple[list[Column], str, list[Column]]:
    """Return the columns used, the metric, and any latitude and longitude among them.

    Every other column is given its reason.
    """
    wanted = columns if choice.columns is None else _find(columns, labels, choice.columns)
    excluded = set(_find(columns, labels, choice.exclude))
    wanted = [column for column in wanted if column not in excluded]
    if not wanted:
        raise ValueError("No column is left to cluster on: name or keep at least one column.")

    metric, used, pair = choice.metric, [], []
    if metric == "auto" and any(isinstance(column, SparseColumn) for column in wanted):
        metric = "euclidean"  # it may be a graph, or have the words "lat" and "long"
    if metric in ("auto", "precomputed"):
        used = distance_columns(wanted, frame, required=metric != "auto")
    if used:
        metric = "precomputed"
    else:
        used = choose_measurements(wanted) if choice.columns is None else _choose_named(wanted)
    if metric in ("auto", "haversine"):
        usable = [c for c in wanted if c.reason in (None, "constant")]
        pair = place_columns(usable, required=metric != "auto")
        if metric == "auto" and all(column.reason for column in pair):  # all rows in one place
            pair = []
        used = sorted({*used, *pair}, key={c: i for i, c in enumerate(wanted)}.__getitem__)
        metric = "haversine" if pair else "euclidean"

    chosen = set(used)
    for column in columns:
        reason = "excluded" if column in excluded else column.reason or "not chosen"
        column.reason = None if column in chosen else reason
    if not used:
        found = ", ".join(f"{quote(column.name)} ({column.reason})" for column in columns[:8])
        raise ValueError(
            f"There is no column of numbers or categories to cluster on. Found: {found}."
        )
    if metric == "correlation" and (len(used) < 3 or any(column.levels for column in used)):
        raise ValueError(
            "metric='correlation' needs three or more columns, all of numbers. "
            f"Found {listing(column.name for column in used)}."
        )
    return used, metric, pair


def _find(columns: list[Column], labels: Iterable[Any], keys: Any) -> list[Column]:
    """The columns that the user means, by label, name or position."""
    if not keys:
        return []
    known = dict(zip(labels, columns, strict=True)) | {column.name: column for column in columns}
    found = []
    for key in keys:
        if isinstance(key, bool | np.bool_ | list):
            raise ValueError(f"Columns are given by names or positions, not {key!r}.")
        if key in known:
            found.append(known[key])
        elif isinstance(key, Integral) and -len(columns) <= int(key) < len(columns):
            found.append(columns[int(key)])
        else:
            raise no_such_column(key, (column.name for column in columns))
    return list(dict.fromkeys(found))


def _choose_named(columns: list[Column]) -> list[Column]:
    """Use the columns that the user asked for, if they hold anything."""
    for column in columns:
        if not (column.is_numeric or column.levels):
            raise ValueError(
                f"Column {quote(column.name)} holds {column.reason}, not numbers or a few "
                "repeated categories."
            )
        column.reason = None if column.levels or column.glance.n_known else "empty"
    return [column for column in columns if not column.reason]
