"""The analysed points and their tree, each placed on a plane and thinned for drawing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ...graph.partitions import cut_ranks
from ...graph.tree import Tree
from ...plots.charts import numbered
from ...plots.drawing import (
    Axis,
    Drawing,
    Layer,
    axis,
    canvas,
    cluster_dots,
    dashed,
    dots,
    line,
    numbering,
    segments,
)
from ...plots.palette import ACCENT, INK, MUTED, PAPER, colour
from ...plots.projection import two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS, dot_size
from ...plots.thinning import one_of_each, skeleton, thin
from ...plots.unfolding import unfold

MAX_UNFOLDED = 300  # more edges cannot be told apart in a chart
_ARM = 0.022  # of a cross, as a share of the frame
_FEW_CROSSES = 10  # more of them shrink, so that the dots still show
_SMALLEST_CROSS = 0.4  # of the full size
_FEWEST_BINS = 10
_MOST_BINS = 30
_BAR = np.array([[-1, 0], [-1, 1], [1, 1], [1, 0], [-1, 0], [np.nan] * 2]) * [0.45, 1]


class Sketch(NamedTuple):
    """A tree, thinned for drawing."""

    points: np.ndarray  # (s,) sorted positions among the tree's points
    edges: np.ndarray  # (s - 1,) positions among its edges, shortest first
    ends: np.ndarray  # (s - 1, 2) positions in `points`


def sketch(edges: np.ndarray, partitions: np.ndarray, limit: int = MAX_DRAWN) -> Sketch:
    """Thin a tree, keeping the clusters of each k, edges between them and the longest edges."""
    partitions = partitions[: limit // 10]
    telling = np.flatnonzero(cut_ranks(partitions, edges))[-limit // 6 :]
    ends = np.vstack([edges[telling], edges[-limit // 60 :]])
    points = thin(partitions[-1], limit, np.union1d(ends, one_of_each(partitions)))
    return Sketch(points, *skeleton(edges, points))


def frame_for(xy: np.ndarray, names: Sequence[str]) -> Drawing:
    return canvas("", names, xy, equal=SHARE_AXIS not in names)


def to_scale(title: str, names: Sequence[str], xy: np.ndarray) -> Drawing:
    """An empty drawing with one unit on both axes, however flat that makes `xy` look."""
    span = 0 if SHARE_AXIS in names else np.ptp(xy, axis=0).max()
    return Drawing(title, axis(names[0], xy[:, 0], span), axis(names[1], xy[:, 1], span))


class View:
    """The `shown` ones of `count` points, at the places `xy` in an empty drawing."""

    def __init__(self, frame: Drawing, xy: np.ndarray, shown: np.ndarray, count: int) -> None:
        self.xy = xy
        self.shown = shown
        self.dot_size = dot_size(len(shown))
        thinned = f"Showing {len(shown):,} of {count:,} points. " if len(shown) < count else ""
        self.frame = frame._replace(note=(thinned + frame.note).strip())

    @classmethod
    def of(cls, xy: np.ndarray, names: Sequence[str], shown: np.ndarray) -> View:
        return View(frame_for(xy, names), xy[shown], shown, len(xy))

    def blank(self, title: str) -> Drawing:
        return self.frame._replace(title=title)

    def plain_dots(self, tint: str = INK) -> Layer:
        return dots(self.xy, tint, self.dot_size * 0.8)

    def coloured(self, title: str, labels: np.ndarray, *beneath: Layer) -> Drawing:
        """The points by their `labels`, of which the hidden ones have one too, over some layers."""
        shown = labels[self.shown]
        return self.blank(title).under(*beneath, cluster_dots(self.xy, shown, self.dot_size))

    def numbered(self, drawing: Drawing, labels: np.ndarray) -> Drawing:
        return numbered(drawing, self.xy, labels[self.shown])


class TreeView(View):
    """A tree among its own points where they fit on a page, and otherwise unfolded."""

    def __init__(
        self, tree: Tree, points: np.ndarray, names: Sequence[str], partitions: np.ndarray
    ) -> None:
        xy = two_columns(points)
        frame = frame_for(xy, names)
        self.unfolded = points.shape[1] > 2 or bool(frame.note)  # which tells of stretched axes
        limit = MAX_UNFOLDED if self.unfolded else MAX_DRAWN
        shown, self.edges, self.ends = sketch(tree.edges, partitions, limit)
        self.lengths = tree.lengths[self.edges]
        xy = unfold(self.ends, self.lengths) if self.unfolded else xy[shown]
        if self.unfolded:
            frame = to_scale("", ["Laid flat, at true lengths", ""], xy)
            frame = frame._replace(y=frame.y._replace(ticks={}))
        super().__init__(frame, xy, shown, len(points))
        self.dot_size *= 0.6 if self.unfolded else 0.8  # so that edges show between the dots

    def lines(self, which: np.ndarray | slice | int) -> np.ndarray:
        return segments(self.xy[self.ends[which, 0]], self.xy[self.ends[which, 1]])

    def parted(self, labels: np.ndarray) -> np.ndarray:
        """Mark the edges whose ends lie in different clusters."""
        return np.not_equal(*labels[self.shown[self.ends.T]])

    def cut(self, title: str, labels: np.ndarray, *beneath: Layer, name: str = "cut") -> Drawing:
        """The clusters, with a cross on each edge between two. No dot can hide a cross."""
        gone = self.parted(labels)
        span = np.ptp(self.frame.corners, axis=0)
        middles = self.xy[self.ends[gone]].mean(axis=1)[:, None]
        size = np.clip(np.sqrt(_FEW_CROSSES / max(gone.sum(), 1)), _SMALLEST_CROSS, 1)
        arms = size * _ARM * span * [[1, 1], [1, -1]]
        crosses = segments(middles - arms, middles + arms)
        edges = [line(self.lines(~gone), MUTED, 1.2), dashed(self.lines(gone), ACCENT, 2, name)]
        return self.coloured(title, labels, *beneath, *edges).under(
            line(crosses, PAPER, 5 * size), line(crosses, ACCENT, 2 * size)
        )


def clear_places(drawing: Drawing, xy: np.ndarray, gap: float) -> np.ndarray:
    """Place a disc on or near each point: `gap` of the frame from the others, hiding no point."""
    points = drawing.to_unit(xy)
    steps = np.linspace(gap / 2, 1 - gap / 2, 30)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    placed = np.empty((0, 2))
    for i, point in enumerate(points):
        options = np.vstack([point, grid[np.hypot(*(grid - point).T).argsort()]])
        to_points = cdist(options, points)
        to_points[0, i] = np.inf  # it may stand for its own point
        hides_none = (to_points >= 0.75 * gap).all(axis=1)
        is_free = hides_none & (cdist(options, placed) >= gap).all(axis=1)
        placed = np.vstack([placed, options[is_free.argmax()]])
    low, high = drawing.corners
    return low + placed * (high - low)


def sizes_chart(noun: str, labels: np.ndarray) -> Drawing:
    """A stem for each label, in its colour, as high as it has points."""
    present, sizes = np.unique(labels, return_counts=True)
    tops = np.column_stack([present, sizes])
    tints = [*map(colour, present)]
    x = numbering(noun, present)
    size = float(np.clip(150 / len(present), 3, 12))
    return Drawing("Their sizes", x, axis("Points", np.append(sizes, 0), whole=True)).under(
        Layer("line", [segments(top * [1, 0], top) for top in tops], tints, size / 3),
        Layer("dots", list(tops[:, None]), tints, size),
    )


def histogram(values: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the middle and count of each bin that is not empty, and their width. One ends at 0."""
    width = np.ptp(values) / np.clip(len(values) // 3, _FEWEST_BINS, _MOST_BINS) or 1
    bins, counts = np.unique(np.floor(values / width), return_counts=True)
    return np.column_stack([(bins + 0.5) * width, counts]), width


def bars(groups: Sequence[np.ndarray], width: float, tints: Sequence[str]) -> Layer:
    """A histogram's bars, from their tops. Each group of them has a colour."""
    outlines = [tops[:, None] * ([1, 0] + _BAR * [0, 1]) + _BAR * [width, 0] for tops in groups]
    return Layer("areas", [each.reshape(-1, 2) for each in outlines], tints, 0, opacity=0.6)


def bins_axis(label: str, tops: np.ndarray, width: float) -> Axis:
    return axis(label, np.r_[tops[:, 0] - width / 2, tops[:, 0] + width / 2])
