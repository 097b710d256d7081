"""One column of text, read as numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from numbers import Number

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .messages import converting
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

_SAMPLE_SIZE = 200  # cells from all along a column, which are enough to show its kind
_HEAD = 200  # cells that are asked first, as they mostly spare a look at the rest
_PLAIN_HEAD = 20  # the same for the mark of bare numbers, which one cell can prove
_FEWEST_EXAMPLES = 10  # fewer words do not rule out numbers elsewhere in the column
_LONGEST_SYMBOL = 2  # letters; the s of "ms" makes no plural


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


class TextColumn:
    """One column of text, which may have real numbers among its cells."""

    def __init__(self, column: pd.Series, unit: str | None = None) -> None:
        """Without a `unit`, the cells show whether they are numbers, and of which unit."""
        self.name = column.name
        self.real = np.zeros(len(column), bool)
        if not isinstance(column.dtype, pd.StringDtype):
            self.real[:] = [_is_real(cell) for cell in column]
            with converting(column.name):
                self.real_values = column[self.real].to_numpy(float)
                column = column.astype(object).mask(self.real).astype("string")
        cells = pa.array(column.array)
        self.typed = self.cells = cells.fill_null("") if cells.null_count else cells
        self.plain = _read_plain(self.cells)
        examples = Counter() if self.plain or unit is not None else sample(column)
        self.unit = _shared_unit(examples) if unit is None else unit
        self.is_fitted = unit is not None
        has_numbers = any(is_number(re.sub(BOUND, r"\2", cell)) for cell in examples)
        self.holds_numbers = bool(self.unit) or examples.total() < _FEWEST_EXAMPLES or has_numbers
        self.with_unit = self.is_bound = np.zeros(len(column), bool)
        if self.holds_numbers and not self.plain:
            self._trim()
        self.mark = self._proven_mark() if self.holds_numbers else None

    def _trim(self) -> None:
        """Leave the bare numbers."""
        if self.unit or self.is_fitted:
            singular = (
                self.unit.removesuffix("s") if len(self.unit) > _LONGEST_SYMBOL else self.unit
            )
            word = rf"[\s\pZ]*\Q{singular}\Es?" if self.unit else ANY_UNIT
            self.with_unit = matches(self.cells, rf"\d{word}\s*$")
            self.cells = pc.replace_substring_regex(self.cells, rf"(\d){word}\s*$", r"\1")
        self.cells = _tidied(self.cells)
        self.is_bound = matches(self.cells, BOUND)
        if self.is_bound.any():
            self.cells = pc.replace_substring_regex(self.cells, BOUND, r"\2")

    def _in_other_units(self, values: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Mark the cells with another currency, and percentages that may be off by a hundred."""
        if self.plain and self.unit != "%":
            return np.zeros(len(values), bool)
        is_ours = matches(self.typed, rf"\Q{self.unit}\E")
        has_sign = matches(self.typed, SYMBOL)
        if self.unit == "%":
            return ~is_ours & (has_sign | (np.abs(values) >= 1))
        if self.unit:
            return has_sign & ~is_ours
        if self.is_fitted:
            self.with_unit = self.with_unit | has_sign
            return np.zeros(len(values), bool)
        others = pd.Series(values[~has_sign])
        return has_sign & ((values < others.min()) | (values > others.max()))

    def _proven_mark(self) -> str | None:
        """The decimal mark that more of the cells can be read with."""
        for mark in self.plain:
            cells = self.cells[:_PLAIN_HEAD].to_pylist()
            if any(mark in cell and not re.match(EITHER_WAY, cell) for cell in cells):
                return mark
        for part in (self.cells[:_HEAD], self.cells):
            marked = part.filter(matches(part, "[.,]"))
            points, commas = (matches(marked, NUMBER[mark]).sum() for mark in ".,")
            if points != commas:
                return "." if points > commas else ","
        return None

    def read(self, mark: str) -> Numerals:
        """Read the cells. `mark` settles those such as 1,234, which can be read either way.

        Their separator is decimal if it is in `mark`. If not it parts thousands or, if `mark` has
        a "?", the cell stays unread.
        """
        if (usual := mark or ".") in self.plain:
            values = self.plain[usual]
        else:
            first = "," if usual[0] == "," else "."
            values = _parse(self.cells, first)
            unread = np.isnan(values)  # such as one 5,1 among decimal points
            values[unread] = _parse(self.cells.filter(unread), OTHER_MARK[first])
            for separator in ".," if usual not in OTHER_MARK else "":
                doubtful = matches(self.cells, EITHER_WAY) & matches(self.cells, f"[{separator}]")
                decimals = _parse(self.cells.filter(doubtful), separator)
                values[doubtful] = decimals if separator in usual else np.nan
            values[matches(self.typed, "%")] /= 100
        values[self._in_other_units(values)] = np.nan
        if self.real.any():
            values[self.real] = self.real_values
        mistyped = gaps = np.flatnonzero(np.isnan(values))
        if gaps.size:
            mistyped = gaps[~matches(pc.utf8_trim_whitespace(self.cells.take(gaps)), MISSING)]
        n_codes = int(matches(self.cells, CODE).sum()) if are_whole(values) else 0
        is_read = ~np.isnan(values)
        n_bounds = int((self.is_bound & is_read).sum())
        with_unit = np.flatnonzero(self.with_unit & is_read)
        return Numerals(values, mistyped, n_codes, n_bounds, with_unit, mark, self.unit)


