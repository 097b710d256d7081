"""Stages that both methods have: the data, and its tree."""

from html import escape

import ipywidgets as w
import numpy as np

from ...plots.charts import counted
from ...plots.drawing import Drawing, axis, dots, line
from ...plots.palette import ACCENT, FAINT, INK, MUTED
from ...stages.projection import two_columns
from ...stages.scaling import apply_metric
from ..views import controls
from ..views.html import number, reveal
from .stage import Moves, Page, Stage, sweep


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

        spreads = lesson.spreads
        widest, narrowest = (
            f"{number(spreads[i])} in <em>{escape(data.columns[i])}</em>"
            for i in (spreads.argmax(), spreads.argmin())
        )
        size = f"<b>{counted(len(data.values), 'point')}</b> in {counted(lesson.width, 'column')}"
        prose = f"Here are {size}, and no labels. "
        if lesson.width > 1:
            prose += (
                f"The standard deviations run from {narrowest} to {widest}, and a wider column "
                "counts for more in every distance. "
            )
        else:
            prose += f"The standard deviation is {widest}; the second axis only spreads them out. "
        if standardised:
            prose += "So each column is centred and divided by its own, which removes the units."
        else:
            prose += "The columns keep their units here, and are only centred."
        formula = (
            "<i>z</i> = (<i>x</i> − mean) / sd" if standardised else "<i>z</i> = <i>x</i> − mean"
        )
        return Page(drawings, prose, [formula])


class Tree(Stage):
    name, title = "Tree", "Join the points into a tree"
    built_on = "the points as given"

    def build(self) -> list[w.Widget]:
        self._added = self.redrawing(controls.slider("Edges added", "edges"))
        return [self._added]

    def reset(self) -> None:
        controls.set_range(self._added, len(self.run.tree.edges), len(self.run.tree.edges))

    def moves(self) -> Moves:
        return sweep(self._added)

    def page(self) -> Page:
        lesson, lengths = self.lesson, self.run.tree.lengths
        sketch, added = lesson.sketch, min(self._added.value, len(lengths))
        newest = slice(max(added - 1, 0), added)
        tree = lesson.blank(f"{added:,} of {counted(len(lengths), 'edge')}").under(
            line(sketch.lines(lesson.xy, sketch.edges < added), MUTED, 1.4),
            line(lesson.all_xy[self.run.tree.edges[newest]], ACCENT, 3, "newest edge"),
            lesson.plain_dots(),
        )
        curve = np.column_stack([np.arange(1, len(lengths) + 1), lengths])
        sampled, done = curve[sketch.edges], sketch.edges < added
        x, y = (
            axis("Order of adding", curve[:, 0], whole=True),
            axis("Length", np.append(lengths, 0)),
        )
        layers = [
            dots(sampled[~done], FAINT, 5, "to come"),
            dots(sampled[done], INK, 5, "added"),
            dots(curve[newest], ACCENT, 11, "newest edge"),
        ]
        prose = (
            f"Kruskal’s algorithm goes through pairs of {self.built_on}, nearest first, and joins "
            "a pair unless a path joins it already. "
        )
        if added < len(lengths):
            parts = counted(len(lengths) + 1 - added, "separate part")
            prose += f"After {counted(added, 'edge')} there are <b>{parts}</b>. "
        else:
            prose += "What is left is the <b>minimum spanning tree</b>. "
        prose += (
            f"The median edge is {number(np.median(lengths))} long and the last "
            f"{number(lengths[-1])}: edges that cross a gap come late."
        )
        return Page([tree, Drawing("Edge lengths", x, y, layers)], prose)
