"""The ways out for an upload that could not be opened. The other menus stay with the result."""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as w

from ...tables import read_table
from ..origin import Origin
from ..state import State
from ..views.controls import set_options
from ..views.html import hint, reveal, styled
from ..worker import Job, Worker
from .reading import decimal_menu, encoding_menu, open_upload, sheet_options


class Retry(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self.worker = Worker(state.lock)
        self._message = hint()
        self.sheet = w.Dropdown(description="Try another")
        self.decimal = decimal_menu("Decimals")
        self.encoding = encoding_menu()
        self.leave_out = w.Dropdown(description="Leave out")
        super().__init__([self._message, self.sheet, self.decimal, self.encoding, self.leave_out])
        styled(self, "row", "retry")
        reveal(self, False)

        state.on(self.sheet, lambda name: self._open(sheet=name or None))
        state.on(self.decimal, lambda mark: self._open(decimal=mark or None))
        state.on(self.encoding, lambda name: self._open(encoding=name or None))
        state.on(self.leave_out, self._open_without)
        state.worker.observe(lambda _: state.draw(self._withdraw), "error")
        state.watch_request(lambda _: self._offer())

    def _open(self, **reading: Any) -> None:
        open_upload(self._state, replace(self._state.asked.origin, **reading))

    def _open_without(self, name: str) -> None:
        asked = self._state.asked
        open_upload(
            self._state, asked.origin, exclude=[*(asked.keywords.get("exclude") or ()), name]
        )

    def _withdraw(self) -> None:
        self.worker.forget()
        reveal(self, False)

    def _offer(self) -> None:
        state = self._state
        failed = self._state.asked.origin
        if not state.worker.error or failed.upload is None or failed is state.shown.origin:
            return
        part = f", sheet {failed.sheet}," if failed.sheet else ""
        self._message.value = escape(f"{failed.name}{part} was not opened.")
        set_options(self.sheet, sheet_options(failed, failed.sheet), failed.sheet or "")
        self.decimal.value = failed.decimal or ""
        self.encoding.value = failed.encoding or ""
        new_file = failed.upload is not state.shown.origin.upload
        reveal(self.sheet, new_file and len(failed.sheets) > 1)
        reveal(self.decimal, "decimal mark" in state.worker.error)
        reveal(self.encoding, "encoding" in state.worker.error)
        reveal(self.leave_out, False)
        reveal(self, True)
        self.worker.start(Job(lambda _: _numeric_columns(failed), self._offer_columns))

    def _offer_columns(self, names: list[str]) -> None:
        excluded = self._state.asked.keywords.get("exclude") or ()
        options = [("a column…", ""), *((name, name) for name in names if name not in excluded)]
        self._state.draw(lambda: set_options(self.leave_out, options, ""))
        reveal(self.leave_out, len(options) > 2)


def _numeric_columns(origin: Origin) -> list[str]:
    assert origin.upload is not None
    frame = read_table(origin.upload, **origin.reading)
    return list(frame.select_dtypes("number").dropna(axis=1, how="all"))
