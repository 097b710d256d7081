"""One input column, and the reading of its cells by a `Coding`."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csc_array

from ...pacing import paced
from ..cells import Cells, unique_names
from ..glances import Glance, block_of, glances
from ..messages import quote
from ..numerals import read_as
from ..text_column import Numerals
from .answers import is_no_answer, rank_of
from .categories import Categories, read_categories
from .coding import Coding, Role

_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")
_NO_ROWS = np.empty(0, np.intp)


@dataclass(eq=False)
class Column:
    """A column while its role is being decided, or while it is read."""

    position: int
    name: str
    frame: pd.DataFrame = field(repr=False)  # holds its cells, under its name
    numbers: NDArray[np.float64] | None = None  # its cells, if they were given as numbers
    block: NDArray[np.float64] | None = None  # of which `values` is the column at `slot`
    slot: int = 0

    numerals: Numerals | None = None  # its cells, if they were typed and have been parsed
    coding: Coding = Coding()  # noqa: RUF009, as it is immutable
    role: Role | None = None  # if not that of its kind
    reason: str = ""  # why it is left out, if it is
    stated: bool = False
    source: str = ""  # the column that it only repeats
    finding: str = ""  # the reason that its values gave, if the user's has replaced it

    def __post_init__(self) -> None:
        self.values: np.ndarray = np.empty(0) if self.numbers is None else self.numbers
        self.unread = _NO_ROWS

    def read(self, coding: Coding) -> None:
        """Set `values`, and list in `unread` the filled cells that the coding has no place for.

        Values are numbers or NaN. For a coding with `levels` they are positions in those and the
        echoes, or -1. Other categories, dates and text keep what values they had.
        """
        self.coding = coding
        given = self.values
        if coding.levels:
            self.values = self.categories.among(coding.levels + coding.echoes)
            self.unread = np.flatnonzero(self.values < 0)
        elif coding.kind == "ordered":
            self.values, self.unread = self._ranks()
        elif coding.kind == "number" or coding.answers:
            self.values, self.unread = self._numbers()
        if self.values is not given:
            self._forget()
        if coding.placeholders:
            self.blank(np.isin(self.values, coding.placeholders))

    def blank(self, rows: np.ndarray) -> None:
        self.values = self.values.copy()
        self.values[rows] = np.nan
        self._forget()

    def _forget(self) -> None:
        """Drop what was known of the values before they changed."""
        self.block = None
        vars(self).pop("glance", None)

    def _ranks(self) -> tuple[np.ndarray, np.ndarray]:
        codes, texts = self.categories
        ranks = np.array([rank_of(text, self.coding) for text in texts], float)
        is_odd = np.isnan(ranks) & ~np.array([is_no_answer(text) for text in texts], bool)
        return ranks[codes], np.flatnonzero(is_odd[codes])

    def _numbers(self) -> tuple[np.ndarray, np.ndarray]:
        if self.numbers is not None:
            return self.numbers, _NO_ROWS
        if self.cells.dtype.kind == "m":
            return self.cells.dt.total_seconds().to_numpy(float), _NO_ROWS
        self.numerals = self.numerals or read_as(self.cells, self.coding.mark, self.coding.unit)
        values = self.numerals.values
        mistyped = self.numerals.mistyped
        if self.coding.answers and mistyped.size:
            values = np.where(np.isnan(values), self._ranks()[0], values)
            mistyped = mistyped[np.isnan(values[mistyped])]
        return values, mistyped

    @property
    def is_numeric(self) -> bool:
        """Whether its cells are numbers, even if they may be codes."""
        return self.numbers is not None or self.numerals is not None

    @cached_property
    def cells(self) -> pd.Series:
        return self.frame[self.name]

    @cached_property
    def categories(self) -> Categories:
        return read_categories(self.cells)

    @cached_property
    def glance(self) -> Glance:
        return glances(self.values[:, None].astype(float, copy=False))[0]

    @cached_property
    def words(self) -> str:
        """Its name in lower-case words: "customer id" for CustomerID or customer_id."""
        return " ".join(_WORD.findall(_HUMP.sub(" ", self.name))).lower()

    def content(self) -> bytes:
        """What equal columns have in common."""
        return (self.values + 0.0).tobytes()  # adding 0 turns -0.0 into 0.0

    def leave_out(self, reason: str, role: Role | None = None, source: str = "") -> None:
        self.reason = reason
        self.role = role
        self.source = source


class SparseColumn(Column):
    """The column at `slot` of a sparse `matrix`. Its `values` are made anew on each use."""

    is_numeric = True
    unread = _NO_ROWS

    def __init__(self, position: int, name: str, matrix: csc_array, slot: int) -> None:
        self.position = position
        self.name = name
        self.matrix = matrix
        self.slot = slot

    def read(self, coding: Coding) -> None:
        self.coding = coding

    @property
    def values(self) -> NDArray[np.float64]:  # type: ignore[override]
        values = np.zeros(self.matrix.shape[0])
        rows, stored = self._stored()
        values[rows] = stored
        return values

    @property
    def cells(self) -> pd.Series:
        return pd.Series(self.values)

    def content(self) -> bytes:
        return b"".join(part.tobytes() for part in self._stored())

    def dense(self) -> Column:
        """Return a plain column, which takes any coding."""
        return Column(self.position, self.name, pd.DataFrame({self.name: self.values}), self.values)

    def _stored(self) -> tuple[np.ndarray, np.ndarray]:
        own = slice(*self.matrix.indptr[self.slot : self.slot + 2])
        return self.matrix.indices[own], self.matrix.data[own]


def split_columns(cells: Cells) -> tuple[pd.DataFrame, list[Column]]:
    """Return the frame with distinct names, and all columns, in which no text is read yet."""
    names = unique_names(cells.labels)
    sparse = cells.sparse
    positions = sparse.others.tolist() if sparse else range(len(names))
    frame = cells.frame.copy(deep=False)
    frame.columns = [names[position] for position in positions]
    columns = [Column(position, names[position], frame) for position in positions]

    dtypes = frame.dtypes.tolist()
    plain = [
        i for i, each in enumerate(dtypes) if isinstance(each, np.dtype) and each.kind in "iuf"
    ]
    block = block_of(frame, plain)
    for slot, (i, glance) in enumerate(zip(plain, glances(block), strict=True)):
        columns[i] = Column(positions[i], columns[i].name, frame, block[:, slot], block, slot)
        columns[i].glance = glance
    for column, dtype in paced(zip(columns, dtypes, strict=True)):
        if dtype.kind == "c":
            raise ValueError(f"Complex data not supported: column {quote(column.name)} is complex.")
        if dtype.kind in "biuf" and column.numbers is None:
            column.values = column.numbers = column.cells.to_numpy(float, na_value=np.nan)
    if not sparse:
        return frame, columns
    for slot, (position, glance) in paced(
        enumerate(zip(sparse.positions.tolist(), sparse.glances(), strict=True))
    ):
        columns.append(SparseColumn(position, names[position], sparse.matrix, slot))
        columns[-1].glance = glance
    return frame, sorted(columns, key=lambda column: column.position)


def read_by(column: Column, coding: Coding) -> Column:
    """Read a column by a fitted coding. A sparse one stays so if it is taken as it is."""
    if isinstance(column, SparseColumn) and (
        coding.levels or coding.placeholders or coding.kind == "ordered"
    ):
        column = column.dense()
    column.read(coding)
    return column
