"""How the thesis method makes its candidates: scaling, weak links and cuts."""

from typing import NamedTuple

import ipywidgets as w
import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...objectives.pareto import pareto_mask
from ...objectives.scores import score_partitions
from ...plots import charts
from ...plots.drawing import Axis, Drawing, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, colour
from ...summaries.wording import counted
from ...tables import Table
from ..views import controls
from ..views.chart import Chart
from ..views.html import number
from .scenes import ThesisScene
from .shared_stages import COMPONENTS, ColumnStage
from .stage import Page, Stage, StageByK
from .what_if import hand_cut, neighbours_of

_USUAL_MOST_NEIGHBOURS = 50
_OWN = colour(1)  # of the neighbourhood on show, and of the reader's partition


def _log_axis(label: str, largest: float) -> Axis:
    """An axis for the logarithms of counts."""
    plain = axis(label, np.log10([1, max(largest, 10)]))
    steps = (1, 3) if largest < 3_000 else (1,)
    counts = [step * 10**power for power in range(9) for step in steps]
    return plain._replace(ticks={np.log10(n): f"{n:,}" for n in counts if n < 10**plain.high})


class Data(ColumnStage[ThesisScene, ThesisRun]):
    name, title = "Data", "The data and its scale"

    def page(self) -> Page:
        scene, standardised = self.scene, self.run.settings.standardise
        drawings = self.before_and_after(scene, "Standardised" if standardised else "Centred")
        prose = scene.introduction()
        if standardised:
            prose += "The method centres each column and divides it by its standard deviation."
        else:
            prose += "The columns keep their units here, and are only centred."
        if scene.width > 2:
            prose += f" Later pictures use {COMPONENTS}."
        formula = (
            "<i>z</i> = (<i>x</i> − mean) / sd" if standardised else "<i>z</i> = <i>x</i> − mean"
        )
        return Page(drawings, prose, [formula])


class Links(Stage[ThesisScene, ThesisRun]):
    name, title, clickable = "Links", "Find the weak links", True

    def build(self) -> list[w.Widget]:
        self._count = self.redrawing(controls.slider("Neighbours, L", "neighbours", low=1))
        self._point = self.redrawing(controls.slider("Point", "point"))
        self.state.on(self._count, lambda count: self.state.configure(n_neighbors=count))
        self.state.watch_request(lambda _: self._fall_back())
        self._data: Table | None = None
        return [self._count, self._point]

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
        if self._data is not self.scene.result.data:
            self._data = self.scene.result.data
            weakest = self.scene.sketch.ends[self.scene.degrees.argmax(), 0]
            controls.set_range(self._point, len(self.scene.xy) - 1, int(weakest))

    def click(self, chart: Chart, at: np.ndarray) -> None:
        self._point.value = chart.nearest(at, self.scene.xy)

    def page(self) -> Page:
        scene, count, sketch = self.scene, self._count.value, self.scene.sketch
        point, weak = sketch.points[self._point.value], scene.degrees > count
        here, near = (
            scene.all_xy[point],
            scene.all_xy[neighbours_of(self.run.points, point, count)],
        )
        links = scene.blank(counted(int(weak.sum()), "interesting link")).under(
            line(sketch.lines(scene.xy, ~weak), FAINT, 1.4),
            scene.plain_dots(MUTED),
            line(sketch.lines(scene.xy, weak), ACCENT, 3, "interesting link"),
            line(segments(here, near), _OWN, 1.2),
            dots(near, _OWN, scene.dot_size, "neighbours"),
            dots(here, INK, scene.dot_size + 3),
        )
        edges = np.column_stack([self.run.tree.lengths[sketch.edges], np.log10(scene.degrees)])
        x = axis("Length", np.append(edges[:, 0], 0))
        y = _log_axis("Degree (log scale)", max(scene.degrees.max(), self._count.max))
        layers = [
            charts.rule(x, np.log10(count + 0.5), _OWN, f"L = {count}"),
            dots(edges[~weak], MUTED, 6, opacity=0.7),
            dots(edges[weak], ACCENT, 10, "interesting link"),
        ]
        among = " drawn" * (len(sketch.edges) < len(self.run.tree.edges))
        prose = (
            f"Click a point to see its {counted(count, 'nearest neighbour')}. An edge is an "
            "<b>interesting link</b>, or weak link, when neither of its ends counts the other "
            "among them, which hints at a gap whatever the local density. "
            f"At <i>L</i> = {count} that holds for "
            f"<b>{weak.sum():,}</b> of the {len(weak):,} edges{among}; the highest degree is "
            f"{scene.degrees.max():,}."
        )
        formula = (
            "degree(<i>a</i>, <i>b</i>) = min(rank of <i>b</i> seen from <i>a</i>, "
            "rank of <i>a</i> seen from <i>b</i>) &gt; <i>L</i>"
        )
        return Page([links, Drawing("Every edge of the tree", x, y, layers)], prose, [formula])


