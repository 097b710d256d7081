"""How the default method finds groups of any shape: preparation, fragments, joins and valleys."""

from html import escape

import ipywidgets as w
import numpy as np

from ...methods.auto import tuning
from ...methods.auto.steps import AutoRun
from ...methods.auto.valleys import Valley, fragment_size
from ...plots import charts
from ...plots.drawing import Drawing, Layer, axis, cluster_dots, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, colour
from ...summaries.wording import counted
from ..views import controls
from ..views.chart import Chart
from .auto_scene import AutoScene
from .shared_stages import COMPONENTS, ColumnStage
from .stage import Moves, Page, Stage, count_up, sweep

_BINS = 30
_MOST_TAGS = 12


class Prepare(ColumnStage[AutoScene, AutoRun]):
    name, title = "Prepare", "Make distances mean something"

    def page(self) -> Page:
        scene, result = self.scene, self.scene.result
        prose = scene.introduction()
        if self.run.space.standardised and not all(result.data.levels):
            prose += (
                "Each numeric column is <b>standardised</b>: centred, and given a common scale. "
            )
        if scene.jittered:
            prose += "Tied values are shaken slightly apart, so that rounding leaves no gaps. "
        if self.run.points.shape[1] > 2 or self.run.space.space.axes is not None:
            prose += f"Later pictures use {COMPONENTS}."
        notes = f'<p class="pk-hint">{escape(" ".join(result.notes))}</p>'
        return Page(self.before_and_after(scene.whole, "Prepared"), prose + notes)


class Fragments(Stage[AutoScene, AutoRun]):
    name, title, clickable = "Fragments", "Break the tree into fragments", True

    def build(self) -> list[w.Widget]:
        self._fragment = self.redrawing(controls.slider("Fragment", "fragment", low=1))
        return [self._fragment]

    def reset(self) -> None:
        controls.set_range(self._fragment, self.scene.n_fragments, 1)

    def moves(self) -> Moves:
        return sweep(self._fragment)

    def click(self, chart: Chart, at: np.ndarray) -> None:
        point = self.scene.sketch.points[chart.nearest(at, self.scene.xy)]
        self._fragment.value = int(self.scene.hierarchy.fragments[point]) + 1

    def page(self) -> Page:
        scene, fragments, edges = self.scene, self.scene.hierarchy.fragments, self.run.tree.edges
        sizes = np.bincount(fragments)
        chosen = min(self._fragment.value, len(sizes))
        skipped = np.flatnonzero(fragments[edges[:, 0]] != fragments[edges[:, 1]])
        labels = scene.groups(len(sizes))[scene.sketch.points]
        tree = scene.blank(counted(len(sizes), "fragment")).under(
            *scene.sketch.cut_layers(scene.xy, skipped, "skipped edge"),
            dots(scene.all_xy[fragments == chosen - 1], INK, scene.dot_size + 4),
            cluster_dots(scene.xy, labels, scene.dot_size),
        )
        stems = charts.stems("Their sizes", "Points", np.arange(len(sizes)) + 1, sizes, chosen)
        stems = stems._replace(
            x=stems.x._replace(label="Fragment"),
            layers=[each._replace(name="") for each in stems.layers],
        )
        prose = (
            "The edges are added again, but one is skipped if both of its sides already hold "
            f"{fragment_size(len(fragments))} points or more. Each part that is left is a "
            f"<b>fragment</b>. That gives <b>{counted(len(sizes), 'fragment')}</b>; the one "
            f"ringed holds {counted(sizes[chosen - 1], 'point')}. A lone point is too small to be "
            "a fragment, however far out it lies."
        )
        return Page([tree, stems], prose)


