"""`Table`: the numbers to cluster, and where in the user's data they came from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..limits import check_shape
from .categories import indicators
from .cells import Cells, default_names, listing, quote, unique_names
from .choosing import choose_measurements, choose_named, placeholder_note
from .columns import Column, describe
from .files import Source, Upload, read_cells
from .memory import to_frame
from .numerals import Numerals, are_whole, read_numerals

MIN_ROWS = 3


@dataclass(frozen=True, eq=False)
class Table:
    """Data made ready for clustering. Build one with `as_table`."""

    values: NDArray[np.float64] = field(repr=False)
    """Read-only, C-ordered and finite, of shape (kept rows, features)."""
    columns: tuple[str, ...]
    """Names of the columns used, as in `frame`."""
    levels: tuple[tuple[str, ...], ...]
    """The categories of each of those columns; none for a numeric one."""
    positions: tuple[int, ...]
    """Where those columns stand in the input."""
    left_out: tuple[tuple[str, str], ...]
    """(name, reason) for every other column."""
    kept: NDArray[np.bool_] = field(repr=False)
    """For each input row, False if it was left out for a missing value."""
    frame: pd.DataFrame = field(repr=False)
    """All rows and columns with the user's index; names are distinct strings."""
    notes: tuple[str, ...]
    """Sentences about anything else that the user should know."""
    cells: Cells = field(repr=False)
    """The input as it was typed, for exports."""

    def __post_init__(self) -> None:
        self.values.flags.writeable = False
        self.kept.flags.writeable = False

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
        return [
            f"{name}: {level}" if level else name
            for name, levels in zip(self.columns, self.levels, strict=True)
            for level in levels or [""]
        ]

    @property
    def sources(self) -> NDArray[np.int64]:
        """For each feature, the position in `columns` of the column that it comes from."""
        return np.repeat(np.arange(len(self.levels)), [len(each) or 1 for each in self.levels])


def as_table(
    data: Any, columns: Any = None, *, sheet: str | int | None = None, decimal: str | None = None
) -> Table:
    """Pick the numbers to cluster out of an array, rows, a frame, a path or an `Upload`.

    `columns` (names or positions) replaces the automatic choice. `sheet` and `decimal` are
    those of `read_table`.

    >>> table = as_table({"id": [7, 8, 9], "kind": list("abc"), "mass": [1.5, 2.0, 9.0]})
    >>> table.columns, table.left_out
    (('mass',), (('id', 'row id'), ('kind', 'text')))
    """
    if isinstance(data, Table) and columns is None:
        return data
    return _build(_cells_of(data, sheet, decimal), columns)


def matching_values(table: Table, data: Any) -> NDArray[np.float64]:
    """The features of `table` for the rows of other `data`, with NaN where a number is missing."""
    frame, numerals = _interpret(_cells_of(data, None, table.cells.decimal))
    found, features = describe(frame, numerals), []
    for position, levels in zip(_matching_positions(table, frame), table.levels, strict=True):
        column = found[position]
        if levels:
            features.append(indicators(frame.iloc[:, position], levels))
        elif len(column.values) == len(frame):
            features.append(column.values[None])
        elif frame.iloc[:, position].isna().all():
            features.append(np.full((1, len(frame)), np.nan))
        else:
            raise ValueError(f"Column {quote(column.name)} holds {column.reason}, not numbers.")
        _check_finite(column)
    return np.vstack(features).T


def _matching_positions(table: Table, frame: pd.DataFrame) -> Sequence[int]:
    width = frame.shape[1]
    if _has_names(frame) and _has_names(table.frame):
        if missing := [name for name in table.columns if name not in frame]:
            raise ValueError(f"The new rows have no column {listing(missing)}.")
        return frame.columns.get_indexer(table.columns)
    if width == len(table.columns):
        return range(width)
    if width == table.frame.shape[1]:
        return table.positions
    raise ValueError(
        f"New rows must have the {len(table.columns):,} columns that were used, not {width:,}."
    )


def _has_names(frame: pd.DataFrame) -> bool:
    width = frame.shape[1]
    return list(frame.columns) not in (default_names(width), [*map(str, range(width))])


