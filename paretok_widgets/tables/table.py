"""`Table`: the numbers to cluster, and where in the user's data they came from."""

import os
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Cells, listing, quote, unique_names
from .columns import Column, choose_measurements, choose_named, describe, placeholder_note
from .files import Source, Upload, read_cells
from .memory import to_frame
from .numerals import Numerals, are_whole, read_numerals

MIN_ROWS = 3


@dataclass(frozen=True, eq=False)
class Table:
    """Data made ready for clustering. Build one with `as_table`."""

    values: NDArray[np.float64] = field(repr=False)
    """Read-only, C-ordered and finite, of shape (kept rows, used columns)."""
    columns: tuple[str, ...]
    """Names of the columns used, as in `frame`."""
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
    if isinstance(data, Table):
        return data if columns is None else _build(data.cells, columns)
    if isinstance(data, str | os.PathLike | Upload):
        return _build(read_cells(data, sheet, decimal), columns)
    return _build(Cells(to_frame(data), decimal=decimal), columns)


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
    values, kept = _complete_rows(used)
    notes = [note for column in used for note in (column.note, placeholder_note(column)) if note]
    return Table(
        values=values,
        columns=tuple(column.name for column in used),
        positions=tuple(column.position for column in used),
        left_out=tuple((column.name, column.reason) for column in columns if column.reason),
        kept=kept,
        frame=frame,
        notes=(*cells.notes, *notes),
        cells=cells,
    )


def _complete_rows(used: list[Column]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    by_column = np.array([column.values for column in used])
    kept = np.isfinite(by_column).all(axis=0)
    if kept.all():
        return np.ascontiguousarray(by_column.T), kept
    if (infinite := np.isinf(by_column)).any():
        index, row = np.unravel_index(infinite.argmax(), infinite.shape)
        raise ValueError(
            f"Column {quote(used[index].name)} has an infinite value (inf) in data row "
            f"{row + 1:,}. Correct it, blank it or leave the column out."
        )
    gappy = listing(column.name for column in used if np.isnan(column.values).any())
    _check_enough(
        int(kept.sum()), f"Missing (NaN) or mistyped values in {gappy} leave too few rows"
    )
    return np.ascontiguousarray(by_column.T[kept]), kept


def _check_enough(n_rows: int, cause: str) -> None:
    if n_rows < MIN_ROWS:
        raise ValueError(f"{cause}: at least {MIN_ROWS} rows are needed (n_samples={n_rows}).")
