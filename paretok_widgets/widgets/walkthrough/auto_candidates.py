"""How the default method makes its candidates: scaling, pieces, joins and valleys."""

import ipywidgets as w
import numpy as np

from ...kernels.merging import CHANCE_DEPTH
from ...methods.auto import SAMPLE_ROWS
from ...plots import charts
from ...plots.drawing import Drawing, Layer, axis, canvas, cluster_dots, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, colour
from ...plots.projection import two_columns
from ...stages.hierarchy import Valley
from ...summaries.verdict import counted
from ..views import controls
from ..views.chart import Chart
from ..views.html import reveal
from .stage import Moves, Page, Stage, StageByK, sweep

_LOOK_SECONDS = 2.0
_BINS = 30


class Scalings(Stage):
    name, title = "Scale", "Let the data choose its scale"

    def build(self) -> list[w.Widget]:
        self._look = self.redrawing(w.Dropdown(description="Look at the columns"))
        return [controls.scale_menu(self.state), self._look]

    def reset(self) -> None:
        self._look.options = list(self.lesson.scaled)
        self._look.index = 0
        reveal(self._look, len(self._look.options) > 1)

    def moves(self) -> Moves:
        return ((self._look, name, _LOOK_SECONDS) for name in self._look.options[::-1])

    def page(self) -> Page:
        lesson, data, name = self.lesson, self.lesson.result.data, self._look.value
        given, scaled = two_columns(data.values[lesson.shown]), lesson.scaled[name]
        names = lesson.axis_names[:2] if lesson.width <= 2 else ["Component 1", "Component 2"]
        size = lesson.dot_size * 0.8
        drawings = [
            lesson.canvas("As given", given, (0, 1)).under(dots(given, INK, size)),
            canvas(name.capitalize(), names, scaled, lesson.width > 1).under(
                dots(scaled, INK, size)
            ),
        ]
        prose = lesson.introduction() + self._choice()
        if (axes := self.run.space.axes) is not None:
            prose += f" Distances are measured on {len(axes)} principal components."
        if lesson.n_strays:
            prose += f" The search sees {counted(lesson.n_strays, 'wild value')} pulled in."
        if len(data.values) > SAMPLE_ROWS:
            prose += f" From here on, a sample of {len(self.run.rows):,} stands for all."
        elif len(self.run.rows) < len(data.values):
            prose += f" Repeated rows count once, which leaves {len(self.run.rows):,}."
        return Page(drawings, prose)

    def _choice(self) -> str:
        chosen, *others = scalings = self.run.scalings
        outcome = f"the columns are <b>{chosen.name}</b>."
        if not others:
            return f"Only one scaling is tried here: {outcome}"
        screened = len(others[0].search.points)
        subset = f", on {screened:,} of the points" * (screened < len(self.run.points))
        prose = f"So {len(scalings)} scalings are searched for valleys of density{subset}. "
        if all(each.search.deepest <= CHANCE_DEPTH for each in scalings):
            return f"{prose}None has a valley deeper than chance, and {outcome}"
        return (
            f"{prose}The one with the deepest, firmest valleys proposes <i>k</i>; of those that "
            f"agree, the one that cuts the fewest neighbour links wins. Here {outcome}"
        )


class Pieces(Stage):
    name, title, clickable = "Pieces", "Break the tree into small pieces", True

    def build(self) -> list[w.Widget]:
        self._piece = self.redrawing(controls.slider("Piece", "piece", low=1))
        return [self._piece]

    def reset(self) -> None:
        controls.set_range(self._piece, len(self.lesson.piece_labels), 1)

    def moves(self) -> Moves:
        return sweep(self._piece)

    def click(self, chart: Chart, at: np.ndarray) -> None:
        point = self.lesson.sketch.points[chart.nearest(at, self.lesson.xy)]
        self._piece.value = int(self.run.hierarchy.pieces[point]) + 1

    def page(self) -> Page:
        lesson, pieces, edges = self.lesson, self.run.hierarchy.pieces, self.run.tree.edges
        sizes = np.bincount(pieces)
        piece = min(self._piece.value, len(sizes)) - 1
        skipped = np.flatnonzero(pieces[edges[:, 0]] != pieces[edges[:, 1]])
        labels = lesson.groups(len(sizes))[lesson.sketch.points]
        tree = lesson.blank(counted(len(sizes), "piece")).under(
            *lesson.sketch.cut_layers(lesson.xy, skipped, "skipped edge"),
            dots(lesson.all_xy[pieces == piece], INK, lesson.dot_size + 4),
            cluster_dots(lesson.xy, labels, lesson.dot_size),
        )
        numbers = np.arange(1, len(sizes) + 1)
        stems = charts.stems("Their sizes", "Points", numbers, sizes, piece + 1)
        stems = stems._replace(
            x=stems.x._replace(label="Piece"),
            layers=[each._replace(name="") for each in stems.layers],
        )
        prose = (
            "Kruskal’s algorithm runs again, but skips an edge when both of its sides already hold "
            f"enough points. That leaves <b>{counted(len(sizes), 'piece')}</b>, the smallest of "
            f"{counted(sizes.min(), 'point')}. A lone outlier is too small to be a piece, so it "
            "can never pass for a cluster."
        )
        return Page([tree, stems], prose)


