"""Who is in each cluster, where they lie, what sets them apart, and what became of them."""

from ....report.markup import paragraph
from ...state import State
from ...views.html import flag, hint, reveal, row, text
from ..cards import Cards
from ..data_view import DataView
from ..editor import Editor
from ..scene import Segments
from ..selection import Selection
from .page import Page

_ONE_CLUSTER = "All rows are in one cluster."
_DIVIDE = " Press + above to divide them by hand."
_NO_OUTCOME = (
    "To judge the clusters by a column such as churn or revenue, give it the role Outcome under "
    "“Columns and method”."
)


class ClustersPage(Page):
    title = "Clusters"

    def __init__(self, state: State, data_view: DataView, selection: Selection) -> None:
        super().__init__(state)
        self.editor = Editor(state)
        self.alone = hint()
        self.cards = Cards(state, self._rename)
        self.outcomes = text("article", "outcomes")
        self.profile = text("article", "profile")
        self.workers.append(self.editor.worker)
        words = row(self.status, self.alone, self.cards, kind="stack")
        picture = row(data_view, selection, self.editor, kind="beside")
        self.children = [row(words, picture, kind="pair"), self.outcomes, self.profile]

    def draw(self) -> None:
        segments = self.segments
        self.editor.draw()
        if segments.profile:
            self._write(segments)
        else:
            flag(self, "outdated", True)
            self.start(lambda _: segments.describe(), self._write)

    def code(self) -> list[str]:
        lines = ["descriptions = result.describe()", "profile = result.profile()"]
        if any(field.role == "outcome" for field in self.segments.result.data.fields):
            lines.append("outcomes = result.outcomes()")
        return lines

    def _rename(self, cluster: int, name: str) -> None:
        try:
            self.editor.rename(cluster, name)
        finally:  # a name that is refused does not stay in its field
            self.state.draw(self.draw)

    def _write(self, segments: Segments) -> None:
        result = segments.result
        self.alone.value = _ONE_CLUSTER + _DIVIDE if result.largest_k > 1 else _ONE_CLUSTER
        reveal(self.alone, result.k == 1)
        self.cards.show(segments)
        no_outcome = paragraph(_NO_OUTCOME, "hint") if result.k > 1 else ""
        self.outcomes.value = segments.outcomes or no_outcome
        self.profile.value = segments.profile
        flag(self, "outdated", False)
