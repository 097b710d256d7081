"""The method's diagnostics: the Pareto front, the evidence by k, and the other method's answer."""

from html import escape

from ....plots import charts
from ....plots.reasons import reasons_chart
from ....plots.rivals import front_with
from ....plots.scene import Scene
from ....summaries.clustering import Clustering
from ....summaries.reasons import Reasons, has_reasons, standing
from ...state import State
from ...views.controls import METHODS, button
from ...views.html import flag, hint, reveal, row, styled, text
from ...views.linked import LinkedCharts
from ...views.status import wider_k_max
from ...views.words import without_code
from ..data_view import DataView
from .page import LazyChart, Page

_GUIDE = (
    "Each dot is a way to divide the rows, and the best for each k carries its number. Lower is "
    "tighter, and further left parts fewer close neighbours; those that no other beats on both "
    "make the front. "
)
_VOTE = "The search is repeated on parts of the table, and each shares out one vote by its scores. "
_CLICK = "Click a k in either chart to show it."
_EDITED = "They are the search's own, so undo your splits and merges to choose among them."


class _Candidates(LinkedCharts):
    """After a split or a merge, the clusters on show are none of the candidates."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._update()  # it is made once there is a result

    def _update(self) -> None:
        shown = self._state.scene.at(self._state.k).result
        self.front.show(front_with(shown))
        self.evidence.show(charts.evidence(shown.whole, shown.whole.k))
        flag(self, "fixed", bool(self._state.scene.result.origin))


class EvidencePage(Page):
    title = "Why this k"

    def __init__(self, state: State, data_view: DataView) -> None:
        super().__init__(state)
        self._data_view = data_view
        self._rival: tuple[object, Scene | None] = (None, None)  # a run, and the other method's
        self.candidates: _Candidates | None = None
        self._guide = hint()
        self.reasons = LazyChart("reasons")
        self.why = text()
        self._reasons = row(self.reasons, self.why, kind="pair")
        self.button = styled(button(state, "Compare methods", self._run_rival), "further")
        sides = [row(LazyChart(method), text(), kind="stack") for _, method in METHODS]
        self.sides = row(*sides, kind="pair")

    def draw(self) -> None:
        scene = self.state.scene
        if self.candidates is None:
            self.candidates = styled(_Candidates(self.state), "pair")
            self.children = [self.candidates, self._guide, self._reasons]
            self.children += (self.sides, self.button, self.status)
        vote = _VOTE if scene.result.method == "auto" else ""
        self._guide.value = _GUIDE + vote + (_EDITED if scene.result.origin else _CLICK)
        self._explain(scene.at(self.state.k).result.whole)
        rival = self._current_rival()
        wider = rival and wider_k_max(rival.result)
        self.button.description = f"Let it look for up to {wider}" if wider else "Compare methods"
        reveal(self.button, not rival or bool(wider))
        reveal(self.sides, bool(rival))
        if rival:
            self._compare(rival)

    def _explain(self, shown: Clustering) -> None:
        reveal(self._reasons, has_reasons(shown))
        if has_reasons(shown):
            reasons = Reasons.of(shown)
            self.reasons.show(reasons_chart(reasons))
            self.why.value = escape(f"{reasons.sentence} {standing(shown)}")

    def _current_rival(self) -> Scene | None:
        run, rival = self._rival
        return rival if run is self.state.scene.result.run else None

    def _run_rival(self) -> None:
        state = self.state
        run = self.state.scene.result.run
        other = "thesis" if state.scene.result.method == "auto" else "auto"
        request = state.with_method(other, state.shown)
        keywords = {**request.keywords, "k": None}
        if before := self._current_rival():
            keywords["k_max"] = wider_k_max(before.result)
        request = request._replace(keywords=keywords)

        def keep(rival: Scene) -> None:
            self._rival = (run, rival)
            self.draw()

        self.start(lambda progress: Scene(request.run(progress)), keep)

    def _compare(self, rival: Scene) -> None:
        ours = self.state.scene
        plane = self._data_view.plane
        for (name, method), side in zip(METHODS, self.sides.children, strict=True):
            is_ours = ours.result.method == method
            scene, result = (ours, self.segments.result) if is_ours else (rival, rival.result)
            fits = max(plane) < len(scene.axis_names)
            drawing = charts.clusters(scene, result.k, plane if fits else None)
            title = f"{name} method: k = {result.k}"
            if result.by_hand:
                title += ", chosen by hand"
            chart, verdict = side.children
            chart.show(drawing._replace(title=title))
            verdict.value = escape(without_code(result.verdict))
