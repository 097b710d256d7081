"""The user's rows before anything is made of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .sparse import SparseColumns

Columns = Mapping[str, ArrayLike]  # by name: a value for each row, or one for all


@dataclass(frozen=True, eq=False)
class Sheet:
    """Where cells stand in a workbook, so that an export can look up their number formats."""

    workbook: bytes = field(repr=False)
    name: str
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]

    def take(self, rows: ArrayLike, columns: ArrayLike) -> Self:
        rows, columns = np.asarray(rows, np.intp), np.asarray(columns, np.intp)
        return replace(self, rows=self.rows[rows], columns=self.columns[columns])


@dataclass(frozen=True, eq=False)
class Cells:
    """Rows as they were given: for a text file, every cell as it was typed."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    delimiter: str | None = None
    decimal: str | None = None
    """The decimal mark, where the user stated it."""
    path: Path | None = None
    format: str = "csv"
    """The format of export that is most like the input."""
    sheet: Sheet | None = None
    sparse: SparseColumns | None = None
    """Further columns, which `frame` lacks."""
    name: str = ""
    """Of the file or upload, without its folder."""
    row_numbers: NDArray[np.intp] | None = None
    """Of each row, as a spreadsheet shows them: from 1, with all that was skipped counted."""
    marks: Mapping[int, str] = field(default_factory=dict)
    """The decimal marks by which a model has read some columns, by position."""

    @property
    def is_file(self) -> bool:
        return bool(self.path or self.delimiter or self.sheet)

    @property
    def labels(self) -> Sequence[Any]:
        """Of all the columns."""
        if not self.sparse:
            return self.frame.columns.tolist()
        return self.sparse.labels or default_names(self.sparse.width)


def default_names(n_columns: int) -> list[str]:
    """Names for columns that have none; the number is the column's position."""
    return [f"x{position}" for position in range(n_columns)]


def unique_names(labels: Iterable[object]) -> list[str]:
    """A distinct, one-line name for each column.

    >>> unique_names(["", " mass ", "mass", 7])
    ['Unnamed: 0', 'mass', 'mass_2', '7']
    """
    copies: dict[str, int] = {}
    for position, label in enumerate(labels):
        name = stem = " ".join(str(label).split()) or f"Unnamed: {position}"
        while name in copies:
            copies[stem] += 1
            name = f"{stem}_{copies[stem]}"
        copies[name] = 1
    return list(copies)


def with_columns(frame: pd.DataFrame, added: Columns) -> pd.DataFrame:
    """The frame with more columns at its end. A name that is taken gets a number."""
    names = unique_names([*frame.columns, *added])[frame.shape[1] :]
    columns = (np.broadcast_to(values, len(frame)) for values in added.values())
    more = pd.DataFrame(dict(zip(names, columns, strict=True)), frame.index)
    return pd.concat([frame, more], axis=1)
