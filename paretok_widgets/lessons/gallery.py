"""Many partitions in one picture."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np

from ..plots.figure import Picture
from ..plots.palette import FAINT, INK, MUTED, ON_WHITE, PAPER, colour
from ..plots.projection import principal_space, two_columns

_PANEL = 1.5  # inches
_TITLE = 0.3  # inches


def gallery(panels: Mapping[str, tuple[Any, np.ndarray]], across: int = 6) -> Picture:
    """Draw each title's (points, labels), `across` to a row.

    Points in over two dimensions are shown on their first two principal components. Clusters of
    one to five points are drawn larger, so that they can be seen, and the label -1 is grey.
    """
    down = ceil(len(panels) / across)
    side = _PANEL * max(1, 4.5 / across)
    figure = Picture(figsize=(side * across, (side + _TITLE) * down), facecolor=ON_WHITE[PAPER])
    figure.set_layout_engine("none")
    for place, (title, (points, labels)) in enumerate(panels.items()):
        row, column = divmod(place, across)
        height = side / (side + _TITLE) / down
        corner = ((column + 0.03) / across, 1 - (row + 0.98) / down)
        axes = figure.add_axes((*corner, 0.94 / across, 0.96 * height), xticks=[], yticks=[])
        axes.set_title(title, size=8.5, pad=3, color=ON_WHITE[INK], parse_math=False)
        axes.set_aspect("equal", adjustable="datalim")
        axes.spines[:].set_color(ON_WHITE[FAINT])
        xy = _flat(np.asarray(points, float))
        for shade, group in _groups(np.asarray(labels)):
            size = 6 if len(group) <= 5 and shade != ON_WHITE[MUTED] else 2.5
            axes.plot(*xy[group].T, "o", color=shade, markersize=size, markeredgewidth=0)
    return figure


def _flat(points: np.ndarray) -> np.ndarray:
    if points.shape[1] > 2:
        points = principal_space(points, 2)[0].transform(points)
    return two_columns(points)


def _groups(labels: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """Colour clusters by their first row, so that equal partitions look equal."""
    names = dict.fromkeys(labels[labels >= 0].tolist())
    shades = {-1: ON_WHITE[MUTED]} | {name: colour(i) for i, name in enumerate(names)}
    return [(shade, np.flatnonzero(labels == name)) for name, shade in shades.items()]
