"""Each input column as numbers or categories."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..pacing import paced, row_blocks
from .blocks import Glance, block_of, glances
from .categories import levels_of, read_categories
from .cells import Cells, quote, unique_names
from .numerals import Numerals, are_whole, read_numerals, sample

_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b|\d\d?:\d\d|\d\d? \w{3,9} \d{4}|\w{3,9} \d\d?, \d{4}"
)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")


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
    block: NDArray[np.float64] | None = None
    """The array of which `values` is the column at `slot`, if it has one."""
    slot: int = 0

    @cached_property
    def glance(self) -> Glance:
        return glances(self.values[:, None])[0]

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """Its categories, if it has any."""
        return () if self.cells is None else levels_of(self.cells)

    @cached_property
    def words(self) -> str:
        """Its name in lower-case words: "customer id" for CustomerID or customer_id."""
        return " ".join(_WORD.findall(_HUMP.sub(" ", self.name))).lower()


def features_of(
    columns: Sequence[Column], levels: Sequence[tuple[str, ...]], frame: pd.DataFrame
) -> NDArray[np.float64]:
    """What stands for the columns in distances: their values, or a 0 or 1 for each category."""
    starts = np.cumsum([0, *(len(each) or 1 for each in levels)]).tolist()
    values, block, places, slots = np.empty((len(frame), starts[-1])), None, [], []
    for column, own, start in paced(zip(columns, levels, starts, strict=False)):
        if own:
            values[:, start : start + len(own)] = read_categories(frame[column.name]).indicators(own)
            continue
        _check_numbers(column, len(frame))
        if column.block is None:
            values[:, start] = column.values
        else:
            block = column.block
            places.append(start)
            slots.append(column.slot)
    if block is None:
        return values
    if block.shape == values.shape and slots == list(range(starts[-1])):
        return block
    targets = slice(None) if len(places) == starts[-1] else np.array(places)
    sources = np.array(slots)
    for rows in row_blocks(*values.shape):
        values[rows, targets] = block[rows].take(sources, axis=1)
    return values


def _check_numbers(column: Column, n_rows: int) -> None:
    if len(column.values) != n_rows:
        raise ValueError(f"Column {quote(column.name)} holds {column.reason}, not numbers.")
    if column.glance.low == -np.inf or column.glance.high == np.inf:
        raise ValueError(
            f"Column {column.name!r} has an infinite value (inf) in data row "
            f"{np.isinf(column.values).argmax() + 1:,}. Correct it, blank it or leave the column out."
        )


def describe(cells: Cells) -> tuple[pd.DataFrame, list[Column]]:
    """The frame with distinct names and real numbers, and its columns, judged by type alone."""
    frame = cells.frame.copy(deep=False)
    frame.columns = names = unique_names(frame.columns.tolist())
    numerals = read_numerals(replace(cells, frame=frame))
    clean = {
        names[position]: _narrowed(numbers.values)
        for position, numbers in paced(numerals.items())
        if not (numbers.n_codes or numbers.mistyped.size)
    }
    if clean:
        typed = {name: clean[name] if name in clean else frame[name] for name in names}
        frame = pd.DataFrame(typed, frame.index)
    return frame, _columns(frame, names, numerals)


def _narrowed(values: NDArray[np.float64]) -> np.ndarray:
    return values.astype(np.int64) if are_whole(values) and (abs(values) < 2**53).all() else values


def _columns(frame: pd.DataFrame, names: list[str], numerals: dict[int, Numerals]) -> list[Column]:
    dtypes = enumerate(frame.dtypes.tolist())
    plain = [p for p, dtype in dtypes if isinstance(dtype, np.dtype) and dtype.kind in "iuf"]
    block, found = block_of(frame, plain), {}
    for slot, (position, glance) in enumerate(zip(plain, glances(block), strict=True)):
        found[position] = Column(position, names[position], block[:, slot], block=block, slot=slot)
        found[position].glance, found[position].levels = glance, ()
    return [
        found.get(position) or _column(position, frame[name], numerals.get(position))
        for position, name in paced(enumerate(names))
    ]


def _column(position: int, cells: pd.Series, numerals: Numerals | None) -> Column:
    name, kind = cells.name, cells.dtype.kind
    if numerals:
        return _from_text(position, cells, numerals)
    if kind == "c":
        raise ValueError(f"Complex data not supported: column {quote(name)} is complex.")
    if kind in "biuf":
        values = cells.to_numpy(float, na_value=np.nan)
        return Column(position, name, values, "true/false" if kind == "b" else None)
    if cells.array.isna().all():
        return Column(position, name, np.full(len(cells), np.nan))
    return _from_other(position, cells)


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
    examples = sample(cells)
    n_dates = sum(count for cell, count in examples.items() if _DATE.match(cell))
    if cells.dtype.kind in "mM" or 2 * n_dates > examples.total():
        column.reason = "dates"
    elif set(map(str.lower, examples)) == {"true", "false"}:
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
