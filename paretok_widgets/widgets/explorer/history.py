"""Undo: every step that changed the clusters on show, and the way back."""

from typing import NamedTuple

import ipywidgets as w

from ...summaries.edits import Merge
from ...summaries.wording import listed
from ..state import Request, State
from ..views.controls import button
from ..views.html import reveal, styled
from .scene import ExplorerScene

_MOST_STEPS = 30
_K = "the change of k"
_SEARCH = "the new search"


class Moment(NamedTuple):
    request: Request
    scene: ExplorerScene
    k: int


class History:
    """Several changes of k in a row are one step. Other data starts a new history."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._now: Moment | None = None
        self._past: list[tuple[Moment, str]] = []  # each with the step that left it
        self.button = button(state, "", self.undo)
        self.notice = styled(w.HTML(), "notice")
        state.watch(self._record)
        self._draw()

    def undo(self) -> None:
        if not self._past:
            return
        state = self._state
        self._now, _ = self._past.pop()
        state.shown = state.asked = self._now.request
        state.show(self._now.scene, self._now.k)
        state.abandon()
        self._draw()

    def _record(self) -> None:
        state = self._state
        before = self._now
        now = self._now = Moment(state.shown, state.scene, state.k)
        if before is None or before.request.origin is not now.request.origin:
            self._past.clear()
        elif (before.scene, before.k) != (now.scene, now.k):
            step = _step(before, now)
            if not (step == _K and self._past and self._past[-1][1] == _K):
                self._past = [*self._past[1 - _MOST_STEPS :], (before, step)]
            elif self._past[-1][0].k == now.k:
                self._past.pop()
        self._draw()

    def _draw(self) -> None:
        before, step = self._past[-1] if self._past else (None, "")
        self.button.description = f"Undo {step}"
        dropped = _own_work(before) if before and step == _SEARCH else []
        words = f"The new search started afresh, without {listed(dropped)}." if dropped else ""
        self.notice.value = words and f'<div role="status">{words} Undo goes back.</div>'
        is_just_k = step == _K and before is not None and before.k == before.scene.result.k
        reveal(self.button, bool(step) and not is_just_k)  # for that, "Back to …" does the same
        reveal(self.notice, bool(dropped))


def _step(before: Moment, now: Moment) -> str:
    if before.scene is now.scene:
        return _K
    if before.scene.result.run is not now.scene.result.run:
        return _SEARCH
    edit = now.scene.result.origin
    if edit is before.scene.result.origin:
        return "the new name"
    return "the merge" if isinstance(edit, Merge) else "the split"


def _own_work(moment: Moment) -> list[str]:
    result = moment.scene.at(moment.k).result
    kinds = {isinstance(edit, Merge) for edit in result.edits}
    done = {
        f"your k of {result.whole.k}": result.whole.options.k != moment.request.keywords.get("k"),
        "your split": False in kinds,
        "your merge": True in kinds,
        "your names": bool(result.given_names),
    }
    return [words for words, holds in done.items() if holds]
