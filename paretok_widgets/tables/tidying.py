"""From the rows below a header to a table: named columns, and no rows that are not data."""

import re

import numpy as np
import pandas as pd

from .cells import Cells, default_names, quote
from .layout import Layout, Row, count_filled
from .numerals import is_word

_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average|summe|gesamt|soma|média)\W*")
_REMARK = re.compile(r"^\W|: |(\S+ ){4}")  # "* estimated", "Source: …", or a sentence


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
    top = body.head(1).to_numpy().ravel().tolist() or header
    used = [
        position
        for position, name in enumerate(header)
        if f"{name}{top[position]}".strip() or not _is(body[position], "").all()
    ]
    names = [header[p] for p in used] if layout.header else default_names(len(used))
    body = body[used].set_axis(names, axis="columns").reset_index(drop=True)
    return Cells(body, notes, delimiter)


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
    tail = [[str(cell).strip() for cell in row] for row in body.tail(20).to_numpy().tolist()]
    footer: list[str] = []
    while len(tail) > 1 and body.shape[1] > 1:
        row = tail.pop()
        label = next(filter(None, row), "")
        is_remark = count_filled(row) == 1 and is_word(label) and _REMARK.search(label)
        is_total = _SUMMARY.fullmatch(label) and not any(label in other for other in tail)
        if not (is_remark or is_total):
            break
        footer.append(label)
    notes = tuple(f"Skipped the row {quote(label)} below the table." for label in reversed(footer))
    return body.iloc[: len(body) - len(footer)], notes
