"""How the thesis method makes its partitions: weak links, their order, and cuts."""

import ipywidgets as w
import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...plots import charts
from ...plots.drawing import Axis, Drawing, Tag, axis, dots, line, segments, spaced
from ...plots.palette import ACCENT, INK, MUTED, colour
from ...summaries.wording import counted
from ...tables import Table
from ..views import controls
from ..views.chart import Chart
from .pictures import sizes_chart
from .scenes import ThesisScene
from .step import CuttingStep, K, Page, Step

_USUAL_MOST_NEIGHBOURS = 50
_MOST_TAGS = 8
_NEAR = colour(1)


def _log_axis(label: str, largest: float) -> Axis:
    """An axis for the logarithms of counts."""
    plain = axis(label, np.log10([1, max(largest, 10)]))
    steps = (1, 3) if largest < 3_000 else (1,)
    counts = [step * 10**power for power in range(9) for step in steps]
    return plain._replace(ticks={np.log10(n): f"{n:,}" for n in counts if n < 10**plain.high})


def _neighbours_of(points: np.ndarray, point: int, count: int) -> np.ndarray:
    """Return one point's nearest others, nearest first, with ties going to the lower index.

    >>> _neighbours_of(np.array([[0.0], [1.0], [2.0], [2.5]]), 1, 2).tolist()
    [0, 2]
    """
    order = np.square(points - points[point]).sum(axis=1).argsort(kind="stable")
    return order[order != point][:count]


class _LinkStep(Step[ThesisScene, ThesisRun]):
    """Has a slider for L. The picture follows it at once, and a new run behind that."""

    def build(self) -> list[w.Widget]:
        self._count = self.redrawing(controls.slider("Neighbours, L", "neighbours", low=1))
        self.state.on(self._count, lambda count: self.state.configure(n_neighbors=count))
        self.state.watch_request(lambda _: self._fall_back())
        return [self._count]

    def _fall_back(self) -> None:
        """Return to the run's own L when a run for another failed or was cancelled."""
        settled = self.scene is not None and not self.state.worker.busy
        if settled and self._count.value != self.run.neighbours.shape[1]:
            self._fit_count()
            self.redraw()

    def _fit_count(self) -> None:
        n, count = self.run.neighbours.shape
        controls.set_range(self._count, min(n - 1, max(count, _USUAL_MOST_NEIGHBOURS)), count)

    def reset(self) -> None:
        self._fit_count()

    @property
    def weak(self) -> np.ndarray:
        return self.scene.degrees > self._count.value

    @property
    def edges(self) -> str:
        drawn = len(self.scene.degrees)
        total = len(self.run.tree.edges)
        edges = counted(drawn, "edge")
        return f"{edges} drawn" if drawn < total else edges

    @property
    def hint(self) -> str:
        """Say how to see a weak link, if there is none."""
        if self.weak.any():
            return ""
        highest = self.scene.degrees.max()
        if highest <= 1:
            return " No <i>L</i> gives one here."
        return f" <b>Lower <i>L</i> to {highest - 1:,}</b> to see the first weak link."

    def tree(self) -> Drawing:
        view = self.scene.tree
        weak = self.weak
        return view.blank(counted(int(weak.sum()), "weak link")).under(
            line(view.lines(~weak), MUTED, 1, opacity=0.6),
            view.plain_dots(MUTED),
            line(view.lines(weak), ACCENT, 3, "weak link"),
        )


