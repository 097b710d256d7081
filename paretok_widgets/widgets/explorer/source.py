"""Where an Explorer without data gets some: an upload or an example. It never opens a path."""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as w

from ...datasets import EXAMPLES
from ...tables import Table, Upload, sheet_names
from ..origin import Origin
from ..state import Request, State
from ..views.controls import set_options
from ..views.html import hint, reveal, row, styled, text
from .reading import decimal_menu, encoding_menu, open_data, open_upload, sheet_options
from .upload import UploadButton

_WELCOME = (
    "<h3>How many clusters are in my data?</h3><p>Give a table with a row for each thing to group "
    "and a column for each measurement. Text, ids and gaps may stay in.</p>"
)


class Source(w.Box):
    """Its menus name the data on show, or the data that is being opened."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.upload = UploadButton(state, "Upload a table", self._receive, state.worker)
        styled(self.upload.button, "primary")
        titles = [("an example…", ""), *zip(EXAMPLES, EXAMPLES, strict=True)]
        self.examples = styled(w.Dropdown(description="or try", options=titles), "examples")
        self.sheet = w.Dropdown(description="Sheet")
        self.decimal = decimal_menu("Decimal mark")
        self.encoding = encoding_menu()
        self._name = text("file")
        about = hint(f"CSV, TSV, Excel, Parquet or npy, up to {self.upload.limit:g} MB.")
        self._heading = w.HTML(_WELCOME)
        self._file = row(self._name, self.sheet, self.decimal, self.encoding)
        super().__init__([self._heading, row(self.upload, self.examples, about), self._file])
        styled(self, "stack", "source")

        state.on(self.examples, self._open_example)
        state.on(self.sheet, lambda name: self._reopen(sheet=name or None))
        state.on(self.decimal, lambda mark: self._reopen(decimal=mark or None))
        state.on(self.encoding, lambda name: self._reopen(encoding=name or None))
        state.watch_request(self._follow)

    def _receive(self, file: Upload) -> None:
        open_upload(self._state, Origin(upload=file, sheets=tuple(sheet_names(file))))

    def _reopen(self, **reading: Any) -> None:
        open_upload(self._state, replace(self._state.request.origin, **reading))

    def _open_example(self, title: str) -> None:
        if title:
            origin = Origin(f"pk.datasets.EXAMPLES[{title!r}]()", remark="", example=title)
            open_data(self._state, lambda _: EXAMPLES[title](), origin)
        else:
            self._state.draw(lambda: self._follow(self._state.request))

    def _follow(self, request: Request) -> None:
        state = self._state
        origin = request.origin if state.worker.busy or state.scene else Origin()
        cells = request.data.cells if isinstance(request.data, Table) else None
        sheet = cells.sheet.name if cells and cells.sheet else origin.sheet
        self.examples.value = origin.example
        self.decimal.value = origin.decimal or ""
        set_options(self.sheet, sheet_options(origin, sheet), sheet or "")
        part = f", sheet {sheet}" if sheet and not origin.sheets else ""
        self._name.value = escape(origin.name + part)
        reveal(self._heading, state.scene is None)
        reveal(self._file, bool(origin.name))
        reveal(self.sheet, len(origin.sheets) > 1)
        reveal(self.decimal, origin.upload is not None)
        reveal(self.encoding, bool(origin.upload and cells and cells.delimiter))
        if origin.upload:
            self.encoding.value = origin.encoding or ""
