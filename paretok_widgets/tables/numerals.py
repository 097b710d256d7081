"""Numbers as people type them: 1,234.5 or 1.234,5, $12, 5 %, (7), 3 kg, and "NA" for none."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from numbers import Number

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.types import is_string_dtype

from .cells import Cells
from .messages import quote
from .pacing import paced

# The patterns below run both in `re` and in Arrow's RE2.
_MISSING = (
    r"(?i)^(|[-–—.?]+|#?n[./]?a\.?|n\.?d\.?|<na>|-?nan|nat|null|none|nil|missing|unknown|\\n"
    r"|#(div/0|value|ref|num|null)!|#name\?)$"
)
_TIDYING = (
    (r"^'|^=\"|\"$", ""),  # spreadsheet ways of saying "keep this as text"
    (r" *(R\$|US\$|[$€£¥₹%]) *", ""),
    (r"[−–]", "-"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^(.*\d)-$", r"-\1"),
)
_OTHER_MARK = {".": ",", ",": "."}
_GROUPING = {mark: f"[{other}'’ ]" for mark, other in _OTHER_MARK.items()}
_NUMBER = {
    mark: rf"(?i)^[+-]?(((\d+|[1-9]\d{{0,2}}({group}\d\d\d)+|[1-9]\d?({group}\d\d)+{group}\d\d\d)"
    rf"([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?|inf|infinity)$"
    for mark, group in _GROUPING.items()
}
_EITHER_WAY = r"^[+-]?[1-9]\d{0,2}[.,]\d\d\d$"
_CODE = r"^(0\d+|\d{16,})$"  # a float would lose the zeros or the last digits
_WITH_UNIT = re.compile(r"(.*\d)\s((?:[^\W\d_]|°)\S{0,11})")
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


def is_missing(cell: str) -> bool:
    return re.match(_MISSING, cell.strip()) is not None


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark.

    >>> [is_number(cell) for cell in ("1.234,5", "$ 12", "1.2.3", "NA")]
    [True, True, False, False]
    """
    if cell.replace(".", "", 1).removeprefix("-").isdecimal():
        return True
    if not re.search(r"\d|(?i:inf)", cell):
        return False
    cell = unicodedata.normalize("NFKC", cell).strip()
    for pattern, replacement in _TIDYING:
        cell = re.sub(pattern, replacement, cell)
    return any(re.match(pattern, cell) for pattern in _NUMBER.values())


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_missing(cell))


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
    marks = {text.mark for text in texts.values() if text.mark}
    return {
        position: text.read(cells.decimal or text.mark or _infer_mark(text, marks, cells.delimiter))
        for position, text in paced(texts.items())
    }


class _Text:
    """One column of text, which may have real numbers among its cells."""

    def __init__(self, column: pd.Series) -> None:
        self.name = column.name
        self.real = np.zeros(len(column), bool)
        if not isinstance(column.dtype, pd.StringDtype):
            self.real[:] = [_is_real(cell) for cell in column]
            self.real_values = column[self.real].to_numpy(float)
            column = column.astype(object).mask(self.real).astype("string")
        cells = pa.array(column.array)
        self.typed = self.cells = cells.fill_null("") if cells.null_count else cells
        self.plain = _read_plain(self.cells)
        examples = Counter() if self.plain else sample(column)
        if unit := _shared_unit(examples):
            self.cells = pc.replace_substring_regex(self.cells, rf"[\s\pZ]\Q{unit}\E\s*$", "")
        self.holds_numbers = bool(unit) or examples.total() < 10 or any(map(is_number, examples))
        if self.holds_numbers and not self.plain:
            self.cells = _tidied(self.cells)
        self.mark = self._proven_mark() if self.holds_numbers else None

    def _proven_mark(self) -> str | None:
        """The decimal mark that more of the cells can be read with."""
        for mark in self.plain:
            cells = self.cells[:20].to_pylist()
            if any(mark in cell and not re.match(_EITHER_WAY, cell) for cell in cells):
                return mark
        for part in (self.cells[:_SAMPLE_SIZE], self.cells):
            marked = part.filter(_matches(part, "[.,]"))
            points, commas = (_matches(marked, _NUMBER[mark]).sum() for mark in ".,")
            if points != commas:
                return "." if points > commas else ","
        return None

    def read(self, mark: str) -> Numerals:
        if mark in self.plain:
            values = self.plain[mark]
        else:
            values = _parse(self.cells, mark)
            unread = np.isnan(values)  # such as one 5,1 among decimal points
            values[unread] = _parse(self.cells.filter(unread), _OTHER_MARK[mark])
            values[_matches(self.typed, "%")] /= 100
        if self.real.any():
            values[self.real] = self.real_values
        mistyped = gaps = np.flatnonzero(np.isnan(values))
        if gaps.size:
            mistyped = gaps[~_matches(pc.utf8_trim_whitespace(self.cells.take(gaps)), _MISSING)]
        n_codes = int(_matches(self.cells, _CODE).sum()) if are_whole(values) else 0
        return Numerals(values, mistyped, n_codes)


def are_whole(values: NDArray[np.float64]) -> bool:
    """Whether no value has a fractional part; NaN is ignored."""
    return not any((np.floor(part) < part).any() for part in (values[:_SAMPLE_SIZE], values))


def _is_real(cell: object) -> bool:
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)


def _shared_unit(examples: Counter[str]) -> str | None:
    """The word after the number in most cells, if no other word follows one."""
    found = [m for m in map(_WITH_UNIT.fullmatch, examples) if m and is_number(m[1])]
    is_usual = 2 * sum(examples[match[0]] for match in found) > examples.total()
    return found[0][2] if is_usual and len({match[2] for match in found}) == 1 else None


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
    if _matches(cells, "|".join(pattern for pattern, _ in _TIDYING)).any():
        for pattern, replacement in _TIDYING:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _parse(cells: pa.Array, mark: str) -> NDArray[np.float64]:
    numbers = pc.if_else(pc.match_substring_regex(cells, _NUMBER[mark]), cells, None)
    digits = pc.replace_substring_regex(numbers, _GROUPING[mark], "")
    return np.array(pc.cast(pc.replace_substring(digits, mark, "."), pa.float64()))


def _infer_mark(text: _Text, marks: set[str], delimiter: str | None) -> str:
    """The decimal mark for a column that does not prove one itself."""
    doubtful = text.cells.filter(_matches(text.cells, _EITHER_WAY))
    if not len(doubtful):
        return "."
    if len(marks) == 1:
        return next(iter(marks))
    if delimiter == "," or (delimiter != ";" and not _matches(doubtful, ",").any()):
        return "."
    cell = doubtful[0].as_py()
    raise ValueError(
        f"In column {quote(text.name)}, {quote(cell)} could mean {cell.replace(',', '.')} or "
        f"{re.sub('[.,]', '', cell)}. Save the file without thousands separators, or name the "
        "decimal mark: --decimal comma or point, or read_table(file, decimal=',' or '.')."
    )
