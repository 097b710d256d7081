"""What is wrong with each new row."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..limits import LARGEST
from ..pacing import paced
from .columns.column import Column, SparseColumn
from .columns.metrics import DEGREES
from .messages import counted, quote

_MOST_TOLD = 4  # for one row


class Fault(NamedTuple):
    """The same thing, in some rows of one column."""

    name: str
    rows: np.ndarray
    words: str  # that follow the column's name
    cells: pd.Series | None = None  # to quote in place of {} in those


class Problems(NamedTuple):
    faults: list[Fault]
    strange: np.ndarray  # marks the rows with a category or a value that no known row could have
    gappy: np.ndarray  # marks those that lack a value

    def sentences(self, kept: np.ndarray) -> np.ndarray:
        """Say for each row what was wrong and what was done, or nothing."""
        texts = np.full(len(kept), "", object)
        counts = np.zeros(len(kept), int)
        for name, rows, words, cells in paced(self.faults):
            told = rows[counts[rows] < _MOST_TOLD]
            counts[rows] += 1
            shown = [""] * len(told) if cells is None else map(quote, cells.iloc[told].tolist())
            before, _, after = words.partition("{}")
            texts[told] += np.array(
                [f"Column {quote(name)} {before}{cell}{after}. " for cell in shown], object
            )
        for row in np.flatnonzero(counts > _MOST_TOLD):
            texts[row] += f"Not listed: {counted(counts[row] - _MOST_TOLD, 'more column')}. "
        texts[~kept] += "With half or more of its values missing, the row has no cluster."
        texts[kept & self.gappy] += "Gaps were filled from the known rows."
        texts[counts > 0] = [text.strip() for text in texts[counts > 0]]
        return texts


def find_problems(
    columns: list[Column], n_rows: int, place: list[Column], gaps_matter: bool
) -> Problems:
    """Note each column's faults, and blank the values that no distance could be measured to."""
    faults: list[Fault] = []
    strange = np.zeros(n_rows, bool)
    limits = dict(zip(place, DEGREES.values(), strict=False))
    gappy = np.zeros(n_rows, bool)
    for i, column in paced(enumerate(columns)):
        if column.coding.levels:
            faults.append(
                Fault(column.name, column.unread, "holds {}, a new category", column.cells)
            )
            strange[column.unread] = True
            continue
        low, high = limits.get(column, (-LARGEST, LARGEST))
        impossible = np.empty(0, int)
        if column.glance.low < low or column.glance.high > high:
            columns[i] = column = column.dense() if isinstance(column, SparseColumn) else column
            impossible = np.flatnonzero((column.values < low) | (column.values > high))
            column.blank(impossible)
            strange[impossible] = True
        if column.glance.n_known < n_rows and gaps_matter:
            faults += _gaps(column, impossible)
            gappy |= np.isnan(column.values)
        if column.numerals and not column.coding.unit:
            words = "holds {}, whose unit was dropped unchecked"
            faults.append(Fault(column.name, column.numerals.with_unit, words, column.cells))
    return Problems([fault for fault in faults if len(fault.rows)], strange, gappy)


def _gaps(column: Column, impossible: np.ndarray) -> Iterator[Fault]:
    name = column.name
    coding = column.coding
    cells = column.cells
    wanted = "no answer of its scale" if coding.kind == "ordered" else "not a number"
    if "?" in coding.mark:
        wanted = "not a number with a known decimal mark"
    if coding.unit:
        wanted += f" in {coding.unit}"
    yield Fault(name, column.unread, f"holds {{}}, which is {wanted}", cells)
    yield Fault(name, impossible, "holds {}, which is out of range", cells)
    others = np.setdiff1d(np.flatnonzero(np.isnan(column.values)), [*column.unread, *impossible])
    yield Fault(name, others, "is missing")
