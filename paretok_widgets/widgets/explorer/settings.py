"""What the search runs on and how. Each change starts a new run."""

import ipywidgets as w

from ..state import Request, State
from ..views import controls
from ..views.html import reveal, row, styled
from .roles import RoleList


class Settings(w.Box):
    """Folded away until `toggle` is pressed, or while there is no result to show instead."""

    def __init__(self, state: State) -> None:
        self.toggle = w.ToggleButton(description="Columns and method")
        self.roles = RoleList(state)
        self.min_size = _count_field(state, "Smallest cluster", "min_size", "any")
        self.k_max = _count_field(state, "Largest k", "k_max", "usual")
        menus = [controls.method_menu, controls.scale_menu, controls.metric_menu]
        method = row(*(menu(state) for menu in menus), self.min_size, self.k_max)
        super().__init__([self.roles, method])
        styled(self, "stack", "tools")
        self.toggle.observe(lambda change: self._fold(change.new), "value")
        reveal(self, False)

    def _fold(self, is_open: bool) -> None:
        reveal(self, is_open)
        if is_open:
            self.roles.unfold()


def _count_field(state: State, label: str, keyword: str, unset: str) -> w.Text:
    """A field for one of `find_k`'s whole numbers, which may be left empty."""
    field = w.Text(description=label, placeholder=unset, continuous_update=False)

    def enter(typed: str) -> None:
        typed = typed.strip()
        # Anything else goes on as it was typed, for `find_k` to refuse in its own words.
        state.configure(**{keyword: int(typed) if typed.isdecimal() else typed or None})

    def update(request: Request) -> None:
        field.value = str(request.keywords.get(keyword) or "")

    state.on(field, enter)
    state.watch_request(update)
    return styled(field, "count")
