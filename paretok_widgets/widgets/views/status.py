"""The state of a background job, and the way to a larger `k_max`."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from ...options import MAX_K
from ...summaries.clustering import Clustering
from ..state import State
from ..worker import Worker
from .controls import button
from .html import flag, reveal, styled, text
from .words import without_code


class Status(w.Box):
    """Progress and Cancel while a worker runs; afterwards its error, if it had one."""

    def __init__(self, worker: Worker, again: Callable[[], None]) -> None:
        self._worker = worker
        self._bar = w.FloatProgress(max=1)
        self._message = text("message")
        self._cancel, self._again, self._dismiss = (
            w.Button(description=label) for label in ("Cancel", "Run again", "Dismiss")
        )
        self._cancel.on_click(lambda _: worker.cancel())
        self._again.on_click(lambda _: again())
        self._dismiss.on_click(lambda _: worker.dismiss())
        super().__init__([self._message, self._bar, self._cancel, self._again, self._dismiss])
        styled(self, "status")
        worker.observe(lambda _: self._update())
        self._update()

    @classmethod
    def of(cls, state: State) -> Status:
        return cls(state.worker, lambda: state.start(state.asked))

    def _update(self) -> None:
        worker = self._worker
        self._bar.value = worker.share_done
        if worker.error:
            self._message.value = (
                f'<div class="pk-error" role="alert">{escape(without_code(worker.error))}</div>'
            )
        elif worker.busy:
            self._message.value = "Working…"
        else:
            self._message.value = "Cancelled." if worker.cancelled else ""
        reveal(self, bool(self._message.value))
        flag(self, "busy", worker.busy and not worker.error)
        reveal(self._bar, worker.busy)
        reveal(self._cancel, worker.busy)
        reveal(self._again, worker.cancelled and not worker.busy)
        reveal(self._dismiss, bool(worker.error))


def raise_k_max_button(state: State) -> w.Button:
    """Follows the verdict's advice when k is at the edge of the range, and is hidden otherwise."""

    def wider() -> int | None:
        return state.scene and wider_k_max(state.scene.result)

    def update() -> None:
        reveal(control, bool(wider()))
        control.description = f"Look for up to {wider()} clusters" if wider() else ""

    control = styled(button(state, "", lambda: state.configure(k_max=wider())), "further")
    state.watch(update)
    update()
    return control


def wider_k_max(result: Clustering) -> int | None:
    """Return the `k_max` to try next, if the answer is at the edge and there is room beyond."""
    searched = len(result.run.partitions)
    return min(2 * searched, MAX_K) if result.at_edge and searched < MAX_K else None
