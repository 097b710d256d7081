"""`Table`: the numbers to cluster, and where in the user's data they came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Cells
from .columns.choosing import Choice
from .features.encoding import feature_starts
from .features.filling import Filling, fit_filling
from .features.geometry import Geometry
from .features.reduction import Reduction
from .schema import Schema, are_names

MIN_ROWS = 3


@dataclass(frozen=True, eq=False)
class Table:
    """Data made ready for clustering. Build one with `as_table`."""

    values: NDArray[np.float64] = field(repr=False)
    """Read-only, C-ordered and finite, of shape (kept rows, features). Gaps are filled.

    With a `reduction`, the features are the leading components of the columns used.
    """
    filled: NDArray[np.bool_] = field(repr=False)
    """Marks the cells of `values` that were gaps."""
    searched: NDArray[np.bool_] = field(repr=False)
    """Marks the rows of `values` that are complete enough to decide the clusters."""
    geometry: Geometry = field(repr=False)
    reduction: Reduction | None = field(repr=False)
    """For a wide table of mostly zeros. It stands in for the metric, so `geometry` is Euclidean."""
    choice: Choice = field(repr=False)
    columns: tuple[str, ...]
    """Names of the columns used, as in `frame`."""
    levels: tuple[tuple[str, ...], ...]
    """The categories of each of those columns; none for a numeric one."""
    positions: tuple[int, ...]
    """Where those columns stand in the input."""
    left_out: tuple[tuple[str, str], ...]
    """(name, reason) for every other column."""
    kept: NDArray[np.bool_] = field(repr=False)
    """For each input row, False if it was left out for lacking half of its values."""
    names: tuple[str, ...] = field(repr=False)
    """Of all the input's columns: distinct strings."""
    dense: pd.DataFrame = field(repr=False)
    """`frame` without the columns that are kept sparse."""
    notes: tuple[str, ...]
    """Sentences about anything else that the user should know."""
    cells: Cells = field(repr=False)
    """The input as it was typed, for exports."""

    def __post_init__(self) -> None:
        for array in (self.values, self.filled, self.searched, self.kept):
            array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.__post_init__()  # unpickled arrays are writeable

    @property
    def n_rows(self) -> int:
        """The number of input rows, kept or not."""
        return len(self.kept)

    @property
    def metric(self) -> str:
        """The one that was used."""
        return (self.reduction or self.geometry).metric

    @cached_property
    def frame(self) -> pd.DataFrame:
        """All rows and columns with the user's index. For some rows, `rows` may be far quicker."""
        return self.rows(slice(None)) if self.cells.sparse else self.dense

    def rows(self, positions: Any) -> pd.DataFrame:
        """Return `frame.iloc[positions]`."""
        if not self.cells.sparse:
            return self.dense.iloc[positions]
        return self.cells.sparse.beside(self.dense, positions).set_axis(self.names, axis=1)

    @cached_property
    def features(self) -> list[str]:
        """A name for each column of `values`: a numeric column, or one category of a column."""
        if not self.reduction:
            return self._unreduced
        names, weights = self._unreduced, np.abs(self.reduction.axes.T) * self.reduction.spread
        return [f"axis {i} (led by {names[each.argmax()]})" for i, each in enumerate(weights, 1)]

    @property
    def _unreduced(self) -> list[str]:
        if self.geometry.metric == "precomputed":
            return [f"distance to {name}" for name in self.columns]
        return [
            f"{name}: {level}" if level else name
            for name, levels in zip(self.columns, self.levels, strict=True)
            for level in levels or [""]
        ]

    @cached_property
    def coordinates(self) -> NDArray[np.float64]:
        """The rows of `values` as points whose Euclidean distances follow the metric."""
        return self.geometry.transform(self.values)

    @property
    def sources(self) -> NDArray[np.int64]:
        """For each coordinate, the column that it comes from. A column's categories share one."""
        if self.reduction or not any(self.levels):
            return np.arange(self.coordinates.shape[1])
        return np.repeat(np.arange(len(self.levels)), np.diff(feature_starts(self.levels)))

    @cached_property
    def schema(self) -> Schema:
        """What makes new rows match these."""
        given = np.where(self.filled, np.nan, self.values) if self.filled.any() else self.values
        metric = self.geometry.metric
        filling = Filling(metric, given[:0]) if self.reduction else fit_filling(given, metric)
        return Schema(
            columns=self.columns,
            levels=self.levels,
            positions=self.positions,
            width=len(self.names),
            named=are_names(self.names),
            decimal=self.cells.decimal,
            filling=filling,
            geometry=self.geometry,
            reduction=self.reduction,
        )
