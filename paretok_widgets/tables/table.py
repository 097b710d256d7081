"""`Table`: the numbers to cluster, and where in the user's data they came from."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..preparation.filling import Filling, fit_filling
from ..preparation.geometry import Geometry
from ..preparation.reduction import Reduction
from ..preparation.scaling import Weighing
from .cells import Cells
from .columns.choice import Choice
from .columns.coding import Field
from .encoding import feature_starts
from .schema import Schema, are_names
lazy from ..preparation.relevance import unrelated_codes

MIN_ROWS = 3  # two rows have only one distance, and nothing to compare it with
_BY_ANGLE = ("cosine", "correlation")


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
    fields: tuple[Field, ...] = field(repr=False)
    """What was decided about each of the input's columns."""
    used: tuple[Field, ...] = field(repr=False)
    """Those that have a say in the clusters, in the order of their features."""
    kept: NDArray[np.bool_] = field(repr=False)
    """For each input row, False if it was left out for lacking half of its values."""
    dense: pd.DataFrame = field(repr=False)
    """`frame` without the columns that are kept sparse."""
    notes: tuple[str, ...]
    """Sentences about anything else that the user should know."""
    cells: Cells = field(repr=False)
    """The input as it was typed, for exports."""
    muted: tuple[int, ...] = field(default=(), repr=False)
    """Coordinates that say nothing about these rows, if they are a part of a larger table."""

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

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of all the input's columns: distinct strings."""
        return tuple(field.name for field in self.fields)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Names of the columns used."""
        return tuple(field.name for field in self.used)

    @cached_property
    def levels(self) -> tuple[tuple[str, ...], ...]:
        """The categories of each of those columns; none for one with a single feature."""
        return tuple(field.coding.levels for field in self.used)

    @cached_property
    def positions(self) -> tuple[int, ...]:
        """Where those columns stand in the input."""
        return tuple(field.position for field in self.used)

    @cached_property
    def left_out(self) -> tuple[tuple[str, str], ...]:
        """(name, reason) for every other column."""
        return tuple((field.name, field.reason) for field in self.fields if field.reason)

    @cached_property
    def name_column(self) -> str | None:
        """The column that names the rows. Without one, their numbers or the index do."""
        return next((field.name for field in self.fields if field.role == "name"), None)

    def row_names(self, positions: Any) -> list[str]:
        """Return what some rows are called. Without a name, a file's row has its number there."""
        numbers = self.cells.row_numbers
        labels = (self.dense.index if numbers is None else numbers)[positions].tolist()
        if self.name_column not in self.dense:
            return [str(label) for label in labels]
        typed = self.cells.frame.iloc[positions, self.dense.columns.get_loc(self.name_column)]
        names = typed.convert_dtypes().astype("string").fillna("").str.strip()
        return [name or str(label) for name, label in zip(names, labels, strict=True)]

    @property
    def title(self) -> str:
        """The name of the file or upload. Data in memory has none."""
        return self.cells.name

    @property
    def stem(self) -> str:
        """The `title` without its ending, or "table", to name other files after."""
        return Path(self.title).stem or "table"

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
        names = self._unreduced
        weights = np.abs(self.reduction.axes.T) * self.reduction.spread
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
        return np.repeat(np.arange(len(self.levels)), np.diff(feature_starts(self.used)))

    @cached_property
    def weighing(self) -> Weighing:
        """The `sources`, and the weights that the user gave and no reduction has applied."""
        sources = self.sources
        weights = np.full(len(sources), np.nan)
        if not self.distances_are_set:
            weights = np.array([field.weight for field in self.used], float)[sources]
        weights[list(self.muted)] = 0
        return Weighing(sources, weights)

    @property
    def distances_are_set(self) -> bool:
        """Whether the coordinates no longer stand for single columns, and may not be rescaled."""
        return bool(self.reduction) or self.geometry.sets_distances(self.values.shape[1])

    def codes_among(self, rows: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Mark the coordinates that are unrelated codes in these rows, and were not asked for."""
        if self.distances_are_set or self.choice.scale != "auto" or self.metric in _BY_ANGLE:
            return np.zeros(len(self.sources), bool)
        are_settled = [f.stated or f.coding.width > 1 or f.role == "ordered" for f in self.used]
        doubtful = ~np.array(are_settled)[self.sources]
        doubtful[list(self.geometry.place)] = False
        return unrelated_codes(self.coordinates if rows.all() else self.coordinates[rows], doubtful)

    @cached_property
    def schema(self) -> Schema:
        """What makes new rows match these."""
        given = np.where(self.filled, np.nan, self.values) if self.filled.any() else self.values
        metric = self.geometry.metric
        filling = Filling(metric, given[:0]) if self.reduction else fit_filling(given, metric)
        return Schema(
            fields=self.used,
            width=len(self.names),
            named=are_names(self.names),
            delimiter=self.cells.delimiter or "",
            filling=filling,
            geometry=self.geometry,
            reduction=self.reduction,
        )
