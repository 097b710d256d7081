"""The verdict, and the state of a background job."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from ..state import State
from ..worker import Worker
from .html import flag, reveal, styled, text


class Status(w.Box):
    """Progress and Cancel while a worker runs; afterwards its error, if it had one."""

    def __init__(self, worker: Worker, again: Callable[[], None]) -> None:
        self._worker = worker
        self._bar = w.FloatProgress(max=1)
        self._message = text("message")
        self._cancel, self._again = (
            w.Button(description="Cancel"),
            w.Button(description="Run again"),
        )
        self._cancel.on_click(lambda _: worker.cancel())
        self._again.on_click(lambda _: again())
        super().__init__([self._message, self._bar, self._cancel, self._again])
        styled(self, "status")
        worker.observe(lambda _: self._update())
        self._update()

    @classmethod
    def of(cls, state: State) -> "Status":
        return cls(state.worker, lambda: state.start(state.asked))

    def _update(self) -> None:
        worker = self._worker
        self._bar.value = worker.share_done
        if worker.error:
            self._message.value = f'<div class="pk-error" role="alert">{escape(worker.error)}</div>'
        else:
            self._message.value = "Working…" if worker.busy else "Cancelled." * worker.cancelled
        reveal(self, bool(self._message.value))
        flag(self, "busy", worker.busy and not worker.error)
        reveal(self._bar, worker.busy)
        reveal(self._cancel, worker.busy)
        reveal(self._again, worker.cancelled and not worker.busy)


def verdict_view(state: State, notes: bool) -> w.HTML:
    """The answer in a sentence, and optionally what was used and left out."""
    view = text("verdict")

    def update() -> None:
        if state.scene is None:
            view.value = ""
            return
        result = state.scene.result
        small = f"<p>{escape(' '.join(result.notes))}</p>" * notes
        view.value = f'<h3 role="status">{escape(result.verdict)}</h3>{small}'

    state.watch(update)
    return view
