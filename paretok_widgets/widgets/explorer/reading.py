"""Starts a run on new data, and makes the menus that say how a file is read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from ...tables import as_table
from ..origin import Origin, file_origin
from ..state import COLUMN_KEYWORDS, FILE_KEYWORDS, TABLE_KEYWORDS, Request, State

_PER_TABLE = (*COLUMN_KEYWORDS, *FILE_KEYWORDS)  # they mean nothing for other data
_SETTINGS = ("min_size", "k_max", "scale", "metric")  # these go back to how the widget started
_ENCODINGS = {
    "As found": "",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Central European": "cp1250",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "big5",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Hebrew": "cp1255",
    "Japanese (Shift-JIS)": "cp932",
    "Japanese (EUC)": "euc_jp",
    "Korean": "cp949",
    "Mac Roman": "mac_roman",
    "Thai": "cp874",
    "Turkish": "cp1254",
    "Vietnamese": "cp1258",
}


def open_data(
    state: State, load: Callable[[Mapping[str, Any]], Any], origin: Origin, **more: Any
) -> None:
    """Run on what `load` returns. What was set for the table on show is not carried over."""
    kept = {name: value for name, value in state.request.keywords.items() if name not in _PER_TABLE}
    if state.scene and (origin.upload is None or origin.upload is not state.shown.origin.upload):
        kept = {name: value for name, value in kept.items() if name not in _SETTINGS}
        kept |= {name: state.given[name] for name in _SETTINGS if name in state.given}
    if state.scene:
        kept.pop("k", None)
        if kept.get("metric") in ("haversine", "precomputed"):
            del kept["metric"]
    state.start(Request(load, kept | more, origin))


def open_upload(state: State, given: Origin, **more: Any) -> None:
    """Run on the upload in `given`, read with its sheet, decimal mark and encoding."""
    file = given.upload
    assert file is not None
    origin = replace(file_origin(file.name, **given.reading), upload=file, sheets=given.sheets)

    def load(keywords: Mapping[str, Any]) -> Any:
        choice = {name: keywords.get(name) for name in TABLE_KEYWORDS}
        return as_table(file, **choice | given.reading)

    open_data(state, load, origin, **more)


def decimal_menu(label: str) -> w.Dropdown:
    return w.Dropdown(description=label, options=[("As found", ""), ("Point", "."), ("Comma", ",")])


def encoding_menu() -> w.Dropdown:
    return w.Dropdown(description="Encoding", options=_ENCODINGS.items())


def sheet_options(origin: Origin, sheet: str | None) -> list[tuple[str, str]]:
    """List a workbook's sheets. Until one has been read, the reader takes its first table."""
    options = [("First table", "")] if sheet is None else []
    if origin.sheets:
        options += [(str(name), str(name)) for name in origin.sheets]
    elif sheet:
        options.append((str(sheet), str(sheet)))
    return options
