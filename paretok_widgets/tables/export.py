"""The user's rows with their clusters, as CSV, and files that are written whole or not at all."""

import codecs
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from .cells import unique_names
from .table import Table

_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*(-+|[+-][\d\s.,'’%$€£¥₹]*([eE][+-]?\d+)?)\s*$"  # signed numbers and dashes

PathLike = str | os.PathLike[str]


def labelled_csv(table: Table, labels: ArrayLike, delimiter: str | None = None) -> bytes:
    """Every input row as it was typed, followed by its label, as UTF-8.

    Text that a spreadsheet would run as a formula gets an apostrophe in front. A file with
    semicolons keeps them, since its numbers may have decimal commas.

    >>> from paretok_widgets.tables import Upload, as_table
    >>> table = as_table(Upload("a.csv", b"id,x\\n007,1.50\\n=A1,-2\\n009,3\\n"))
    >>> labelled_csv(table, [0, 1, 0]).decode().split()
    ['id,x,cluster', '007,1.50,0', "'=A1,-2,1", '009,3,0']
    """
    labels = np.asarray(labels)
    if labels.shape != (table.n_rows,):
        raise ValueError(f"Expected {table.n_rows} labels, one a row, not shape {labels.shape}.")
    frame = table.cells.frame
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)
    names = [*map(str, frame.columns), unique_names([*frame.columns, "cluster"])[-1]]
    delimiter = delimiter or (";" if table.cells.delimiter == ";" else ",")
    header = delimiter.join(_fields(pd.Series(names), delimiter).to_pylist())
    columns = [*(column for _, column in frame.items()), pd.Series(labels)]
    fields = [_fields(column, delimiter) for column in columns]
    rows = pc.binary_join_element_wise(*fields, pa.scalar(delimiter, pa.large_string()))
    content = "\r\n".join([header, *rows.to_pylist(), ""]).encode()
    return content if content.isascii() else codecs.BOM_UTF8 + content  # Excel needs the mark


def _fields(column: pd.Series, delimiter: str) -> pa.Array:
    """A column as CSV fields. Arrow's writer quotes all text, and pandas's is slow."""
    if column.dtype == np.float64:
        return _decimals(column.to_numpy())
    if column.dtype == np.int64:
        return pa.array(column).cast(pa.large_string())
    if column.dtype.kind in "biufmM":
        return pa.array(column.astype("string").fillna(""), pa.large_string())
    text = column if column.dtype == "string" else column.astype(object).astype("string")
    fields = pa.array(text.fillna(""), pa.large_string())
    risky = pc.match_substring_regex(fields, _FORMULA_START)
    risky = pc.and_not(risky, pc.match_substring_regex(fields, _HARMLESS))
    fields = pc.if_else(risky, pc.utf8_replace_slice(fields, 0, 0, "'"), fields)
    fields = pc.replace_substring(fields, '"', '""')
    special = f'["\\r\\n{delimiter}]'
    return pc.replace_substring_regex(fields, f"(?s)^.*{special}.*$", r'"\0"')


def _decimals(values: np.ndarray) -> pa.Array:
    """Floats as Python writes them. Arrow is faster, and agrees except on whole or extreme ones."""
    fields = pa.array(values, from_pandas=True).cast(pa.large_string()).fill_null("")
    differs = (values == np.floor(values)) | (abs(values) < 1e-4) | (abs(values) >= 1e9)
    exact = pa.array(map(repr, values[differs].tolist()), pa.large_string())
    return pc.replace_with_mask(fields, differs, exact)


def write_labels(table: Table, labels: ArrayLike, path: PathLike) -> None:
    """Write `labelled_csv` to a file, with tabs if its name ends in .tsv."""
    delimiter = "\t" if Path(path).suffix.lower() == ".tsv" else None
    write_file(path, labelled_csv(table, labels, delimiter), protect=table.cells.path)


def check_destination(path: PathLike, protect: PathLike | None = None) -> Path:
    """The real path to write to, unless it is unwritable or is `protect` under any name."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    problem = None
    try:
        if not target.parent.is_dir():
            problem = "Its folder does not exist"
        elif target.exists() and not target.is_file():
            problem = "It is a folder or a device, not a file"
        elif protect and target.exists() and Path(protect).exists() and target.samefile(protect):
            problem = "It is the input file, which is never overwritten"
        elif not all(os.access(p, os.W_OK) for p in (target.parent, target) if p.exists()):
            problem = "Permission denied"
    except OSError as error:
        problem = error.strerror
    if problem:
        raise ValueError(f"Cannot write {os.fspath(path)!r}. {problem}.")
    return target


def write_file(path: PathLike, content: bytes, protect: PathLike | None = None) -> None:
    """Replace `path` in one step, so that a failure leaves what was there before."""
    target = check_destination(path, protect)
    try:
        with tempfile.TemporaryDirectory(prefix=".paretok-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {os.fspath(path)!r}. {error.strerror}.") from error
