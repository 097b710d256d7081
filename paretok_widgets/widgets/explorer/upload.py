"""An upload button that knows the server's limit."""

import os
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from ...tables import Upload
from ..state import State
from ..views.html import styled
from ..worker import Worker

UPLOAD_LIMIT_VARIABLE = "PARETOK_UPLOAD_MB"
_JUPYTER_LIMIT_MB = 10  # its websocket's default
_TOO_LARGE = "application/x-too-large"

# A file past the server's limit would close the websocket without a word, so the browser sends
# an empty one of the type _TOO_LARGE in its place. The button's file input is not part of the
# page: this catches it as the button opens it. HTML widgets run handlers, but no script tags.
_SIZE_CHECK = """
const inputs = HTMLInputElement.prototype;
this.closest('.pk-upload')?.addEventListener('click', () => {
  inputs.click = function () {
    delete inputs.click;
    this.addEventListener('change', () => {
      if (!(this.files[0]?.size > LIMIT)) return;
      const standIn = new DataTransfer();
      standIn.items.add(new File([], this.files[0].name, {type: 'TYPE'}));
      this.files = standIn.files;
    }, {capture: true, once: true});
    this.click();
  };
}, true);
"""


class UploadButton(w.Box):
    """Calls `receive` with each file within the limit. A refusal shows as `worker`'s error."""

    def __init__(
        self, state: State, label: str, receive: Callable[[Upload], None], worker: Worker
    ) -> None:
        self._state = state
        self._receive = receive
        self._worker = worker
        self.limit = float(os.environ.get(UPLOAD_LIMIT_VARIABLE, _JUPYTER_LIMIT_MB))
        self.button = w.FileUpload(description=label, tooltip=label)
        check = _SIZE_CHECK.replace("LIMIT", str(self.limit * 1e6)).replace("TYPE", _TOO_LARGE)
        script = w.HTML(f'<img alt="" src="data:," onerror="{escape(check)}">')
        script.layout.display = "none"
        super().__init__([self.button, script])
        styled(self, "upload")
        state.on(self.button, self._check)

    def _check(self, files: Any) -> None:
        self._state.draw(lambda: setattr(self.button, "value", ()))
        try:
            self._receive(self._within_limit(files[0]))
        except ValueError as error:
            self._worker.error = str(error)

    def _within_limit(self, file: Any) -> Upload:
        if file.type == _TOO_LARGE or file.size > self.limit * 1e6:
            raise ValueError(
                f"{file.name!r} is over the limit of {self.limit:g} MB. Upload a sample of its "
                "rows, or in a notebook give its path."
            )
        return Upload(file.name, file.content)
