"""Each input column as numbers or categories."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .categories import indicators, levels_of
from .cells import Cells, quote, unique_names
from .numerals import Numerals, are_whole, read_numerals, sample

_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b|\d\d?:\d\d|\d\d? \w{3,9} \d{4}|\w{3,9} \d\d?, \d{4}"
)


@dataclass(eq=False)
class Column:
    """One input column. `reason` says why it is left out, if it is."""

    position: int
    name: str
    values: NDArray[np.float64]
    """Empty for a column that cannot be read as numbers."""
    reason: str | None = None
    note: str | None = None
    cells: pd.Series | None = None
    """For a column of text or categories."""

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """Its categories, if it has any."""
        return () if self.cells is None else levels_of(self.cells)

    @cached_property
    def words(self) -> str:
        """Its name in lower-case words: "customer id" for CustomerID or customer_id."""
        parted = re.sub("([a-z])([A-Z])", r"\1 \2", self.name)
        return " ".join(re.findall(r"[^\W_]+", parted)).lower()

    @property
    def features(self) -> NDArray[np.float64]:
        """What stands for it in distances: its values, or a row for each category."""
        if (infinite := np.isinf(self.values)).any():
            raise ValueError(
                f"Column {self.name!r} has an infinite value (inf) in data row "
                f"{infinite.argmax() + 1:,}. Correct it, blank it or leave the column out."
            )
        return indicators(self.cells, self.levels) if self.levels else self.values[None]


def describe(cells: Cells) -> tuple[pd.DataFrame, list[Column]]:
    """The frame with distinct names and real numbers, and its columns, judged by type alone."""
    frame = cells.frame.copy(deep=False)
    frame.columns = unique_names(frame.columns)
    numerals = read_numerals(replace(cells, frame=frame))
    clean = {
        frame.columns[position]: _narrowed(numbers.values)
        for position, numbers in numerals.items()
        if not (numbers.n_codes or numbers.mistyped.size)
    }
    if clean:
        frame = pd.DataFrame({name: clean.get(name, frame[name]) for name in frame}, frame.index)
    return frame, _columns(frame, numerals)


def _narrowed(values: NDArray[np.float64]) -> np.ndarray:
    return values.astype(np.int64) if are_whole(values) and (abs(values) < 2**53).all() else values


def _columns(frame: pd.DataFrame, numerals: dict[int, Numerals]) -> list[Column]:
    columns = []
    for position, (name, cells) in enumerate(frame.items()):
        kind = cells.dtype.kind
        if position in numerals:
            column = _from_text(position, cells, numerals[position])
        elif kind == "c":
            raise ValueError(f"Complex data not supported: column {quote(name)} is complex.")
        elif kind not in "biuf" and cells.isna().all():
            column = Column(position, name, np.full(len(cells), np.nan))
        elif kind in "biuf":
            values = cells.to_numpy(float, na_value=np.nan)
            column = Column(position, name, values, "true/false" if kind == "b" else None)
        else:
            column = _from_other(position, cells)
        columns.append(column)
    return columns


def _from_text(position: int, cells: pd.Series, numerals: Numerals) -> Column:
    reason = "id codes" if numerals.n_codes > 1 else None  # a single 05 is a slip
    column = Column(position, cells.name, numerals.values, reason)
    n_bad, n_good = len(numerals.mistyped), np.count_nonzero(~np.isnan(numerals.values))
    if not n_bad:
        return column
    if n_bad >= n_good:
        return _from_other(position, cells)
    first = numerals.mistyped[0]
    count = "1 cell that is not a number" if n_bad == 1 else f"{n_bad:,} cells that are not numbers"
    column.note = (
        f"Column {quote(cells.name)} has {count} ({quote(cells.iloc[first])} in data row "
        f"{first + 1:,}), counted as missing."
    )
    if n_bad > max(2, n_good / 4):
        column.reason = f"numbers mixed with text such as {quote(cells.iloc[first])}"
    return column


def _from_other(position: int, cells: pd.Series) -> Column:
    column = Column(position, cells.name, np.empty(0), "text")
    examples = [cell.strip().lower() for cell in sample(cells)]
    if cells.dtype.kind in "mM" or 2 * sum(bool(_DATE.match(c)) for c in examples) > len(examples):
        column.reason = "dates"
    elif set(examples) == {"true", "false"}:
        words = cells.astype(str).str.strip().str.lower()
        column.values = words.map({"true": 1.0, "false": 0.0}).to_numpy(float)
        column.reason = "true/false"
    elif isinstance(cells.dtype, pd.CategoricalDtype):
        column.reason, column.cells = "categories", cells
        if cells.cat.categories.dtype.kind in "iuf":  # in case there are too many to be categories
            column.values = cells.astype(float).to_numpy()
    else:
        column.cells = cells
    return column