class Joins(Stage[AutoScene, AutoRun]):
    name, title = "Joins", "Join the fragments into groups"

    def build(self) -> list[w.Widget]:
        self._made = self.redrawing(controls.slider("Joins made", "joins"))
        return [self._made]

    def reset(self) -> None:
        self._last = max(self.scene.n_fragments - self.run.k, 0)
        controls.set_range(self._made, self.scene.n_fragments - 1, self._last)

    def moves(self) -> Moves:
        return sweep(self._made, self._last)

    def page(self) -> Page:
        depths = self.scene.hierarchy.depths
        made = min(self._made.value, len(depths))
        left, order = len(depths) + 1 - made, np.arange(1, len(depths) + 1)
        joins = np.column_stack([order, depths[::-1]])
        x = axis("Order of joining", order, whole=True)
        y = axis("Depth", np.append(depths, [0, tuning.CHANCE_DEPTH]))
        valleys = Drawing("The valley at each join", x, y).under(
            charts.rule(x, tuning.CHANCE_DEPTH, MUTED, "common by chance"),
            dots(joins[made + 1 :], FAINT, 7),
            dots(joins[:made], INK, 7, "joined"),
            dots(joins[made : made + 1], ACCENT, 12, "next"),
        )
        groups = self.scene.coloured(counted(left, "group"), self.scene.groups(left))
        prose = (
            "A <b>valley</b> is a stretch with few points between two fuller ones, and its "
            "<b>depth</b> says how plain it is. The groups that touch most are joined first, but "
            f"a pair parted by a valley deeper than {tuning.CHANCE_DEPTH:g} waits until only such "
            f"pairs are left. After {counted(made, 'join')} "
            f"there {'is' if left == 1 else 'are'} "
            f"<b>{counted(left, 'group')}</b>"
        )
        if left > 1:
            prose += f", and the depth at the next join is {depths[left - 2]:.1f}"
        prose += ". Stopping at <i>k</i> groups gives <b>the tree’s cut</b> for that <i>k</i>."
        return Page([groups if left <= _MOST_TAGS else groups._replace(tags=()), valleys], prose)


class Valleys(Stage[AutoScene, AutoRun]):
    name, title = "Valleys", "Measure the valley at each join"

    def build(self) -> list[w.Widget]:
        self._left = self.redrawing(controls.slider("Groups left", "groups", low=2))
        return [self._left]

    def reset(self) -> None:
        self._start = max(min(self.run.k, self.scene.n_fragments), 2)
        controls.set_range(self._left, self.scene.n_fragments, self._start)

    def moves(self) -> Moves:
        return count_up(self._left, self._start)

    def page(self) -> Page:
        scene, k = self.scene, min(self._left.value, self.scene.n_fragments)
        if k == 1:
            whole = scene.blank("One fragment").under(scene.plain_dots())
            x, y = axis("Distance", np.zeros(1)), axis("Points per unit", np.zeros(1))
            prose = "The data is a single fragment, so there is no join and no valley to measure."
            return Page([whole, Drawing("No valley", x, y)], prose)
        valley, groups = scene.valley(k), scene.groups(k)
        sides, shown = groups[[valley.small[0], valley.large[0]]], groups[scene.sketch.points]
        parted = np.isin(shown, sides)
        pair = scene.blank(f"The next join, with {k} groups left").under(
            dots(scene.xy[~parted], FAINT, scene.dot_size),
            cluster_dots(scene.xy[parted], shown[parted], scene.dot_size),
        )
        route = "along a straight line" if valley.straight else "from neighbour to neighbour"
        prose = (
            f"These two groups hold {len(valley.small):,} and {len(valley.large):,} points. The "
            f"bars count them by their distance from the boundary, measured {route}. A stretch "
            "across the boundary is compared with a crowded stretch, or <b>peak</b>, on each side. "
        )
        if valley.depth:
            prose += (
                f"It is emptier than both, with a depth of <b>{valley.depth:.1f}</b>: the "
                "shortfall, in standard deviations of a chance count. "
            )
        else:
            prose += "No such stretch is clearly emptier than both, so the depth is <b>0</b>. "
        prose += f"Depths up to {tuning.CHANCE_DEPTH:g} are common in data without clusters."
        return Page([pair, _profile(valley, [*map(colour, sides)])], prose)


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
    is_valley = (windows[:, 0] < 0) & (windows[:, 1] > 0)
    widths = np.diff(windows)[:, 0]
    narrowest = tuning.PEAK_WIDTH * widths[is_valley].sum()  # however tightly a peak is packed
    heights = inside / np.maximum(widths, narrowest)
    starts, ends = (np.column_stack([end, heights]) for end in windows.T)
    x = axis("Distance from the boundary", np.append(positions, tops[:, 0]))
    y = axis("Points per unit", np.r_[0, tops[:, 1], heights])
    return Drawing(f"Depth {valley.depth:.1f}", x, y).under(
        Layer("line", bars, tints, 6, opacity=0.6),
        line(segments(starts[~is_valley], ends[~is_valley]), INK, 3.5, "peaks"),
        line(segments(starts[is_valley], ends[is_valley]), ACCENT, 3.5, "valley"),
    )
