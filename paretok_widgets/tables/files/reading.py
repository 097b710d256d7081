"""Files of each supported format, told apart by their first bytes."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError

from ...limits import check_bytes, check_shape
from ...pacing import paced
from ..cells import Cells
from ..memory import to_frame
from ..messages import converting, quote
from ..sparse import split_sparse
from .delimited import read_delimited
from .destination import remember_input
from .workbooks import open_workbook, read_workbook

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


def cells_of(
    data: Any, sheet: str | int | None, decimal: str | None, encoding: str | None
) -> Cells:
    """The cells of a file, or of data in memory."""
    if isinstance(data, str | os.PathLike | Upload):
        return read_cells(data, sheet, decimal, encoding)
    if isinstance(cells := getattr(data, "cells", data), Cells):  # a Table's, or read already
        return cells
    with converting():
        sparse, frame = split_sparse(data) or (None, to_frame(data))
    return Cells(frame, decimal=decimal, sparse=sparse)


def read_cells(
    source: Source, sheet: str | int | None, decimal: str | None, encoding: str | None = None
) -> Cells:
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    with _open(source) as (file, signature):
        if signature.startswith(_WORKBOOK):
            cells = read_workbook(file, sheet, decimal)
        elif sheet is not None:
            raise ValueError(f"Only a workbook has sheets, so there is no sheet {quote(sheet)}.")
        elif signature.startswith(b"PAR1"):
            cells = _read_parquet(file)
        elif signature.startswith(b"\x93NUMPY"):
            cells = _read_npy(file)
        elif signature.startswith(_UNSUPPORTED):
            raise ValueError(f"It is compressed, or not a table. {_FORMATS}")
        else:
            cells = read_delimited(file, decimal, encoding)
    path = None if isinstance(source, Upload) else Path(source).expanduser().resolve()
    if path:
        remember_input(path)
    name = Path(source.name if isinstance(source, Upload) else source).name
    return replace(cells, decimal=decimal, path=path, name=name)


def sheet_names(source: Source) -> list[str]:
    """The sheets of a workbook; none for any other file."""
    with _open(source) as (file, signature):
        return open_workbook(file).sheet_names if signature.startswith(_WORKBOOK) else []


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
    batches = []
    size = 0
    # The metadata's sizes are those of the encoded data, so count what really comes out.
    for batch in paced(parquet.iter_batches(batch_size=4096)):
        size += batch.nbytes
        check_bytes(size, "The part unpacked so far")
        batches.append(batch)
    table = pa.Table.from_batches(batches, parquet.schema_arrow)
    return Cells(table.to_pandas(integer_object_nulls=True), format="parquet")


def _read_npy(file: BinaryIO) -> Cells:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise ValueError("It holds pickled Python objects, which are unsafe to load.")
    n_rows = shape[0] if shape else 1
    n_columns = int(np.prod(shape[1:]))
    check_shape(n_rows, n_columns)
    check_bytes(n_rows * n_columns * dtype.itemsize, "The array")
    file.seek(0)
    return Cells(to_frame(npy.read_array(file)))
