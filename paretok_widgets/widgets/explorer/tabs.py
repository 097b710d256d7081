"""The row of tabs. Only the open page is kept up to date."""

from collections.abc import Sequence

import ipywidgets as w

from ..state import State
from ..views.html import reveal, styled
from .pages import Page


class Tabs(w.Box):
    def __init__(self, state: State, pages: Sequence[Page]) -> None:
        self.pages = {page.title: page for page in pages}
        self.buttons = styled(w.ToggleButtons(options=list(self.pages)), "tabs")
        super().__init__([self.buttons, *pages])
        styled(self, "stack")
        state.on(self.buttons, lambda _: state.draw(self._open))
        state.watch(self._follow)

    def _follow(self) -> None:
        for page in self.pages.values():
            page.outdate()
        self._open()

    def _open(self) -> None:
        for title, page in self.pages.items():
            reveal(page, title == self.buttons.value)
        self.pages[self.buttons.value].visit()
