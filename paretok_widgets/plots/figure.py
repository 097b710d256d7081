"""Lays drawings out in a matplotlib figure, without pyplot and its global state."""

import io
import textwrap
from collections.abc import Sequence
from itertools import batched

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

from .drawing import Drawing, Layer
from .fonts import add_fallback_fonts
from .palette import INK, ON_WHITE, PAPER
from .panel import TEXT, Legend, footer_height, frame_size, paint

# Inches. A fixed layout draws several times faster than a computed one.
_LEFT = 0.75
_RIGHT = 0.15
_BELOW = 0.95
_ABOVE = 0.4
_HEADING_LINE = 0.26
_EDGE = 0.2


class Picture(Figure):
    """A figure that a notebook shows even when pyplot was never imported."""

    def draw(self, renderer: RendererBase) -> None:
        for text in self.findobj(Text):
            add_fallback_fonts(text)
        super().draw(renderer)

    def png(self, dpi: float = 110) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        return self.png()


def render(
    drawings: Sequence[Drawing],
    heading: str = "",
    across: int = 0,
    key: Sequence[Layer] = (),
    guide: str = "",
) -> Picture:
    """Return a figure with the drawings in rows of `across`, or in one, under a heading.

    They may share a legend, `key`, and a `guide` to reading them.
    """
    rows = list(batched(drawings, across or len(drawings), strict=False))
    widths, heights = zip(*map(row_size, rows), strict=True)
    room = max(widths) - 2 * _EDGE
    shared = Legend.of(key, guide, room)
    figure = blank(max(widths), sum(heights) + shared.height, heading)
    for i, row in enumerate(rows):
        add_panels(figure, row, bottom=sum(heights[i + 1 :]))
    if shared.height:
        shared.add_to(figure, (_EDGE, sum(heights) + shared.height), figure.dpi_scale_trans)
    return figure


def blank(width: float, height: float, heading: str) -> Picture:
    """Return a figure with this many inches of room under its heading."""
    lines = textwrap.wrap(heading, int((width - 2 * _EDGE) * 10))
    height += _HEADING_LINE * len(lines) + 0.1 if lines else 0
    figure = Picture(figsize=(width, height), facecolor=ON_WHITE[PAPER])
    figure.set_layout_engine("none")
    if lines:
        place = {"x": _EDGE / width, "y": 1 - 0.12 / height, "ha": "left"}
        figure.suptitle("\n".join(lines), size=12, color=ON_WHITE[INK], **place, **TEXT)
    return figure


def row_size(drawings: Sequence[Drawing]) -> tuple[float, float]:
    """Return the inches that drawings take side by side, with their legends and notes."""
    width = sum(_LEFT + frame_size(drawing)[0] + _RIGHT for drawing in drawings)
    return width, max(map(_height, drawings))


def add_panels(figure: Picture, drawings: Sequence[Drawing], bottom: float = 0) -> None:
    """Draw in a row, `bottom` inches above the figure's edge."""
    full_width, full_height = figure.get_size_inches()
    left = _LEFT
    top = bottom + row_size(drawings)[1] - _ABOVE
    for drawing in drawings:
        width, height = frame_size(drawing)
        corner = left / full_width, (top - height) / full_height
        paint(figure.add_axes((*corner, width / full_width, height / full_height)), drawing)
        left += width + _RIGHT + _LEFT


def _height(drawing: Drawing) -> float:
    below = footer_height(drawing) if drawing.size else max(footer_height(drawing), _BELOW)
    return _ABOVE + frame_size(drawing)[1] + below