class Links(_LinkStep):
    title = "Look for lines that cross a gap"
    clickable = True

    def build(self) -> list[w.Widget]:
        self._point = self.redrawing(controls.slider("Point", "point", low=1))
        self._data: Table | None = None
        return [*super().build(), self._point]

    def reset(self) -> None:
        super().reset()
        tree = self.scene.tree
        if self._data is not self.scene.result.data:
            self._data = self.scene.result.data
            first_cut = tree.shown[tree.ends[self.scene.edge_order[0], 0]]
            controls.set_range(self._point, len(self.run.points), int(first_cut) + 1)

    def click(self, chart: Chart, at: np.ndarray) -> None:
        view = self.scene.view
        self._point.value = int(view.shown[chart.nearest(at, view.xy)]) + 1

    def page(self) -> Page:
        view = self.scene.view
        xy = self.scene.all_xy
        count = self._count.value
        point = self._point.value - 1
        near = xy[_neighbours_of(self.run.points, point, count)]
        around = view.blank(f"A point’s {count} nearest").under(
            view.plain_dots(MUTED),
            line(segments(xy[point], near), _NEAR, 1.2),
            dots(near, _NEAR, view.dot_size, "neighbours"),
            dots(xy[point], INK, view.dot_size + 3, "the point"),
        )
        prose = (
            "Click a point on the left. The points nearest to it, in orange, are its "
            "<dfn>neighbours</dfn>, and <dfn><i>L</i></dfn> is how many count as such. An edge of "
            "the tree is a <dfn>weak link</dfn> if neither of its ends is a neighbour of the "
            f"other, which hints at a gap. At <i>L</i> = {count} that holds for "
            f"<b>{self.weak.sum():,}</b> of the {self.edges}.{self.hint}"
        )
        aside = "The thesis says “interesting link”."
        if self.run.settings.standardise and self.run.raw.shape[1] > 1:
            aside += (
                " Neighbours are found on the scaled columns and the tree is not; where the two "
                "disagree, a link can be weak without a gap."
            )
        return Page([around, self.tree()], prose, aside)


class Degrees(_LinkStep):
    title = "Rank them by how weak they are"

    def page(self) -> Page:
        view = self.scene.tree
        degrees = self.scene.degrees
        weak = self.weak
        count = self._count.value
        tree = self.tree()
        highest = np.argsort(-degrees, kind="stable")[: min(weak.sum(), _MOST_TAGS)]
        middles = view.xy[view.ends[highest]].mean(axis=1)
        tags = [Tag(middles[i], f"{degrees[highest[i]]:,}") for i in spaced(tree, middles, 0.15)]
        edges = np.column_stack([view.lengths, np.log10(degrees)])
        x = axis("Length", np.append(view.lengths, 0))
        y = _log_axis("Degree (log scale)", max(degrees.max(), self._count.max))
        ranking = Drawing("A dot for each edge", x, y).under(
            charts.rule(x, np.log10(count + 0.5), _NEAR, f"L = {count}"),
            dots(edges[~weak], MUTED, 6, opacity=0.7),
            dots(edges[weak], ACCENT, 10, "weak link"),
        )
        prose = (
            "Stand at one end of an edge. Is the other end your 1st nearest point, your 2nd, your "
            "20th? Ask the same from the other end. The smaller of the two numbers is the edge’s "
            "<dfn>degree</dfn>, so a weak link has a degree above <i>L</i>. The highest among the "
            f"{self.edges} is <b>{degrees.max():,}</b>.{self.hint}"
        )
        return Page([tree._replace(tags=tags), ranking], prose)


class Cuts(CuttingStep[ThesisScene, ThesisRun]):
    title = "Cut the tree"

    def page(self) -> Page:
        shown = self.state.partition
        prose = (
            "Each cut, marked by a cross, splits one cluster in two. A way of dividing the points "
            f"into clusters is a <dfn>partition</dfn>, and <dfn>{K}</dfn> is their number. "
        )
        if shown.own:
            prose += (
                f"<b>Your partition has {counted(shown.k, 'cluster')}.</b> It stays on show in the "
                "next stage, which scores it beside the method’s."
            )
            if self.state.is_the_methods(shown.labels):
                prose += f" The method makes the same one at {K} = {shown.k}."
        else:
            prose += (
                "The method cuts the weak links first, from the highest degree down, and then the "
                f"longest edges. That gives it one partition for each {K} up to "
                f"{len(self.run.partitions)}."
            )
            if self.scene.result.options.min_size:
                prose += " It passes over a cut that would leave too small a cluster."
        drawings = [self.cutter.drawing(self.heading), sizes_chart("Cluster", shown.labels)]
        return Page(drawings, prose, self.how_to_cut)
