"""Rows with their clusters, as a link to download."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...report.markup import paragraph
from ...result import Result
from ...tables import export_labels
from ...tables.cells import Cells, unique_names
from ..views.html import download_link

TABLE_FORMATS = {"csv": "CSV", "tsv": "TSV", "xlsx": "XLSX", "parquet": "Parquet"}


class Rows(NamedTuple):
    """As much of a `Table` as labelling and exporting need."""

    cells: Cells
    positions: tuple[int, ...] = ()


def file_name(stem: str, result: Result, suffix: str) -> str:
    return f"{stem}-k{result.k}{'-chosen-by-hand' * result.by_hand}.{suffix}"


def table_link(
    label: str, name: str, rows: Rows, labels: np.ndarray, more: Mapping[str, np.ndarray]
) -> tuple[str, str]:
    """Return a link to the rows with the columns `more` and the labels, and a note on changes."""
    cells, format = rows.cells, name.rpartition(".")[2]
    frame, (height, width) = cells.frame.copy(deep=False), cells.frame.shape
    for title, values in more.items():
        frame.insert(frame.shape[1], unique_names([*frame.columns, title])[-1], values)
    sheet = cells.sheet and cells.sheet.take(range(height), [*range(width), *[-1] * len(more)])
    widened: Any = rows._replace(cells=replace(cells, frame=frame, sheet=sheet))
    content, note = export_labels(widened, labels, format)
    title = f"{label} ({TABLE_FORMATS[format]})"
    link = download_link(title, name, content, "application/octet-stream")
    return link, paragraph(note or "", "hint")
