"""A table's columns of text, read as numbers with the decimal mark that suits them all."""

import re

import pandas as pd
from pandas.api.types import is_string_dtype

from ..pacing import paced
from .cells import Cells
from .messages import quote
from .spelling import EITHER_WAY
from .text_column import Numerals, TextColumn, matches


def read_numerals(cells: Cells) -> dict[int, Numerals]:
    """Read the text columns that hold numbers, by position.

    A column whose cells could all be read with either decimal mark follows the other columns.
    """
    dtypes = cells.frame.dtypes.tolist()
    textual = {dtype for dtype in set(dtypes) if is_string_dtype(dtype) or "decimal" in dtype.name}
    positions = [position for position, dtype in enumerate(dtypes) if dtype in textual]
    texts = {position: TextColumn(cells.frame.iloc[:, position]) for position in paced(positions)}
    texts = {position: text for position, text in texts.items() if text.holds_numbers}
    proven = {text.mark for text in texts.values() if text.mark}
    marks = proven or {*cells.marks.values()} & {".", ","}

    def mark_of(position: int, text: TextColumn) -> str:
        known = cells.marks.get(position) or cells.decimal or text.mark
        return known or _infer_mark(text, marks, cells.delimiter)

    return {at: text.read(mark_of(at, text)) for at, text in paced(texts.items())}


def read_as(column: pd.Series, mark: str, unit: str) -> Numerals:
    """Read each cell by itself, with a known decimal mark and unit. Another unit is a slip.

    Where no unit is known, any is dropped.

    >>> read_as(pd.Series(["3,012 kg", "7", "132 lb"]), ",", "kg").values.tolist()
    [3.012, 7.0, nan]
    """
    return TextColumn(column, unit).read(mark)


def new_marks(columns: list[pd.Series], fitted: list[str], delimiter: str | None) -> list[str]:
    """Return the marks of new columns that the `fitted` ones do not settle. See `TextColumn.read`.

    Commas between cells mean points in numbers. In other tables it takes proof.
    """
    if delimiter == ",":
        return [".," if mark == "," else "." for mark in fitted]
    proven = [TextColumn(column, "").mark for column in paced(columns)]
    marks = set(filter(None, proven))
    shared = marks.pop() if len(marks) == 1 else ""
    usual = "" if delimiter == ";" else "."
    return [own or shared or f"{mark or usual}?" for own, mark in zip(proven, fitted, strict=True)]


def _infer_mark(text: TextColumn, marks: set[str], delimiter: str | None) -> str:
    """The decimal mark for a column that does not prove one itself; nothing if it needs none."""
    if len(marks) == 1:
        return next(iter(marks))
    doubtful = text.cells.filter(matches(text.cells, EITHER_WAY) & ~text.is_bound)
    if not len(doubtful):
        return "." if delimiter == "," else ""
    if delimiter == "," or (delimiter != ";" and not matches(doubtful, ",").any()):
        return "."
    cell = doubtful[0].as_py()
    raise ValueError(
        f"In column {quote(text.name)}, {quote(cell)} could mean {cell.replace(',', '.')} or "
        f"{re.sub('[.,]', '', cell)}. Save the file without thousands separators, or name the "
        "decimal mark: --decimal comma or point, or read_table(file, decimal=',' or '.')."
    )
