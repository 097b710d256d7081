"""The choice of columns: a box to tick for each, under its whole name."""

from collections.abc import Collection
from html import escape

import ipywidgets as w

from ..state import Request, State
from ..views.controls import button
from ..views.html import hint, reveal, row, styled

_MOST_BOXES = 60  # past these, a search finds the rest


class ColumnPicker(w.Box):
    """Each tick starts a run. `options` are the usable columns, and `value` the ticked ones."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.options: tuple[str, ...] = ()
        self.value: tuple[str, ...] = ()
        self._listed: list[str] = []
        self._boxes: list[w.Checkbox] = []
        self._list, self._hint = row(kind="ticks"), hint()
        self._search = w.Text(description="Find", placeholder="part of a name")
        every = button(state, "All", lambda: self._tick(self._matches(), True))
        none = button(state, "None", lambda: self._tick(self._matches(), False))
        super().__init__(
            [row(self._hint, row(every, none, kind="group"), self._search), self._list]
        )
        styled(self, "stack", "columns")
        state.on(self._search, lambda _: state.draw(self._draw))
        state.watch_request(self._follow)

    def choose(self, names: Collection[str]) -> None:
        """Tick `names` alone. With none, the last result stays until one is ticked."""
        state = self._state
        if state.request.origin is state.shown.origin:  # or other data is on its way
            self.value = tuple(name for name in self.options if name in names)
            if self.value:
                state.configure(columns=list(self.value), exclude=None)
        state.draw(self._draw)

    def _tick(self, names: list[str], on: bool) -> None:
        self.choose({*self.value, *names} if on else {*self.value} - {*names})

    def _follow(self, _: Request) -> None:
        state = self._state
        reveal(self, state.scene is not None)
        if state.scene is None or state.worker.busy:
            return
        table = state.scene.result.data
        reveal(self, table.geometry.metric != "precomputed")  # its columns are its rows
        usable = {*state.scene.usable_columns, *state.shown.data.columns}
        options = tuple(name for name in table.names if name in usable)
        if options != self.options:
            self._search.value = ""
        self.options, self.value = options, table.columns
        self._draw()

    def _matches(self) -> list[str]:
        return [name for name in self.options if self._search.value.casefold() in name.casefold()]

    def _draw(self) -> None:
        matches, ticked = self._matches(), set(self.value)
        self._listed = matches[:_MOST_BOXES]
        while len(self._boxes) < len(self._listed):
            self._boxes.append(self._new_box(len(self._boxes)))
        for box, name in zip(self._boxes, self._listed, strict=False):
            box.description, box.value = _untypeset(name), name in ticked
        self._list.children = self._boxes[: len(self._listed)]
        reveal(self._search, len(self.options) > _MOST_BOXES)
        words = f"Columns: {len(ticked):,} of {len(self.options):,} are used."
        if not ticked:
            words = "Tick at least one column. Until then, the last result stays."
        if len(matches) > _MOST_BOXES:
            words += f" The first {_MOST_BOXES} of {len(matches):,} are listed."
        self._hint.value = words

    def _new_box(self, place: int) -> w.Checkbox:
        box = w.Checkbox(indent=False, description_allow_html=True)
        self._state.on(box, lambda on: self._tick([self._listed[place]], on))
        return box


def _untypeset(name: str) -> str:
    """Write a name as markup in which MathJax finds no formula: none may span a tag."""
    return "".join(f"<b>&#{ord(c)};</b>" if c in "$\\" else escape(c) for c in name)
