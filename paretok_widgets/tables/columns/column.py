"""Each input column as numbers or categories."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csc_array

from ..cells import Cells, unique_names
from ..glances import Glance, block_of, glances
from ..messages import quote
from ..numerals import Numerals, are_whole, read_numerals, sample
from ..pacing import paced
from .categories import levels_of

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

    @property
    def is_numeric(self) -> bool:
        return bool(self.values.size)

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

    def content(self) -> bytes:
        """What equal columns have in common."""
        return (self.values + 0.0).tobytes()  # adding 0 turns -0.0 into 0.0


class SparseColumn(Column):
    """The column at `slot` of a sparse `matrix`. Its `values` are made anew on each use."""

    is_numeric, levels = True, ()

    def __init__(self, position: int, name: str, matrix: csc_array, slot: int) -> None:
        self.position, self.name, self.matrix, self.slot = position, name, matrix, slot

    @property
    def values(self) -> NDArray[np.float64]:  # type: ignore[override]
        values, (rows, stored) = np.zeros(self.matrix.shape[0]), self._stored()
        values[rows] = stored
        return values

    def content(self) -> bytes:
        return b"".join(part.tobytes() for part in self._stored())

    def _stored(self) -> tuple[np.ndarray, np.ndarray]:
        own = slice(*self.matrix.indptr[self.slot : self.slot + 2])
        return self.matrix.indices[own], self.matrix.data[own]


def describe(cells: Cells) -> tuple[pd.DataFrame, list[Column]]:
    """The frame with distinct names and real numbers, and all columns, judged by type alone."""
    names = unique_names(cells.labels)
    if not (sparse := cells.sparse):
        return _describe_frame(cells, names)
    frame, columns = _describe_frame(cells, [names[position] for position in sparse.others])
    for column, position in zip(columns, sparse.others.tolist(), strict=True):
        column.position = position
    for slot, (position, glance) in paced(
        enumerate(zip(sparse.positions.tolist(), sparse.glances(), strict=True))
    ):
        columns.append(SparseColumn(position, names[position], sparse.matrix, slot))
        columns[-1].glance = glance
    return frame, sorted(columns, key=lambda column: column.position)


def _describe_frame(cells: Cells, names: list[str]) -> tuple[pd.DataFrame, list[Column]]:
    frame = cells.frame.copy(deep=False)
    frame.columns = names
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
