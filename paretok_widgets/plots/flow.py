"""How rows flow between clusters as k grows, as an alluvial chart."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.flow import flows
from .drawing import Axis, Drawing, Layer, Tag, dots
from .lettering import cluster_key
from .palette import ACCENT, colour

_BEFORE = 5  # values of k below the one on show
_AFTER = 2  # and above it
_LEAST_LAST_K = 6
_GAPS = 0.2  # of the height, shared among the clusters of the largest k
_BAR = 0.14  # half of a bar's width
_TALL_ENOUGH = 0.04  # for its number
_ALONG = np.linspace(0, 1, 13)
_EASED = _ALONG**2 * (3 - 2 * _ALONG)

Shapes = dict[int, list[np.ndarray]]  # outlines, by cluster


def flow(result: Clustering) -> Drawing:
    """A bar for each cluster at each k, as tall as it is large, and a band for rows that move."""
    ks = range(
        max(result.k - _BEFORE, 1), min(max(result.k + _AFTER, _LEAST_LAST_K), result.largest_k) + 1
    )
    partitions = [result.labels_at(k)[result.data.kept] for k in ks]
    unit = (1 - _GAPS) / len(partitions[0])
    gap = _GAPS / ks[-1]
    heights = [unit * np.bincount(labels) for labels in partitions]
    moves = [unit * counts for counts in flows(partitions)]

    tops = [_stacked(heights[0], np.arange(ks[0]), gap)]
    for move, height in zip(moves, heights[1:], strict=True):
        middles = tops[-1] - move.sum(axis=1) / 2
        order = np.argsort(-(middles @ move / height).round(9), kind="stable")  # fewest crossings
        tops.append(_stacked(height, order, gap))

    bars: Shapes = defaultdict(list)
    bands: Shapes = defaultdict(list)
    tags = []
    for k, top, height in zip(ks, tops, heights, strict=True):
        for cluster in range(k):
            bars[cluster].append(
                _band(k - _BAR, k + _BAR, top[cluster], top[cluster], height[cluster])
            )
            if height[cluster] > _TALL_ENOUGH:
                tags.append(Tag(np.array([k, top[cluster] - height[cluster] / 2]), str(cluster)))
    for k, move, (left, right) in zip(ks, moves, pairwise(tops), strict=False):
        leaves = _ports(move, left, right)
        arrives = _ports(move.T, right, left).T
        for a, b in np.argwhere(move):
            bands[b].append(_band(k + _BAR, k + 1 - _BAR, leaves[a, b], arrives[a, b], move[a, b]))

    x = Axis("Number of clusters, k", ks[0] - 0.4, ks[-1] + 0.4, {k: str(k) for k in ks})
    drawing = Drawing("How rows move as k grows", x, Axis("Rows", -0.04, 1.02, {}), tags=tags)
    shown = dots(np.array([result.k, -0.015]), ACCENT, 9, f"k = {result.k}")
    named = _areas(bars, 1)._replace(part_names=cluster_key(result))
    return drawing.under(_areas(bands, 0.35), named, shown)


def _stacked(heights: np.ndarray, order: np.ndarray, gap: float) -> np.ndarray:
    """Return the top of each bar, when they stand in `order` around the middle."""
    steps = heights[order] + gap
    tops = np.empty(len(order))
    tops[order] = (1 + steps.sum() - gap) / 2 - (steps.cumsum() - steps)
    return tops


def _ports(move: np.ndarray, own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Return where each band meets its `own` bar, in the order of the bars at its `other` end."""
    order = np.argsort(-other)
    ports = np.empty(move.shape)
    ports[:, order] = own[:, None] - (move[:, order].cumsum(axis=1) - move[:, order])
    return ports


def _band(left: float, right: float, start: float, end: float, height: float) -> np.ndarray:
    upper = np.column_stack([left + (right - left) * _ALONG, start + (end - start) * _EASED])
    return np.vstack([upper, upper[::-1] - [0, height], upper[:1], [np.nan, np.nan]])


def _areas(shapes: Shapes, opacity: float) -> Layer:
    parts = [np.vstack(outlines) for outlines in shapes.values()]
    return Layer("areas", parts, [*map(colour, shapes)], 0, opacity=opacity)
