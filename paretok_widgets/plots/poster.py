"""Renders drawings together with the grids of what sets their clusters apart."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .drawing import Drawing
from .figure import Picture, add_panels, blank, row_size
from .grid import KEY, LEFT_OUT, Grid, title
from .names import abridged
from .palette import FAINT, INK, MUTED, ON_WHITE, colour
from .panel import TEXT

_MOST_GRIDS = 3
_NAME_LENGTH = 36  # characters on each of a name's two lines
# Inches
_LETTER = 0.074
_ROW = 0.29
_ABOVE = 0.42
_BELOW = 0.4
_SIDE = 0.3
_NARROWEST = 5.6


def render_poster(drawings: Sequence[Drawing], grids: Sequence[Grid], heading: str = "") -> Picture:
    """Return a figure with the grids beside a single drawing, or under several."""
    shown = grids[:_MOST_GRIDS]
    beside = len(drawings) == 1
    rows = [row for grid in shown for row in (*grid.sizes, *grid.used, *grid.left_out)]
    names = _wrapped(list(dict.fromkeys(row.name for row in rows)))
    lines = [LEFT_OUT, *"\n".join(names.values()).splitlines()]
    margin = _LETTER * max(map(len, lines)) + 0.15
    cell = _LETTER * max(len(cell.text) for row in rows for cell in row.cells) + 0.2
    across = len(shown[0].clusters) + 1
    width = max(margin + cell * across, _NARROWEST)
    heights = [_ROW * (len(grid.rows) + 1.5) for grid in shown]  # with the heads and a gap
    height = _ABOVE + sum(heights) + _BELOW

    row_width, row_height = row_size(drawings)
    left, top = (row_width, 0.0) if beside else (0.0, row_height)
    full_width = max(left + width + 2 * _SIDE, row_width)
    full_height = max(top + height, row_height)
    figure = blank(full_width, full_height, heading)
    add_panels(figure, drawings, full_height - row_height)
    inches = np.array([left + _SIDE, full_height - top - height, width, height])
    box = inches / np.tile(figure.get_size_inches(), 2)
    axes = figure.add_axes(tuple(box), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    _write(axes, 0, 0.26, title(grids), size=11, weight="bold")
    for i, grid in enumerate(shown):
        _draw(axes, grid, names, _ABOVE + sum(heights[:i]), margin, (width - margin) / across)
    key = KEY
    if len(grids) > len(shown):
        key += f"\nThese are the first {shown[-1].clusters.stop} clusters. The report has them all."
    _write(axes, 0, height - _BELOW + 0.08, key, MUTED, size=8)
    return figure


def _wrapped(names: list[str]) -> dict[str, str]:
    """Fit each name on two lines."""
    short = abridged(names, 2 * _NAME_LENGTH - 8)
    widths = [max(_NAME_LENGTH, len(name) // 2 + 4) for name in short]
    lines = [textwrap.wrap(name, width) for name, width in zip(short, widths, strict=True)]
    return {
        name: f"{first}\n{' '.join(rest)}".strip()
        for name, (first, *rest) in zip(names, lines, strict=True)
    }


def _draw(
    axes: Axes, grid: Grid, names: dict[str, str], top: float, margin: float, cell: float
) -> None:
    middles = [margin + cell * (i + 0.5) for i in range(len(grid.clusters) + 1)]
    _write(axes, 0, top + _ROW / 2, "Cluster", weight="bold")
    for x, head in zip(middles, [*map(str, grid.clusters), "All"], strict=True):
        _write(axes, x, top + _ROW * 0.4, head, ha="center", weight="bold")
    for x, tint in zip(middles, [*map(colour, grid.clusters), ON_WHITE[FAINT]], strict=True):
        _shade(axes, x, top + _ROW * 0.88, cell, _ROW * 0.2, tint)
    for i, row in enumerate(grid.rows):
        y = top + _ROW * (i + 1.5)
        if not row.cells:
            _write(axes, 0, y + 0.03, row.name, MUTED, style="italic")
            continue
        _write(axes, 0, y, names[row.name], linespacing=0.95)
        for x, (text, tint) in zip(middles, row.cells, strict=True):
            _shade(axes, x, y, cell, _ROW, tint)
            _write(axes, x, y, text, ha="center")


def _shade(axes: Axes, x: float, y: float, width: float, height: float, tint: str) -> None:
    corner = (x - width / 2 + 0.01, y - height / 2 + 0.01)
    axes.add_artist(Rectangle(corner, width - 0.02, height - 0.02, facecolor=tint, linewidth=0))


def _write(axes: Axes, x: float, y: float, text: str, tint: str = INK, **style: Any) -> None:
    style.setdefault("size", 9)
    axes.text(x, y, text, color=ON_WHITE[tint], va="center", **style, **TEXT)
