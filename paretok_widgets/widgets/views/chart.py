"""Renders drawings with bqplot, into marks that are made once and then reused.

Every layer is one `Lines` mark, dots included: a lone point with round caps is a dot, and one
path repaints far faster than an element for each point. The scales never change. Coordinates
are mapped to a fixed frame here, so that a new picture is not drawn first on the old scales.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np
import traitlets
from bqplot.traits import array_to_json
from numpy.typing import ArrayLike

from ...plots.drawing import CAPTION_SIZE, Axis, Drawing, Layer, dots
from ...plots.palette import INK
from ...summaries.wording import NO_MATHJAX
from .html import css_colour, styled, swatch, text

FRAME = 10_000  # whole numbers on this scale are finer than a pixel, and can be keys in JSON
_MOST_LAYERS = 9
_MARGINS = {"left": 64, "right": 8, "top": 26, "bottom": 46}  # equal sums keep a square square
_BLANK = Drawing("", Axis("", 0, 1, {}), Axis("", 0, 1, {}))
_NOTHING = dots(np.empty((0, 2)), INK, 1)


def _ragged() -> traitlets.TraitType:
    return traitlets.Any(()).tag(sync=True, to_json=lambda parts, _: [*map(array_to_json, parts)])


class _Strokes(bq.Lines):
    """`Lines` whose curves may differ in length, as they can in bqplot's front end."""

    x = _ragged()
    y = _ragged()


