"""The output that stands in for a widget when its notebook is reopened.

A notebook saves a widget as a mere reference to the kernel. So a plain output follows each
widget, and is kept up to date. A live widget's style hides it, and its own style hides
JupyterLab's complaint about a dead one.
"""

import time
from base64 import b64encode
from collections.abc import Callable
from html import escape
from threading import Condition
from typing import Any, NamedTuple

import ipywidgets as w
from IPython.display import display

from ..frontend import current_message
from ..methods.simulation import Progress
from ..summaries.wording import PLAIN_TEXT
from .snapshot import Snapshot, reached, snapshot
from .views.html import reveal, text
from .worker import Job, Worker

_QUIET_SECONDS = 0.6  # nothing is drawn until the widget has been left alone this long
_ACROSS = 2
_DPI = 80
_WATCHED = ("children", "drawing", "value")
_REVIVE = (
    "<b>This is a saved picture.</b> To bring it back to life, choose <b>Run ▸ Run All Cells</b>."
)
_RELOADED = (
    '<div class="pk-error" role="status">Since the page was reloaded, the saved output does '
    "not follow what you change here. Run this cell again to mend that.</div>"
)
# In JupyterLab, only the output next to a live widget: a copy of the notebook may be open too.
_HIDE_WHILE_LIVE = (
    "<style>.jp-OutputArea-child:has(.pk) + :has(.NAME), .NAME:not(.jp-OutputArea *)"
    " {display: none}</style>"
)
# Other kinds of output have a data-mime-type.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .pk-saved):not(:has(.pk, [data-mime-type]))"
    " {display: none}</style>"
)


class Extras(NamedTuple):
    """What a widget saves beside its picture."""

    html: str = ""
    metadata: dict[str, Any] | None = None


class SavedOutput:
    """`parts` go among the widget's children."""

    def __init__(self, widget: w.Box, lock: Condition, extras: Callable[[], Extras]) -> None:
        self._widget = widget
        self._lock = lock
        self._extras = extras
        self._name = f"pk-saved-{widget.model_id}"
        self._page = ""  # that of the last display; no other page hears of updates
        self.worker = Worker(lock)
        style = w.HTML(_HIDE_WHILE_LIVE.replace("NAME", self._name))
        self._warning = text("unsaved")
        self.parts = style, self._warning
        for part in self.parts:
            reveal(part, False)

    def display(self) -> None:
        """Add the output to the running cell."""
        with self._lock:
            self._page = current_message().page
            reveal(self._warning, False)
            self._publish(self._contents(*self._look()), update=False)
            self.worker.forget()

    def close(self) -> None:
        """Empty the output, as a closed widget leaves the page."""
        with self._lock:
            self.worker.forget()
            if self._page:
                self._page = ""
                self._publish(({"text/plain": ""}, None), update=True)

    def _look(self) -> tuple[Snapshot, str, Extras]:
        """Note what is on show, and watch all that could change it."""
        with self._lock:
            for part in reached(self._widget):
                part.observe(self._changed, [name for name in _WATCHED if part.has_trait(name)])
                part.layout.observe(self._changed, "display")
            return snapshot(self._widget), repr(self._widget), self._extras()

    def _changed(self, _: Any) -> None:
        due = time.monotonic() + _QUIET_SECONDS

        def redraw(report: Progress) -> Any:
            time.sleep(max(due - time.monotonic(), 0))
            report(0, 1)  # ends the job if a later change has replaced it
            return self._contents(*self._look())

        if self._page:
            self.worker.start(Job(redraw, lambda contents: self._publish(contents, update=True)))
            message = current_message()
            if message.kind == "comm_msg" and message.page != self._page:
                self._warning.value = _RELOADED
                reveal(self._warning, True)

    def _contents(self, seen: Snapshot, summary: str, extras: Extras) -> tuple[dict, Any]:
        data = {"text/plain": summary}
        image = ""
        if seen.drawings:
            # A note may be too long for its chart, so it goes with the text.
            bare = seen._replace(drawings=[each._replace(note="") for each in seen.drawings])
            notes = escape(" ".join(dict.fromkeys(each.note for each in seen.drawings)))
            titles = escape("; ".join(each.title for each in seen.drawings))
            data["image/png"] = png = b64encode(bare.picture(_ACROSS).png(_DPI)).decode()
            image = f'<img alt="{titles}" src="data:image/png;base64,{png}"><div>{notes}</div>'
        data["text/html"] = (
            f'<div class="pk-saved {self._name} {PLAIN_TEXT}">{_HIDE_DEAD_WIDGET}'
            f"<div>{_REVIVE}</div>{seen.html(image)}{extras.html}</div>"
        )
        return data, extras.metadata

    def _publish(self, contents: tuple[dict, Any], update: bool) -> None:
        data, metadata = contents
        display(data, raw=True, metadata=metadata, display_id=self._name, update=update)
