"""The pictures that people expect of clusters: the columns, the silhouettes and the dendrogram."""

from html import escape

import ipywidgets as w

from ....plots.columns import GUIDE, column_charts, column_key
from ....plots.dendrogram import dendrogram_chart
from ....plots.drawing import Drawing
from ....plots.silhouettes import silhouette_chart
from ....summaries.distributions import telling_columns
from ....summaries.wording import NO_MATHJAX
from ...state import State
from ...views.chart import legend_html
from ...views.controls import button
from ...views.html import hint, reveal, row, styled, text
from .page import LazyChart, Page

_COLUMNS = "Columns"
_SINGLE = {
    "Silhouettes": (silhouette_chart, "result.plot_silhouettes()"),
    "Dendrogram": (dendrogram_chart, "result.plot_dendrogram()"),
}
_AT_ONCE = 6  # columns


class PicturesPage(Page):
    title = "Pictures"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._first = 0  # of the columns that match, the first on show
        self._table: object = None  # that those columns are of
        self._calls: dict[str, str] = {}  # behind each picture that was looked at
        self.chooser = w.ToggleButtons(options=[_COLUMNS, *_SINGLE])
        self.search = w.Text(placeholder="Find a column", continuous_update=False)
        self.previous = button(state, "Previous", lambda: self._go_to(self._first - _AT_ONCE))
        self.next = button(state, "Next", lambda: self._go_to(self._first + _AT_ONCE))
        self.count = hint()
        self._key = text("legend").add_class(NO_MATHJAX)
        self._pager = row(self.search, self.previous, self.next, self.count, kind="pager")
        self.panels = [LazyChart("column") for _ in range(_AT_ONCE)]
        self.single = LazyChart("tall")
        gallery = row(*self.panels, kind="gallery")
        self._columns = row(self._key, gallery, hint(escape(GUIDE)), kind="stack")
        self.children = [row(self.chooser, self._pager), self._columns, self.single, self.status]
        styled(self, "pictures")
        state.on(self.chooser, lambda _: self.redraw())
        state.on(self.search, lambda _: self._go_to(0))

    def draw(self) -> None:
        result = self.segments.result
        choice = self.chooser.value
        if result.data is not self._table:
            self._table = result.data
            self._first = 0
            self._calls = {}
            self.search.value = ""
        self.add_class("pk-waiting")
        if choice == _COLUMNS:
            self._start_columns()
        else:
            chart, self._calls[choice] = _SINGLE[choice]
            self.start(lambda _: chart(result), self._show_single)

    def code(self) -> list[str]:
        return list(self._calls.values()) if self.state.scene.result.data is self._table else []

    def _go_to(self, first: int) -> None:
        self._first = max(first, 0)
        self.redraw()

    def _start_columns(self) -> None:
        result = self.segments.result
        words = self.search.value.strip().casefold()
        names = result.data.names
        wanted = self._first

        def compute(_: object) -> tuple[list[int], int, list[Drawing]]:
            found = [i for i in telling_columns(result) if words in names[i].casefold()]
            first = min(wanted, max(len(found) - 1, 0) // _AT_ONCE * _AT_ONCE)
            return found, first, column_charts(result, found[first : first + _AT_ONCE])

        self.start(compute, lambda outcome: self._show_columns(*outcome))

    def _show_columns(self, found: list[int], first: int, drawings: list[Drawing]) -> None:
        result = self.segments.result
        last = first + len(drawings)
        for i, panel in enumerate(self.panels):
            reveal(panel, i < len(drawings))
            if i < len(drawings):
                panel.show(drawings[i])
        self._key.value = legend_html(column_key(result))
        reveal(self._key, bool(self._key.value))
        self._first = first
        self.previous.disabled = first == 0
        self.next.disabled = last == len(found)
        self.count.value = f"{first + 1} to {last} of {len(found):,}" if found else "None matches."
        if found:
            names = ", ".join(repr(result.data.names[i]) for i in found[first:last])
            self._calls[_COLUMNS] = f"result.plot_columns({names})"
        reveal(self._pager, len(found) > _AT_ONCE or bool(self.search.value))
        self._open(self._columns)

    def _show_single(self, drawing: Drawing) -> None:
        self.single.show(drawing)
        reveal(self._pager, False)
        self._open(self.single)

    def _open(self, part: w.Box) -> None:
        for each in (self._columns, self.single):
            reveal(each, each is part)
        self.remove_class("pk-waiting")
