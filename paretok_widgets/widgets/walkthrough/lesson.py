"""The Walkthrough's scenes: the analysed points and their tree, ready to draw."""

from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

import numpy as np

from ...graph.cuts import link_degrees
from ...methods.simulation import stream
from ...methods.space import apply_metric
from ...methods.thesis.steps import cut_reference
from ...objectives.scores import score_partitions
from ...plots.charts import numbered
from ...plots.drawing import Drawing, Layer, cluster_dots, dashed, dots, line, segments
from ...plots.palette import ACCENT, INK, MUTED
from ...plots.projection import box_outline, principal_space, two_columns
from ...plots.scene import MAX_DRAWN, Scene
from ...plots.thinning import skeleton, thin
from ...result import Result
from ...stages.hierarchy import Valley, measure_valley
from ...stages.search import Search, search_reference
from ...stages.strays import pull_in_strays
from ...summaries.verdict import counted
from ..views.html import number

_LONGEST_KEPT = 50  # edges that survive thinning as they are


class Sketch(NamedTuple):
    """A tree, thinned for drawing."""

    points: np.ndarray  # (s,) sorted positions among the tree's points
    edges: np.ndarray  # (s - 1,) positions among its edges, shortest first
    ends: np.ndarray  # (s - 1, 2) positions in `points`

    def lines(self, xy: np.ndarray, which: Any = slice(None)) -> np.ndarray:
        return segments(xy[self.ends[which, 0]], xy[self.ends[which, 1]])

    def cut_layers(self, xy: np.ndarray, cut: Iterable[int], name: str = "cut edge") -> list[Layer]:
        """The tree, with the edges at the positions `cut` dashed."""
        gone = np.isin(self.edges, list(cut))
        return [
            line(self.lines(xy, ~gone), MUTED, 1.2),
            dashed(self.lines(xy, gone), ACCENT, 2, name),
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

    tree_points: str  # what the tree is built on, in words
    objectives: np.ndarray  # from k = 1

    def __init__(self, result: Result) -> None:
        self.run: Any = result.run  # of either method
        self.sketch = sketch(self.run.tree.edges, self.run.partitions[-1])
        super().__init__(result)
        self.all_xy = self.locate(result.data.values[self.run.rows])
        self._spreads = result.data.values.std(axis=0, ddof=1)
        self.xy = self.all_xy[self.sketch.points]

    def _choose_rows(self) -> np.ndarray:
        return self.run.rows[self.sketch.points]

    def introduction(self) -> str:
        """Two sentences on the data's size and its columns' spreads."""
        data, spreads = self.result.data, self._spreads
        widest, narrowest = (
            f"{number(spreads[i])} in <em>{escape(data.features[i])}</em>"
            for i in (spreads.argmax(), spreads.argmin())
        )
        size = f"<b>{counted(len(data.values), 'point')}</b> in {counted(self.width, 'column')}"
        if self.width == 1:
            return f"Here are {size}, with no labels. The second axis only spreads them out. "
        return (
            f"Here are {size}, with no labels. The standard deviations run from {narrowest} to "
            f"{widest}, and a wider column counts for more in every distance. "
        )

    def box_outline(self, rotated: bool) -> np.ndarray:
        """The reference box on its own first two axes, or else on the first two columns."""
        box = self.run.box
        centre, sides = (box.low + box.high) / 2, np.diag(box.high - box.low)
        if not rotated:
            centre, sides = box.rotate_back(centre), sides @ box.axes
        if len(centre) == 1:  # the second axis is a share, from 0 to 1
            centre, sides = np.append(centre, 0.5), np.diag([sides.item(), 1])
        return box_outline(centre[:2], sides[:, :2])

    @property
    def box_axis_names(self) -> list[str]:
        second = "Second principal axis" if self.width > 1 else self.axis_names[1]
        return ["First principal axis", second]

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
    tree_points = "unscaled points"

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.degrees = link_degrees(self.run.points, self.run.tree.edges[self.sketch.edges])
        uncut = score_partitions(self.run.points, self.run.neighbours, self.run.partitions[:1])
        self.objectives = np.vstack([uncut, self.run.objectives])
        self.first_replay = self.replay(0)

    def replay(self, index: int) -> Replay:
        rng = stream(self.result.options.random_state, index)
        cutting = cut_reference(self.run.box, len(self.run.raw), self.run.settings, rng)
        thinned = sketch(cutting.tree.edges, cutting.partitions[-1])
        raw, partitions = cutting.raw[thinned.points], cutting.partitions[:, thinned.points]
        return Replay(index, thinned, raw, partitions, cutting.cut_order)


class AutoLesson(Lesson):
    tree_points = "scaled points"

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.objectives = self.run.objectives
        self.search: Search = self.run.tested
        self.piece_labels = self.search.hierarchy.piece_labels()
        scalings = self.run.scalings
        given = apply_metric(result.data.values[self.run.rows], result.options.metric)
        tamed = pull_in_strays(given)
        self.n_strays, values = np.count_nonzero(tamed != given), tamed[self.sketch.points]
        self.scaled = {each.name: self._flat(each.space.transform(values)) for each in scalings}
        self.first_reference = self.reference(0)
        self._valleys: dict[int, Valley] = {}

    def groups(self, count: int) -> np.ndarray:
        """Return each analysed point's group when the joins have left `count`."""
        return self.piece_labels[count - 1, self.search.hierarchy.pieces]

    def place_of_cut(self, k: int) -> int:
        """Return the k that the cut which makes `k` made before the second look."""
        same = self.search.hierarchy.splits == self.run.hierarchy.splits[k - 2]
        return int(same.all(axis=1).argmax()) + 2

    def valley(self, k: int) -> Valley:
        """Return what was measured at the cut that makes `k`."""
        if k not in self._valleys:
            place = self.place_of_cut(k)
            self._valleys[k] = measure_valley(self.run.points, self.search.hierarchy, place)
        return self._valleys[k]

    def reference(self, index: int) -> Search:
        rng = stream(self.result.options.random_state, index)
        n, count = self.run.reference_rows, self.run.neighbours.shape[1]
        return search_reference(self.run.box, n, count, rng)

    def _flat(self, points: np.ndarray) -> np.ndarray:
        if self.width > 2:
            points = principal_space(points, 2)[0].transform(points)
        return two_columns(points)
