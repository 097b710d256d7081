"""Columns of text, read as numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from numbers import Number

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.types import is_string_dtype

from ..pacing import paced
from .cells import Cells
from .messages import quote
from .spelling import (
    ANY_UNIT,
    BOUND,
    CODE,
    EITHER_WAY,
    GROUPING,
    MISSING,
    NUMBER,
    OTHER_MARK,
    SYMBOL,
    TIDYING,
    WITH_UNIT,
    is_missing,
    is_number,
)

_SAMPLE_SIZE = 200


@dataclass(frozen=True, eq=False)
class Numerals:
    """A column of text read as numbers."""

    values: NDArray[np.float64]
    """NaN where a cell is missing or mistyped."""
    mistyped: NDArray[np.intp]
    """Positions of the cells that are neither a number nor a way of saying "missing"."""
    n_codes: int
    """How many cells are whole numbers with leading zeros, or too long for a float."""
    n_bounds: int
    """How many are bounds such as 90+, which are read as the number itself."""
    with_unit: NDArray[np.intp]
    """Positions of the cells that had a unit after their number."""
    mark: str
    """The decimal mark, or nothing if no cell and no other column told it."""
    unit: str
    """The word after most numbers, or their currency or percent sign."""

    @property
    def is_exact(self) -> bool:
        """Whether the values say all that the cells did."""
        return not (self.n_codes or self.n_bounds or self.mistyped.size)


def sample(column: pd.Series) -> Counter[str]:
    """Count some filled cells from all along a column."""
    filled = np.flatnonzero(~column.array.isna())
    spread = column.array.take(filled[:: len(filled) // _SAMPLE_SIZE + 1])
    counts = Counter(map(str.strip, map(str, spread.astype(object))))
    return Counter({cell: count for cell, count in counts.items() if not is_missing(cell)})


def read_numerals(cells: Cells) -> dict[int, Numerals]:
    """Read the text columns that hold numbers, by position.

    A column whose cells could all be read with either decimal mark follows the other columns.
    """
    dtypes = cells.frame.dtypes.tolist()
    textual = {dtype for dtype in set(dtypes) if is_string_dtype(dtype) or "decimal" in dtype.name}
    positions = [position for position, dtype in enumerate(dtypes) if dtype in textual]
    texts = {position: _Text(cells.frame.iloc[:, position]) for position in paced(positions)}
    texts = {position: text for position, text in texts.items() if text.holds_numbers}
    marks = _settle(list(texts.values()), [cells.decimal or ""] * len(texts), cells.delimiter)
    return {
        position: texts[position].read(mark)
        for position, mark in paced(zip(texts, marks, strict=True))
    }


def read_as(column: pd.Series, mark: str, unit: str) -> Numerals:
    """Read each cell by itself, with a known decimal mark and unit. Another unit is a slip.

    Where no unit is known, any is dropped.

    >>> read_as(pd.Series(["3,012 kg", "7", "132 lb"]), ",", "kg").values.tolist()
    [3.012, 7.0, nan]
    """
    return _Text(column, unit).read(mark)


def decimal_marks(
    columns: list[pd.Series], fitted: list[str], delimiter: str | None, overrule: bool
) -> list[str]:
    """Return the `fitted` marks. Proof in the cells fills those that are lacking, or overrules."""
    texts = [_Text(column, "") for column in paced(columns)]
    proven = {text.mark for text in texts if text.mark}
    if overrule:
        shared = proven.pop() if len(proven) == 1 else ""
        fitted = [text.mark or shared or mark for text, mark in zip(texts, fitted, strict=True)]
    return _settle(texts, fitted, delimiter)


def _settle(texts: list[_Text], known: list[str], delimiter: str | None) -> list[str]:
    proven = {text.mark for text in texts if text.mark}
    return [
        mark or text.mark or _infer_mark(text, proven, delimiter)
        for text, mark in zip(texts, known, strict=True)
    ]


class _Text:
    """One column of text, which may have real numbers among its cells."""

    def __init__(self, column: pd.Series, unit: str | None = None) -> None:
        """Without a `unit`, the cells show whether they are numbers, and of which unit."""
        self.name = column.name
        self.real = np.zeros(len(column), bool)
        if not isinstance(column.dtype, pd.StringDtype):
            self.real[:] = [_is_real(cell) for cell in column]
            self.real_values = column[self.real].to_numpy(float)
            column = column.astype(object).mask(self.real).astype("string")
        cells = pa.array(column.array)
        self.typed = self.cells = cells.fill_null("") if cells.null_count else cells
        self.plain = _read_plain(self.cells)
        examples = Counter() if self.plain or unit is not None else sample(column)
        self.unit = _shared_unit(examples) if unit is None else unit
        self.is_fitted = unit is not None
        has_numbers = any(is_number(re.sub(BOUND, r"\2", cell)) for cell in examples)
        self.holds_numbers = bool(self.unit) or examples.total() < 10 or has_numbers
        self.with_unit = self.is_bound = np.zeros(len(column), bool)
        if self.holds_numbers and not self.plain:
            self._trim()
        self.mark = self._proven_mark() if self.holds_numbers else None

    def _trim(self) -> None:
        """Leave the bare numbers."""
        if self.unit or self.is_fitted:
            word = rf"[\s\pZ]*\Q{self.unit}\E" if self.unit else ANY_UNIT
            self.with_unit = _matches(self.cells, rf"\d{word}\s*$")
            self.cells = pc.replace_substring_regex(self.cells, rf"(\d){word}\s*$", r"\1")
        self.cells = _tidied(self.cells)
        self.is_bound = _matches(self.cells, BOUND)
        if self.is_bound.any():
            self.cells = pc.replace_substring_regex(self.cells, BOUND, r"\2")

    def _proven_mark(self) -> str | None:
        """The decimal mark that more of the cells can be read with."""
        for mark in self.plain:
            cells = self.cells[:20].to_pylist()
            if any(mark in cell and not re.match(EITHER_WAY, cell) for cell in cells):
                return mark
        for part in (self.cells[:_SAMPLE_SIZE], self.cells):
            marked = part.filter(_matches(part, "[.,]"))
            points, commas = (_matches(marked, NUMBER[mark]).sum() for mark in ".,")
            if points != commas:
                return "." if points > commas else ","
        return None

    def read(self, mark: str) -> Numerals:
        if (usual := mark or ".") in self.plain:
            values = self.plain[usual]
        else:
            values = _parse(self.cells, usual)
            unread = np.isnan(values)  # such as one 5,1 among decimal points
            values[unread] = _parse(self.cells.filter(unread), OTHER_MARK[usual])
            values[_matches(self.typed, "%")] /= 100
            if self.is_fitted and self.unit:
                is_ours = _matches(self.typed, rf"\Q{self.unit}\E")
                values[_matches(self.typed, SYMBOL) & ~is_ours] = np.nan
        if self.real.any():
            values[self.real] = self.real_values
        mistyped = gaps = np.flatnonzero(np.isnan(values))
        if gaps.size:
            mistyped = gaps[~_matches(pc.utf8_trim_whitespace(self.cells.take(gaps)), MISSING)]
        n_codes = int(_matches(self.cells, CODE).sum()) if are_whole(values) else 0
        is_read = ~np.isnan(values)
        n_bounds, with_unit = (
            int((self.is_bound & is_read).sum()),
            np.flatnonzero(self.with_unit & is_read),
        )
        return Numerals(values, mistyped, n_codes, n_bounds, with_unit, mark, self.unit)


def are_whole(values: NDArray[np.float64]) -> bool:
    """Whether no value has a fractional part; NaN is ignored."""
    return not any((np.floor(part) < part).any() for part in (values[:_SAMPLE_SIZE], values))


def narrowed(values: NDArray[np.float64]) -> np.ndarray:
    """The values as integers, if that loses nothing."""
    return values.astype(np.int64) if are_whole(values) and (abs(values) < 2**53).all() else values


def _is_real(cell: object) -> bool:
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)


def _shared_unit(examples: Counter[str]) -> str:
    """The word after the number in most cells, or their sign, if no cell has another."""
    units: Counter[str] = Counter()
    for cell, count in examples.items():
        if (word := WITH_UNIT.fullmatch(cell)) and is_number(word[1]):
            units[word[2]] += count
        elif (sign := re.search(SYMBOL, cell)) and is_number(cell):
            units[sign[0]] += count
    return next(iter(units)) if len(units) == 1 and 2 * units.total() > examples.total() else ""


def _matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    if not len(cells):  # compiling a pattern for each of many columns adds up
        return np.zeros(0, bool)
    return np.asarray(pc.match_substring_regex(cells, pattern), dtype=bool)


def _read_plain(cells: pa.Array) -> dict[str, NDArray[np.float64]]:
    """The quick way, for bare numbers and empty cells: {decimal mark: values}, or nothing."""
    head = cells[:_SAMPLE_SIZE]
    mark = "," if "," in "".join(head.to_pylist()) else "."
    try:
        for part in [head] * (len(head) < len(cells)) + [cells]:  # a long cast is slow to fail
            if mark == ",":
                part = pc.replace_substring(pc.replace_substring(part, ".", "_"), ",", ".")
            if not (filled := np.asarray(pc.binary_length(part)) > 0).all():
                part = pc.if_else(filled, part, None)
            values = part.cast(pa.float64())
    except pa.ArrowInvalid:
        return {}
    return {mark: np.array(values)}


def _tidied(cells: pa.Array) -> pa.Array:
    """Without the currency signs and other trimmings around numbers."""
    if _matches(cells, r"[^\x00-\x7f]").any():
        # NFKC turns wide digits and no-break spaces plain, but would make 10² into 102.
        cells = pc.utf8_normalize(pc.replace_substring_regex(cells, r"\p{No}", r"^\0"), "NFKC")
    cells = pc.utf8_trim_whitespace(cells)
    if _matches(cells, "|".join(pattern for pattern, _ in TIDYING)).any():
        for pattern, replacement in TIDYING:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _parse(cells: pa.Array, mark: str) -> NDArray[np.float64]:
    numbers = pc.if_else(pc.match_substring_regex(cells, NUMBER[mark]), cells, None)
    digits = pc.replace_substring_regex(numbers, GROUPING[mark], "")
    return np.array(pc.cast(pc.replace_substring(digits, mark, "."), pa.float64()))


def _infer_mark(text: _Text, marks: set[str], delimiter: str | None) -> str:
    """The decimal mark for a column that does not prove one itself; nothing if it needs none."""
    if len(marks) == 1:
        return next(iter(marks))
    doubtful = text.cells.filter(_matches(text.cells, EITHER_WAY))
    if not len(doubtful):
        return "." * (delimiter == ",")
    if delimiter == "," or (delimiter != ";" and not _matches(doubtful, ",").any()):
        return "."
    cell = doubtful[0].as_py()
    raise ValueError(
        f"In column {quote(text.name)}, {quote(cell)} could mean {cell.replace(',', '.')} or "
        f"{re.sub('[.,]', '', cell)}. Save the file without thousands separators, or name the "
        "decimal mark: --decimal comma or point, or read_table(file, decimal=',' or '.')."
    )
