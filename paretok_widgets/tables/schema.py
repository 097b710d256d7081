"""How new rows are made to match a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..limits import check_magnitude
from .columns.column import describe
from .columns.metrics import check_degrees, mirrored
from .features.encoding import dense_features, feature_starts, has_enough, sparse_features
from .features.filling import Filling
from .features.geometry import Geometry
from .features.reduction import Reduction
from .files.reading import cells_of
from .messages import listing


class Reading(NamedTuple):
    values: np.ndarray  # as in a `Table`, of the rows that can be labelled
    kept: np.ndarray  # marks those rows
    strange: np.ndarray  # marks those among them that are novel in a way that `values` hide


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
    reduction: Reduction | None = None

    def read(self, data: Any) -> Reading:
        frame, found = describe(cells_of(data, None, self.decimal))
        columns = [found[position] for position in self._find([column.name for column in found])]
        build = sparse_features if self.reduction else dense_features
        values = build(columns, self.levels, frame)
        if self.geometry.place:
            check_degrees(values[:, self.geometry.place], ["latitude", "longitude"])
        if self.geometry.metric == "precomputed" and _is_own(values):
            values = mirrored(values)
        kept = has_enough(values, len(self.columns))
        values = values if kept.all() else values[kept]
        numbers = values.data if self.reduction else values
        extremes = [each.reduce(numbers, None, initial=0) for each in (np.fmin, np.fmax)]
        check_magnitude(np.array([1, *extremes]))  # 1, as no new row can be too small
        strange = self._has_new_category(values)
        if self.reduction:
            strange |= self.reduction.too_long(values)
            return Reading(self.reduction.transform(values), kept, strange)
        return Reading(self.filling.fill(self.geometry.unwrap(values))[0], kept, strange)

    def _has_new_category(self, features: Any) -> np.ndarray:
        found = np.zeros(features.shape[0], bool)
        for start, levels in zip(feature_starts(self.levels), self.levels, strict=False):
            if levels:
                found |= features[:, start : start + len(levels)].sum(axis=1) == 0
        return found

    def _find(self, names: list[str]) -> Sequence[int]:
        width, places = len(names), {name: place for place, name in enumerate(names)}
        if self.named and are_names(names):
            if missing := [name for name in self.columns if name not in places]:
                raise ValueError(f"The new rows have no column {listing(missing)}.")
            return [places[name] for name in self.columns]
        if width == len(self.columns) and (self.named or width < self.width):
            return range(width)
        if width == self.width:
            return self.positions
        raise ValueError(
            f"New rows must have the {len(self.columns):,} columns that were used, not {width:,}."
        )


def _is_own(distances: np.ndarray) -> bool:
    """Whether these are the fitted table's distances, which may lack a triangle."""
    return len(distances) == len(distances.T) and not np.nan_to_num(distances.diagonal()).any()


def are_names(names: Sequence[str]) -> bool:
    """Whether these are more than the columns' positions."""
    return any(name not in (f"x{i}", str(i)) for i, name in enumerate(names))
