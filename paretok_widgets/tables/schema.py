"""How new rows are made to match a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..geometry import Geometry
from .cells import default_names, listing
from .columns import describe, features_of
from .files import cells_of
from .filling import Filling
from .metrics import check_degrees, mirrored


class Schema(NamedTuple):
    """All that it takes to turn new rows into features and coordinates, in plain values."""

    columns: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]
    positions: tuple[int, ...]
    width: int  # of the whole input
    named: bool  # whether its columns had names
    decimal: str | None
    filling: Filling
    geometry: Geometry

    def read(self, data: Any) -> tuple[np.ndarray, np.ndarray]:
        """Return the filled features of the rows that can be labelled, and marks on those rows."""
        frame, found = describe(cells_of(data, None, self.decimal))
        values = features_of([found[position] for position in self._find(frame)], self.levels, frame)
        if self.geometry.place:
            check_degrees(values[:, self.geometry.place], ["latitude", "longitude"])
        is_own = len(values) == len(values.T) and not np.nan_to_num(values.diagonal()).any()
        if self.geometry.metric == "precomputed" and is_own:  # the fitted table, with its gaps
            values = mirrored(values)
        kept = has_enough(values, len(self.columns))
        return self.filling.fill(self.geometry.unwrap(values if kept.all() else values[kept]))[0], kept

    def _find(self, frame: pd.DataFrame) -> Sequence[int]:
        width = frame.shape[1]
        if self.named and has_names(frame):
            if missing := [name for name in self.columns if name not in frame]:
                raise ValueError(f"The new rows have no column {listing(missing)}.")
            return frame.columns.get_indexer(self.columns)
        if width == len(self.columns) and (self.named or width < self.width):
            return range(width)
        if width == self.width:
            return self.positions
        raise ValueError(
            f"New rows must have the {len(self.columns):,} columns that were used, not {width:,}."
        )


def has_enough(values: np.ndarray, n_columns: int) -> np.ndarray:
    """Mark the rows that lack fewer than half of their values."""
    gaps = np.isnan(values)
    return 2 * gaps.sum(axis=1) < n_columns if gaps.any() else np.ones(len(values), bool)


def has_names(frame: pd.DataFrame) -> bool:
    width = frame.shape[1]
    return frame.columns.tolist() not in (default_names(width), [*map(str, range(width))])
