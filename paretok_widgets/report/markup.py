"""Pieces of a page. They escape all text but `Markup` and parameters that are called `markup`."""

from collections.abc import Iterable, Sequence
from html import escape

from ..plots.drawing import Drawing
from ..plots.figure import render
from ..plots.grid import Cell
from ..plots.palette import colour
from ..plots.summary import data_url

_DPI = 170


class Markup(str):
    """A table's cell that is HTML already. Whoever makes one escapes the user's text in it."""


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def bullets(texts: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in texts)}</ul>"


def section(title: str, *markup: str) -> str:
    return f"<section><h2>{escape(title)}</h2>\n" + "\n".join(markup) + "</section>\n"


def folded(title: str, *markup: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{''.join(markup)}</details>"


def table(
    heads: Iterable[object],
    rows: Iterable[Sequence[object]],
    kind: str = "",
    *,
    foot: Sequence[object] = (),
    scrolls: bool = True,
) -> str:
    """Lay out a table of the CSS class `kind`. If it `scrolls` by itself, the page need not.

    The first cell of each row names it, and a row with no others is a subheading. A cell is
    `Markup`, a tinted `Cell`, or anything else, which is shown as text.

    >>> "<th>a &lt; b</th><th><i>k</i></th>" in table(["a < b", Markup("<i>k</i>")], [])
    True
    """
    titles = [f"<th>{_content(head)}</th>" for head in heads]
    body = "".join(_row(row, len(titles)) for row in rows)
    parts = f"<thead><tr>{''.join(titles)}</tr></thead><tbody>{body}</tbody>"
    if foot:
        parts += f"<tfoot>{_row(foot, len(titles))}</tfoot>"
    markup = f'<table class="{kind}">{parts}</table>' if kind else f"<table>{parts}</table>"
    return f'<div class="scroll" tabindex="0">{markup}</div>' if scrolls else markup


def _row(row: Sequence[object], width: int) -> str:
    name, *cells = row
    if not cells:
        return f'<tr class="pk-divider"><th colspan="{width}">{_content(name)}</th></tr>'
    data = "".join(map(_data_cell, cells))
    return f'<tr><th scope="row"><div>{_content(name)}</div></th>{data}</tr>'


def _data_cell(cell: object) -> str:
    if isinstance(cell, Cell):
        return f'<td style="background:{cell.tint}">{escape(cell.text)}</td>'
    return f"<td>{_content(cell)}</td>"


def _content(cell: object) -> str:
    return cell if isinstance(cell, Markup) else escape(str(cell))


def swatch(cluster: int) -> str:
    """A dot of the cluster's colour."""
    return f'<span style="color:{colour(cluster)}" aria-hidden="true">●</span>'


def figure(drawing: Drawing, *markup: str) -> str:
    """A chart with words beside it or, on a narrow screen, under it."""
    source = data_url(render([drawing]).png(_DPI), "image/png")
    image = f'<img alt="{escape(drawing.title)}" src="{source}">'
    return f"<figure>{image}<figcaption>{''.join(markup)}</figcaption></figure>"
