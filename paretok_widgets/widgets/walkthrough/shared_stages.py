"""Stages that both methods have: the columns, the tree, and the two objectives."""

import ipywidgets as w
import numpy as np

from ...methods.run import Run
from ...objectives.scores import centroids, link_penalties
from ...plots.drawing import Drawing, Layer, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, PAPER, colour
from ...plots.projection import two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS, Scene
from ...summaries.wording import counted
from ..views import controls
from ..views.html import number, reveal
from .scenes import TreeScene
from .stage import Moves, Page, R, S, Stage, StageByK, sweep

COMPONENTS = "<b>principal components</b>, the directions in which the points spread most"
_OBJECTIVES = (
    "sum of squares = Σ spoke²",
    "connectivity = Σ 1/<i>j</i>"
    " <small>for each point whose <i>j</i>-th nearest neighbour is in another cluster</small>",
)


class ColumnStage(Stage[S, R]):
    """A stage that shows the same two columns before and after scaling."""

    def build(self) -> list[w.Widget]:
        self._menus = [self.redrawing(w.Dropdown(description=name)) for name in ("Across", "Up")]
        return [controls.scale_menu(self.state), *self._menus]

    def reset(self) -> None:
        names = self.scene.columns.names
        self._names = names if len(names) > 1 else [*names, SHARE_AXIS]
        options = tuple((name, i) for i, name in enumerate(self._names))
        for i, menu in enumerate(self._menus):
            if menu.options != options:
                menu.options, menu.index = options, i
            reveal(menu, len(names) > 2)

    def before_and_after(self, scene: Scene, after: str) -> list[Drawing]:
        """Draw the columns, which hold the rows that `scene` shows."""
        columns, pair = self.scene.columns, (self._menus[0].value, self._menus[1].value)
        names, drawings = [self._names[i] for i in pair], []
        for title, points in (("As given", columns.given), (after, columns.scaled)):
            xy = two_columns(points, pair)
            empty = scene.named_canvas(title, xy, names)
            drawings.append(empty.under(dots(xy, INK, scene.dot_size * 0.8)))
        return drawings


class Tree(Stage[TreeScene, Run]):
    name, title = "Tree", "Join the points into a tree"

    def build(self) -> list[w.Widget]:
        self._added = self.redrawing(controls.slider("Edges added", "edges"))
        return [self._added]

    def reset(self) -> None:
        controls.set_range(self._added, len(self.run.tree.edges), len(self.run.tree.edges))

    def moves(self) -> Moves:
        return sweep(self._added)

    def page(self) -> Page:
        scene, lengths = self.scene, self.run.tree.lengths
        sketch, added = scene.sketch, min(self._added.value, len(lengths))
        newest = slice(max(added - 1, 0), added)
        tree = scene.blank(f"{added:,} of {counted(len(lengths), 'edge')}").under(
            line(sketch.lines(scene.xy, sketch.edges < added), MUTED, 1.4),
            line(scene.all_xy[self.run.tree.edges[newest]], ACCENT, 3, "newest edge"),
            scene.plain_dots(),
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
            f"Kruskal’s algorithm takes pairs of {scene.tree_points}, nearest first, and "
            "joins a pair by a line, or <b>edge</b>, unless a path joins it already. "
        )
        if added < len(lengths):
            parts = counted(len(lengths) + 1 - added, "separate part")
            prose += f"After {counted(added, 'edge')} there are <b>{parts}</b>. "
        else:
            prose += (
                "The result is the <b>minimum spanning tree</b>: the shortest way to join all. "
            )
        prose += (
            f"The median edge is {number(np.median(lengths))} long and the last "
            f"{number(lengths[-1])}: an edge across a gap is long, so it comes late."
        )
        if self.run.points.shape[1] > 2:
            prose += " The picture is flat and the data is not, so trust the lengths on the right."
        return Page([tree, Drawing("Edge lengths", x, y, layers)], prose)


class Objectives(StageByK[TreeScene, Run]):
    name, title = "Objectives", "Score each partition twice"

    def page(self) -> Page:
        scene, run, k = self.scene, self.run, self.state.k
        labels, xy = run.partitions[k - 1], scene.all_xy
        connectivity, squares = scene.objectives[k - 1]
        centres, shown = centroids(xy, labels), labels[scene.sketch.points]
        spokes = [segments(centres[label], scene.xy[shown == label]) for label in range(k)]
        faint = float(np.clip(8 / len(shown) ** 0.5, 0.2, 0.6))
        fans = Layer("line", spokes, [*map(colour, range(k))], 1, opacity=faint)
        compact = scene.coloured(f"Sum of squares: {number(squares)}", labels, fans)
        compact = compact.under(dots(centres, PAPER, 13), dots(centres, INK, 9, "centroid"))

        start, rank = np.nonzero(link_penalties(run.neighbours, labels))
        crossing = segments(xy[start], xy[run.neighbours[start, rank]])[: 3 * MAX_DRAWN]
        some = run.neighbours[scene.sketch.points, : max(MAX_DRAWN // len(shown), 1)]
        connected = scene.coloured(
            f"Connectivity: {number(connectivity)}",
            labels,
            line(segments(scene.xy[:, None], xy[some]), FAINT, 1, "neighbour link"),
        ).under(line(crossing, ACCENT, 1.5, "penalised link"))
        prose = (
            f"A <b>partition</b> puts each point in one of <i>k</i> clusters; here <i>k</i> = {k}"
            f"{', which is not the answer' * (k != run.k)}. A spoke runs from each point to its "
            "cluster’s mean, or <b>centroid</b>, and the squared spokes add up to the <b>sum of "
            f"squares</b>, {number(squares)}. <b>Connectivity</b> charges for each link from a "
            f"point to a near neighbour in another cluster: {counted(len(start), 'link')}, costing "
            f"{number(connectivity)}. These are the two <b>objectives</b>. Lower is better for "
            "both, but more clusters tend to lower the first and raise the second."
        )
        return Page([compact._replace(tags=()), connected._replace(tags=())], prose, _OBJECTIVES)
