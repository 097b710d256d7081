"""Controls that are tied to the state."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from ...options import Options
from ..state import Request, State
from .html import styled

METHODS = [("Default", "auto"), ("Thesis", "thesis")]


def button(state: State, label: str, action: Callable[[], Any]) -> w.Button:
    made = w.Button(description=label)
    made.on_click(state.handler(lambda _: action()))
    return made


def slider(label: str, name: str, low: int = 0) -> w.IntSlider:
    return styled(w.IntSlider(low, min=low, max=low + 1, description=label), name)


def set_range(control: w.IntSlider, high: int, value: int) -> None:
    # The value stays in range at each step, or the browser would clip it and send that back.
    top = max(high, control.min + 1)  # it also refuses an empty range
    control.max = max(top, control.max)
    control.value = value
    control.max = top
    control.disabled = high <= control.min


def set_options(menu: w.Dropdown, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Give a menu its entries and its value. The browser blanks it if they arrive together."""
    if tuple(menu.options) != tuple(options):
        menu.index = None
        menu.options = options
    menu.value = value


def option_menu(state: State, label: str, keyword: str, options: Sequence[Any]) -> w.Dropdown:
    """A menu for one of `find_k`'s keywords. Choosing from it starts a run."""
    control = styled(w.Dropdown(description=label, options=options), keyword)
    state.on(control, lambda value: state.configure(**{keyword: value}))
    usual = getattr(Options(), keyword)

    def update(request: Request) -> None:
        control.value = request.keywords.get(keyword, usual)

    state.watch_request(update)
    return control


def method_menu(state: State) -> w.Dropdown:
    return option_menu(state, "Method", "method", METHODS)


def scale_menu(state: State) -> w.Dropdown:
    choices = [("Method’s choice", "auto"), ("Standardise", True), ("Keep units", False)]
    return option_menu(state, "Scaling", "scale", choices)


def metric_menu(state: State) -> w.Dropdown:
    choices = [
        ("As found", "auto"),
        ("Euclidean", "euclidean"),
        ("Cosine", "cosine"),
        ("Correlation", "correlation"),
        ("On the globe", "haversine"),
        ("Precomputed", "precomputed"),
    ]
    return option_menu(state, "Distance", "metric", choices)
