"""The verdict for the k on show, and a button for the other k that it names."""

from html import escape

import ipywidgets as w

from ..state import State
from ..views.controls import button
from ..views.html import reveal, styled, text
from ..views.status import raise_k_max_button


class Answer(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self.verdict = text("verdict")
        self.other_k = styled(button(state, "", lambda: state.choose(self._offer())), "further")
        super().__init__([self.verdict, self.other_k, raise_k_max_button(state)])
        styled(self, "stack")
        state.watch(self._update)
        self._update()

    def _offer(self) -> int:
        """Return the answer if another k is on show, or else the best division of one cloud."""
        result = self._state.scene.result
        return result.best_k if self._state.k == result.k else result.k

    def _update(self) -> None:
        scene = self._state.scene
        k = self._state.k
        reveal(self.other_k, scene is not None and self._offer() != k)
        if scene is None:
            self.verdict.value = ""
            return
        is_answer = k == scene.result.k
        shown = scene.result if is_answer else scene.result.at(k)
        self.verdict.value = f'<h3 role="status">{escape(shown.verdict)}</h3>'
        self.other_k.description = f"{'Choose' if is_answer else 'Back to'} k = {self._offer()}"