class Chart(w.VBox):
    """A title, a figure and a legend. `shape` is "square" or "wide"."""

    drawing = traitlets.Any(_BLANK)

    def __init__(self, name: str, shape: str = "square") -> None:
        self.scales = {xy: bq.LinearScale(min=0, max=FRAME, allow_padding=False) for xy in "xy"}
        self._strokes = [
            _Strokes(scales=self.scales, apply_clip=False) for _ in range(_MOST_LAYERS)
        ]
        self._sent: list[Any] = [None] * _MOST_LAYERS
        self._tags = bq.Label(scales=self.scales, align="middle", default_size=13, apply_clip=False)
        self._captions: dict[str, bq.Label] = {}  # by side, made when first needed
        self._axes = [
            bq.Axis(scale=self.scales[xy], side=side, label_offset=offset, grid_lines="none")
            for xy, side, offset in (("x", "bottom", "36px"), ("y", "left", "51px"))
        ]
        self.figure = bq.Figure(
            marks=[*self._strokes, self._tags],
            axes=self._axes,
            fig_margin=_MARGINS,
            padding_y=0,
            display_toolbar=False,
        )
        self._title = text("title")
        self._legend = text("legend")
        super().__init__([self._title, self.figure, self._legend])
        styled(self, "chart", shape, name).add_class(NO_MATHJAX)
        self.show(_BLANK)

    def show(self, drawing: Drawing) -> None:
        """Draw, sending to the browser only the layers that changed."""
        self.drawing = drawing
        # An empty layer keeps its place, so that the others keep their marks.
        layers = [layer if any(map(len, layer.parts)) else _NOTHING for layer in drawing.layers]
        for i, layer in enumerate(layers + [_NOTHING] * (_MOST_LAYERS - len(layers))):
            self._show_layer(i, layer)
        self._show_tags(drawing)
        self._show_captions(drawing)
        margins = _MARGINS["top"] + _MARGINS["bottom"]
        self.figure.layout.height = f"{drawing.size[1] + margins}px" if drawing.size else None
        for ours, theirs in zip((drawing.x, drawing.y), self._axes, strict=True):
            _show_axis(ours, theirs)
        self._title.value = escape(drawing.title)
        self._legend.value = legend_html(drawing.legend(), drawing.note)

    def to_frame(self, xy: np.ndarray) -> np.ndarray:
        return self.drawing.to_unit(xy) * FRAME

    def from_frame(self, at: ArrayLike) -> np.ndarray:
        low, high = self.drawing.corners
        return low + np.asarray(at, float) / FRAME * (high - low)

    def nearest(self, at: np.ndarray, points: np.ndarray) -> int:
        """Return which point is nearest to `at` on the screen."""
        return int(np.hypot(*(self.to_frame(at) - self.to_frame(points)).T).argmin())

    def on_click(self, callback: Callable[[np.ndarray], None]) -> None:
        """Report where the figure is clicked, in the drawing's coordinates."""
        # bqplot tells where a click fell only by adding a point there, so add invisible ones.
        catcher = bq.Scatter(
            x=[0.0], y=[0.0], scales=self.scales, default_size=0, interactions={"click": "add"}
        )

        def clicked(_: Any) -> None:
            callback(self.from_frame([catcher.x[-1], catcher.y[-1]]))

        catcher.observe(clicked, "y")
        self.figure.marks = [*self.figure.marks, catcher]
        styled(self, "clickable")

    def _show_layer(self, i: int, layer: Layer) -> None:
        filled = [j for j, part in enumerate(layer.parts) if len(part)]
        parts = [self.to_frame(layer.parts[j]).astype(np.float32) for j in filled]
        colours = [css_colour(layer.colours[j]) for j in filled]
        content = (layer.kind, layer.size, layer.opacity, colours, [p.tobytes() for p in parts])
        if content == self._sent[i]:
            return
        self._sent[i] = content
        if layer.kind in ("dots", "rings"):
            parts = [np.hstack([part, part * np.nan]).reshape(-1, 2) for part in parts]
        mark = self._strokes[i]
        with mark.hold_sync():
            # Lists of arrays do not compare, so a change is announced by emptying them first.
            mark.x, mark.y = (), ()
            mark.x = [part[:, 0] for part in parts]
            mark.y = [part[:, 1] for part in parts]
            if parts:
                mark.colors = colours
                mark.opacities = [layer.opacity] * len(parts)
                mark.fill = "inside" if layer.kind == "areas" else "none"
                mark.fill_colors = colours
                mark.fill_opacities = [1] * len(parts)
                mark.stroke_width = layer.size
                mark.line_style = "dashed" if layer.kind == "dashed" else "solid"

    def _show_tags(self, drawing: Drawing) -> None:
        with self._tags.hold_sync():
            self._tags.x, self._tags.y = self.to_frame(np.array([t.at for t in drawing.tags])).T
            self._tags.text = [tag.text for tag in drawing.tags]
            self._tags.colors = [css_colour(tag.colour) for tag in drawing.tags] or ["black"]

    def _show_captions(self, drawing: Drawing) -> None:
        for side in sorted({each.side for each in drawing.captions} - set(self._captions)):
            style = {"default_size": CAPTION_SIZE, "font_weight": "normal", "apply_clip": False}
            mark = bq.Label(scales=self.scales, align=side, colors=[css_colour(INK)], **style)
            self._captions[side] = mark
            self.figure.marks = [*self.figure.marks, mark]
        for mark in self._captions.values():
            captions = [each for each in drawing.captions if each.side == mark.align]
            with mark.hold_sync():
                mark.x, mark.y = self.to_frame(np.array([each.at for each in captions])).T
                mark.text = [each.text for each in captions]


def legend_html(layers: Sequence[Layer], note: str = "") -> str:
    keys = [f"{swatch(layer.colours[0], layer.kind)}{escape(layer.name)}" for layer in layers]
    return " ".join(f"<span>{entry}</span>" for entry in [*keys, *escape(note).splitlines()])


def _show_axis(ours: Axis, theirs: bq.Axis) -> None:
    span = ours.high - ours.low
    ticks = {round((at - ours.low) / span * FRAME): label for at, label in ours.ticks.items()}
    ticks = ticks or {0: ""}
    labels = theirs.tick_labels or {}
    shown = (
        {} if theirs.tick_values is None else {at: labels[at] for at in theirs.tick_values.tolist()}
    )
    # bqplot may keep the old label of a tick that stays in place, so move it by a hair.
    ticks = {at if shown.get(at, label) == label else at + 1: label for at, label in ticks.items()}
    # In this order and in two messages, or it writes the new ticks with the old labels.
    if ticks != shown:
        theirs.tick_labels = shown | ticks
    with theirs.hold_sync():
        theirs.label = ours.label
        theirs.tick_values = list(ticks)
        theirs.visible = bool(ours.ticks or ours.label)