class Joins(Stage):
    name, title = "Joins", "Join the pieces, deep valleys last"

    def build(self) -> list[w.Widget]:
        self._made = self.redrawing(controls.slider("Joins made", "joins"))
        return [self._made]

    def reset(self) -> None:
        pieces = len(self.lesson.piece_labels)
        controls.set_range(self._made, pieces - 1, pieces - self.run.k)

    def moves(self) -> Moves:
        return sweep(self._made, self.run.hierarchy.depths.size + 1 - self.run.k)

    def page(self) -> Page:
        depths = self.lesson.search.hierarchy.depths
        made = min(self._made.value, len(depths))
        left, order = len(depths) + 1 - made, np.arange(1, len(depths) + 1)
        joins = np.column_stack([order, depths[::-1]])
        x = axis("Order of joining", order, whole=True)
        y = axis("Standard deviations", np.append(depths, [0, CHANCE_DEPTH]))
        valleys = Drawing("The valley at each join", x, y).under(
            charts.rule(x, CHANCE_DEPTH, MUTED, "chance"),
            dots(joins[made + 1 :], FAINT, 7),
            dots(joins[:made], INK, 7, "joined"),
            dots(joins[made : made + 1], ACCENT, 12, "next"),
        )
        groups = self.lesson.coloured(counted(left, "group"), self.lesson.groups(left))
        prose = (
            "Groups in closest contact are joined first, unless a valley of density deeper than "
            f"{CHANCE_DEPTH:g} standard deviations parts them; those wait, shallowest first. "
            f"After {counted(made, 'join')} there {'is' if left == 1 else 'are'} "
            f"<b>{counted(left, 'group')}</b>"
        )
        if left > 1:
            prose += f", and the next join crosses a valley {depths[left - 2]:.1f} deep"
        prose += ". Read backwards, the joins give one candidate for each <i>k</i>."
        return Page([groups if left <= 12 else groups._replace(tags=()), valleys], prose)


class Valleys(StageByK):
    name, title = "Valleys", "Measure the valley at each cut"

    def page(self) -> Page:
        lesson, k = self.lesson, max(self.state.k, 2)
        if len(lesson.piece_labels) == 1:
            whole = lesson.blank("One piece").under(lesson.plain_dots())
            empty = Drawing(
                "No valley", axis("Distance", np.zeros(1)), axis("Density", np.zeros(1))
            )
            return Page([whole, empty], "The data is a single piece, so there is nothing to cut.")
        valley, hierarchy = lesson.valley(k), self.run.hierarchy
        sides = hierarchy.piece_labels()[k - 1, hierarchy.splits[k - 2]]
        small, large = (np.isin(lesson.sketch.points, side) for side in valley[:2])
        shown, parted = np.where(small, *sides), small | large
        split = lesson.blank(f"The cut that makes k = {k}").under(
            dots(lesson.xy[~parted], FAINT, lesson.dot_size),
            cluster_dots(lesson.xy[parted], shown[parted], lesson.dot_size),
        )
        route = "a straight axis" if valley.straight else "the neighbour links"
        prose = (
            f"This cut parts {counted(len(valley.small), 'point')} from {len(valley.large):,}. "
            f"Each is placed by its distance from their boundary, along {route}, and a window "
            "across the boundary is compared with the fullest window on either side. "
        )
        if valley.depth:
            prose += f"It is emptier than both by <b>{valley.depth:.1f} standard deviations</b>."
        else:
            prose += "No such window is clearly emptier than both, so the depth is <b>0</b>."
        if (credited := hierarchy.depths[k - 2]) > valley.depth + 0.05:
            prose += (
                " All clusters so far are round, so each gets a second look: two bells fit this "
                f"one better than one, and the cut counts as <b>{credited:.1f}</b> deep"
                f"{' and is made earlier' * (lesson.place_of_cut(k) > k)}."
            )
        formula = "depth ≈ √(2 log Λ) <small>with Λ the likelihood ratio of Poisson counts</small>"
        return Page([split, _profile(valley, [*map(colour, sides)])], prose, [formula])


def _profile(valley: Valley, tints: list[str]) -> Drawing:
    """A histogram across the boundary, with each window at the height of its own density."""
    positions = valley.positions[np.isfinite(valley.positions)]
    width = np.ptp(positions) / min(_BINS, max(len(positions) // 3, 4)) or 1
    bins, counts = np.unique(np.floor(positions / width), return_counts=True)
    tops = np.column_stack([(bins + 0.5) * width, counts / width])
    bars = [segments(side * [1, 0], side) for side in (tops[bins < 0], tops[bins >= 0])]
    windows = (
        valley.windows[np.diff(valley.windows)[:, 0] > 0] if valley.depth else np.empty((0, 2))
    )
    inside = ((positions > windows[:, :1]) & (positions <= windows[:, 1:])).sum(axis=1)
    # A peak counts as at least half as wide as the valley, however tightly its points are packed.
    is_valley = (windows[:, 0] < 0) & (windows[:, 1] > 0)
    widths = np.diff(windows)[:, 0]
    heights = inside / np.maximum(widths, widths[is_valley].sum() / 2)
    starts, ends = (np.column_stack([end, heights]) for end in windows.T)
    x = axis("Distance from the boundary", np.append(positions, tops[:, 0]))
    y = axis("Points per unit", np.r_[0, tops[:, 1], heights])
    return Drawing(f"Depth {valley.depth:.1f}", x, y).under(
        Layer("line", bars, tints, 6, opacity=0.6),
        line(segments(starts[~is_valley], ends[~is_valley]), INK, 3.5, "peaks"),
        line(segments(starts[is_valley], ends[is_valley]), ACCENT, 3.5, "valley"),
    )
