"""The ways out for an upload that could not be opened. The other menus stay with the result."""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as w

from ..state import State
from ..views.controls import set_options
from ..views.html import reveal, styled, text
from .reading import decimal_menu, open_upload, sheet_options


class Retry(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self._message = text("hint")
        self.sheet, self.decimal = w.Dropdown(description="Try another"), decimal_menu("Decimals")
        super().__init__([self._message, self.sheet, self.decimal])
        styled(self, "row", "retry")
        reveal(self, False)

        state.on(self.sheet, lambda name: self._open(sheet=name or None))
        state.on(self.decimal, lambda mark: self._open(decimal=mark or None))
        state.worker.observe(lambda _: reveal(self, False), "error")
        state.watch_request(lambda _: self._offer())

    def _open(self, **reading: Any) -> None:
        open_upload(self._state, replace(self._state.asked.origin, **reading))

    def _offer(self) -> None:
        state, failed = self._state, self._state.asked.origin
        if not state.worker.error or failed.upload is None or failed is state.shown.origin:
            return
        part = f", sheet {failed.sheet}," if failed.sheet else ""
        self._message.value = escape(f"{failed.name}{part} was not opened.")
        set_options(self.sheet, sheet_options(failed, failed.sheet), failed.sheet or "")
        self.decimal.value = failed.decimal or ""
        new_file = failed.upload is not state.shown.origin.upload
        reveal(self.sheet, new_file and len(failed.sheets) > 1)
        reveal(self.decimal, "decimal mark" in state.worker.error)
        reveal(self, True)
