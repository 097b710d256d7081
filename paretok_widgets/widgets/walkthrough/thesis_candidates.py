"""How the thesis method makes its candidates: scaling, weak links and cuts."""

from typing import NamedTuple

import ipywidgets as w
import numpy as np

from ...methods.space import apply_metric
from ...objectives.pareto import pareto_mask
from ...objectives.scores import score_partitions
from ...plots import charts
from ...plots.drawing import Axis, Drawing, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, colour
from ...plots.projection import two_columns
from ...summaries.verdict import counted
from ..views import controls
from ..views.chart import Chart
from ..views.html import number, reveal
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


class Data(Stage):
    name, title = "Data", "The data and its scale"

    def build(self) -> list[w.Widget]:
        self._menus = [self.redrawing(w.Dropdown(description=name)) for name in ("Across", "Up")]
        return [controls.scale_menu(self.state), *self._menus]

    def reset(self) -> None:
        names = self.lesson.axis_names[: max(self.lesson.width, 2)]
        options = tuple((name, i) for i, name in enumerate(names))
        for i, menu in enumerate(self._menus):
            if menu.options != options:
                menu.options, menu.index = options, i
            reveal(menu, self.lesson.width > 2)

    def page(self) -> Page:
        lesson, space, data = self.lesson, self.run.space, self.lesson.result.data
        pair = (self._menus[0].value, self._menus[1].value)
        values, metric = data.values[lesson.shown], lesson.result.options.metric
        measured = (apply_metric(values, metric) - space.centre) / space.spread
        standardised = bool((space.spread[np.isfinite(space.spread)] != 1).any())
        drawings = []
        for title, points in (
            ("As given", values),
            ("Standardised" if standardised else "Centred", measured),
        ):
            xy = two_columns(points, pair)
            drawings.append(
                lesson.canvas(title, xy, pair).under(dots(xy, INK, lesson.dot_size * 0.8))
            )

        prose = lesson.introduction()
        if standardised:
            prose += "The method centres each column and divides it by its standard deviation."
        else:
            prose += "The columns keep their units here, and are only centred."
        formula = (
            "<i>z</i> = (<i>x</i> − mean) / sd" if standardised else "<i>z</i> = <i>x</i> − mean"
        )
        return Page(drawings, prose, [formula])


class Links(Stage):
    name, title, clickable = "Links", "Find the weak links", True

    def build(self) -> list[w.Widget]:
        self._count = self.redrawing(controls.slider("Neighbours, L", "neighbours", low=1))
        self._point = self.redrawing(controls.slider("Point", "point"))
        self.state.on(self._count, lambda count: self.state.configure(n_neighbors=count))
        self.state.watch_request(lambda _: self._fall_back())
        self._data = None
        return [self._count, self._point]

    def _fall_back(self) -> None:
        """Return to the run's own L when a run for another failed or was cancelled."""
        settled = self.lesson is not None and not self.state.worker.busy
        if settled and self._count.value != self.run.neighbours.shape[1]:
            self._fit_count()
            self.redraw()

    def _fit_count(self) -> None:
        n, count = self.run.neighbours.shape
        controls.set_range(self._count, min(n - 1, max(count, _USUAL_MOST_NEIGHBOURS)), count)

    def reset(self) -> None:
        self._fit_count()
        if self._data is not self.lesson.result.data:
            self._data = self.lesson.result.data
            weakest = self.lesson.sketch.ends[self.lesson.degrees.argmax(), 0]
            controls.set_range(self._point, len(self.lesson.xy) - 1, int(weakest))

    def click(self, chart: Chart, at: np.ndarray) -> None:
        self._point.value = chart.nearest(at, self.lesson.xy)

    def page(self) -> Page:
        lesson, count, sketch = self.lesson, self._count.value, self.lesson.sketch
        point, weak = sketch.points[self._point.value], lesson.degrees > count
        here, near = (
            lesson.all_xy[point],
            lesson.all_xy[neighbours_of(self.run.points, point, count)],
        )
        links = lesson.blank(counted(int(weak.sum()), "interesting link")).under(
            line(sketch.lines(lesson.xy, ~weak), FAINT, 1.4),
            lesson.plain_dots(MUTED),
            line(sketch.lines(lesson.xy, weak), ACCENT, 3, "interesting link"),
            line(segments(here, near), _OWN, 1.2),
            dots(near, _OWN, lesson.dot_size, "neighbours"),
            dots(here, INK, lesson.dot_size + 3),
        )
        edges = np.column_stack([self.run.tree.lengths[sketch.edges], np.log10(lesson.degrees)])
        x = axis("Length", np.append(edges[:, 0], 0))
        y = _log_axis("Degree (log scale)", max(lesson.degrees.max(), self._count.max))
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
            f"{lesson.degrees.max():,}."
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


class Cuts(StageByK):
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
        run, sketch = self.run, self.lesson.sketch
        edge = sketch.edges[chart.nearest(at, *self.lesson.xy[sketch.ends.T])]
        cut, before = self._shown()
        cut = cut ^ {int(edge)}
        self.reset()
        if cut != self._shown()[0]:
            labels = hand_cut(run.tree.edges, cut, before)
            (pair,) = score_partitions(run.points, run.neighbours, labels[None])
            self._own = _Partition(self.state.k, cut, labels, pair)
        self.redraw()

    def page(self) -> Page:
        lesson, (cut, labels) = self.lesson, self._shown()
        self._undo.disabled = self._own is None
        made = f"{counted(len(cut), 'cut')}, {counted(len(cut) + 1, 'cluster')}"
        tree = lesson.coloured(made, labels, *lesson.sketch.cut_layers(lesson.xy, cut))
        if self._own is None:
            sizes = " + ".join(f"{size:,}" for size in np.sort(np.bincount(labels))[::-1][:8])
            prose = (
                "Removing <i>k</i> − 1 edges leaves <i>k</i> clusters. The method cuts the "
                "interesting links first, highest degree first, and then the longest edges; here "
                f"that leaves <b>{sizes}{' + …' * (len(cut) >= 8)}</b> points. Click any edge to "
                "cut or restore it, and see where your own partition lands."
            )
            return Page([tree, charts.front(lesson.result, self.state.k)], prose)

        pair = self._own.objectives
        plane = charts.front(lesson.result, None, also=pair).over(dots(pair, _OWN, 30, "yours"))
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
