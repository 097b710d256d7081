"""The Python behind all the other pages."""

from collections.abc import Sequence
from html import escape

from ...state import State
from ...views.html import text
from ..code import result_code
from .page import Page


class CodePage(Page):
    title = "Show code"

    def __init__(self, state: State, pages: Sequence[Page]) -> None:
        super().__init__(state)
        self._pages = pages
        self.words = text()
        self.children = [self.words]
        for page in pages:
            page.worker.observe(lambda _: self.draw(), "busy")

    def visit(self) -> None:
        self.draw()

    def draw(self) -> None:
        lines = [result_code(self.state), "", *(line for p in self._pages for line in p.code())]
        code = "\n".join(lines)
        self.words.value = f"<pre>{escape(code)}</pre>"
