"""The Walkthrough's scenes: the analysed points and their tree, ready to draw."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ...methods.thesis import cut_reference
from ...plots.charts import numbered
from ...plots.drawing import Drawing, Layer, cluster_dots, dashed, dots, line, segments
from ...plots.palette import ACCENT, INK, MUTED
from ...plots.scene import MAX_DRAWN, Scene
from ...result import Result
from ...stages.cuts import link_degrees
from ...stages.objectives import score_partitions
from ...stages.simulation import stream
from ...stages.thinning import skeleton, thin

_LONGEST_KEPT = 50  # edges that survive thinning as they are


class Sketch(NamedTuple):
    """A tree, thinned for drawing."""

    points: np.ndarray  # (s,) sorted positions among the tree's points
    edges: np.ndarray  # (s - 1,) positions among its edges, shortest first
    ends: np.ndarray  # (s - 1, 2) positions in `points`

    def lines(self, xy: np.ndarray, which: Any = slice(None)) -> np.ndarray:
        return segments(xy[self.ends[which, 0]], xy[self.ends[which, 1]])

    def cut_layers(self, xy: np.ndarray, cut: Iterable[int]) -> list[Layer]:
        """The tree, with the edges at the positions `cut` dashed."""
        gone = np.isin(self.edges, list(cut))
        return [
            line(self.lines(xy, ~gone), MUTED, 1.2),
            dashed(self.lines(xy, gone), ACCENT, 2, "cut edge"),
        ]


def sketch(edges: np.ndarray, finest: np.ndarray) -> Sketch:
    """Thin a tree, keeping every cluster, the edges between clusters and the longest edges."""
    telling = np.flatnonzero(finest[edges[:, 0]] != finest[edges[:, 1]])[-MAX_DRAWN // 6 :]
    needed = np.unique(np.vstack([edges[telling], edges[-_LONGEST_KEPT:]]))
    groups = finest.astype(np.int64)
    groups[needed] = groups.max() + 1 + np.arange(len(needed))
    points = thin(groups, MAX_DRAWN)
    return Sketch(points, *skeleton(edges, points))


class Lesson(Scene):
    """Shows the points that the method analysed, which may be fewer than the rows."""

    def __init__(self, result: Result) -> None:
        self.run: Any = result.run  # of either method
        self.sketch = sketch(self.run.tree.edges, self.run.partitions[-1])
        super().__init__(result)
        self.all_xy = self.locate(result.data.values[self.run.rows])
        self.spreads = result.data.values.std(axis=0, ddof=1)
        self.xy = self.all_xy[self.sketch.points]

    def _choose_rows(self) -> np.ndarray:
        return self.run.rows[self.sketch.points]

    def blank(self, title: str) -> Drawing:
        return self.canvas(title, self.xy)

    def plain_dots(self, tint: str = INK) -> Layer:
        return dots(self.xy, tint, self.dot_size * 0.8)

    def coloured(self, title: str, labels: np.ndarray, *beneath: Layer) -> Drawing:
        """The points by their `labels`, one for each analysed point, over some layers."""
        shown = labels[self.sketch.points]
        drawing = self.blank(title).under(*beneath, cluster_dots(self.xy, shown, self.dot_size))
        return numbered(drawing, self.xy, shown)


class Replay(NamedTuple):
    """One of the thesis method's simulations, run again to be looked at."""

    number: int
    sketch: Sketch
    raw: np.ndarray  # of the sketch's points, as are the partitions
    partitions: np.ndarray
    cut_order: np.ndarray


class ThesisLesson(Lesson):
    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.degrees = link_degrees(self.run.points, self.run.tree.edges[self.sketch.edges])
        uncut = score_partitions(self.run.points, self.run.neighbours, self.run.partitions[:1])
        self.objectives = np.vstack([uncut, self.run.objectives])  # from k = 1
        self.first_replay = self.replay(0)

    def replay(self, number: int) -> Replay:
        rng = stream(self.result.options.random_state, number)
        cutting = cut_reference(self.run.box, len(self.run.raw), self.run.settings, rng)
        thinned = sketch(cutting.tree.edges, cutting.partitions[-1])
        raw, partitions = cutting.raw[thinned.points], cutting.partitions[:, thinned.points]
        return Replay(number, thinned, raw, partitions, cutting.cut_order)
