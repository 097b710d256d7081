"""The Walkthrough's scenes: the analysed points and their tree, ready to draw."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

import numpy as np

from ...graph.cuts import link_degrees
from ...graph.partitions import cut_ranks
from ...methods.run import Run
from ...methods.simulation import stream
from ...methods.thesis.steps import ThesisRun, cut_reference
from ...objectives.scores import score_partitions
from ...plots.charts import numbered
from ...plots.drawing import Drawing, Layer, cluster_dots, dashed, dots, line, segments
from ...plots.palette import ACCENT, INK, MUTED
from ...plots.projection import box_outline
from ...plots.scene import MAX_DRAWN, Scene
from ...plots.thinning import one_of_each, skeleton, thin
from ...summaries.clustering import Clustering
from ...summaries.wording import counted
from ..views.html import number

_LONGEST_KEPT = 50  # edges that survive thinning as they are


class Sketch(NamedTuple):
    """A tree, thinned for drawing."""

    points: np.ndarray  # (s,) sorted positions among the tree's points
    edges: np.ndarray  # (s - 1,) positions among its edges, shortest first
    ends: np.ndarray  # (s - 1, 2) positions in `points`

    def lines(self, xy: np.ndarray, which: np.ndarray | slice = slice(None)) -> np.ndarray:
        return segments(xy[self.ends[which, 0]], xy[self.ends[which, 1]])

    def cut_layers(self, xy: np.ndarray, cut: Iterable[int], name: str = "cut edge") -> list[Layer]:
        """The tree, with the edges at the positions `cut` dashed."""
        gone = np.isin(self.edges, list(cut))
        return [
            line(self.lines(xy, ~gone), MUTED, 1.2),
            dashed(self.lines(xy, gone), ACCENT, 2, name),
        ]


def sketch(edges: np.ndarray, partitions: np.ndarray) -> Sketch:
    """Thin a tree, keeping every cluster at every k, edges between them and the longest edges."""
    telling = np.flatnonzero(cut_ranks(partitions, edges))[-MAX_DRAWN // 6 :]
    ends = np.vstack([edges[telling], edges[-_LONGEST_KEPT:]])
    points = thin(partitions[-1], MAX_DRAWN, np.union1d(ends, one_of_each(partitions)))
    return Sketch(points, *skeleton(edges, points))


class Columns(NamedTuple):
    """The columns that count in distances, before and after the method's scaling."""

    names: list[str]
    given: np.ndarray
    scaled: np.ndarray


class TreeScene(Scene):
    """Shows the points that the method analysed, which may be fewer than the rows."""

    tree_points: str  # what the tree is built on, in words
    objectives: np.ndarray  # from k = 1
    columns: Columns

    def __init__(self, result: Clustering) -> None:
        self.run: Run = result.run
        self.coordinate_names = result.data.geometry.names(result.data.features)
        self.sketch = sketch(self.run.tree.edges, self.run.partitions)
        super().__init__(result)
        self.all_xy, self.xy_names = self._lay_out()
        self.xy = self.all_xy[self.sketch.points]
        self._spreads = result.data.values.std(axis=0, ddof=1)

    def _choose_rows(self) -> np.ndarray:
        return self.run.rows[self.sketch.points]

    def _lay_out(self) -> tuple[np.ndarray, list[str]]:
        """Return where each analysed point is drawn, and the names of the two axes."""
        xy = self.locate(self.result.data.values[self.run.rows])
        return xy, [self.axis_names[i] for i in self.plane]

    def introduction(self) -> str:
        """A few sentences on the data's size and its columns."""
        data, spreads = self.result.data, self._spreads
        size = (
            f"<b>{counted(len(data.values), 'row')}</b> in {counted(len(data.columns), 'column')}"
        )
        prose = f"Here are {size}. Each row is a point, and alike rows lie close together. "
        if any(data.levels):
            prose += "Each category gets a column of its own: 1 for its rows, 0 for the others. "
        if len(self.columns.names) == 1:
            return prose + "Only one column counts; the second axis just spreads the points out. "
        widest, narrowest = spreads.argmax(), spreads.argmin()
        if number(spreads[widest]) == number(spreads[narrowest]):
            return prose
        low, high = (
            f"{number(spreads[i])} in <em>{escape(data.features[i])}</em>"
            for i in (narrowest, widest)
        )
        return prose + (
            f"Standard deviations run from {low} to {high}, and as given a wider column counts for "
            "more in distances. "
        )

    def blank(self, title: str) -> Drawing:
        return self.named_canvas(title, self.xy, self.xy_names)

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


class ThesisScene(TreeScene):
    run: ThesisRun
    tree_points = "unscaled points"

    def __init__(self, result: Clustering) -> None:
        super().__init__(result)
        given = result.data.coordinates[self.shown]
        scaled = self.run.space.transform(given)
        self.columns = Columns(self.coordinate_names, given, scaled)
        self.degrees = link_degrees(self.run.points, self.run.tree.edges[self.sketch.edges])
        uncut = score_partitions(self.run.points, self.run.neighbours, self.run.partitions[:1])
        self.objectives = np.vstack([uncut, self.run.objectives])
        self.first_replay = self.replay(0)

    def replay(self, index: int) -> Replay:
        rng = stream(self.result.options.random_state, index)
        cutting = cut_reference(self.run.box, len(self.run.raw), self.run.settings, rng)
        thinned = sketch(cutting.tree.edges, cutting.partitions)
        raw, partitions = cutting.raw[thinned.points], cutting.partitions[:, thinned.points]
        return Replay(index, thinned, raw, partitions, cutting.cut_order)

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
