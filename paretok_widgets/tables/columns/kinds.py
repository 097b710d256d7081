"""What kind of values each column holds, judged by its cells alone."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ...pacing import paced
from ..cells import Cells
from ..messages import quote
from ..numerals import read_numerals
from ..text_column import Numerals, narrowed, sample
from .answers import find_order, in_order
from .categories import is_free_text, levels_of, normal_text
from .coding import FLAG, Coding
from .column import Column, split_columns

_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b|\d\d?:\d\d|\d\d? \w{3,9} \d{4}|\w{3,9} \d\d?, \d{4}"
)
_MOST_ANSWERS = 12  # more numbers than this make a measurement, even if the last is "90+"
_SLIPS = 2  # mistyped cells that any column of numbers may have, however short
_SLIPS_PER_NUMBER = 0.25  # with more, the words are part of what the column says


def recognise(cells: Cells) -> tuple[pd.DataFrame, list[Column]]:
    """Return the frame with real numbers wherever nothing is lost by that, and all columns."""
    frame, columns = split_columns(cells)
    typed = read_numerals(replace(cells, frame=frame))
    numerals = {frame.columns[position]: each for position, each in typed.items()}
    for column in paced(columns):
        if column.name in frame and column.block is None:
            _recognise(column, numerals.get(column.name))
    clean = {name: narrowed(each.values) for name, each in paced(numerals.items()) if each.is_exact}
    if clean:
        frame = pd.DataFrame({n: clean[n] if n in clean else frame[n] for n in frame}, frame.index)
    return frame, columns


def _recognise(column: Column, numerals: Numerals | None) -> None:
    dtype = column.cells.dtype
    if dtype.kind == "b":
        _as_truth(column)
    elif numerals:
        _from_numerals(column, numerals)
    elif column.numbers is None and column.cells.array.isna().all():
        column.values = column.numbers = np.full(len(column.cells), np.nan)
    elif column.numbers is None:
        _from_words(column)


def _from_numerals(column: Column, numerals: Numerals) -> None:
    n_bad, n_good = len(numerals.mistyped), np.count_nonzero(~np.isnan(numerals.values))
    if n_bad and n_bad >= n_good:
        return _from_words(column)
    column.numerals = numerals
    has_few = (n_bad or numerals.n_bounds) and len(pd.unique(numerals.values)) <= _MOST_ANSWERS + 1
    if has_few and not is_free_text(column.cells) and (order := find_order(column.categories)):
        return column.read(order)
    column.read(Coding(mark=numerals.mark, unit=numerals.unit))
    if n_bad > max(_SLIPS, _SLIPS_PER_NUMBER * n_good):
        example = quote(column.cells.iloc[numerals.mistyped[0]])
        column.leave_out(f"numbers mixed with text such as {example}", "ignored")
    elif numerals.n_codes > 1:  # a single 05 is a slip
        column.read(column.coding._replace(kind="category"))
        column.leave_out("id codes")
    return None


def _from_words(column: Column) -> None:
    cells = column.cells
    examples = sample(column.cells)
    n_dates = sum(count for cell, count in examples.items() if _DATE.match(cell))
    if cells.dtype == "category" and cells.cat.categories.dtype.kind in "iuf":
        column.values = column.numbers = cells.astype(float).to_numpy()  # for a role to ask for
    if cells.dtype.kind == "m":
        column.values = column.numbers = cells.dt.total_seconds().to_numpy(float)  # likewise
    if cells.dtype == "category" and cells.cat.ordered:
        column.read(in_order([normal_text(str(each)) for each in cells.cat.categories]))
    elif cells.dtype.kind in "mM" or 2 * n_dates > examples.total():
        column.read(Coding("date"))
        column.leave_out("dates")
    elif set(map(str.lower, examples)) == {"true", "false"}:
        _as_truth(column)
    elif is_free_text(cells) or not (levels := levels_of(column.categories)):
        column.read(Coding("text"))
        column.leave_out("text")
    else:
        column.read(find_order(column.categories) or Coding("category", levels=levels))


def _as_truth(column: Column) -> None:
    column.read(FLAG._replace(kind="category"))
