"""Files of each supported format, told apart by their first bytes."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..limits import check_bytes, check_shape
from .cells import Cells, listing, quote
from .delimited import read_delimited
from .layout import HEAD_ROWS, find_layout, holds_table
from .memory import to_frame
from .tidying import tidy

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSUPPORTED = (b"\x1f\x8b", b"\xfd7zXZ", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x89HDF")
_FORMATS = "Save the table as CSV, TSV, xlsx, parquet or npy."
_DAMAGE = (CalamineError, zipfile.BadZipFile, pa.ArrowException, EOFError)


@dataclass(frozen=True)
class Upload:
    """A file that exists only in memory."""

    name: str
    content: bytes | memoryview = field(repr=False)


Source = str | os.PathLike[str] | Upload


def read_cells(source: Source, sheet: str | int | None, decimal: str | None) -> Cells:
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    with _open(source) as (file, signature):
        if signature.startswith(_WORKBOOK):
            cells = _read_workbook(file, sheet)
        elif sheet is not None:
            raise ValueError(f"Only a workbook has sheets, so there is no sheet {quote(sheet)}.")
        elif signature.startswith(b"PAR1"):
            cells = _read_parquet(file)
        elif signature.startswith(b"\x93NUMPY"):
            cells = _read_npy(file)
        elif signature.startswith(_UNSUPPORTED):
            raise ValueError(f"It is compressed, or not a table. {_FORMATS}")
        else:
            cells = read_delimited(file, decimal)
    path = None if isinstance(source, Upload) else Path(source).expanduser().resolve()
    return replace(cells, decimal=decimal, path=path)


def sheet_names(source: Source) -> list[str]:
    """The sheets of a workbook; none for any other file."""
    with _open(source) as (file, signature):
        return _open_workbook(file).sheet_names if signature.startswith(_WORKBOOK) else []


@contextmanager
def _open(source: Source) -> Iterator[tuple[BinaryIO, bytes]]:
    """The file and its first bytes. Whatever goes wrong is a ValueError that names the file."""
    name = source.name if isinstance(source, Upload) else os.fspath(source)
    try:
        with io.BytesIO(source.content) if isinstance(source, Upload) else _open_path(name) as file:
            check_bytes(file.seek(0, io.SEEK_END))
            file.seek(0)
            signature = file.read(8)
            file.seek(0)
            yield file, signature
    except _DAMAGE as error:
        raise ValueError(f"Cannot read {name!r}. It looks damaged ({error}). {_FORMATS}") from error
    except OSError as error:
        raise ValueError(f"Cannot read {name!r}. {error.strerror or error}.") from error
    except ValueError as error:
        raise ValueError(f"Cannot read {name!r}. {error}") from error


def _open_path(name: str) -> BinaryIO:
    path = Path(name).expanduser()
    if path.exists() and not path.is_file():
        raise ValueError("It is a folder, a pipe or a device, not a file.")
    return path.open("rb")


def _read_parquet(file: BinaryIO) -> Cells:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(file)
    about = parquet.metadata
    check_shape(about.num_rows, about.num_columns)
    batches, size = [], 0
    # The metadata's sizes are those of the encoded data, so count what really comes out.
    for batch in parquet.iter_batches(batch_size=4096):
        size += batch.nbytes
        check_bytes(size, "The part unpacked so far")
        batches.append(batch)
    table = pa.Table.from_batches(batches, parquet.schema_arrow)
    return Cells(table.to_pandas(integer_object_nulls=True))


def _read_npy(file: BinaryIO) -> Cells:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise ValueError("It holds pickled Python objects, which are unsafe to load.")
    n_rows, n_columns = (*shape, 1)[0], int(np.prod(shape[1:]))
    check_shape(n_rows, n_columns)
    check_bytes(n_rows * n_columns * dtype.itemsize, "The array")
    file.seek(0)
    return Cells(to_frame(npy.read_array(file)))


def _open_workbook(file: BinaryIO) -> CalamineWorkbook:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, it")
            if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise ValueError(f"It is an archive, not a workbook: unpack it. {_FORMATS}")
            for name in archive.namelist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    with archive.open(name) as part:
                        _check_extent(part.read(4096))
    file.seek(0)
    return CalamineWorkbook.from_filelike(file)


def _check_extent(sheet_start: bytes) -> None:
    """A sheet is read as a full rectangle, so one far-off cell can make a tiny file huge."""
    if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet_start):
        letters = reversed(corner[1])
        n_columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters))
        check_shape(int(corner[2]), n_columns)


def _read_workbook(file: BinaryIO, sheet: str | int | None) -> Cells:
    workbook = _open_workbook(file)
    names = workbook.sheet_names
    if sheet is None:
        shown = (s for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        candidates = [s.name for s in shown] or names
    elif sheet in names:
        candidates = [str(sheet)]
    elif isinstance(sheet, int) and 0 <= sheet < len(names):
        candidates = [names[sheet]]
    else:
        raise ValueError(f"There is no sheet {quote(sheet)}. The sheets are {listing(names)}.")

    for name in candidates:  # skip covers and empty sheets
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        head = [[str(_as_shown(cell)) for cell in row] for row in rows[:HEAD_ROWS]]
        if holds_table(head):
            break
    layout = find_layout(head)
    body = [[_as_shown(cell) for cell in row] for row in rows[layout.start :]]
    cells = tidy(pd.DataFrame(body, dtype=object), layout)
    if sheet is None and len(candidates) > 1:
        others = listing(other for other in candidates if other != name)
        note = f"Read sheet {quote(name)}; the workbook also has {others}."
        return replace(cells, notes=(note, *cells.notes))
    return cells


def _as_shown(cell: object) -> object:
    """Workbooks store 7 as 7.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16 else cell
