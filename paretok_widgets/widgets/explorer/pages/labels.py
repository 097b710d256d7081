"""The clusters against a column of the user's own labels."""

import ipywidgets as w

from ....plots.names import abridged
from ....plots.rivals import front_with
from ....report.evidence import cross_table
from ....report.markup import paragraph
from ....result import Comparison, Result
from ....summaries.comparison import closest_column
from ...state import State
from ...views.controls import set_options
from ...views.html import hint, reveal, row, text
from .page import LazyChart, Page

_NONE = "This table has no column of labels or categories to compare the clusters with."
_CHOOSE = "Choose a column that groups the rows your own way, to see how the clusters match it."
_RING = "The ring is your grouping. Lower is tighter, and further left parts fewer neighbours."


class LabelsPage(Page):
    title = "Your labels"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.menu = w.Dropdown(description="Compare with")
        self.words = text("article")
        self.chart = LazyChart("rivals")
        self._chosen = self._compared = ""
        self._picture = row(self.chart, hint(_RING), kind="stack")
        words = row(self.menu, self.status, self.words, kind="stack")
        self.children = [row(words, self._picture, kind="pair")]
        state.on(self.menu, self._choose)

    @property
    def column(self) -> str:
        """The user's choice, if this table has it."""
        return self._chosen if self._chosen in self.state.scene.label_columns else ""

    def draw(self) -> None:
        result = self.segments.result
        column = self.column
        names = self.state.scene.label_columns
        options = [("a column…", ""), *zip(abridged(names), names, strict=True)]
        set_options(self.menu, options, column)
        reveal(self.menu, bool(names))
        self.words.value = ""
        reveal(self._picture, False)
        self.start(lambda _: compare(result, column), self._write)

    def outdate(self) -> None:
        super().outdate()
        self._compared = ""

    def code(self) -> list[str]:
        column = self.column or self._compared
        return [f"comparison = result.compare({column!r})"] if column else []

    def _choose(self, column: str) -> None:
        self._chosen = column
        self.redraw()

    def _write(self, comparison: Comparison | None) -> None:
        if comparison is None:
            self.words.value = paragraph(_CHOOSE if self.state.scene.label_columns else _NONE)
            return
        self.menu.value = self._compared = comparison.name
        self.words.value = cross_table(comparison) + paragraph(comparison.verdict)
        self.chart.show(front_with(comparison.result, comparison))
        reveal(self._picture, True)


def compare(result: Result, column: str) -> Comparison | None:
    """Compare with `column` or, as a report does, with the left-out one that agrees best."""
    name = column or closest_column(result)
    return result.compare(name) if name else None
