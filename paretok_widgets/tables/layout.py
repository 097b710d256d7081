"""Where the table is on a page: below titles, under a header or none, above totals."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from .cells import Cells, default_names, quote
from .numerals import is_missing, is_number

HEAD_ROWS = 100
"""How many rows from the top are studied."""
HEAD_COLUMNS = 40

_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average|summe|gesamt|soma|média)\W*")
_REMARK = re.compile(r"^\W|: |(\S+ ){4}")  # "* estimated", "Source: …", or a sentence

Row = list[str]


@dataclass(frozen=True)
class Layout:
    header: Row | None
    start: int
    """The index of the first row of data."""
    n_skipped: int
    """The filled rows above it, besides the header."""


def holds_table(head: list[Row]) -> bool:
    return sum(any(map(is_number, row[:HEAD_COLUMNS])) for row in head) >= 3


def find_layout(head: list[Row]) -> Layout:
    """Find the header and the data among the first rows of a file.

    The columns that hold numbers lower down decide: a header has names there, data has numbers.

    >>> find_layout([["Survey 2024"], [], ["x", "y"], ["cm", "kg"], ["1.5", "2"], ["3", "4"]])
    Layout(header=['x', 'y'], start=4, n_skipped=2)
    """
    sizes = {index: size for index, row in enumerate(head) if (size := _count_filled(row))}
    if not sizes:
        raise ValueError("It is empty.")
    filled = list(sizes)
    body = [head[index] for index in filled[len(filled) // 2 :]]
    numeric = _numeric_positions(body)
    if not numeric:
        return Layout(head[filled[0]], filled[0] + 1, 0)
    telling = {i: [head[i][p] if p < len(head[i]) else "" for p in numeric] for i in filled}

    # Details such as "Year, 2024" look like data, but end at a header wider than they are.
    widest = max(filled, key=sizes.__getitem__)
    top = widest if all(map(_is_name, telling[widest])) else 0
    rows = (i for i in filled if i >= top and not head[i][0].endswith(":"))
    first = next((i for i in rows if _is_data(telling[i])), filled[-1])
    above = [i for i in filled if i < first]
    # A title is a lone first cell; a header may leave only an index column unnamed.
    named = [
        i
        for i in above
        if 2 * sum(map(_is_name, telling[i])) >= len(numeric)
        and (sizes[i] >= min(2, sizes[first]) or not head[i][0].strip())
    ]
    if not named and _are_numeric_names(telling[first], body):
        return Layout(head[first], first + 1, len(above))
    # Of the fullest rows take the first (names above units), unless a gap follows it.
    header = max(named, key=lambda i: (sizes[i], i + 1 in sizes or i == named[-1]), default=None)

    start = first
    for i in reversed(above):  # these may still be data, with too many gaps to look like it
        is_title = header is None and (len(head[i]) != len(head[first]) or sizes[i] == 1)
        if i == header or is_title or any(map(_is_word, telling[i])):
            break
        start = i
    n_skipped = sum(i < start and i != header for i in above)
    return Layout(None if header is None else head[header], start, n_skipped)


def _is_data(cells: Row) -> bool:
    n_numbers, n_words = sum(map(is_number, cells)), sum(map(_is_word, cells))
    outweighs = n_numbers + any(map(_is_fraction, cells)) > n_words
    return outweighs and 2 * n_numbers >= len(cells)


def _count_filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell))


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and ("." in cell or "," in cell)


def _is_name(cell: str) -> bool:
    return _is_word(cell) or cell.strip() in ("Na", "Nd")  # sodium, neodymium


def _numeric_positions(rows: list[Row]) -> list[int]:
    positions = []
    for position in range(max(map(len, rows))):
        cells = [row[position] for row in rows[-15:] if position < len(row)]
        if sum(map(is_number, cells)) > sum(map(_is_word, cells)):
            positions.append(position)
            if len(positions) == HEAD_COLUMNS:
                break
    return positions


def _are_numeric_names(cells: Row, body: list[Row]) -> bool:
    """Whether a first row of numbers is a header: 0, 1, 2 from pandas, years, wavelengths."""
    numbers = [cell.strip() for cell in cells if is_number(cell)]
    if (len(numbers) < 2 and numbers != ["0"]) or not all(map(str.isdecimal, numbers)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(numbers)}
    if len(steps) > 1 or min(steps, default=1) < 1:
        return False
    if steps and any(map(_is_word, cells)):
        return True
    counts = numbers[:2] in (["0"], ["0", "1"]) or 1900 <= int(numbers[0]) <= 2100
    n_fractions = sum(_is_fraction(cell) for row in body for cell in row[:HEAD_COLUMNS])
    unlike_body = n_fractions > len(body) * len(numbers) / 2
    return counts + unlike_body + (len(numbers) >= 3) + (cells[0].strip() == "") >= 2


def tidy(body: pd.DataFrame, layout: Layout, delimiter: str | None = None) -> Cells:
    """Name the columns, and remove blank rows and columns, repeated headers and footers."""
    header = layout.header or []
    if body.empty:
        return Cells(pd.DataFrame(columns=header))
    header = header + [""] * (body.shape[1] - len(header))
    body = body.drop(index=_rows_like(body, [""] * len(header)) + _rows_like(body, header))
    body, notes = _without_footer(body)
    if layout.n_skipped:
        rows = "1 row" if layout.n_skipped == 1 else f"{layout.n_skipped} rows"
        notes = (f"Skipped {rows} of titles or units above the data.", *notes)
    used = [p for p, name in enumerate(header) if name.strip() or not _is(body[p], "").all()]
    names = [header[p] for p in used] if layout.header else default_names(len(used))
    body = body[used].set_axis(names, axis="columns").reset_index(drop=True)
    return Cells(body, notes, delimiter)


def _is(column: pd.Series, text: str) -> np.ndarray:
    return (column.astype("string").str.strip() == text.strip()).to_numpy(bool, na_value=False)


def _rows_like(body: pd.DataFrame, row: Row) -> list[int]:
    if any(row) and not any(map(_is_word, row)):
        return []  # data may well equal a header of numbers
    index = body.index
    for position, text in enumerate(row):
        if index.empty:
            break
        column = body[position]
        index = index[_is(column if len(index) == len(body) else column[index], text)]
    return index.tolist()


def _without_footer(body: pd.DataFrame) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Cut off closing remarks, and rows of totals, which would pass for outliers."""
    tail = [[str(cell).strip() for cell in row] for row in body.tail(20).to_numpy().tolist()]
    footer: list[str] = []
    while len(tail) > 1 and body.shape[1] > 1:
        row = tail.pop()
        label = next(filter(None, row), "")
        is_remark = _count_filled(row) == 1 and _is_word(label) and _REMARK.search(label)
        is_total = _SUMMARY.fullmatch(label) and not any(label in other for other in tail)
        if not (is_remark or is_total):
            break
        footer.append(label)
    notes = tuple(f"Skipped the row {quote(label)} below the table." for label in reversed(footer))
    return body.iloc[: len(body) - len(footer)], notes
