"""Paints one drawing on matplotlib's axes, with its legend and note beneath."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.transforms import BboxTransformTo, ScaledTranslation, Transform

from .drawing import CAPTION_SIZE, SIDE, Drawing, Layer
from .lettering import fitted, text_width
from .palette import FAINT, INK, MUTED, ON_WHITE, PAPER

TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}  # a column named "$x$" stays text
_POINTS_PER_PIXEL = 0.68
# Inches
_FRAME = 2.9
_AXIS = 0.53
_KEY_LINE = 0.19
_NOTE_LINE = 0.145
_NOTE_LETTER = 0.058
_HANDLE = 0.28
# Points
_KEY_SIZE = 8.5
_TITLE_SIZE = 11
_BOLD = 1.14  # how much wider such letters are


class Legend(NamedTuple):
    """Named layers, in as many columns as fit, over the lines of a note."""

    layers: Sequence[Layer]
    columns: int
    lines: list[str]

    @classmethod
    def of(cls, layers: Sequence[Layer], note: str, width: float) -> Self:
        size = _KEY_SIZE / 72
        longest = width - 0.75 * _HANDLE
        layers = [each._replace(name=fitted(each.name, size, longest)) for each in layers]
        widths = [text_width(layer.name, size) + _HANDLE for layer in layers]
        room = width + _HANDLE / 2  # the last entry needs no gap after it
        columns = len(layers) if sum(widths) <= room else int(room / max(widths))
        wrapper = textwrap.TextWrapper(int(width / _NOTE_LETTER), break_on_hyphens=False)
        lines = [line for part in note.splitlines() for line in wrapper.wrap(part)]
        return cls(layers, max(columns, 1), lines)

    @property
    def height(self) -> float:
        key_lines = math.ceil(len(self.layers) / self.columns)
        return _KEY_LINE * key_lines + _NOTE_LINE * len(self.lines)

    def add_to(self, owner: Axes | Figure, corner: tuple[float, float], inches: Transform) -> None:
        """Put its upper left at `corner`."""
        left, top = corner
        top -= self._replace(lines=[]).height + 0.02
        style: dict[str, Any] = {"va": "top", "size": 8, "color": ON_WHITE[MUTED], **TEXT}
        owner.text(left, top, "\n".join(self.lines), transform=inches, **style)
        if not self.layers:
            return
        legend = owner.legend(
            [_handle(layer) for layer in self.layers],
            [layer.name for layer in self.layers],
            loc="upper left",
            bbox_to_anchor=corner,
            bbox_transform=inches,
            ncols=self.columns,
            frameon=False,
            fontsize=_KEY_SIZE,
            labelcolor=ON_WHITE[MUTED],
            borderpad=0,
            borderaxespad=0,
            handlelength=1.2,
            handletextpad=0.3,
            columnspacing=0.9,
        )
        for text in legend.get_texts():
            text.set(**TEXT)


def frame_size(drawing: Drawing) -> tuple[float, float]:
    """Return the inches across and up."""
    width, height = drawing.size or (SIDE, SIDE)
    return width * _FRAME / SIDE, height * _FRAME / SIDE


def footer_height(drawing: Drawing) -> float:
    """Return the inches that the axis, the legend and the note take under the frame."""
    return _AXIS + _legend(drawing).height + 0.06


def paint(axes: Axes, drawing: Drawing) -> None:
    _frame(axes, drawing)
    for layer in drawing.layers:
        _fill(axes, layer)
    _letter(axes, drawing)
    inches = axes.figure.dpi_scale_trans + ScaledTranslation(0, 0, BboxTransformTo(axes.bbox))
    _legend(drawing).add_to(axes, (0, -_AXIS), inches)


def _legend(drawing: Drawing) -> Legend:
    return Legend.of(drawing.legend(), drawing.note, frame_size(drawing)[0] + 0.1)


def _frame(axes: Axes, drawing: Drawing) -> None:
    ink = ON_WHITE[INK]
    muted = ON_WHITE[MUTED]
    width, height = frame_size(drawing)
    axes.set(xlim=drawing.x[1:3], ylim=drawing.y[1:3], facecolor=ON_WHITE[PAPER])
    # A long title shrinks rather than run into the next panel.
    room = (width + 0.12) / (_BOLD * text_width(drawing.title or " ", 1 / 72))
    style: dict[str, Any] = {"size": min(_TITLE_SIZE, room), "weight": "bold", "color": ink, **TEXT}
    axes.set_title(drawing.title, loc="left", y=1 + 0.06 / height, **style)
    axes.tick_params(length=3, color=ON_WHITE[FAINT], labelcolor=muted, labelsize=9)
    for ours, theirs in ((drawing.x, axes.xaxis), (drawing.y, axes.yaxis)):
        theirs.set_ticks(list(ours.ticks), list(ours.ticks.values()))
        theirs.set_label_text(ours.label, size=10, color=ink, **TEXT)
    axes.xaxis.set_label_coords(0.5, -0.29 / height)
    axes.yaxis.set_label_coords(-0.46 / width, 0.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(ON_WHITE[FAINT])
    axes.spines["left"].set_visible(bool(drawing.y.ticks or drawing.y.label))


def _fill(axes: Axes, layer: Layer) -> None:
    for part, tint in zip(layer.parts, layer.colours, strict=True):
        if layer.kind == "areas":
            pieces = np.split(part, np.flatnonzero(np.isnan(part[:, 0])))
            outlines = [piece[~np.isnan(piece[:, 0])] for piece in pieces if len(piece) > 1]
            style: dict[str, Any] = {"linewidths": 0, "alpha": layer.opacity, "zorder": 2}
            axes.add_collection(PolyCollection(outlines, fc=ON_WHITE.get(tint, tint), **style))
        elif len(part):
            axes.add_line(_stroke(layer, part, tint))


def _letter(axes: Axes, drawing: Drawing) -> None:
    halo = [withStroke(linewidth=2.5, foreground=ON_WHITE[PAPER])]
    for (x, y), words, tint in drawing.tags:
        text = axes.text(x, y, words, ha="center", va="center_baseline", size=8.5, **TEXT)
        text.set(color=ON_WHITE[tint], weight="bold", path_effects=halo if tint == INK else [])
    for (x, y), words, side in drawing.captions:
        text = axes.text(x, y, words, color=ON_WHITE[INK], va="center_baseline", **TEXT)
        text.set(ha="left" if side == "start" else "right", size=CAPTION_SIZE * _POINTS_PER_PIXEL)


def _handle(layer: Layer) -> Artist:
    size = 9 if layer.kind == "areas" else min(layer.size, 9)
    return _stroke(layer._replace(size=size), np.empty((0, 2)), layer.colours[0])


def _stroke(layer: Layer, xy: np.ndarray, tint: str) -> Line2D:
    size = layer.size * _POINTS_PER_PIXEL
    styles: dict[str, dict[str, Any]] = {
        "dots": {"linestyle": "", "marker": "o", "markersize": size, "markeredgewidth": 0},
        "rings": {"linestyle": "", "marker": "o", "markersize": size - 1, "fillstyle": "none"},
        "line": {"linewidth": size},
        "dashed": {"linewidth": size, "linestyle": "--"},
        "areas": {"linestyle": "", "marker": "s", "markersize": size, "markeredgewidth": 0},
    }
    style: dict[str, Any] = styles[layer.kind] | {"alpha": layer.opacity, "label": layer.name}
    return Line2D(xy[:, 0], xy[:, 1], color=ON_WHITE.get(tint, tint), **style)
