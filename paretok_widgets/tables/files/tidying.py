"""From the rows below a header to a table: named columns, and no rows that are not data."""

import re
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from ...pacing import paced
from ..cells import Cells, default_names
from ..messages import Omission, counted
from ..numerals import read_numerals
from ..spelling import is_word
from .layout import PROSE, Layout, Row, count_filled, skipped_note

_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average|summe|gesamt|soma|média)\W*")
_FOOTNOTE = re.compile(r"(?i)(sources?|notes?):|[*#†] |\W+$")
_TAIL_ROWS = 20  # that may be a footer; each is slow to read in a wide table
_NEAR_MEAN = 0.5  # standard deviations, since a typed mean may be rounded or weighted


def tidy(cells: Cells, layout: Layout) -> Cells:
    """Name the columns, and remove blank rows and columns, repeated headers and footers."""
    body = cells.frame
    header = layout.header or []
    if body.empty:
        return replace(cells, frame=pd.DataFrame(columns=header))
    header = header + [""] * (body.shape[1] - len(header))
    blank = _rows_like(body, [""] * len(header))
    repeats = _rows_like(body, header) if layout.header else []
    filled = _without(body, blank + repeats)
    n_records = _count_records(replace(cells, frame=filled.set_axis(header, axis=1)))
    footer = [_row(filled, position) for position in range(n_records, len(filled))]
    end = filled.index[n_records - 1] if n_records else -1

    notes = layout.notes + cells.notes + skipped_note([header] * len(repeats), "within the data")
    if len(header) == 1:  # here a blank row is a record that lacks its one value
        body = _without(body.loc[:end] if footer else body, repeats)
    else:
        body = filled.iloc[:n_records]
        if n_blank := sum(row < end for row in blank):
            notes += (Omission(f"Skipped {counted(n_blank, 'blank row')} within the data."),)
    notes += skipped_note(footer, "below the data")

    top = _row(body, 0) if len(body) and not all(header) else header
    used = [
        position
        for position, name in enumerate(header)
        if f"{name}{top[position]}".strip() or not _is(body[position], "").all()
    ]
    frame = (body[used] if len(used) < len(header) else body).reset_index(drop=True)
    frame.columns = [header[p] for p in used] if layout.header else default_names(len(used))
    sheet = cells.sheet and cells.sheet.take(body.index, used)
    numbers = None if cells.row_numbers is None else cells.row_numbers[body.index]
    return replace(cells, frame=frame, notes=notes, sheet=sheet, row_numbers=numbers)


def _without(body: pd.DataFrame, rows: list[int]) -> pd.DataFrame:
    return body.drop(index=rows) if rows else body  # even a drop of nothing visits every column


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


def _count_records(cells: Cells) -> int:
    """How many rows precede the footer: closing remarks, and totals that would pass for outliers.

    A remark looks like a record that has only a long name, so it must be set apart or marked.
    """
    body = cells.frame
    n_records = len(body)
    tail = range(len(body))[-_TAIL_ROWS:]
    row = cache(partial(_row, body))  # slow in a wide table
    for i in paced(reversed(tail[1:])):
        label = next(filter(None, row(i)), "")
        if _SUMMARY.fullmatch(label) and sum(label in row(j) for j in paced(tail)) == 1:
            starts_footer = _sums_up(replace(cells, frame=body.iloc[: i + 1]))
        elif count_filled(row(i)) == 1 and is_word(label) and PROSE.search(label):
            starts_footer = body.index[i] > body.index[i - 1] + 1 or bool(_FOOTNOTE.match(label))
        else:
            break
        if starts_footer:
            n_records = i
    return n_records


def _sums_up(cells: Cells) -> bool:
    """Whether the last row holds sums or means, and so is not a firm named Total."""
    is_mean = True
    for numerals in read_numerals(cells).values():
        last = numerals.values[-1]
        above = pd.Series(numerals.values[:-1])
        if last < above.min() or last > above.max() or np.isclose(last, above.sum()):
            return True
        is_mean &= not abs(last - above.mean()) > _NEAR_MEAN * above.std()
    return is_mean
