"""What a widget has on show, as text and drawings that need no kernel."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import ipywidgets as w

from ..plots.drawing import Drawing
from ..plots.figure import Picture, render
from .views.chart import Chart

UNSAVED = "pk-unsaved"  # the class of a part that means nothing without a kernel
_DOWNLOAD = re.compile(r"<a [^>]*\bdownload=[^>]*>[^<]*</a>")  # each holds a whole file
_SETTINGS = (w.Dropdown, w.SelectionSlider, w.IntSlider, w.FloatSlider)


class Snapshot(NamedTuple):
    above: list[str]  # the markup before the first chart
    drawings: list[Drawing]
    below: list[str]
    settings: list[str]  # what the menus and sliders read

    def picture(self, across: int, heading: str = "") -> Picture:
        """Draw the charts in rows."""
        return render(self.drawings, heading, across)

    def html(self, image: str) -> str:
        """Put the text around the markup of the picture."""
        blocks = [*self.above, image, *self.below, escape(" · ".join(self.settings))]
        texts = (_DOWNLOAD.sub("", block) for block in blocks)
        return "".join(f'<div style="margin:6px 0">{text}</div>' for text in texts if text.strip())


def snapshot(widget: w.DOMWidget) -> Snapshot:
    seen = Snapshot([], [], [], [])
    for part in filter(_is_shown, reached(widget)):
        if isinstance(part, Chart):
            seen.drawings.append(part.drawing)
        elif isinstance(part, w.HTML):
            (seen.below if seen.drawings else seen.above).append(part.value)
        elif isinstance(part, _SETTINGS) and part.description:
            seen.settings.append(f"{part.description}: {_reading(part)}")
    return seen


def reached(widget: w.DOMWidget) -> Iterator[w.DOMWidget]:
    """Yield the parts in reading order, without looking into a chart or into what is hidden."""
    yield widget
    if isinstance(widget, w.Box) and not isinstance(widget, Chart) and _is_shown(widget):
        for child in widget.children:
            yield from reached(child)


def _is_shown(part: w.DOMWidget) -> bool:
    return part.layout.display != "none" and UNSAVED not in part._dom_classes


def _reading(control: w.DOMWidget) -> str:
    return control.label if control.has_trait("label") else f"{control.value:g}"