def are_whole(values: NDArray[np.float64]) -> bool:
    """Whether no value has a fractional part; NaN is ignored."""
    return not any((np.floor(part) < part).any() for part in (values[:_HEAD], values))


def narrowed(values: NDArray[np.float64]) -> np.ndarray:
    """The values as integers, if that loses nothing."""
    return values.astype(np.int64) if are_whole(values) and (abs(values) < 2**53).all() else values


def _is_real(cell: object) -> bool:
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)


def _shared_unit(examples: Counter[str]) -> str:
    """The word after the number in most cells, or their sign. A currency needs only one cell."""
    units: Counter[str] = Counter()
    for cell, count in examples.items():
        if (word := WITH_UNIT.fullmatch(cell)) and is_number(word[1]):
            units[word[2]] += count
        elif (sign := re.search(SYMBOL, cell)) and is_number(cell):
            units[sign[0]] += count
    unit, count = max(sorted(units.items()), key=lambda pair: pair[1], default=("", 0))
    is_currency = unit != "%" and re.fullmatch(SYMBOL, unit)
    return unit if is_currency or 2 * count > examples.total() else ""


def matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    if not len(cells):  # compiling a pattern for each of many columns adds up
        return np.zeros(0, bool)
    return np.asarray(pc.match_substring_regex(cells, pattern), dtype=bool)


def _read_plain(cells: pa.Array) -> dict[str, NDArray[np.float64]]:
    """The quick way, for bare numbers and empty cells: {decimal mark: values}, or nothing."""
    head = cells[:_HEAD]
    mark = "," if "," in "".join(head.to_pylist()) else "."
    parts = [head, cells] if len(head) < len(cells) else [cells]  # a long cast is slow to fail
    try:
        for part in parts:
            if mark == ",":
                part = pc.replace_substring(pc.replace_substring(part, ".", "_"), ",", ".")
            if not (filled := np.asarray(pc.binary_length(part)) > 0).all():
                part = pc.if_else(filled, part, None)
            values = part.cast(pa.float64())
    except pa.ArrowInvalid:
        return {}
    return {mark: _writable(values)}


def _tidied(cells: pa.Array) -> pa.Array:
    """Without the currency signs and other trimmings around numbers."""
    if matches(cells, r"[^\x00-\x7f]").any():
        # NFKC turns wide digits and no-break spaces plain, but would make 10² into 102.
        cells = pc.utf8_normalize(pc.replace_substring_regex(cells, r"\p{No}", r"^\0"), "NFKC")
    cells = pc.utf8_trim_whitespace(cells)
    if matches(cells, "|".join(pattern for pattern, _ in TIDYING)).any():
        for pattern, replacement in TIDYING:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _parse(cells: pa.Array, mark: str) -> NDArray[np.float64]:
    numbers = pc.if_else(pc.match_substring_regex(cells, NUMBER[mark]), cells, None)
    digits = pc.replace_substring_regex(numbers, GROUPING[mark], "")
    return _writable(pc.cast(pc.replace_substring(digits, mark, "."), pa.float64()))


def _writable(numbers: pa.Array) -> NDArray[np.float64]:
    return np.asarray(numbers).copy()  # `np.array` gives a read-only view of a chunked array
