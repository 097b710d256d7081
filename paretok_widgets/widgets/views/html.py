"""Markup. Whatever comes from a user's data passes through `escape`."""

from html import escape
from importlib.resources import files

import ipywidgets as w

from ...plots.palette import ON_WHITE
from ...plots.summary import data_url


def styled[W: w.DOMWidget](widget: W, *classes: str) -> W:
    """Give a widget some classes of style.css, named without their prefix."""
    for name in classes:
        widget.add_class(f"pk-{name}")
    return widget


def text(*classes: str) -> w.HTML:
    return styled(w.HTML(), *classes)


def hint(markup: str = "") -> w.HTML:
    return styled(w.HTML(markup), "hint")


def style_sheet(package: str) -> w.HTML:
    """An unseen widget that brings a package's style.css to the page."""
    rules = files(package).joinpath("style.css").read_text("utf-8")
    return w.HTML(f"<style>{rules}</style>", layout={"display": "none"})


def row(*children: w.Widget, kind: str = "row") -> w.Box:
    return styled(w.Box(children), kind)


def flag(widget: w.DOMWidget, name: str, on: bool) -> None:
    if on:
        widget.add_class(f"pk-{name}")
    else:
        widget.remove_class(f"pk-{name}")


def reveal(widget: w.DOMWidget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def css_colour(tint: str) -> str:
    """Turn a role into the variable that follows the notebook's theme."""
    return f"var(--pk-{tint})" if tint in ON_WHITE else tint


def swatch(tint: str, kind: str = "dots") -> str:
    return f'<i class="pk-key pk-key-{kind}" style="color:{css_colour(tint)}"></i>'


def download_link(label: str, name: str, content: bytes, media_type: str) -> str:
    url = data_url(content, media_type)
    return f'<a class="pk-download" download="{escape(name)}" href="{url}">{escape(label)}</a>'


def number(value: float) -> str:
    """Write about three significant digits, without an exponent at everyday sizes.

    >>> number(0.01234), number(8.489), number(-12345.6)
    ('0.0123', '8.49', '−12,346')
    """
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e15 else f"{value:.3g}").replace("-", "−")
