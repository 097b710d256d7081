"""The user's rows with their clusters, in the format that a file's name asks for."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .cells import Cells, unique_names
from .files.destination import PathLike, check_destination, write_file
from .files.reading import sheet_names
from .files.workbooks import number_formats
from .files.writers import SHEET_NAME, to_csv, to_parquet, to_xlsx
from .numerals import read_numerals
from .sparse import SMALL
from .table import Table

_FORMATS = ("csv", "tsv", "txt", "xlsx", "parquet")
_ONLY_DIGITS = r" *-?[\d.,\xa0]+([eE][+-]?\d+)? *"  # no +, % or $ that a number would lose

Columns = Mapping[str, ArrayLike]  # by name: a value for each row, or one for all


class Export(NamedTuple):
    content: bytes
    note: str | None = None
    """What had to be changed, if anything."""


def export_labels(
    table: Table | Cells, labels: ArrayLike, format: str, more: Columns | None = None
) -> Export:
    """Every input row, any `more` columns and its label, as "csv", "tsv", "xlsx" or "parquet".

    >>> from paretok_widgets.tables import Upload, as_table
    >>> table = as_table(Upload("a.csv", b"id,x\\n007,1.50\\n=A1,-2\\n009,3\\n"))
    >>> export_labels(table, [0, 1, 0], "csv").content.decode().split()
    ['id,x,cluster', '007,1.50,0', "'=A1,-2,1", '009,3,0']
    """
    cells, used = (table, ()) if isinstance(table, Cells) else (table.cells, table.positions)
    if np.shape(labels) != (n := len(cells.frame),):
        raise ValueError(f"Expected {n} labels, one a row, not shape {np.shape(labels)}.")
    if cells.sparse:
        return _export_sparse(cells, labels, format, more)
    added = [*(more or {}).items(), ("cluster", labels)]
    if format == "parquet":
        return Export(to_parquet(_widened(_with_numbers(cells, used), added)))
    if format == "xlsx":
        own = number_formats(cells.sheet) if cells.sheet else []
        formats = [[*row, *[None] * len(added)] for row in own]
        return Export(to_xlsx(_widened(_with_numbers(cells, used), added), formats))
    # Semicolons stay, since the numbers between them may have decimal commas.
    delimiter = "\t" if format == "tsv" else ";" if cells.delimiter == ";" else ","
    content, n_guarded = to_csv(_widened(cells.frame, added), delimiter)
    note = (
        f"{n_guarded:,} cell{'s' if n_guarded > 1 else ''} got an apostrophe in front, so that no "
        "spreadsheet runs the text as a formula. An export to xlsx avoids this."
    )
    return Export(content, note if n_guarded else None)


def _export_sparse(cells: Cells, labels: ArrayLike, format: str, more: Columns | None) -> Export:
    """These formats spell out every zero, so a large table's sparse columns are left out."""
    assert cells.sparse
    n_rows, width = cells.sparse.matrix.shape
    if n_rows * width <= SMALL:
        whole = cells.sparse.beside(cells.frame).set_axis(cells.labels, axis=1)
        return export_labels(Cells(whole), labels, format, more)
    content, note = export_labels(Cells(cells.frame), labels, format, more)
    return Export(content, f"The {width:,} sparse columns were not written. {note or ''}".strip())


def _widened(frame: pd.DataFrame, added: list[tuple[str, ArrayLike]]) -> pd.DataFrame:
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)
    names = unique_names([*frame.columns, *(name for name, _ in added)])[-len(added) :]
    columns = (np.broadcast_to(values, len(frame)) for _, values in added)
    return pd.concat([frame, pd.DataFrame(dict(zip(names, columns, strict=True)))], axis=1)


def _with_numbers(cells: Cells, used: tuple[int, ...]) -> pd.DataFrame:
    """The input's cells. A text file has no types, so its plain numbers are given theirs."""
    frame = cells.frame.copy(deep=False)
    if not cells.delimiter:
        return frame
    for position, numerals in read_numerals(cells).items():
        typed, is_read = frame.iloc[:, position], ~np.isnan(numerals.values)
        is_text = numerals.n_codes or (numerals.mistyped.size and position not in used)
        if not is_text and typed[is_read].str.fullmatch(_ONLY_DIGITS).all():
            numbers = pd.Series(numerals.values).convert_dtypes()
            if not is_read.all():
                numbers = numbers.astype(object).where(is_read, typed.astype(object))
            frame.isetitem(position, numbers)
    return frame


def export_format(path: PathLike, protect: PathLike | None = None) -> str:
    """The format that `path` names, if an export may be written there."""
    target = check_destination(path, protect)
    format = Path(path).suffix.lower().removeprefix(".")
    refusal = f"Cannot write {os.fspath(path)!r}."
    if format not in _FORMATS:
        raise ValueError(f"{refusal} Choose a name ending in .{' or .'.join(_FORMATS)}.")
    # It may have been read by another library, and may hold more than the sheet that was used.
    if target.exists() and sheet_names(target) not in ([], [SHEET_NAME]):
        raise ValueError(f"{refusal} It is a workbook whose sheets would be lost.")
    return format


def write_labels(
    table: Table | Cells, labels: ArrayLike, path: PathLike, more: Columns | None = None
) -> None:
    """Write the input's rows, any `more` columns and the labels as csv, tsv, txt, xlsx or parquet.

    Warns if text that looks like a formula got an apostrophe, which only delimited text needs.
    """
    source = (table if isinstance(table, Cells) else table.cells).path
    export = export_labels(table, labels, export_format(path, source), more)
    write_file(path, export.content, source)
    if export.note:
        warnings.warn(export.note, stacklevel=2)
