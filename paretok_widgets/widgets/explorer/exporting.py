"""Rows with their clusters, as a link to download."""

import re

import numpy as np

from ...report.markup import paragraph
from ...result import Result
from ...summaries.wording import hand_mark, name_mark
from ...tables import Table, export_labels
from ...tables.cells import Cells, Columns
from ..origin import Origin
from ..views.html import download_link

TABLE_FORMATS = {"csv": "CSV", "tsv": "TSV", "xlsx": "XLSX", "parquet": "Parquet"}


def stem_of(table: Table, origin: Origin) -> str:
    """Return what to call a table's downloads: after its file, its example or its variable."""
    variable = origin.code if origin.code.isidentifier() and not origin.remark else ""
    name = table.stem if origin.name else origin.example or variable
    return "-".join(re.findall(r"[\w.]+", name)) or "clusters"


def file_name(stem: str, result: Result, suffix: str) -> str:
    by_hand = "-chosen-by-hand" if result.by_hand else ""
    return f"{stem}-k{result.k}{by_hand}.{suffix}"


def table_link(
    label: str, name: str, result: Result, rows: Table | Cells, labels: np.ndarray, more: Columns
) -> tuple[str, str]:
    """Return a link to the rows with the columns `more` and the labels, and a note on changes."""
    format = name.rpartition(".")[2]
    mark = hand_mark(result.k, result.by_hand)
    content, note = export_labels(
        rows, labels, format, {**mark, **more, **name_mark(labels, result.own_names)}
    )
    title = f"{label} ({TABLE_FORMATS[format]})"
    link = download_link(title, name, content, "application/octet-stream")
    return link, paragraph(note or "", "hint")
