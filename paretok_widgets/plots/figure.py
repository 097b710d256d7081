"""Renders drawings with matplotlib, without pyplot and its global state."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from .drawing import Drawing, Layer
from .fonts import add_fallback_fonts
from .palette import FAINT, INK, MUTED, ON_WHITE, PAPER

# Inches. A fixed layout draws several times faster than a computed one.
_PANEL, _LEFT, _RIGHT, _BELOW, _ABOVE, _HEADING_LINE = 2.9, 0.75, 0.15, 0.95, 0.4, 0.26
PANEL_WIDTH, PANEL_HEIGHT = _LEFT + _PANEL + _RIGHT, _BELOW + _PANEL + _ABOVE
_POINTS_PER_PIXEL = 0.68
TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}  # a column named "$x$" stays text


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


def render(drawings: Sequence[Drawing], heading: str = "") -> Picture:
    """Return a figure with the drawings in a row, under an optional heading."""
    figure = blank(PANEL_WIDTH * len(drawings), PANEL_HEIGHT, heading)
    add_panels(figure, drawings)
    return figure


def blank(width: float, height: float, heading: str) -> Picture:
    """Return a figure with this many inches of room under its heading."""
    lines = textwrap.wrap(heading, int((width - 0.4) * 10))
    height += _HEADING_LINE * len(lines) + 0.1 if lines else 0
    figure = Picture(figsize=(width, height), facecolor=ON_WHITE[PAPER])
    figure.set_layout_engine("none")
    if lines:
        place = {"x": 0.2 / width, "y": 1 - 0.12 / height, "ha": "left"}
        figure.suptitle("\n".join(lines), size=12, color=ON_WHITE[INK], **place, **TEXT)
    return figure


def add_panels(figure: Picture, drawings: Sequence[Drawing], bottom: float = 0) -> None:
    """Draw in a row, `bottom` inches above the figure's edge."""
    width, height = figure.get_size_inches()
    for i, drawing in enumerate(drawings):
        corner = (i * PANEL_WIDTH + _LEFT) / width, (bottom + _BELOW) / height
        axes = figure.add_axes((*corner, _PANEL / width, _PANEL / height))
        _frame(axes, drawing)
        _fill(axes, drawing)


def _frame(axes: Axes, drawing: Drawing) -> None:
    ink, muted = ON_WHITE[INK], ON_WHITE[MUTED]
    axes.set(xlim=drawing.x[1:3], ylim=drawing.y[1:3], facecolor=ON_WHITE[PAPER])
    axes.set_title(drawing.title, loc="left", y=1.02, size=11, weight="bold", color=ink, **TEXT)
    axes.tick_params(length=3, color=ON_WHITE[FAINT], labelcolor=muted, labelsize=9)
    for ours, theirs in ((drawing.x, axes.xaxis), (drawing.y, axes.yaxis)):
        theirs.set_ticks(list(ours.ticks), list(ours.ticks.values()))
        theirs.set_label_text(ours.label, size=10, color=ink, **TEXT)
    axes.xaxis.set_label_coords(0.5, -0.1)
    axes.yaxis.set_label_coords(-0.16, 0.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(ON_WHITE[FAINT])
    axes.text(0, -0.3, drawing.note, transform=axes.transAxes, size=8, color=muted)


def _fill(axes: Axes, drawing: Drawing) -> None:
    for layer in drawing.layers:
        for part, tint in zip(layer.parts, layer.colours, strict=True):
            if layer.kind == "areas":
                outlines = np.split(part, np.flatnonzero(np.isnan(part[:, 0])) + 1)[:-1]
                style: dict[str, Any] = {
                    "facecolors": ON_WHITE.get(tint, tint),
                    "linewidths": 0,
                    "alpha": layer.opacity,
                }
                axes.add_collection(PolyCollection([each[:-1] for each in outlines], **style))
            elif len(part):
                axes.add_line(_stroke(layer, part, tint))
    halo = [withStroke(linewidth=2.5, foreground=ON_WHITE[PAPER])]
    for tag in drawing.tags:
        x, y = tag.at
        text = axes.text(x, y, tag.text, ha="center", va="center_baseline", size=8.5, **TEXT)
        text.set(color=ON_WHITE[tag.colour], weight="bold", path_effects=halo * (tag.colour == INK))
    keys = [
        _stroke(layer._replace(size=min(layer.size, 9)), np.empty((0, 2)), layer.colours[0])
        for layer in drawing.legend()
    ]
    if keys:
        axes.legend(
            handles=keys,
            loc=(-0.03, -0.26),
            ncols=len(keys),
            frameon=False,
            fontsize=8.5,
            labelcolor=ON_WHITE[MUTED],
            handlelength=1.2,
            handletextpad=0.3,
            columnspacing=0.9,
        )


def _stroke(layer: Layer, xy: np.ndarray, tint: str) -> Line2D:
    size = layer.size * _POINTS_PER_PIXEL
    styles: dict[str, dict[str, Any]] = {
        "dots": {"linestyle": "", "marker": "o", "markersize": size, "markeredgewidth": 0},
        "rings": {"linestyle": "", "marker": "o", "markersize": size - 1, "fillstyle": "none"},
        "line": {"linewidth": size},
        "dashed": {"linewidth": size, "linestyle": "--"},
    }
    style: dict[str, Any] = styles[layer.kind] | {"alpha": layer.opacity, "label": layer.name}
    return Line2D(xy[:, 0], xy[:, 1], color=ON_WHITE.get(tint, tint), **style)
