"""Pieces of a page. They take text and escape it, unless a parameter is called `markup`."""

from collections.abc import Iterable, Sequence
from html import escape

from ..plots.drawing import Drawing
from ..plots.figure import render
from ..plots.summary import data_url

_DPI = 170


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def bullets(texts: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in texts)}</ul>"


def section(title: str, *markup: str) -> str:
    return f"<section><h2>{escape(title)}</h2>\n" + "\n".join(markup) + "</section>\n"


def folded(title: str, *markup: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{''.join(markup)}</details>"


def scrolling(markup: str) -> str:
    """Let a wide table scroll by itself, so that the page need not."""
    return f'<div class="scroll" tabindex="0">{markup}</div>'


def table(heads: Iterable[object], rows: Iterable[Sequence[object]]) -> str:
    """The first cell of each row names it."""
    head = "".join(f"<th>{escape(str(name))}</th>" for name in heads)
    body = "".join(
        f'<tr><th scope="row"><div>{escape(str(name))}</div></th>'
        f"{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}</tr>"
        for name, *cells in rows
    )
    return scrolling(f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>")


def figure(drawing: Drawing, *markup: str) -> str:
    """A chart with words beside it or, on a narrow screen, under it."""
    source = data_url(render([drawing]).png(_DPI), "image/png")
    image = f'<img alt="{escape(drawing.title)}" src="{source}">'
    return f"<figure>{image}<figcaption>{''.join(markup)}</figcaption></figure>"
