"""The verdict for the k on show, and the controls that choose another k."""

from html import escape

import ipywidgets as w

from ..state import State
from ..views import controls
from ..views.html import reveal, row, styled, text
from ..views.status import raise_k_max_button


class Answer(w.Box):
    """Stands above every tab. The first sentence is the heading, and long notes are folded."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.verdict, self.notes = text(), text("notes")
        self._further = row(raise_k_max_button(state))
        super().__init__([self.verdict, self._further, self.notes])
        styled(self, "stack", "verdict")
        state.watch(self._update)

    def _update(self) -> None:
        shown = self._state.scene.at(self._state.k).result
        first, stop, rest = escape(shown.verdict).partition(". ")
        self.verdict.value = (
            f'<div role="status"><h3>{first}{stop}</h3>{f"<p>{rest}</p>" * bool(rest)}</div>'
        )
        self.notes.value = f"<details><summary>{escape(' '.join(shown.notes))}</summary></details>"
        reveal(self._further, shown.at_edge)


class KChooser(w.Box):
    """A slider, with steps for a finger, and the way back to what the search found."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._fewer = controls.button(state, "−", lambda: state.choose(state.k - 1))
        self._more = controls.button(state, "+", lambda: state.choose(state.k + 1))
        self._fewer.tooltip, self._more.tooltip = "One cluster fewer", "One cluster more"
        self.back = controls.button(state, "", self._go_back)
        steps = row(self._fewer, self._more, kind="group")
        self._mark = styled(w.HTML("k chosen by hand"), "by-hand")
        stepper = row(controls.k_slider(state), steps, kind="stepper")
        super().__init__([stepper, self._mark, self.back])
        styled(self, "row", "grow")
        state.watch(self._update)

    def _update(self) -> None:
        scene, k = self._state.scene, self._state.k
        self._fewer.disabled, self._more.disabled = k == 1, k == scene.result.largest_k
        reveal(self._mark, scene.at(k).result.by_hand)
        if k != scene.result.k:
            self.back.description = f"Back to {scene.result.k}"
        else:
            self.back.description = "Undo the split" if scene.split else "Let the search choose"
        reveal(self.back, k != scene.result.k or bool(scene.split) or scene.result.by_hand)

    def _go_back(self) -> None:
        state, scene = self._state, self._state.scene
        if state.k != scene.result.k:
            state.choose(scene.result.k)
        elif scene.split:
            state.show(scene.split.scene, scene.split.k)
        else:
            state.configure(k=None)