def _cells_of(data: Any, sheet: str | int | None, decimal: str | None) -> Cells:
    if isinstance(data, Table):
        return data.cells
    if isinstance(data, str | os.PathLike | Upload):
        return read_cells(data, sheet, decimal)
    return Cells(to_frame(data), decimal=decimal)


def read_table(
    source: Source, sheet: str | int | None = None, *, decimal: str | None = None
) -> pd.DataFrame:
    """Read delimited text, a workbook, parquet or npy, from a path or an `Upload`.

    Columns of numbers become numeric. Codes such as 007 and columns with a mistyped cell stay
    text, so that nothing is lost. To export cells exactly as typed, hand the source itself to
    `as_table` or `find_k`.

    `sheet` is a workbook's sheet, by name or position. `decimal` is "." or ",", needed only
    when nothing in the file settles what 1,234 means.

    >>> read_table(Upload("birds.csv", b"ring;mass\\n007;1,5\\n012;2,25\\n"))
      ring  mass
    0  007  1.50
    1  012  2.25
    """
    return _interpret(read_cells(source, sheet, decimal))[0]


def _interpret(cells: Cells) -> tuple[pd.DataFrame, dict[int, Numerals]]:
    """The frame with distinct names and real numbers, and what was read from its text."""
    frame = cells.frame.copy(deep=False)
    frame.columns = unique_names(frame.columns)
    numerals = read_numerals(replace(cells, frame=frame))
    clean = {
        position: _narrowed(numbers.values)
        for position, numbers in numerals.items()
        if not (numbers.n_codes or numbers.mistyped.size)
    }
    if clean:
        columns = {
            name: clean[position] if position in clean else frame[name]
            for position, name in enumerate(frame.columns)
        }
        frame = pd.DataFrame(columns, index=frame.index)
    return frame, numerals


def _narrowed(values: NDArray[np.float64]) -> NDArray[Any]:
    return values.astype(np.int64) if are_whole(values) and (abs(values) < 2**53).all() else values


def _build(cells: Cells, wanted: Any) -> Table:
    n_rows, n_columns = cells.frame.shape
    if n_rows and not n_columns:
        raise ValueError(
            f"The data has no columns: 0 feature(s) (shape=({n_rows}, 0)) while a minimum of 1 "
            "is required."
        )
    _check_enough(n_rows, "There are too few rows" if n_rows else "The data is empty")
    frame, numerals = _interpret(cells)
    columns = describe(frame, numerals)
    if wanted is None:
        used = choose_measurements(columns)
    else:
        used = choose_named(columns, cells.frame.columns, wanted)
    check_shape(n_rows, sum(len(column.levels) or 1 for column in used))
    values, kept = _complete_rows(used)
    notes = [note for column in used for note in (column.note, placeholder_note(column)) if note]
    return Table(
        values=values,
        columns=tuple(column.name for column in used),
        levels=tuple(column.levels for column in used),
        positions=tuple(column.position for column in used),
        left_out=tuple((column.name, column.reason) for column in columns if column.reason),
        kept=kept,
        frame=frame,
        notes=(*cells.notes, *notes),
        cells=cells,
    )


def _complete_rows(used: list[Column]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    by_column = np.vstack([column.features for column in used])
    kept = np.asarray(np.isfinite(by_column).all(axis=0))
    if kept.all():
        return np.ascontiguousarray(by_column.T), kept
    for column in used:
        _check_finite(column)
    gappy = listing(column.name for column in used if np.isnan(column.values).any())
    _check_enough(
        int(kept.sum()), f"Missing (NaN) or mistyped values in {gappy} leave too few rows"
    )
    return np.ascontiguousarray(by_column.T[kept]), kept


def _check_finite(column: Column) -> None:
    if (infinite := np.isinf(column.values)).any():
        raise ValueError(
            f"Column {quote(column.name)} has an infinite value (inf) in data row "
            f"{infinite.argmax() + 1:,}. Correct it, blank it or leave the column out."
        )


def _check_enough(n_rows: int, cause: str) -> None:
    if n_rows < MIN_ROWS:
        raise ValueError(f"{cause}: at least {MIN_ROWS} rows are needed, not {n_rows}.")
