"""From the rows below a header to a table: named columns, and no rows that are not data."""

import re

import numpy as np
import pandas as pd

from .cells import Cells, default_names, quote
from .layout import Layout, Row, count_filled
from .numerals import is_word

_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average|summe|gesamt|soma|média)\W*")
_REMARK = re.compile(r"^\W|: |(\S+ ){4}")  # "* estimated", "Source: …", or a sentence
_TAIL_ROWS = 20


def tidy(body: pd.DataFrame, layout: Layout, delimiter: str | None = None) -> Cells:
    """Name the columns, and remove blank rows and columns, repeated headers and footers."""
    header = layout.header or []
    if body.empty:
        return Cells(pd.DataFrame(columns=header))
    header = header + [""] * (body.shape[1] - len(header))
    # Each step on a frame visits all of its columns, so steps that change nothing are skipped.
    if unwanted := _rows_like(body, [""] * len(header)) + _rows_like(body, header):
        body = body.drop(index=unwanted).reset_index(drop=True)
    body, notes = _without_footer(body)
    if layout.n_skipped:
        rows = "1 row" if layout.n_skipped == 1 else f"{layout.n_skipped} rows"
        notes = (f"Skipped {rows} of titles or units above the data.", *notes)
    top = _row(body, 0) if len(body) and not all(header) else header
    used = [
        position
        for position, name in enumerate(header)
        if f"{name}{top[position]}".strip() or not _is(body[position], "").all()
    ]
    if len(used) < len(header):
        body = body[used]
    body.columns = [header[p] for p in used] if layout.header else default_names(len(used))
    return Cells(body, notes, delimiter)


def _row(body: pd.DataFrame, position: int) -> Row:
    return [str(cell).strip() for cell in body.iloc[position].tolist()]


def _is(column: pd.Series, text: str) -> np.ndarray:
    return (column.astype("string").str.strip() == text.strip()).to_numpy(bool, na_value=False)


def _rows_like(body: pd.DataFrame, row: Row) -> list[int]:
    if any(row) and not any(map(is_word, row)):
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
    footer: list[str] = []
    while len(footer) + 1 < min(len(body), _TAIL_ROWS) and body.shape[1] > 1:
        last = len(body) - len(footer) - 1
        row = _row(body, last)
        label = next(filter(None, row), "")
        is_remark = count_filled(row) == 1 and is_word(label) and _REMARK.search(label)
        above = (_row(body, i) for i in range(max(len(body) - _TAIL_ROWS, 0), last))
        is_total = _SUMMARY.fullmatch(label) and not any(label in other for other in above)
        if not (is_remark or is_total):
            break
        footer.append(label)
    notes = tuple(f"Skipped the row {quote(label)} below the table." for label in reversed(footer))
    return body.iloc[: -len(footer)] if footer else body, notes
