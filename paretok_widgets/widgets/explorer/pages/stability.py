"""Whether the clusters come back on other rows, and how they divide as k grows."""

from ....plots.flow import flow
from ....report.evidence import overlap_table
from ....report.markup import paragraph
from ....summaries.reruns import RERUNS
from ....summaries.stability import Stability
from ...state import State
from ...views.controls import button
from ...views.html import hint, reveal, row, styled, text
from .choices import Choices
from .page import LazyChart, Page

_OFFER = (
    f"Would other rows give the same clusters? The check runs the search {RERUNS} more times, "
    "each on a random part of the table."
)
_FLOW = "A natural group stays whole or divides cleanly. Crossing bands mark borders that can move."


class StabilityPage(Page):
    title = "Stability"

    def __init__(self, state: State, choices: Choices) -> None:
        super().__init__(state)
        self.choices = choices
        self.words = text("article")
        self.chart = LazyChart("flow")
        self.button = styled(button(state, "Check stability", self.check), "primary", "further")
        words = row(self.words, self.button, self.status, kind="stack")
        picture = row(self.chart, hint(_FLOW), kind="stack")
        self.children = [row(words, picture, kind="pair"), choices]
        self.worker.observe(lambda _: self._offer(), "busy")

    def check(self) -> None:
        segments = self.segments
        n_jobs = self.state.shown.keywords.get("n_jobs")

        def keep(stability: Stability) -> None:
            segments.stability = stability
            self._write()

        self.start(lambda report: segments.result.stability(n_jobs=n_jobs, progress=report), keep)

    def draw(self) -> None:
        self.chart.show(flow(self.segments.result))
        self.choices.draw()
        self._write()

    def code(self) -> list[str]:
        done = {"stability": self.segments.stability, "segmentations": self.choices.found}
        return [f"{name} = result.{name}()" for name, found in done.items() if found is not None]

    def _write(self) -> None:
        stability = self.segments.stability
        self.words.value = paragraph(_OFFER) if stability is None else _markup(stability)
        self._offer()

    def _offer(self) -> None:
        waiting = not (self.worker.busy or self.worker.cancelled)  # or Status has the button
        reveal(self.button, waiting and self.segments.stability is None)


def _markup(stability: Stability) -> str:
    words = paragraph(stability.verdict, "lead") + paragraph(stability.k_verdict)
    return words + overlap_table(stability)
