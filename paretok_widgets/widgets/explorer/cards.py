"""A card for each cluster, with a field for its name."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from ...plots.palette import colour
from ...summaries.wording import counted, percent
from ..state import State
from ..views.html import row, styled, text
from .scene import Segments


class Cards(w.Box):
    """Calls `rename` with a cluster and what was typed for it."""

    def __init__(self, state: State, rename: Callable[[int, str], None]) -> None:
        self._state = state
        self._rename = rename
        self._made: list[Card] = []
        super().__init__()
        styled(self, "stack", "portraits")

    def show(self, segments: Segments) -> None:
        count = len(segments.cards)
        self._made += [Card(self._state, c, self._rename) for c in range(len(self._made), count)]
        for card in self._made[:count]:
            card.show(segments)
        self.children = self._made[:count]


class Card(w.Box):
    def __init__(self, state: State, cluster: int, rename: Callable[[int, str], None]) -> None:
        self._cluster = cluster
        self.name = w.Text(description=f"Cluster {cluster}", continuous_update=False)
        self.name.tooltip = "Type a name for this cluster"
        self._size = text("hint")
        self.body = text("article")
        heading = row(styled(self.name, "name"), self._size)
        super().__init__(
            [heading, self.body], layout={"border_left": f"4px solid {colour(cluster)}"}
        )
        styled(self, "stack", "card")
        state.on(self.name, lambda typed: rename(cluster, typed))

    def show(self, segments: Segments) -> None:
        result = segments.result
        size = segments.result.sizes[self._cluster]
        self.name.value = result.names[self._cluster]
        self._size.value = escape(f"{counted(size, 'row')}, {percent(size / result.sizes.sum())}")
        self.body.value = segments.cards[self._cluster]
