"""The verdict for the k on show, and the controls that choose another k."""

from html import escape

import ipywidgets as w

from ...report.markup import bullets, folded, paragraph
from ..state import State
from ..views import controls
from ..views.html import reveal, row, styled, text
from ..views.status import raise_k_max_button
from ..views.words import without_code

_SLIDER_REACH = 10  # the slider's least end
_BEYOND = 3  # how far it reaches past the answer; + goes further


class Answer(w.Box):
    """Stands above every tab. What needs a look is in view, and the other notes are folded."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.verdict = text()
        self.cautions = text("cautions")
        self.notes = text("notes")
        self._further = row(raise_k_max_button(state))
        super().__init__([self.verdict, self._further, self.cautions, self.notes])
        styled(self, "stack", "verdict")
        state.watch(self._update)

    def _update(self) -> None:
        shown = self._state.scene.at(self._state.k).result
        first, stop, rest = escape(without_code(shown.verdict)).partition(". ")
        details = f"<p>{rest}</p>" if rest else ""
        self.verdict.value = f'<div role="status"><h3>{first}{stop}</h3>{details}</div>'
        used, *others = (note for note in shown.notes if note not in shown.cautions)
        others = [without_code(note) for note in others]  # the first only names columns
        self.notes.value = folded(used, bullets(others)) if others else paragraph(used, "pk-hint")
        self.cautions.value = bullets(map(without_code, shown.cautions))
        reveal(self.cautions, bool(shown.cautions))
        reveal(self._further, shown.at_edge)


class KChooser(w.Box):
    """A slider, with steps for a finger, and the way back to what the search found."""

    def __init__(self, state: State, undo: w.Button) -> None:
        self._state = state
        self.slider = controls.slider("Clusters, k", "k", low=1)
        state.on(self.slider, state.choose)
        self._fewer = controls.button(state, "−", lambda: state.choose(state.k - 1))
        self._more = controls.button(state, "+", lambda: state.choose(state.k + 1))
        self._fewer.tooltip = "One cluster fewer"
        self._more.tooltip = "One cluster more"
        self.back = controls.button(state, "", self._go_back)
        steps = row(self._fewer, self._more, kind="group")
        self._mark = styled(w.HTML("k chosen by hand"), "by-hand")
        stepper = row(self.slider, steps, kind="stepper")
        super().__init__([stepper, self._mark, self.back, undo])
        styled(self, "row", "grow")
        state.watch(self._update)

    def _update(self) -> None:
        scene = self._state.scene
        k = self._state.k
        self._fewer.disabled = k == 1
        self._more.disabled = k == scene.result.largest_k
        reach = max(_SLIDER_REACH, scene.result.best_k + _BEYOND, k)
        controls.set_range(self.slider, min(reach, scene.result.largest_k), k)
        reveal(self._mark, scene.at(k).result.by_hand)
        is_own = k == scene.result.k
        self.back.description = "Let the search choose" if is_own else f"Back to {scene.result.k}"
        reveal(self.back, not is_own or (scene.result.by_hand and not scene.result.origin))

    def _go_back(self) -> None:
        state = self._state
        if state.k != state.scene.result.k:
            state.choose(state.scene.result.k)
        else:
            state.configure(k=None)
