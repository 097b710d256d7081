"""A picture as plain data, which either matplotlib or bqplot can render."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from .palette import INK, colour

_MARGIN = 0.07  # of the span, on each side
_MOST_SQUASHED = 8  # a flatter picture than this is stretched to fill its frame
_LONGEST_LABEL = 40
SIDE = 307  # pixels of the usual frame
CAPTION_SIZE = 11  # pixels of a caption's letters


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: dict[float, str]


class Layer(NamedTuple):
    """Dots or lines of one size, in parts of one colour each. A row of NaN breaks a line."""

    # Rings are dots that later layers hollow. Areas are closed lines, filled.
    kind: Literal["dots", "rings", "line", "dashed", "areas"]
    parts: Sequence[np.ndarray]  # each (n, 2)
    colours: Sequence[str]
    size: float  # a dot's diameter or a line's width, in pixels
    name: str = ""  # its entry in the legend
    opacity: float = 1.0
    part_names: Sequence[str] = ()  # entries in the legend for its first parts, one each


class Tag(NamedTuple):
    """A short text centred on a point."""

    at: np.ndarray
    text: str
    colour: str = INK


class Caption(NamedTuple):
    """A small, plain text that starts or ends at a point."""

    at: np.ndarray
    text: str
    side: Literal["start", "end"] = "start"


class Drawing(NamedTuple):
    """Layers, bottom first, under their tags."""

    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer] = ()
    tags: Sequence[Tag] = ()
    note: str = ""  # it may have several lines
    captions: Sequence[Caption] = ()
    size: tuple[int, int] | None = None  # of the frame, in pixels; a browser sets its own width

    @property
    def corners(self) -> np.ndarray:
        """The frame's lower left and upper right, shape (2, 2)."""
        return np.array([[self.x.low, self.y.low], [self.x.high, self.y.high]])

    def to_unit(self, xy: np.ndarray) -> np.ndarray:
        """Return points as shares of the frame's width and height."""
        low, high = self.corners
        return (np.reshape(xy, (-1, 2)) - low) / (high - low)

    def under(self, *layers: Layer) -> Drawing:
        """Return this drawing with more layers on top."""
        return self._replace(layers=[*self.layers, *layers])

    def over(self, *layers: Layer) -> Drawing:
        """Return this drawing with more layers beneath."""
        return self._replace(layers=[*layers, *self.layers])

    def legend(self) -> list[Layer]:
        """Return each named part as a layer, then the named layers with something to show."""
        parts = [
            layer._replace(parts=[part], colours=[tint], name=name)
            for layer in self.layers
            for part, tint, name in zip(layer.parts, layer.colours, layer.part_names, strict=False)
        ]
        return parts + [each for each in self.layers if each.name and any(map(len, each.parts))]


def dots(xy: np.ndarray, tint: str, size: float, name: str = "", opacity: float = 1) -> Layer:
    return Layer("dots", [np.reshape(xy, (-1, 2))], [tint], size, name, opacity)


def line(xy: np.ndarray, tint: str, size: float, name: str = "", opacity: float = 1) -> Layer:
    return Layer("line", [np.reshape(xy, (-1, 2))], [tint], size, name, opacity)


def dashed(xy: np.ndarray, tint: str, size: float, name: str = "") -> Layer:
    return line(xy, tint, size, name)._replace(kind="dashed")


def cluster_dots(xy: np.ndarray, labels: np.ndarray, size: float) -> Layer:
    """Colour points by their label."""
    present = np.unique(labels)
    return Layer("dots", [xy[labels == label] for label in present], [*map(colour, present)], size)


def segments(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return one line, broken after each pair of a start and an end."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(ends.shape, np.nan)], axis=-2).reshape(-1, 2)


def axis(label: str, values: np.ndarray, span: float = 0, whole: bool = False) -> Axis:
    """Return an axis that holds `values` and is at least `span` long, with round ticks."""
    finite = np.asarray(values, float)[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 1.0)
    middle = (low + high) / 2
    length = max(span, high - low) or abs(middle) or 1  # a single value needs room too
    half = length * (0.5 + _MARGIN)
    half = max(half, abs(middle) * 1e-12)
    low, high = middle - half, middle + half
    found = MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    ticks = [float(tick) for tick in found if low <= tick <= high]
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    return Axis(label, low, high, dict(zip(ticks, _tick_texts(ticks), strict=True)))


def numbering(label: str, numbers: np.ndarray) -> Axis:
    """Return an axis for numbered things, with ticks only at their numbers if any falls there."""
    plain = axis(label, numbers, span=len(numbers), whole=True)
    ticks = {at: text for at, text in plain.ticks.items() if at in numbers}
    return plain._replace(ticks=ticks or plain.ticks)


def canvas(title: str, names: Sequence[str], xy: np.ndarray, equal: bool = True) -> Drawing:
    """Return an empty square drawing around `xy`, with one unit on both axes where that reads."""
    narrow, wide = np.sort(np.ptp(xy, axis=0))
    stretched = equal and 0 < narrow * _MOST_SQUASHED < wide
    span = wide if equal and not stretched else 0
    x, y = (axis(name, values, span) for name, values in zip(names, xy.T, strict=True))
    return Drawing(title, x, y, note="The axes differ in scale." if stretched else "")


def spaced(drawing: Drawing, xy: np.ndarray, gap: float) -> list[int]:
    """Pick, first come first served, points that lie `gap` of the frame from each other."""
    unit = drawing.to_unit(xy)
    picked: list[int] = []
    for i, point in enumerate(unit):
        if (np.hypot(*(unit[picked] - point).T) >= gap).all():
            picked.append(i)
    return picked


def _tick_texts(ticks: list[float]) -> list[str]:
    largest = max(map(abs, ticks), default=0)
    units = [(1e15, 1, ""), (1e12, 1e12, "T"), (1e9, 1e9, "B"), (1e6, 1e6, "M"), (1e4, 1e3, "k")]
    unit, suffix = next(((u, s) for least, u, s in units if largest >= least), (1, ""))
    return [
        f"{tick / unit:.10g}{suffix}".replace("-", "−") if abs(tick) > largest * 1e-9 else "0"
        for tick in ticks
    ]
