"""What the three widgets have in common: their Python face and their still picture."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import ipywidgets as w
import traitlets
from IPython.display import display

from ..frontend import Message, current_message
from ..options import Options
from ..summaries.wording import PLAIN_TEXT
from ..tables import as_table
from .closing import parts_of
from .origin import origin_of
from .saved_output import Extras, SavedOutput
from .snapshot import snapshot
from .state import COLUMN_KEYWORDS, FILE_KEYWORDS, TABLE_KEYWORDS, Request, State
from .views.html import style_sheet

# Up to this many rows × columns × simulations, a run takes seconds and displaying waits for it.
_QUICK_RUN = 2_000_000
_USUAL_SIMULATIONS = 100
_LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
_STILL_ACROSS = 3
_STILL_DPI = 64
_NO_OPTIONS = {*COLUMN_KEYWORDS, *FILE_KEYWORDS, "n_jobs"}  # the table checks most of these


def _check_keywords(keywords: Mapping[str, Any]) -> None:
    """Raise for a mistaken `find_k` keyword now, in the caller's cell."""
    Options(**{name: keywords[name] for name in keywords.keys() - _NO_OPTIONS})


class ResultWidget(w.VBox):
    """A widget with observable `result`, `k` and `labels`. Reading one waits for the first run."""

    result = traitlets.Any(read_only=True, help="The last good `Result`, or None.")
    labels = traitlets.Any(read_only=True, help="One label for each input row, at the k on show.")
    k = traitlets.Any(help="The k on show. It starts at the answer, and may be set.")

    _on_close: Sequence[Callable[[], None]] = ()

    def __init__(self, state: State, keywords: Mapping[str, Any]) -> None:
        _check_keywords(keywords)
        self.state = state
        state.asked = Request(None, keywords)
        state.given = keywords
        self._quick = True
        super().__init__()
        self._saved = SavedOutput(self, state.lock, self._extras)
        self._on_close = [state.worker.cancel, self._saved.close]
        for name in ("pk", *PLAIN_TEXT.split()):
            self.add_class(name)
        state.subscribe(self._publish)

    def wait(self, timeout: float | None = None) -> Self:
        """Block until the background run ends, and return the widget.

        Raises ValueError with the widget's message if the run failed, and TimeoutError.
        """
        self.state.worker.wait(timeout)
        if self.state.worker.error:
            raise ValueError(self.state.worker.error)
        return self

    def configure(self, **keywords: Any) -> Self:
        """Run again in the background with some of `find_k`'s keywords changed."""
        _check_keywords(keywords)
        self.state.configure(**keywords)
        return self

    def close(self) -> None:
        """Stop any run, remove the widget from the page, and free all that it is made of."""
        if self.comm is None:
            return
        for stop in self._on_close:
            stop()
        parts = parts_of(self)
        super().close()
        for part in parts:
            part.close()

    def _lay_out(self, *children: w.Widget) -> None:
        self.children = [style_sheet(__package__), *self._saved.parts, *children]

    def _open(self, data: Any) -> None:
        """Start the first run. Unusable data raises here, in the caller's cell."""
        keywords = self.state.asked.keywords
        table = as_table(data, **{name: keywords.get(name) for name in TABLE_KEYWORDS})
        simulations = keywords.get("n_sim") or _USUAL_SIMULATIONS
        self._quick = table.values.size * simulations <= _QUICK_RUN
        self.state.start(Request(table, keywords, origin_of(data)))

    def _enter_notebook(self, message: Message) -> None:
        """Get ready to be displayed by a notebook's cell."""

    def _extras(self) -> Extras:
        return Extras()

    def _current(self) -> dict[str, Any]:
        if self.state.scene is None:
            return {"result": None, "k": None, "labels": None}
        result = self.state.scene.result
        k = self.state.k
        return {"result": result, "k": k, "labels": result.labels_at(k)}

    def _publish(self) -> None:
        with self.hold_trait_notifications():
            for name, value in self._current().items():
                self.set_trait(name, value)

    def _first(self, name: str) -> Any:
        self.state.worker.wait()
        return self._current()[name]

    @traitlets.default("result")
    def _first_result(self) -> Any:
        return self._first("result")

    @traitlets.default("labels")
    def _first_labels(self) -> Any:
        return self._first("labels")

    @traitlets.default("k")
    def _first_k(self) -> Any:
        return self._first("k")

    @traitlets.validate("k")
    def _check_k(self, proposal: Any) -> int | None:
        if self.state.scene is None and proposal.value is None:
            return None
        if self.state.scene is None and self._first("result") is None:
            raise ValueError("There is no result yet, so k cannot be set.")
        self.state.scene.result.labels_at(proposal.value)  # refuses a k that is no candidate
        return int(proposal.value)

    @traitlets.observe("k")
    def _follow_k(self, _: Any) -> None:
        with self.state.lock:
            self.state.k = self.k or 1

    def __repr__(self) -> str:
        state = self.state
        name = type(self).__name__
        if state.worker.busy:
            return f"{name}: still running; .wait() returns the widget with its result."
        if state.scene is None:
            return f"{name}: {state.worker.error or 'no result yet.'}"
        result = state.scene.result
        showing = f" Showing k = {self.k}." if self.k != result.k else ""
        return f"{name}: {result.verdict}{showing}"

    def _ipython_display_(self) -> None:
        """In a notebook that someone has open, show the widget and an output that outlives it."""
        message = current_message()
        if not message.cell:
            raise NotImplementedError  # so IPython turns to `_repr_mimebundle_`
        with self.state.lock:
            self._enter_notebook(message)
            if self._quick:
                self.state.worker.wait()
            display({_LIVE_VIEW: super()._repr_mimebundle_()[_LIVE_VIEW]}, raw=True)
            self._saved.display()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        with self.state.lock:
            if self._quick:
                self.state.worker.wait()
            bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
            if self.state.scene is not None and (seen := snapshot(self)).drawings:
                still = seen.picture(_STILL_ACROSS, self.state.scene.result.verdict)
                bundle["image/png"] = b64encode(still.png(_STILL_DPI)).decode()
        return bundle
