"""Each column's distribution by cluster: boxes for numbers, and bars of shares for categories."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import LogLocator

from ..pacing import paced
from ..summaries.clustering import Clustering
from ..summaries.distributions import OTHER, Quantiles, Shares, distribution
from ..summaries.wording import counted, percent
from .bars import cluster_areas, rectangles
from .drawing import CAPTION_SIZE, SIDE, Axis, Caption, Drawing, Layer, axis, line, segments
from .lettering import cluster_key, fitted
from .names import abridged
from .palette import FAINT, INK, MUTED, colour

GUIDE = (
    "A box holds the middle half of a cluster's rows, and its stem the middle 90%. The line across "
    "is the median. A bar is a category's share of the cluster's rows."
)
_HEIGHT = 180  # pixels of a panel of boxes
_CATEGORY = 36  # pixels for each category
_LINE = 15  # pixels for its name, and for its bar
_BOX = 0.3  # half of its width, where clusters stand 1 apart
_BAR = 0.46  # likewise
_MOST_TICKS = 11  # clusters that have room for a number
_MOST_WRITTEN = 8  # and for a percentage
_LOG_RATIO = 50  # of the highest stem to the lowest, past which low boxes would be flat


def column_charts(result: Clustering, positions: Sequence[int]) -> list[Drawing]:
    """Return a drawing for each of these columns. `column_key` names their colours."""
    found = [distribution(result, position) for position in paced(positions)]
    titles = abridged([" ".join(each.name.split()) for each in found], 36)
    charts = [_boxes(each) if isinstance(each, Quantiles) else _bars(each) for each in found]
    return [chart._replace(title=title) for chart, title in zip(charts, titles, strict=True)]


def column_key(result: Clustering) -> list[Layer]:
    """Return a legend of the clusters' names, which is empty until the user has named any."""
    names = enumerate(cluster_key(result))
    return [Layer("areas", [], [colour(cluster)], 0, name) for cluster, name in names]


def _boxes(found: Quantiles) -> Drawing:
    values = _slots(found.values)
    is_log = np.fmax.reduce(values, None) > _LOG_RATIO * np.fmin.reduce(values, None) > 0
    unit = found.field.coding.unit
    y = _log_axis(unit, values) if is_log else axis(unit, values)
    low, first, median, third, high = (np.log10(values) if is_log else values).T
    at = np.arange(len(values))
    stems = segments(np.column_stack([at, low]), np.column_stack([at, high]))
    medians = segments(np.column_stack([at - _BOX, median]), np.column_stack([at + _BOX, median]))
    boxes = [rectangles(i - _BOX, i + _BOX, first[i], third[i]) for i in at]
    note = _role(found)
    if found.gaps:
        note += f" {counted(found.gaps, 'row')} without a value."
    drawing = Drawing("", _cluster_axis(len(at)), y, note=note.strip(), size=(SIDE, _HEIGHT))
    return drawing.under(line(stems, MUTED, 1.5), _filled(boxes, 1), line(medians, INK, 2))


def _bars(found: Shares) -> Drawing:
    """A line for each category, under its name, with a bar for each cluster."""
    values = _slots(found.values)
    count = len(found.categories)
    height = _CATEGORY * count
    tops = height - _CATEGORY * np.arange(count)  # in pixels
    highs = tops - _LINE
    lows = tops - 2 * _LINE
    lefts = np.arange(len(values)) - _BAR
    tracks = rectangles(lefts[:, None], lefts[:, None] + 2 * _BAR, lows, highs)
    bars = [
        rectangles(left, left + 2 * _BAR * shares, lows, highs)
        for left, shares in zip(lefts, values, strict=True)
    ]
    captions = [
        Caption(np.array([-_BAR, top - _LINE / 2]), fitted(name, CAPTION_SIZE, SIDE - 20))
        for name, top in zip(abridged(found.categories), tops, strict=True)
    ]
    if len(values) <= _MOST_WRITTEN:
        captions += [
            Caption(np.array([i + _BAR - 0.04, lows[j] + _LINE / 2]), percent(share), "end")
            for (i, j), share in np.ndenumerate(values)
        ]
    pooled = f" “{OTHER}”: {counted(found.pooled, 'value')}." if found.pooled else ""
    x, y = _cluster_axis(len(values)), Axis("", 0, height, {})
    note = (_role(found) + pooled).strip()
    drawing = Drawing("", x, y, note=note, captions=captions, size=(SIDE, height))
    return drawing.under(Layer("areas", [tracks], [FAINT], 0, opacity=0.35), _filled(bars, 0.65))


def _slots(values: np.ndarray) -> np.ndarray:
    """A single cluster is all rows, so they are not shown again."""
    return values[:1] if len(values) == 2 else values


def _filled(shapes: list[np.ndarray], opacity: float) -> Layer:
    layer = cluster_areas(shapes, opacity)
    return layer._replace(colours=[*layer.colours[:-1], MUTED]) if len(shapes) > 1 else layer


def _cluster_axis(slots: int) -> Axis:
    step = math.ceil(slots / _MOST_TICKS)
    ticks: dict[float, str] = {i: str(i) for i in range(0, max(slots - step, 1), step)}
    return Axis("Cluster", -0.5, slots - 0.5, ticks | {slots - 1: "All"} if slots > 1 else ticks)


def _log_axis(unit: str, values: np.ndarray) -> Axis:
    plain = axis(f"{unit}, log scale" if unit else "Log scale", np.log10(values))
    low, high = 10**plain.low, 10**plain.high
    found = LogLocator(subs=[1, 3] if high / low < 1e3 else [1], numticks=8).tick_values(low, high)
    ticks = {np.log10(at): _short(at) for at in found if low <= at <= high}
    return plain._replace(ticks=ticks)


def _short(value: float) -> str:
    units = [(1e9, "B"), (1e6, "M"), (1e3, "k")]
    unit, suffix = next(((u, s) for u, s in units if u <= value < 1e12), (1, ""))
    return f"{value / unit:g}{suffix}"


def _role(found: Quantiles | Shares) -> str:
    if found.field.role == "outcome":
        return "An outcome."
    return "" if found.field.used else "Left out of the clustering."
