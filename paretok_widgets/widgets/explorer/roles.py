"""Each column with its role, its weight and the reason, for the user to change."""

from html import escape
from typing import Any

import ipywidgets as w
import pandas as pd

from ...tables.columns.choice import by_name
from ..state import COLUMN_KEYWORDS, State
from ..views.controls import button, set_options
from ..views.html import flag, hint, reveal, row, styled, text

_MOST_LISTED = 30  # past these, a search finds the rest
_TITLES = {
    "measurement": "Measurement",
    "ordered": "Ordered answer",
    "category": "Category",
    "name": "Row name",
    "outcome": "Outcome",
    "ignored": "Ignored",
}


class RoleList(w.Box):
    """Each change starts a run. Its lines are made when it is first opened."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._is_open = False
        self.lines: list[RoleLine] = []
        self._list = row(kind="roles")
        self._hint = hint()
        self.search = w.Text(description="Find", placeholder="part of a name")
        self.ignore = button(state, "Ignore these", self._ignore_matches)
        self.reset = button(state, "Reset all", self._reset)
        super().__init__([row(self._hint, self.search, self.ignore, self.reset), self._list])
        styled(self, "stack", "columns")
        state.on(self.search, lambda _: state.draw(self._draw))
        state.watch_request(lambda _: self._draw())

    def unfold(self) -> None:
        self._is_open = True
        self._state.draw(self._draw)

    def change(self, keyword: str, changes: dict[str, Any]) -> None:
        """Set the "roles" or "weights" of some columns. None lets a column's values decide."""
        state = self._state
        if state.request.origin is not state.shown.origin:  # other data is on its way
            return state.draw(self._draw)
        stated = self._stated(keyword)
        if "name" in changes.values():  # only one column can have that role
            stated = {name: role for name, role in stated.items() if role != "name"}
        kept = {name: value for name, value in (stated | changes).items() if value is not None}
        return state.configure(**{keyword: kept})

    def _stated(self, keyword: str) -> dict[str, Any]:
        table = self._state.scene.result.data
        given = self._state.request.keywords.get(keyword)
        if given is None:
            given = dict(getattr(table.choice, keyword))
        return by_name(table.names, table.cells.labels, given)

    def _ignore_matches(self) -> None:
        self.change("roles", dict.fromkeys(self._matches(), "ignored"))

    def _reset(self) -> None:
        state = self._state
        cells = state.scene.result.data.cells  # a table would keep the columns named for it
        keywords = {**state.request.keywords, **dict.fromkeys(COLUMN_KEYWORDS)}
        state.start(state.shown._replace(data=cells, keywords=keywords))

    def _matches(self) -> list[str]:
        names = self._state.scene.result.data.names
        wanted = self.search.value.casefold() if len(names) > _MOST_LISTED else ""
        return [name for name in names if wanted in name.casefold()]

    def _draw(self) -> None:
        state = self._state
        table = state.scene and state.scene.result.data
        reveal(self, bool(table) and table.metric != "precomputed")  # its columns are its rows
        if not (table and self._is_open) or state.worker.busy:
            return
        matches = self._matches()
        found = state.scene.result.roles
        roles = self._stated("roles")
        weights = self._stated("weights")
        listed = matches[:_MOST_LISTED]
        self.lines += [RoleLine(state, self) for _ in listed[len(self.lines) :]]
        for line, name in zip(self.lines, listed, strict=False):
            line.show(found.loc[name], roles.get(name), weights.get(name))
        self._list.children = self.lines[: len(listed)]
        reveal(self.search, len(found) > _MOST_LISTED)
        reveal(self.ignore, 0 < len(matches) < len(found))
        reveal(self.reset, table.choice.columns is not None or any(f.stated for f in table.fields))
        self._hint.value = f"{len(table.columns):,} of {len(found):,} columns make the clusters."
        if len(matches) > _MOST_LISTED:
            self._hint.value += f" The first {_MOST_LISTED} of {len(matches):,} are listed."


class RoleLine(w.Box):
    def __init__(self, state: State, owner: RoleList) -> None:
        self.name = ""
        self._words = text("role-words")
        self.role = w.Dropdown(description="Role")
        self.weight = styled(w.Text(description="Weight", continuous_update=False), "weight")
        super().__init__([self._words, self.role, self.weight])
        styled(self, "role")
        state.on(self.role, lambda role: owner.change("roles", {self.name: role or None}))
        state.on(self.weight, lambda typed: owner.change("weights", {self.name: _number(typed)}))

    def show(self, found: pd.Series, role: Any, weight: float | None) -> None:
        """`found` is a row of `Result.roles`. The other two are what the user said, if anything."""
        self.name = found.name
        title = _TITLES[found.role]
        is_idle = not found.used and found.role in ("measurement", "ordered", "category")
        first = (
            "Let its values decide" if role else f"Auto: {'not used' if is_idle else title.lower()}"
        )
        options = [(first, ""), *((title, role) for role, title in _TITLES.items())]
        set_options(self.role, options, found.role if role else "")
        self.weight.value = "" if weight is None else f"{weight:g}"
        self.weight.placeholder = f"{found.weight:.2g}" if found.used else ""
        self.weight.disabled = not found.used and weight is None
        self._words.value = f"<b>{escape(self.name)}</b> <small>{escape(found.reason)}</small>"
        flag(self, "unused", not found.used)


def _number(typed: str) -> float | str | None:
    """Anything else goes on as it was typed, for `find_k` to refuse in its own words."""
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        return typed.strip() or None