class _Partition(NamedTuple):
    """One that the reader made, starting from the method's at k = `start`."""

    start: int
    cut: set[int]
    labels: np.ndarray
    objectives: np.ndarray


class Cuts(StageByK[ThesisScene, ThesisRun]):
    name, title, clickable = "Cuts", "Cut the tree", True

    def build(self) -> list[w.Widget]:
        self._undo = controls.button(self.state, "Undo my cuts", self._restore)
        self.state.subscribe(self._forget_other_k)
        self._own: _Partition | None = None
        return [*super().build(), self._undo]

    def reset(self) -> None:
        self._own = None

    def _forget_other_k(self) -> None:
        if self._own and self._own.start != self.state.k:
            self.reset()

    def _restore(self) -> None:
        self.reset()
        self.redraw()

    def _shown(self) -> tuple[set[int], np.ndarray]:
        self._forget_other_k()
        if self._own:
            return self._own.cut, self._own.labels
        k = self.state.k
        return set(self.run.cut_order[: k - 1].tolist()), self.run.partitions[k - 1]

    def click(self, chart: Chart, at: np.ndarray) -> None:
        run, sketch = self.run, self.scene.sketch
        edge = sketch.edges[chart.nearest(at, *self.scene.xy[sketch.ends.T])]
        cut, before = self._shown()
        cut = cut ^ {int(edge)}
        self.reset()
        if cut != self._shown()[0]:
            labels = hand_cut(run.tree.edges, cut, before)
            (pair,) = score_partitions(run.points, run.neighbours, labels[None])
            self._own = _Partition(self.state.k, cut, labels, pair)
        self.redraw()

    def page(self) -> Page:
        scene, (cut, labels) = self.scene, self._shown()
        self._undo.disabled = self._own is None
        made = f"{counted(len(cut), 'cut')}, {counted(len(cut) + 1, 'cluster')}"
        tree = scene.coloured(made, labels, *scene.sketch.cut_layers(scene.xy, cut))
        if self._own is None:
            sizes = " + ".join(f"{size:,}" for size in np.sort(np.bincount(labels))[::-1][:8])
            prose = (
                "Removing <i>k</i> − 1 edges leaves <i>k</i> clusters. The method cuts the "
                "interesting links first, highest degree first, and then the longest edges; here "
                f"that leaves <b>{sizes}{' + …' * (len(cut) >= 8)}</b> points. Click any edge to "
                "cut or restore it, and see where your own partition lands."
            )
            return Page([tree, charts.front(scene.result, self.state.k)], prose)

        pair = self._own.objectives
        plane = charts.front(scene.result, None, also=pair).over(dots(pair, _OWN, 30, "yours"))
        if pareto_mask(np.vstack([pair, self.run.objectives]))[0]:
            judged = (
                "None of the method’s partitions beats it on both, so it is <b>on the front</b>."
            )
        else:
            judged = "One of the method’s is no worse on either, so yours is <b>dominated</b>."
        prose = (
            f"Your partition has {counted(len(cut) + 1, 'cluster')}, a connectivity of "
            f"<b>{number(pair[0])}</b> and a sum of squares of <b>{number(pair[1])}</b>; lower is "
            f"better for both. {judged}"
        )
        return Page([tree, plane], prose)
