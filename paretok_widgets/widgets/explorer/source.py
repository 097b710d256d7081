"""Where an Explorer without data gets some: an upload or an example. It never opens a path."""

import os
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w

from ...datasets import EXAMPLES
from ...tables import Upload, as_table, sheet_names
from ..state import Request, State
from ..views.html import reveal, row, styled, text

UPLOAD_LIMIT_VARIABLE = "PARETOK_UPLOAD_MB"
_JUPYTER_LIMIT_MB = 10  # its websocket's default

# A file past the server's limit would close the websocket without a word, and the kernel would
# never hear of it, so only the browser can refuse it. The button's file input is not part of the
# page: this catches it as the button opens it. HTML widgets run handlers, but no script tags.
_SIZE_CHECK = """
const bar = this.closest('.pk-source'), note = this.nextSibling;
const inputs = HTMLInputElement.prototype;
bar?.addEventListener('click', event => {
  if (!event.target.closest('.widget-upload')) return;
  inputs.click = function () {
    delete inputs.click;
    this.addEventListener('change', change => {
      const tooLarge = this.files[0]?.size > LIMIT * 1e6;
      note.hidden = !tooLarge;
      if (tooLarge) change.stopImmediatePropagation();
    }, {capture: true, once: true});
    this.click();
  };
}, true);
"""


class Source(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self._file: Upload | None = None
        self.limit = float(os.environ.get(UPLOAD_LIMIT_VARIABLE, _JUPYTER_LIMIT_MB))
        self._too_large = (
            f"That file is over the limit of {self.limit:g} MB. Upload a sample of its rows, or "
            "in a notebook give its path: pk.Explorer(path)."
        )
        self.upload = styled(w.FileUpload(description="Upload"), "primary")
        titles = [("an example…", None), *zip(EXAMPLES, EXAMPLES, strict=True)]
        self.examples = styled(
            w.Dropdown(description="or try", options=titles, index=0), "examples"
        )
        self.sheet = w.Dropdown(description="Sheet")
        marks = [("As found", None), ("Point", "."), ("Comma", ",")]
        self.decimal = w.Dropdown(description="Decimal mark", options=marks, index=0)
        self._about = text("hint")
        self._about.value = f"CSV, TSV, Excel, Parquet or npy, up to {self.limit:g} MB."
        check = escape(_SIZE_CHECK.replace("LIMIT", str(self.limit)))
        refusal = w.HTML(
            f'<img hidden alt="" src="data:," onerror="{check}">'
            f'<div hidden class="pk-error" role="alert">{self._too_large}</div>'
        )
        heading = w.HTML("<h3>How many clusters are in my data?</h3>")
        choices = row(self.upload, self.examples, self.sheet, self.decimal, self._about)
        super().__init__([heading, choices, refusal])
        state.watch(lambda: reveal(heading, state.scene is None))
        styled(self, "source")
        self._offer([])

        state.on(self.upload, self._receive)
        state.on(self.examples, self._open_example)
        for menu in (self.sheet, self.decimal):
            state.on(menu, lambda _: self._open_file())

    def _receive(self, files: Any) -> None:
        self._state.draw(lambda: setattr(self.upload, "value", ()))
        if files[0].size > self.limit * 1e6:
            raise ValueError(self._too_large)
        file = Upload(files[0].name, files[0].content)
        sheets, self._file = sheet_names(file), file
        self._state.draw(lambda: setattr(self.examples, "index", 0))
        self._state.draw(lambda: self._offer(sheets))
        self._open_file()

    def _offer(self, sheets: list[str]) -> None:
        self.sheet.options = [("First table", None), *zip(sheets, sheets, strict=True)]
        self.sheet.index = self.decimal.index = 0
        reveal(self.sheet, len(sheets) > 1)
        reveal(self.decimal, self._file is not None)

    def _open_file(self) -> None:
        assert self._file is not None
        choices = {"sheet": self.sheet.value, "decimal": self.decimal.value}
        stated = "".join(f", {name}={value!r}" for name, value in choices.items() if value)
        name = repr(self._file.name)
        source = f"pk.read_table({name}{stated})" if stated else name
        self._start(partial(as_table, self._file, **choices), source)

    def _open_example(self, title: str | None) -> None:
        if title is None:
            return
        self._file = None
        self._state.draw(lambda: self._offer([]))
        self._start(EXAMPLES[title], f"pk.datasets.EXAMPLES[{title!r}]()")

    def _start(self, load: Any, source: str) -> None:
        keywords = {**self._state.request.keywords}
        keywords.pop("columns", None)
        self._state.start(Request(load, keywords, source))
