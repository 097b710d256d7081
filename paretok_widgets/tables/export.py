"""The user's rows with their clusters, in the format that a file's name asks for."""

import os
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .cells import Cells, Columns, with_columns
from .files.destination import PathLike, check_destination, write_file
from .files.reading import sheet_names
from .files.workbooks import number_formats
from .files.writers import SHEET_NAME, to_csv, to_parquet, to_xlsx
from .messages import counted
from .numerals import read_numerals
from .sparse import SMALL
from .table import Table
from .text_column import Numerals, narrowed

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_ONLY_DIGITS = r" *-?[\d.,\xa0]+([eE][+-]?\d+)? *"  # no +, % or $ that a number would lose


class Export(NamedTuple):
    content: bytes
    note: str | None = None
    """What had to be changed, if anything."""


def labelled_rows(table: Table, added: Columns) -> pd.DataFrame:
    """A copy of the user's rows with more columns. Those of a file have their numbers read."""
    cells = table.cells
    frame = table.frame if cells.is_file or cells.sparse else cells.frame
    return with_columns(frame.copy(), added)


def labelled_cells(cells: Cells, used: dict[int, Numerals | None], added: Columns) -> pd.DataFrame:
    """The same for new rows, whose `used` columns were read already.

    A file's column stays as typed unless it holds only plain numbers.
    """
    if cells.sparse:
        return with_columns(cells.sparse.beside(cells.frame).set_axis(cells.labels, axis=1), added)
    frame = cells.frame.copy(deep=False)
    if cells.is_file:
        for position in range(frame.shape[1]):
            numerals = used[position] if position in used else _alone(cells, position)
            if numerals and numerals.is_exact:
                frame.isetitem(position, narrowed(numerals.values))
    return with_columns(frame, added)


def _alone(cells: Cells, position: int) -> Numerals | None:
    """Read a column that is not used. If its decimal mark is in doubt, it stays text."""
    with suppress(ValueError):
        return read_numerals(replace(cells, frame=cells.frame.iloc[:, [position]], marks={})).get(0)
    return None


def some_rows(cells: Cells, positions: np.ndarray) -> Cells:
    """Return these rows as they were typed, to export them."""
    frame = cells.frame.iloc[positions]
    return replace(
        cells,
        frame=frame.reset_index(drop=True) if cells.delimiter or cells.sheet else frame,
        sheet=cells.sheet and cells.sheet.take(positions, np.arange(frame.shape[1])),
        sparse=cells.sparse and cells.sparse._replace(matrix=cells.sparse.matrix[positions]),
    )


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
    added = [more or {}, {"cluster": labels}]
    if format == "parquet":
        return Export(to_parquet(_widened(_with_numbers(cells, used), added)))
    if format == "xlsx":
        own = number_formats(cells.sheet) if cells.sheet else []
        unformatted = [None for columns in added for _ in columns]
        formats = [row + unformatted for row in own]
        return Export(to_xlsx(_widened(_with_numbers(cells, used), added), formats))
    # Semicolons stay, since the numbers between them may have decimal commas.
    delimiter = "\t" if format == "tsv" else ";" if cells.delimiter == ";" else ","
    content, n_guarded = to_csv(
        _widened(cells.frame, [_marked(added[0], table), added[1]]), delimiter
    )
    note = (
        f"{counted(n_guarded, 'cell')} got an apostrophe in front, so that no spreadsheet runs the "
        "text as a formula. An export to xlsx avoids this."
    )
    return Export(content, note if n_guarded else None)


def _marked(added: Columns, table: Table | Cells) -> Columns:
    """Write added fractions with a decimal comma, if the text file's own have one."""
    fractions = [name for name, values in added.items() if np.asarray(values).dtype.kind == "f"]
    if not fractions or _decimal_marks(table) != {","}:
        return added
    texts = {
        name: pd.Series(added[name]).astype("string").str.replace(".", ",") for name in fractions
    }
    return {**added, **{name: text.fillna("").to_numpy(object) for name, text in texts.items()}}


def _decimal_marks(table: Table | Cells) -> set[str]:
    """Those of a text file's numbers. It is read again only if no field has kept one."""
    cells = table if isinstance(table, Cells) else table.cells
    if not cells.delimiter:
        return set()
    if isinstance(table, Table) and (marks := {f.coding.mark for f in table.fields} - {""}):
        return marks
    return {numerals.mark for numerals in read_numerals(cells).values()} - {""}


def _export_sparse(cells: Cells, labels: ArrayLike, format: str, more: Columns | None) -> Export:
    """These formats spell out every zero, so a large table's sparse columns are left out."""
    assert cells.sparse
    n_rows, width = cells.sparse.matrix.shape
    if n_rows * width <= SMALL:
        whole = cells.sparse.beside(cells.frame).set_axis(cells.labels, axis=1)
        return export_labels(Cells(whole), labels, format, more)
    content, note = export_labels(Cells(cells.frame), labels, format, more)
    return Export(content, f"The {width:,} sparse columns were not written. {note or ''}".strip())


def _widened(frame: pd.DataFrame, added: list[Columns]) -> pd.DataFrame:
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)
    return reduce(with_columns, added, frame)


def _with_numbers(cells: Cells, used: tuple[int, ...]) -> pd.DataFrame:
    """The input's cells. A text file has no types, so its plain numbers are given theirs."""
    frame = cells.frame.copy(deep=False)
    if not cells.delimiter:
        return frame
    for position, numerals in read_numerals(cells).items():
        typed = frame.iloc[:, position]
        is_read = ~np.isnan(numerals.values)
        is_text = (
            numerals.n_codes
            or numerals.n_bounds
            or (numerals.mistyped.size and position not in used)
        )
        if not is_text and typed[is_read].str.fullmatch(_ONLY_DIGITS).all():
            numbers = pd.Series(numerals.values).convert_dtypes()
            if not is_read.all():
                numbers = numbers.astype(object).where(is_read, typed.astype(object))
            frame.isetitem(position, numbers)
    return frame


def export_format(path: PathLike, protect: PathLike | None = None) -> str:
    """The format that `path` names, if an export may be written there."""
    target = check_destination(path, protect, _ENDINGS)
    # It may have been read by another library, and may hold more than the sheet that was used.
    if target.exists() and sheet_names(target) not in ([], [SHEET_NAME]):
        raise ValueError(
            f"Cannot write {os.fspath(path)!r}. It is a workbook whose sheets would be lost."
        )
    return Path(path).suffix.lower().removeprefix(".")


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
