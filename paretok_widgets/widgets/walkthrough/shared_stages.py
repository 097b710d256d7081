"""Stages that both methods have: the tree, and the two objectives."""

import ipywidgets as w
import numpy as np

from ...objectives.scores import centroids, link_penalties
from ...plots.drawing import Drawing, Layer, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, PAPER, colour
from ...plots.scene import MAX_DRAWN
from ...summaries.verdict import counted
from ..views import controls
from ..views.html import number
from .stage import Moves, Page, Stage, StageByK, sweep

_OBJECTIVES = (
    "SS = Σ<sub><i>i</i></sub> ‖<i>z<sub>i</sub></i> − centroid(<i>i</i>)‖²",
    "conn = Σ<sub><i>i</i></sub> Σ<sub><i>j</i> ≤ <i>L</i></sub> 1/<i>j</i>"
    " <small>where <i>i</i>’s <i>j</i>-th neighbour is in another cluster</small>",
)


class Tree(Stage):
    name, title = "Tree", "Join the points into a tree"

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
            f"Kruskal’s algorithm takes pairs of {lesson.tree_points}, nearest first, and "
            "joins a pair unless a path joins it already. "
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


class Objectives(StageByK):
    name, title = "Objectives", "Score each partition twice"

    def page(self) -> Page:
        lesson, run, k = self.lesson, self.run, self.state.k
        labels, xy = run.partitions[k - 1], lesson.all_xy
        connectivity, squares = lesson.objectives[k - 1]
        centres, shown = centroids(xy, labels), labels[lesson.sketch.points]
        spokes = [segments(centres[label], lesson.xy[shown == label]) for label in range(k)]
        faint = float(np.clip(8 / len(shown) ** 0.5, 0.2, 0.6))
        fans = Layer("line", spokes, [*map(colour, range(k))], 1, opacity=faint)
        compact = lesson.coloured(f"Sum of squares: {number(squares)}", labels, fans)
        compact = compact.under(dots(centres, PAPER, 13), dots(centres, INK, 9, "centroid"))

        start, rank = np.nonzero(link_penalties(run.neighbours, labels))
        crossing = segments(xy[start], xy[run.neighbours[start, rank]])[: 3 * MAX_DRAWN]
        some = run.neighbours[lesson.sketch.points, : max(MAX_DRAWN // len(shown), 1)]
        connected = lesson.coloured(
            f"Connectivity: {number(connectivity)}",
            labels,
            line(segments(lesson.xy[:, None], xy[some]), FAINT, 1, "neighbour link"),
        ).under(line(crossing, ACCENT, 1.5, "penalised link"))
        prose = (
            f"The <b>sum of squares</b> adds up the squared spokes, {number(squares)} at "
            f"<i>k</i> = {k}, and falls with every cut. <b>Connectivity</b> charges for each near "
            f"neighbour left in another cluster: {counted(len(start), 'link')}, costing "
            f"{number(connectivity)}. A cut through a real gap lowers the first and barely raises "
            "the second."
        )
        return Page([compact._replace(tags=()), connected._replace(tags=())], prose, _OBJECTIVES)
