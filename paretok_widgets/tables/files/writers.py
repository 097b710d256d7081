"""A frame as the bytes of a CSV, xlsx or parquet file. In each, text stays text."""

import codecs
import io
import math
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain, repeat
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import unique_names
from ..messages import quote
from ..spelling import is_missing

SHEET_NAME = "Labelled rows"
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*(-+|[+-][\d\s.,'’%$€£¥₹]*([eE][+-]?\d+)?)\s*$"  # signed numbers and dashes
_SHEET_SHAPE = (1_048_575, 16_384)  # below the header
_COLUMN_WIDTH = 19  # fits a date with its time, which would otherwise show as ###
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",  # before date, which it extends
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def to_csv(frame: pd.DataFrame, delimiter: str) -> tuple[bytes, int]:
    """UTF-8 text, and how many cells got an apostrophe so that no spreadsheet runs them."""
    header, n_guarded = _fields(pd.Series(map(str, frame.columns)), delimiter)
    fields, counts = zip(*(_fields(column, delimiter) for _, column in frame.items()), strict=True)
    rows = pc.binary_join_element_wise(*fields, pa.scalar(delimiter, pa.large_string()))
    content = "\r\n".join([delimiter.join(header.to_pylist()), *rows.to_pylist(), ""]).encode()
    mark = b"" if content.isascii() else codecs.BOM_UTF8  # Excel needs it
    return mark + content, n_guarded + sum(counts)


def _fields(column: pd.Series, delimiter: str) -> tuple[pa.Array, int]:
    """Fields, and how many are guarded. Arrow's writer quotes all text, and pandas's is slow."""
    if column.dtype == np.float64:
        return _decimals(column.to_numpy()), 0
    if column.dtype == np.int64:
        return pa.array(column).cast(pa.large_string()), 0
    if column.dtype.kind in "biufmM":
        return pa.array(column.astype("string").fillna(""), pa.large_string()), 0
    text = column if column.dtype == "string" else column.astype(object).astype("string")
    fields = pa.array(text.fillna(""), pa.large_string())
    risky = pc.match_substring_regex(fields, _FORMULA_START)
    risky = pc.and_not(risky, pc.match_substring_regex(fields, _HARMLESS))
    fields = pc.if_else(risky, pc.utf8_replace_slice(fields, 0, 0, "'"), fields)
    fields = pc.replace_substring(fields, '"', '""')
    special = f'["\\r\\n{delimiter}]'
    fields = pc.replace_substring_regex(fields, f"(?s)^.*{special}.*$", r'"\0"')
    return fields, pc.sum(risky).as_py()


def _decimals(values: np.ndarray) -> pa.Array:
    """Floats as Python writes them. Arrow is faster, and agrees except on whole or extreme ones."""
    fields = pa.array(values, from_pandas=True).cast(pa.large_string()).fill_null("")
    differs = (values == np.floor(values)) | (abs(values) < 1e-4) | (abs(values) >= 1e9)
    exact = pa.array(map(repr, values[differs].tolist()), pa.large_string())
    return pc.replace_with_mask(fields, differs, exact)


def to_parquet(frame: pd.DataFrame) -> bytes:
    from pyarrow.parquet import write_table

    columns = [_of_one_type(column) for _, column in frame.items()]
    typed = pd.DataFrame(dict(zip(unique_names(frame.columns), columns, strict=True)))
    content = io.BytesIO()
    write_table(pa.Table.from_pandas(typed, preserve_index=False), content)
    return content.getvalue()


def _of_one_type(column: pd.Series) -> pd.Series:
    """Numbers or dates, whose gaps become null, or else text if the types are mixed."""
    if isinstance(column.dtype, pd.SparseDtype):
        return column.sparse.to_dense()
    if column.dtype == "category" and "mixed" in column.cat.categories.inferred_type:
        return column.astype("string")
    if column.dtype != object:
        return column
    values = column.mask([isinstance(cell, str) and is_missing(cell) for cell in column])
    kinds = set(map(type, values.dropna()))
    if kinds == {date, datetime}:  # Arrow would cut the times off
        return pd.to_datetime(values)
    if str not in kinds and (len(kinds) == 1 or kinds == {int, float}):
        with suppress(pa.ArrowException, OverflowError):
            pa.array(values, from_pandas=True)
            return values
    return column.astype("string")


def to_xlsx(frame: pd.DataFrame, formats: list[list[str | None]]) -> bytes:
    """One sheet. `formats` has each cell's number format, row by row, or is empty."""
    from xlsxwriter import Workbook

    if any(np.greater(frame.shape, _SHEET_SHAPE)):
        raise ValueError(
            "A sheet holds at most {:,} rows and {:,} columns. ".format(*_SHEET_SHAPE)
            + "Export as CSV or parquet."
        )
    content = io.BytesIO()
    workbook = Workbook(content, {"in_memory": True, "use_zip64": True})
    sheet = workbook.add_worksheet(SHEET_NAME)
    style = cache(lambda code: code and workbook.add_format({"num_format": code}))
    for x, (name, column) in enumerate(frame.items()):
        cells = column.astype(object).where(column.notna(), "")
        codes = chain([None], (row[x] for row in formats), repeat(None))
        for y, (cell, code) in enumerate(zip([str(name), *cells], codes, strict=False)):
            value, default = _storable(cell)
            if not isinstance(value, str):
                sheet.write(y, x, value, style(default if code in (None, "General") else code))
            elif value and sheet.write_string(y, x, value):  # plain write() makes formulas
                raise ValueError(
                    f"Column {quote(name)} has text that is too long for a sheet's cell, in data "
                    f"row {y:,}. Export as CSV or parquet."
                )
        sheet.set_column(x, x, _COLUMN_WIDTH)
    workbook.close()
    return content.getvalue()


def _storable(cell: Any) -> tuple[Any, str | None]:
    """A cell and the format that it needs; as text if a sheet cannot hold its value."""
    if isinstance(cell, bool | np.bool_):
        return bool(cell), None
    if isinstance(cell, float | np.floating) and math.isfinite(cell):
        return _AllDigits(cell), None
    if isinstance(cell, int | np.integer | Decimal) and len(str(cell).lstrip("-")) <= 15:
        return _AllDigits(cell), None
    for kind, code in _TIME_FORMATS.items():
        if isinstance(cell, kind):
            fits = getattr(cell, "tzinfo", None) is None and getattr(cell, "year", 1900) >= 1900
            return (cell, code) if fits else (str(cell), None)
    return str(cell), None


class _AllDigits(float):
    """XlsxWriter formats numbers to 16 digits, and a float may need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")
