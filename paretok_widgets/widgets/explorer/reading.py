"""Starts a run on new data, and makes the menus that say how a file is read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from ...tables import as_table
from ..origin import Origin, file_origin
from ..state import TABLE_KEYWORDS, Request, State

_PER_TABLE = ("columns", "exclude")  # keywords that mean nothing for other data


def open_data(
    state: State, load: Callable[[Mapping[str, Any]], Any], origin: Origin, **more: Any
) -> None:
    """Run on what `load` returns, with the method's settings as they are."""
    kept = {name: value for name, value in state.request.keywords.items() if name not in _PER_TABLE}
    if state.scene:  # these were chosen for the table on show
        kept.pop("k", None)
        if kept.get("metric") in ("haversine", "precomputed"):
            del kept["metric"]
    state.start(Request(load, kept | more, origin))


def open_upload(state: State, given: Origin, **more: Any) -> None:
    """Run on the upload in `given`, read with its sheet and decimal mark."""
    file, sheet, decimal = given.upload, given.sheet, given.decimal
    assert file is not None
    origin = replace(file_origin(file.name, sheet, decimal), upload=file, sheets=given.sheets)

    def load(keywords: Mapping[str, Any]) -> Any:
        choice = {name: keywords.get(name) for name in TABLE_KEYWORDS}
        return as_table(file, **choice, sheet=sheet, decimal=decimal)

    open_data(state, load, origin, **more)


def decimal_menu(label: str) -> w.Dropdown:
    return w.Dropdown(description=label, options=[("As found", ""), ("Point", "."), ("Comma", ",")])


def sheet_options(origin: Origin, sheet: str | None) -> list[tuple[str, str]]:
    """List a workbook's sheets. Until one has been read, the reader takes its first table."""
    names = origin.sheets or [sheet] * bool(sheet)
    return [("First table", "")] * (sheet is None) + [(str(name), str(name)) for name in names]
