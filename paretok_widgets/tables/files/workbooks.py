"""A workbook's sheet as cells, and the number formats that it shows them in."""

import io
import re
import warnings
import zipfile
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from ...limits import check_bytes, check_shape
from ...pacing import paced
from ..cells import Cells, Sheet
from ..messages import listing, quote
from ..spelling import SYMBOL
from .layout import HEAD_ROWS, find_layout, holds_table
from .tidying import tidy

_ALL_DIGITS = 1e16  # from here on, a float's last digits are not those that were typed
_UNIT_ROWS = 5  # whose formats tell a column's unit, as openpyxl is slow to read them


def open_workbook(file: BinaryIO) -> CalamineWorkbook:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, it")
            if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise ValueError("It is an archive, not a workbook: unpack it.")
    file.seek(0)
    return CalamineWorkbook.from_filelike(file)


def read_workbook(file: BinaryIO, sheet: str | int | None, decimal: str | None) -> Cells:
    workbook = open_workbook(file)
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
        rows, (top, left) = _read_sheet(workbook, name)
        head = [list(map(str, row)) for row in rows[:HEAD_ROWS]]
        if holds_table(head):
            break
    layout = find_layout(head)
    body = pd.DataFrame(rows[layout.start :], dtype=object)
    file.seek(0)
    places = top + np.arange(layout.start, len(rows)), left + np.arange(body.shape[1])
    origin = Sheet(file.read(), name, *places)
    cells = Cells(body, decimal=decimal, format="xlsx", sheet=origin, row_numbers=origin.rows + 1)
    cells = tidy(cells, layout)
    if sheet is None and len(candidates) > 1:
        others = listing(other for other in candidates if other != name)
        note = f"Read sheet {quote(name)}; the workbook also has {others}."
        return replace(cells, notes=(note, *cells.notes))
    return cells


def _read_sheet(workbook: CalamineWorkbook, name: str) -> tuple[list[list[Any]], tuple[int, int]]:
    """The rectangle around a sheet's filled cells, and where it starts."""
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:
        if "limit exceeded" not in str(error):  # it has no class of its own
            raise
        raise ValueError(
            f"Sheet {quote(name)} spans too many cells ({error}). Clear any far from the table."
        ) from error
    check_shape(sheet.height, sheet.width)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    return [list(map(_as_shown, row)) for row in paced(rows)], sheet.start or (0, 0)


def _as_shown(cell: object) -> object:
    """Workbooks store 7 as 7.0, and #N/A as an error."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _ALL_DIGITS:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


def shown_units(sheet: Sheet) -> list[str]:
    """For each column, the currency or percent sign that its first cells are shown with."""
    units = []
    for formats in zip(*number_formats(replace(sheet, rows=sheet.rows[:_UNIT_ROWS])), strict=True):
        # In [$€-407], the dollar only marks a currency and a locale. _% is a space of that width.
        shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]|_.", r"\1", " ".join(filter(None, formats)))
        units.append(sign[0] if (sign := re.search(SYMBOL, shown)) else "")
    return units


def number_formats(sheet: Sheet) -> list[list[str | None]]:
    """Row by row, each cell's format, such as 0.0%. calamine reads none, and openpyxl is slow."""
    from openpyxl import load_workbook

    wanted = set(sheet.rows.tolist())
    with warnings.catch_warnings(action="ignore"):  # about parts that openpyxl would not save
        try:
            workbook = load_workbook(io.BytesIO(sheet.workbook), read_only=True, keep_links=False)
            rows = workbook[sheet.name].iter_rows(1, max(wanted) + 1, 1, sheet.columns[-1] + 1)
            kept = (row for position, row in enumerate(rows) if position in wanted)
            return [[row[column].number_format for column in sheet.columns] for row in kept]
        except Exception:  # xls, ods, or styles that it rejects: the values are exported anyway
            return []
