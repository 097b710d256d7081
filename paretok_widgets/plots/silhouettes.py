"""The silhouette plot: a bar for each row, sorted within its cluster."""

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.joins import SMALL_TABLE
from ..summaries.silhouettes import silhouettes
from ..summaries.wording import counted
from .bars import cluster_areas
from .drawing import CAPTION_SIZE, Axis, Caption, Drawing, axis, dashed, segments
from .lettering import cluster_key, fitted
from .palette import INK

_TITLE = "Silhouettes"
_LABEL = "Silhouette"
_GUIDE = (
    "A bar for each row. Near 1, it lies far nearer to its own cluster than to the next; near 0, "
    "between the two; below 0, nearer to the other."
)
_ONE_CLUSTER = "A silhouette sets a row's own cluster against the next, so it needs two clusters."
# Pixels
_WIDTH = 520
_BARS = 300
_THINNEST = 8
_HEADING = 24
_NAMED_ROW = 14
_NAME = 105
_ROOM_FOR_NAMES = 0.2  # to the left of the bars, as a share of their span


def silhouette_chart(result: Clustering) -> Drawing:
    """The rows of a small table are named. One cluster gives an empty chart that says why."""
    if result.k == 1:
        x, y = axis(_LABEL, np.array([0, 1])), Axis("", 0, 1, {})
        return Drawing(_TITLE, x, y, note=_ONE_CLUSTER, size=(_WIDTH, _HEADING))
    found = silhouettes(result)
    measured = found.measured
    least = min(found.values.min(), 0)
    is_small = len(measured.rows) <= SMALL_TABLE
    shares = result.sizes / result.sizes.sum()
    heights = result.sizes * _NAMED_ROW if is_small else np.maximum(_BARS * shares, _THINNEST)
    tops = heights - np.cumsum(heights + _HEADING)
    x = axis(_LABEL, np.array([least, 1]))
    if is_small:
        x = x._replace(low=x.low - _ROOM_FOR_NAMES * (1 - least))
    outlines = []
    captions = []
    for cluster, (top, height) in enumerate(zip(tops, heights, strict=True)):
        members = np.flatnonzero(measured.labels == cluster)
        members = members[np.argsort(-found.values[members], kind="stable")]
        edges = np.linspace(top, top - height, len(members) + 1)
        steps = np.r_[0, found.values[members].repeat(2), 0]
        outlines.append(np.column_stack([steps, edges.repeat(2)]))
        facts = f"{counted(result.sizes[cluster], 'row')}, mean {_written(found.means[cluster])}"
        captions.append(Caption(np.array([x.low, top + 9]), f"Cluster {cluster}: {facts}"))
        if is_small:
            names = result.data.row_names(measured.rows[members])
            captions += _row_captions(names, least - 0.02, edges[1:] + _NAMED_ROW / 2)
    y = Axis("", tops[-1] - heights[-1] - 6, 0, {})
    starts = np.column_stack([np.full(result.k, found.mean), tops])
    mean = segments(starts, starts - np.outer(heights, [0, 1]))
    note = f"{_GUIDE} {measured.note}".strip()
    drawing = Drawing(_TITLE, x, y, note=note, captions=captions, size=(_WIDTH, round(-y.low)))
    overall = dashed(mean, INK, 1.5, f"mean of all rows, {_written(found.mean)}")
    return drawing.under(cluster_areas(outlines)._replace(part_names=cluster_key(result)), overall)


def _row_captions(names: list[str], end: float, heights: np.ndarray) -> list[Caption]:
    return [
        Caption(np.array([end, height]), fitted(name, CAPTION_SIZE, _NAME), "end")
        for name, height in zip(names, heights, strict=True)
    ]


def _written(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")
