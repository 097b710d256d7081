"""`Table`: the numbers to cluster, and where in the user's data they came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..geometry import Geometry, fit_distances, fit_places
from ..limits import check_magnitude, check_shape
from ..options import Metric
from ..pacing import paced
from .cells import Cells, listing
from .choosing import Choice, choose
from .columns import describe, features_of
from .files import Source, cells_of, read_cells
from .filling import fill_gaps, fit_filling
from .measurements import placeholder_note
from .metrics import mirrored
from .schema import Schema, has_enough, has_names

MIN_ROWS = 3


@dataclass(frozen=True, eq=False)
class Table:
    """Data made ready for clustering. Build one with `as_table`."""

    values: NDArray[np.float64] = field(repr=False)
    """Read-only, C-ordered and finite, of shape (kept rows, features). Gaps are filled."""
    filled: NDArray[np.bool_] = field(repr=False)
    """Marks the cells of `values` that were gaps."""
    searched: NDArray[np.bool_] = field(repr=False)
    """Marks the rows of `values` that are complete enough to decide the clusters."""
    geometry: Geometry = field(repr=False)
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
    frame: pd.DataFrame = field(repr=False)
    """All rows and columns with the user's index; names are distinct strings."""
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
    def features(self) -> list[str]:
        """A name for each column of `values`: a numeric column, or one category of a column."""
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
        if not any(self.levels):
            return np.arange(self.coordinates.shape[1])
        return np.repeat(np.arange(len(self.levels)), [len(each) or 1 for each in self.levels])

    @cached_property
    def schema(self) -> Schema:
        """What makes new rows match these."""
        given = np.where(self.filled, np.nan, self.values) if self.filled.any() else self.values
        filling = fit_filling(given, self.geometry.metric)
        layout = self.frame.shape[1], has_names(self.frame), self.cells.decimal
        return Schema(self.columns, self.levels, self.positions, *layout, filling, self.geometry)


def as_table(
    data: Any,
    columns: Any = None,
    *,
    exclude: Any = None,
    metric: str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
) -> Table:
    """Pick the numbers to cluster out of an array, rows, a frame, a path or an `Upload`.

    `columns`, `exclude` and `metric` are those of `find_k`; a `Table` keeps those that are not
    given again. `sheet` and `decimal` are those of `read_table`.

    >>> table = as_table({"id": [7, 8, 9], "kind": list("abc"), "mass": [1.5, 2.0, 9.0]})
    >>> table.columns, table.left_out
    (('mass',), (('id', 'row id'), ('kind', 'text')))
    """
    choice = data.choice if isinstance(data, Table) else Choice()
    if columns is not None:
        choice = choice._replace(columns=_keys(columns), exclude=())
    if exclude is not None:
        choice = choice._replace(exclude=_keys(exclude))
    choice = choice._replace(metric=metric or choice.metric)
    if choice.metric not in get_args(Metric):
        raise ValueError(f"metric must be one of {listing(get_args(Metric))}, not {metric!r}.")
    if isinstance(data, Table) and repr(choice) == repr(data.choice):
        return data
    return _build(cells_of(data, sheet, decimal), choice)


def _keys(given: Any) -> tuple[Any, ...]:
    return tuple(given) if np.iterable(given) and not isinstance(given, str) else (given,)


def read_table(
    source: Source, sheet: str | int | None = None, *, decimal: str | None = None
) -> pd.DataFrame:
    """Read delimited text, a workbook, parquet or npy, from a path or an `Upload`.

    Columns of numbers become numeric. Codes such as 007 and columns with a mistyped cell stay
    text, so that nothing is lost. To export cells exactly as typed, hand the source itself to
    `as_table` or `find_k`.

    `sheet` is a workbook's sheet, by name or position. `decimal` is "." or ",", needed only
    when nothing in the file settles what 1,234 means.

    >>> from paretok_widgets.tables import Upload
    >>> read_table(Upload("birds.csv", b"ring;mass\\n007;1,5\\n012;2,25\\n"))
      ring  mass
    0  007  1.50
    1  012  2.25
    """
    return describe(read_cells(source, sheet, decimal))[0]


def _build(cells: Cells, choice: Choice) -> Table:
    n_rows, n_columns = cells.frame.shape
    if n_rows and not n_columns:
        raise ValueError(
            f"The data has no columns: 0 feature(s) (shape=({n_rows}, 0)) while a minimum of 1 "
            "is required."
        )
    _check_enough(n_rows, "There are too few rows" if n_rows else "The data is empty")
    frame, columns = describe(cells)
    used, metric, pair = choose(columns, frame, cells.frame.columns, choice)
    check_shape(n_rows, sum(len(column.levels) or 1 for column in used))

    levels = tuple(column.levels for column in used)
    values = features_of(used, levels, frame)
    check_magnitude(np.array([(0, 1) if column.levels else column.glance[:2] for column in used]))
    values = mirrored(values) if metric == "precomputed" else values
    gappy = [column.name for column in used if not column.levels and column.glance.n_known < n_rows]
    kept = has_enough(values, len(used)) if gappy else np.ones(n_rows, bool)
    if not kept.all():
        cause = f"Missing (NaN) or mistyped values in {listing(gappy)} leave too few rows"
        _check_enough(kept.sum(), cause)
        values = values[kept]

    geometry = Geometry(metric)
    if pair:
        starts = np.cumsum([0, *(len(column.levels) or 1 for column in used)])
        geometry = fit_places(values, tuple(int(starts[used.index(column)]) for column in pair))
        values = geometry.unwrap(values)
    filled, searched = np.zeros(values.shape, bool), np.ones(len(values), bool)
    if gappy and (filled := np.isnan(values)).any():
        values, searched = fill_gaps(values, metric)
    if metric == "precomputed":
        geometry = fit_distances(values, np.flatnonzero(kept))

    notes = [note for column in paced(used) for note in (column.note, placeholder_note(column)) if note]
    return Table(
        values=values,
        filled=filled,
        searched=searched,
        geometry=geometry,
        choice=choice,
        columns=tuple(column.name for column in used),
        levels=levels,
        positions=tuple(column.position for column in used),
        left_out=tuple((column.name, column.reason) for column in columns if column.reason),
        kept=kept,
        frame=frame,
        notes=(*cells.notes, *notes),
        cells=cells,
    )


def _check_enough(n_rows: int, cause: str) -> None:
    if n_rows < MIN_ROWS:
        raise ValueError(f"{cause}: at least {MIN_ROWS} rows are needed, not {n_rows}.")
